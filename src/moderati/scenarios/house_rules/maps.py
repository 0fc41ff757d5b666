"""The part of a house-rules file that replaces maps."""

from moderati.engine.table import SIDES, Polygon
from moderati.errors import ModeratiError
from moderati.geometry.cover import union_area
from moderati.geometry.outline import outline
from moderati.inputs.fields import Field
from moderati.scenarios.house_rules.model import HouseRules
from moderati.scenarios.house_rules.values import Check, list_of, number, table_of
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


def mirrored_parts(map_id: str) -> list[tuple[str, str]]:
    """Each part of blue's that green's follows unless it is given too. A defender's zone stands alone."""
    has_roles = map_id in MISSIONS and MISSIONS[map_id].has_roles
    return [("blue_edge", "green_edge"), *([] if has_roles else [("blue", "green")])]


def turned(shapes: Shapes) -> Shapes:
    """Half round, about the middle of the table."""
    return tuple(tuple((round(SIZE - x, 6), round(SIZE - y, 6)) for x, y in shape) for shape in shapes)


def read_map(map_id: str, field: Field) -> Plan:
    """The parts that differ from ours."""
    ours, mission = our_plan(map_id), MISSIONS.get(map_id)
    plan: Plan = table_of({part: _several(read_edge if part.endswith("_edge") else read_shape) for part in ours})(field)
    for blue, green in mirrored_parts(map_id):
        if blue in plan and green not in plan and plan[blue] != ours[blue]:
            plan[green] = turned(plan[blue])
    if not (plan := {part: shapes for part, shapes in plan.items() if not same(shapes, ours[part])}):
        return {}
    whole = ours | plan
    if _overlap(whole["blue"], whole["green"]):
        raise field.error("the zones must not overlap, and blue's reaches into green's.")
    for feature in [part for part in whole if part not in (*_SIDES_PARTS, "road")]:
        if side := next((side for side in SIDES if _overlap(whole[feature], whole[side])), None):
            raise field.error(f"the {feature.replace('_', '-')} must lie outside {side}'s zone.")
    if mission:
        try:
            mission.check_map(whole, mission.table(HouseRules(maps={map_id: plan})))
        except ModeratiError as error:
            raise field.error(str(error)) from None
    return plan


def _several(shape: Check[Polygon]) -> Check[Shapes]:
    """A list of shapes. One shape may stand without the list round it."""

    def check(field: Field) -> Shapes:
        first = field.value[0] if isinstance(field.value, list) and field.value else []
        corner = isinstance(first, list) and len(first) == 2 and not isinstance(first[0], list)
        if corner or not isinstance(first, list):
            return (shape(field),)
        return list_of(shape, 1, MOST_SHAPES, "shapes")(field)

    return check


def read_shape(field: Field) -> Polygon:
    if isinstance(field.value, list) and field.value and isinstance(field.value[0], list):
        shape = polygon(list_of(_POINT, 3, MOST_CORNERS, "corners")(field))
    else:
        shape = polygon(list_of(_INCHES, 4, 4, "numbers, [x0, y0, x1, y1]")(field))
    shape = shape[:-1] if shape[0] == shape[-1] else shape
    if len(set(shape)) < max(len(shape), 3) or outline(shape).crosses_itself or outline(shape).area < 1:
        raise field.wants("a shape of a square inch or more, with each corner once and in order round it")
    return shape


def read_edge(field: Field) -> Polygon:
    (x0, y0), (x1, y1) = list_of(_POINT, 2, 2, "ends, [[x, y], [x, y]]")(field)
    if (x0, y0) == (x1, y1) or not (x0 == x1 in (0, SIZE) or y0 == y1 in (0, SIZE)):
        raise field.wants("a line along one side of the table")
    return (x0, y0), (x1, y1)


def same(one: Shapes, other: Shapes) -> bool:
    return set(map(frozenset, one)) == set(map(frozenset, other))


def _overlap(one: Shapes, other: Shapes) -> bool:
    first, second = list(map(outline, one)), list(map(outline, other))
    return union_area(first) + union_area(second) - union_area(first + second) > 0.01
