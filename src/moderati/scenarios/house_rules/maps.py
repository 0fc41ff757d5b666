"""The part of a house-rules file that replaces maps."""

from moderati.engine.table import SIDES, Polygon
from moderati.errors import ModeratiError
from moderati.geometry.cover import union_area
from moderati.geometry.outline import outline
from moderati.scenarios.house_rules.model import HouseRules
from moderati.scenarios.house_rules.values import Check, HouseRulesError, below, list_of, number, table_of, wrong
from moderati.scenarios.maps import map_table
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.missions.maps import Plan, Shapes, mission_plans, polygon

SIZE = 48
MOST_SHAPES = 8
MOST_CORNERS = 24

_SIDES_PARTS = ("blue", "green", "blue_edge", "green_edge")
_INCHES = number(0, SIZE)
_POINT = list_of(_INCHES, 2, 2, "numbers, [x, y]")


def our_plan(map_id: str) -> Plan:
    """Every part of a map card's or a mission's map."""
    table = MISSIONS[map_id].table() if map_id in MISSIONS else map_table(map_id)
    zones: Plan = {side: table.zones[side].shapes for side in SIDES}
    return zones | {f"{side}_edge": table.edges[side].shapes for side in SIDES} | mission_plans().get(map_id, {})


def read_map(map_id: str, given: object, key: str) -> Plan:
    """The parts that differ from ours."""
    ours, mission = our_plan(map_id), MISSIONS.get(map_id)
    plan: Plan = table_of({part: _several(_edge if part.endswith("_edge") else _shape) for part in ours})(given, key)
    for blue, green in [("blue_edge", "green_edge"), *([] if mission and mission.has_roles else [("blue", "green")])]:
        if blue in plan and green not in plan and plan[blue] != ours[blue]:
            plan[green] = tuple(tuple((SIZE - x, SIZE - y) for x, y in shape) for shape in plan[blue])
    if not (plan := {part: shapes for part, shapes in plan.items() if _corners(shapes) != _corners(ours[part])}):
        return {}
    whole = ours | plan
    if _overlap(whole["blue"], whole["green"]):
        raise HouseRulesError(f"{key}: expected zones that do not overlap, and blue's reaches into green's.")
    for feature in [part for part in whole if part not in (*_SIDES_PARTS, "road")]:
        if side := next((side for side in SIDES if _overlap(whole[feature], whole[side])), None):
            raise HouseRulesError(f"{below(key, feature)}: expected it to lie outside {side}'s zone.")
    if mission:
        try:
            mission.check_map(whole, mission.table(HouseRules(maps={map_id: plan})))
        except ModeratiError as error:
            raise HouseRulesError(f"{key}: {error}") from None
    return plan


def _several(shape: Check[Polygon]) -> Check[Shapes]:
    """A list of shapes. One shape may stand without the list round it."""

    def check(given: object, key: str) -> Shapes:
        first = given[0] if isinstance(given, list) and given else []
        corner = isinstance(first, list) and len(first) == 2 and not isinstance(first[0], list)
        if corner or not isinstance(first, list):
            return (shape(given, key),)
        return list_of(shape, 1, MOST_SHAPES, "shapes")(given, key)

    return check


def _shape(given: object, key: str) -> Polygon:
    if isinstance(given, list) and given and isinstance(given[0], list):
        shape = polygon(list_of(_POINT, 3, MOST_CORNERS, "corners")(given, key))
    else:
        shape = polygon(list_of(_INCHES, 4, 4, "numbers, [x0, y0, x1, y1]")(given, key))
    shape = shape[:-1] if shape[0] == shape[-1] else shape
    if len(set(shape)) < max(len(shape), 3) or outline(shape).crosses_itself or outline(shape).area < 1:
        raise wrong(key, "a shape of a square inch or more, with each corner once and in order round it", given)
    return shape


def _edge(given: object, key: str) -> Polygon:
    (x0, y0), (x1, y1) = list_of(_POINT, 2, 2, "ends, [[x, y], [x, y]]")(given, key)
    if (x0, y0) == (x1, y1) or not (x0 == x1 in (0, SIZE) or y0 == y1 in (0, SIZE)):
        raise wrong(key, "a line along one side of the table", given)
    return (x0, y0), (x1, y1)


def _corners(shapes: Shapes) -> set[frozenset[tuple[float, float]]]:
    return set(map(frozenset, shapes))


def _overlap(one: Shapes, other: Shapes) -> bool:
    first, second = list(map(outline, one)), list(map(outline, other))
    return union_area(first) + union_area(second) - union_area(first + second) > 0.01
