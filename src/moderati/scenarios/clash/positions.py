"""The end of a Warhammer 40,000 battle, from a position file. Its units and its markers are points."""

from typing import TYPE_CHECKING

from moderati.engine.rule_tables import RuleTables
from moderati.engine.state import State
from moderati.engine.table import SIDES
from moderati.engine.units import FIELDED
from moderati.scenarios.clash import ground, tally
from moderati.scenarios.clash.event import SEATS, event_state
from moderati.scenarios.clash.squads import Squad, fresh_id, keep

if TYPE_CHECKING:
    from moderati.scenarios.positions.fields import Field

MOST_UNITS = 3000
MOST_MODELS = 10_000

_KEYS = ("id", "side", "at", "models", "alive", "immobilised", "immobilized", "destroyed", "points")


def read_position(position: "Field", tables: RuleTables) -> State:
    state = event_state(tables=tables)
    state.round = position["round"].whole(1, 99) if position["round"] else state.rounds
    for key in ("map", "primary"):
        if position[key]:
            raise position[key].error("a position with a `mission` has no such card.")
    for key in ("planetary", "battlefield", "options"):
        if position[key].value:
            position[key].warn("this does not bear on the score of Clash of Titans, and is ignored.")
    if position["sides"].value:
        position["sides"].table(SIDES)
    if not isinstance(position["units"].value, list):
        raise position["units"].error("give a list of the units, in [ ].")
    names = set[str]()
    for each in position["units"].each(MOST_UNITS, "units"):
        unit = each.table(_KEYS)
        if (name := unit["id"].text()) in names:
            raise unit["id"].error(f"two units have the id {name!r}.")
        names.add(name)
        keep(state, _squad(state, unit))
    if markers := position["markers"].each(100, "markers"):
        if len(markers) != len(ground.MARKERS):
            raise position["markers"].error(f"give all {len(ground.MARKERS)} markers, or leave them out.")
        spots = [marker.table(("kind", "at"))["at"].point(ground.WIDTH, ground.DEPTH) for marker in markers]
        tally.move_markers(state, sorted(spots))
    return state


def _squad(state: State, unit: "Field") -> Squad:
    side = unit["side"].side()
    if unit["alive"] and not unit["models"] and unit["alive"].whole(0, MOST_MODELS) > 1:
        raise unit["models"].error("this is missing; give the number of models that the unit began with.")
    models = unit["models"].whole(1, MOST_MODELS) if unit["models"] else 1
    alive = unit["alive"].whole(0, models) if unit["alive"] else models
    if isinstance(unit["destroyed"].value, dict) or unit["destroyed"].flag():
        alive = 0
    return Squad(
        id=fresh_id(state, side),
        side=side,
        seat=SEATS[side][0],
        name=unit["id"].text(),
        models=models,
        lost=models - alive,
        status=FIELDED,
        immobilised=unit["immobilised"].flag() or unit["immobilized"].flag(),
        at=unit["at"].point(ground.WIDTH, ground.DEPTH) if alive or unit["at"] else None,
    )
