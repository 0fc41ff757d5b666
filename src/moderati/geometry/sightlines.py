"""Rays from an eye to a target, past upright prisms.

Five rays fan out across the target's width. For each, the answer is the lowest height on the target that the eye
can see, so any number of rows costs no more than one.
"""

from collections.abc import Iterable
from math import hypot, sqrt

from moderati.geometry.gaps import Shape
from moderati.geometry.oval import Oval

COLUMNS = (-0.8, -0.4, 0.0, 0.4, 0.8)
"""Where the rays end, as shares of the target's half-width: the middles of five equal cells."""

Cut = tuple[int, float]
"""A ray's index, and the share of its length at which it passes through an obstacle's side."""


class Fan:
    """The rays from a point to a target, in a frame where ray k runs from (0, 0) to (1, COLUMNS[k])."""

    __slots__ = ("_frame", "dx", "dy", "length", "spread", "x", "y")

    def __init__(self, x: float, y: float, target: Shape) -> None:
        self.x, self.y = x, y
        tx, ty = target.x - x, target.y - y
        self.length = length = hypot(tx, ty)
        if length < 1e-6:
            tx = self.length = length = 1e-6
        self.dx, self.dy = dx, dy = tx / length, ty / length
        if isinstance(target, Oval) and target.radius:
            sx, sy = target.tip(-dy, dx)
            sx, sy = sx - target.x, sy - target.y
        else:
            points = () if isinstance(target, Oval) else target.points
            sides = [(py - y) * dx - (px - x) * dy for px, py in points] or [0.0]
            half = max(1e-3, (max(sides) - min(sides)) / 2)
            sx, sy = -dy * half, dx * half
        self.spread = hypot(sx, sy) * COLUMNS[-1]
        scale = tx * sy - ty * sx
        self._frame = sy / scale, -sx / scale, -ty / scale, tx / scale

    def cuts(self, shape: Shape) -> list[Cut]:
        a, b, c, d = self._frame
        found: list[Cut] = []
        if isinstance(shape, Oval):
            return self._oval_cuts(shape)
        ou, ov = a * self.x + b * self.y, c * self.x + d * self.y
        x, y = shape.points[-1]
        u0, v0 = a * x + b * y - ou, c * x + d * y - ov
        for x, y in shape.points:
            u1, v1 = a * x + b * y - ou, c * x + d * y - ov
            if not ((v0 > 0.8 * u0 and v1 > 0.8 * u1) or (v0 < -0.8 * u0 and v1 < -0.8 * u1)):
                for ray, slope in enumerate(COLUMNS):
                    before, after = v0 - slope * u0, v1 - slope * u1
                    if (before > 0) != (after > 0) and 0 < (share := u0 + (u1 - u0) * before / (before - after)) < 1:
                        found.append((ray, share))
            u0, v0 = u1, v1
        return found

    def _oval_cuts(self, oval: Oval) -> list[Cut]:
        a, b, c, d = self._frame
        scale = a * d - b * c
        tx, ty, sx, sy = d / scale, -c / scale, -b / scale, a / scale
        a, b, c, d = oval.unit_frame(0)
        x, y = self.x - oval.x, self.y - oval.y
        px, py = a * x + b * y, c * x + d * y
        tx, ty, sx, sy = a * tx + b * ty, c * tx + d * ty, a * sx + b * sy, c * sx + d * sy
        found: list[Cut] = []
        for ray, slope in enumerate(COLUMNS):
            vx, vy = tx + slope * sx, ty + slope * sy
            squared = vx * vx + vy * vy
            if (room := squared - (px * vy - py * vx) ** 2) > 0:
                middle, half = -(px * vx + py * vy) / squared, sqrt(room) / squared
                if 0 < middle - half < 1:
                    found += ((ray, middle - half), (ray, min(1.0, middle + half)))
        return found


def lowest_seen(eye: float, obstacles: Iterable[tuple[float, list[Cut]]]) -> list[float]:
    """For each ray, the lowest height on the target in sight, given each obstacle's height and cuts."""
    lowest = [0.0] * len(COLUMNS)
    for height, cuts in obstacles:
        for ray, share in cuts:
            if (grazing := eye + (height - eye) / share) > lowest[ray]:
                lowest[ray] = grazing
    return lowest
