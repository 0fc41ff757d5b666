"""Rays from an eye to a target, past upright prisms.

Five rays fan out across the target's width. For each, the answer is the lowest height on the target that the eye
can see, so any number of rows costs no more than one.
"""

from math import hypot, sqrt

from moderati.geometry.gaps import Shape
from moderati.geometry.oval import Oval

COLUMNS = (-0.8, -0.4, 0.0, 0.4, 0.8)
"""Where the rays end, as shares of the target's half-width: the middles of five equal cells."""

_RAYS = [[(ray, slope) for ray, slope in enumerate(COLUMNS) if bits >> ray & 1] for bits in range(32)]

Cut = tuple[int, float]
"""A ray's index, and the share of its length at which it passes through an obstacle's side."""


class Fan:
    """The rays from a point to a target, in a frame where ray k runs from (0, 0) to (1, COLUMNS[k])."""

    __slots__ = ("_axes", "_frame", "dx", "dy", "length", "spread", "x", "y")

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
        a, b, c, d = sy / scale, -sx / scale, -ty / scale, tx / scale
        self._frame = a, b, c, d, a * x + b * y, c * x + d * y
        self._axes = tx, ty, sx, sy

    def cuts(self, shape: Shape) -> list[Cut]:
        if isinstance(shape, Oval):
            return self._oval_cuts(shape)
        a, b, c, d, ou, ov = self._frame
        found: list[Cut] = []
        u0 = v0 = 0.0
        rays0 = -1
        for x, y in shape.ring:
            u1, v1 = a * x + b * y - ou, c * x + d * y - ov
            # The rays that pass to the right of this corner, one bit each. An edge crosses those whose bits change.
            outer, inner = 0.8 * u1, 0.4 * u1
            if u1 <= 0:
                rays1 = (v1 > -outer) | (v1 > -inner) << 1 | (v1 > 0) << 2 | (v1 > inner) << 3 | (v1 > outer) << 4
            elif v1 > 0:
                rays1 = 31 if v1 > outer else 15 if v1 > inner else 7
            else:
                rays1 = 3 if v1 > -inner else 1 if v1 > -outer else 0
            if rays0 != rays1 and rays0 >= 0:
                du, dv = u1 - u0, v1 - v0
                turn = u0 * dv - v0 * du
                for ray, slope in _RAYS[rays0 ^ rays1]:
                    if (across := dv - slope * du) and 0 < (share := turn / across) < 1:
                        found.append((ray, share))
            u0, v0, rays0 = u1, v1, rays1
        return found

    def _oval_cuts(self, oval: Oval) -> list[Cut]:
        tx, ty, sx, sy = self._axes
        a, b, c, d = oval.unit_frame(0)
        x, y = self.x - oval.x, self.y - oval.y
        px, py = a * x + b * y, c * x + d * y
        tx, ty, sx, sy = a * tx + b * ty, c * tx + d * ty, a * sx + b * sy, c * sx + d * sy
        found: list[Cut] = []
        for ray, slope in enumerate(COLUMNS):
            vx, vy = tx + slope * sx, ty + slope * sy
            squared = vx * vx + vy * vy
            aside = px * vy - py * vx
            if (room := squared - aside * aside) > 0:
                middle, half = -(px * vx + py * vy) / squared, sqrt(room) / squared
                if 0 < middle - half < 1:
                    found += ((ray, middle - half), (ray, min(1.0, middle + half)))
        return found


def shade(lowest: list[float], eye: float, height: float, cuts: list[Cut]) -> None:
    """Raise each ray's lowest height in sight on the target, for one more obstacle."""
    rise = height - eye
    for ray, share in cuts:
        if (grazing := eye + rise / share) > lowest[ray]:
            lowest[ray] = grazing
