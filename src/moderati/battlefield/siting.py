"""Whether one base may be put down on a spot, and the nearest spot where it may."""

from math import ceil, hypot, tau

from moderati.battlefield.ground import Base, Thing, circled
from moderati.battlefield.scene import Scene, pose_of
from moderati.engine.table import Point, Pose
from moderati.geometry.gaps import Shape, overlap
from moderati.geometry.oval import Oval
from moderati.geometry.plane import heading


class Site:
    """Everything that a model or marker cannot be put on, leaving out the things in `lifted`."""

    def __init__(self, scene: Scene, lifted: str) -> None:
        self._scene = scene
        things: list[Thing[Shape]] = [*scene.solids, *scene.tokens, *scene.ground.forbidden]
        self._taken = circled(thing for thing in things if lifted not in (thing.id, thing.whole))

    def fault(self, base: Oval) -> str:
        if not self._scene.on_table(base):
            return "The whole base must be on the table."
        x, y, reach = base.x, base.y, base.radius
        for tx, ty, radius, thing in self._taken:
            if hypot(tx - x, ty - y) < reach + radius and overlap(base, thing.shape):
                return f"It may not be placed on {thing.name}."
        return ""


def nearest_free(scene: Scene, thing: Base, near: Point) -> Pose | None:
    """Searches outwards in rings, which grow coarser with distance."""
    site, base = Site(scene, thing.id), thing.shape
    radius, limit = 0.0, hypot(scene.width, scene.depth)
    while radius < limit:
        step = max(0.25, radius / 12)
        count = max(1, 4 * ceil(tau * radius / step / 4))
        for index in range(count):
            dx, dy = heading(360 * index / count)
            spot = base.at(near[0] + dx * radius, near[1] + dy * radius, base.facing)
            if not site.fault(spot):
                return pose_of(spot)
        radius += step
    return None
