"""A table being built on, and the conditions that keep it playable.

Blocking pieces too close together for a Warlord to pass between form a cluster. A cluster may be only so long, and
may lean on only one fixed thing: a table edge, or an obstacle that was there before. So none can close a route.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from moderati.battlefield.ground import ground_of
from moderati.engine.table import Area, Polygon, Table, box
from moderati.geometry.cover import box_gap, grown, meets_box, union_area
from moderati.geometry.outline import Outline, outline
from moderati.geometry.plane import Box
from moderati.geometry.region import region
from moderati.scenarios.terrain.checks import WARLORD_WIDTH
from moderati.scenarios.terrain.kits import tidy, turned

STREET = WARLORD_WIDTH + 0.27  # a gap of this much is one that a Warlord walks through with ease
CLEARING = 3.0  # kept open on each side of the table's centre, for a token and the bases that contest it
_ALLEY = 0.4
_LONGEST_CLUSTER = 19
_LONGEST_LEANING = 13.6
_ZONE_ROOM = 240  # square inches of a zone that stay open; half of what it has beyond that may be built on
_ROUND_A_MODEL = 3.5


@dataclass(frozen=True, slots=True, eq=False)
class _Cluster:
    boxes: tuple[Box, ...]
    leans_on: frozenset[int]


class Plot:
    def __init__(self, table: Table, density: float, keep_clear: Sequence[Area], within: Area | None) -> None:
        self._table = table
        whole = Area("the table", (box(0, 0, table.width, table.depth),))
        self._within = region((within or whole).shapes)
        laid = [piece.shape for piece in table.terrain if piece.shape]
        kept = [shape for area in keep_clear for shape in area.shapes if shape]
        self._kept = [outline(shape) for shape in laid + kept]
        self._fixed = [piece.shape for piece in ground_of(table.terrain).forbidden]
        self._zones = [region(zone.shapes) for zone in table.zones.values()]
        areas = [union_area(zone.outlines, 4) for zone in self._zones]
        self._zone_budgets = [min(1.4 * density * area, (area - _ZONE_ROOM) / 2) for area in areas]
        x, y = table.width / 2, table.depth / 2
        self._taken: list[Box] = [grown((x, y, x, y), CLEARING)]
        self._taken += [grown((x, y, x, y), _ROUND_A_MODEL) for x, y, _ in table.poses.values()]
        self._clusters: list[_Cluster] = []
        self.usable = union_area([*self._within.outlines, *self._kept], 4) - union_area(self._kept, 4)
        self.symmetric = all(self._mirrors(shapes) for shapes in (laid, kept, (within or whole).shapes))
        x0, y0, x1, y1 = zip(*(shape.box for shape in self._within.outlines), strict=True)
        self.bounds: Box = max(0, min(x0)), max(0, min(y0)), min(table.width, max(x1)), min(table.depth, max(y1))

    def _mirrors(self, shapes: Sequence[Polygon]) -> bool:
        as_laid = {frozenset(tidy(shape)) for shape in shapes}
        return as_laid == {frozenset(turned(self._table, shape)) for shape in shapes}

    def twin(self, lot: Box) -> Box:
        width, depth = self._table.width, self._table.depth
        return width - lot[2], depth - lot[3], width - lot[0], depth - lot[1]

    def reserve(self, lot: Box) -> None:
        self._taken.append(grown(lot, -_ALLEY - 0.01))

    def is_open(self, lot: Box) -> bool:
        """Whether a lot is on ground that may be used and was empty to begin with."""
        inner = grown(lot, -0.01)
        return self._within.holds_box(inner) and not any(meets_box(shape, inner) for shape in self._kept)

    def claim(self, lot: Box, *, blocking: bool) -> bool:
        """Take a lot, and on a symmetric table its twin too, unless either would spoil the table."""
        if not self._vacant(lot):
            return False
        before = len(self._taken), self._clusters, self._zone_budgets
        if self._claim(lot, blocking) and (
            not self.symmetric or (self._vacant(twin := self.twin(lot)) and self._claim(twin, blocking))
        ):
            return True
        count, self._clusters, self._zone_budgets = before
        del self._taken[count:]
        return False

    def _vacant(self, lot: Box) -> bool:
        left, low, right, high = grown(lot, _ALLEY)
        for x0, y0, x1, y1 in self._taken:
            if x0 < right and x1 > left and y0 < high and y1 > low:
                return False
        return self.is_open(lot)

    def _claim(self, lot: Box, blocking: bool) -> bool:
        if not self._spare_in_zones(lot, 1 if blocking else 0.5) or (blocking and not self._join_cluster(lot)):
            return False
        self._taken.append(lot)
        return True

    def _spare_in_zones(self, lot: Box, weight: float) -> bool:
        x0, y0, x1, y1 = lot
        budgets = []
        for zone, budget in zip(self._zones, self._zone_budgets, strict=True):
            if used := sum(_shared(shape, lot) for shape in zone.outlines):
                budget -= weight * min(used, (x1 - x0) * (y1 - y0))
                if budget < 0:
                    return False
            budgets.append(budget)
        self._zone_budgets = budgets
        return True

    def _in_corner(self, lot: Box) -> bool:
        return max(min(lot[0], self._table.width - lot[2]), min(lot[1], self._table.depth - lot[3])) < 0.02

    def _join_cluster(self, lot: Box) -> bool:
        x0, y0, x1, y1 = lot
        margins = (x0, y0, self._table.width - x1, self._table.depth - y1)
        leans_on = {-1 - edge for edge, margin in enumerate(margins) if margin < STREET}
        reach = grown(lot, STREET - 0.01)
        leans_on.update(index for index, shape in enumerate(self._fixed) if meets_box(shape, reach))
        boxes, others = [lot], []
        for cluster in self._clusters:
            if any(box_gap(lot, other) < STREET - 0.01 for other in cluster.boxes):
                boxes += cluster.boxes
                leans_on |= cluster.leans_on
            else:
                others.append(cluster)
        left, low, right, high = zip(*boxes, strict=True)
        longest = _LONGEST_LEANING if leans_on else _LONGEST_CLUSTER
        if max(max(right) - min(left), max(high) - min(low)) > longest:
            return False
        # Two edges may be joined by filling their corner, which shuts nothing in.
        if len(leans_on) > 1 and not (len(leans_on) == 2 and max(leans_on) < 0 and any(map(self._in_corner, boxes))):
            return False
        self._clusters = [*others, _Cluster(tuple(boxes), frozenset(leans_on))]
        return True


def _shared(shape: Outline, lot: Box) -> float:
    """The area that the shape's bounding box shares with a lot, if the shape itself reaches into the lot."""
    x0, y0, x1, y1 = shape.box
    if x0 >= lot[2] or x1 <= lot[0] or y0 >= lot[3] or y1 <= lot[1] or not meets_box(shape, lot):
        return 0
    return (min(x1, lot[2]) - max(x0, lot[0])) * (min(y1, lot[3]) - max(y0, lot[1]))
