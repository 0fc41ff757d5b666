"""The parts of a house-rules file that replace PROVISIONAL tables and figures."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

from moderati.engine.rule_tables import Row, RuleTables
from moderati.inputs.fields import Field
from moderati.rules import catastrophe, spirit
from moderati.rules.default_tables import default_tables
from moderati.scenarios.house_rules.values import Check, dice, list_of, number, one_of, table_of, whole
from moderati.scenarios.options.confined_tunnels import OWN_ROLL
from moderati.scenarios.options.destroying_terrain import USUAL_ARMOUR
from moderati.scenarios.options.draw_band import DrawBand

SCENARIO_FIGURES = {f"terrain-armour-{style}": value for style, value in USUAL_ARMOUR.items()} | {OWN_ROLL: 0}
SCENARIO_SWITCHES = {DrawBand.id: False}

RESULT_TABLES = {
    "reactor_overload": 10,
    "machine_spirit": 6,
    "catastrophic_damage": 10 + max(catastrophe.REACTOR_BONUS.values()),
}
"""The tables of several rows, each with its highest roll."""
SETTING_GROUPS = ("figures", "switches", "stratagem_costs")
EFFECT_CHECKS: dict[str, Check[Any]] = {"hits": dice, "strength": whole(0, 20), "distance": dice, "reach": number(0, 4)}
BANNED = 99  # as a Stratagem's cost

_RANGES = {
    "wild-fire-skill": (2, 6),
    "shaken-hit-penalty": (0, 5),
    "coordinated-strike-strength": (0, 5),
    "underdog-points": (0, 10),
    "ends-after-round-4": (1, 11),
    "ends-after-round-5": (1, 11),
    "clash-zone-depth": (6, 18),
    "clash-reserves-turn-2": (1, 6),
    "clash-reserves-turn-3": (1, 6),
    "clash-reserves-later": (1, 6),
    OWN_ROLL: (0, 6),
} | dict.fromkeys([f"terrain-armour-{style}" for style in USUAL_ARMOUR], (1, 30))


@cache
def our_tables() -> RuleTables:
    """The core rules' tables, with the figures and switches that missions and options read."""
    core = default_tables()
    return replace(core, figures=core.figures | SCENARIO_FIGURES, switches=core.switches | SCENARIO_SWITCHES)


def range_of(figure: str) -> tuple[int, int]:
    return _RANGES.get(figure, (0, 9999))


def rows_of(tables: RuleTables, table: str) -> tuple[Row, ...]:
    return (tables.fall,) if table == "fall" else getattr(tables, table)


def results_of(table: str) -> tuple[str, ...]:
    """The results that the rules know how to carry out."""
    if table == "fall":
        return ("fall",)
    if table == "machine_spirit":
        return spirit.RESULTS
    own = [row.result for row in default_tables().reactor_overload] if table == "reactor_overload" else []
    return tuple(dict.fromkeys([*own, *catastrophe.RESULTS]))


def _figures_of(table: str, result: str) -> tuple[str, ...]:
    """The keys without which a row would do nothing. An overload that destroys a Titan reads the other table."""
    ours = next((row for row in rows_of(default_tables(), table) if row.result == result), Row(roll=1, result=result))
    return tuple(name for name in ("hits", "distance", "reach") if getattr(ours, name) not in ("0", 0))


def effects_of(table: str, result: str) -> tuple[str, ...]:
    """The keys that the rules read from a row with this result."""
    needed = _figures_of(table, result)
    return tuple(key for key in EFFECT_CHECKS if key in needed or (key == "strength" and "hits" in needed))


def _row(results: tuple[str, ...], highest: int, needs: tuple[str, ...]) -> Check[dict[str, Any]]:
    return table_of({"roll": whole(1, highest), "result": one_of("result", results), **EFFECT_CHECKS}, needs=needs)


def _rows(table: str, highest: int) -> Check[tuple[Row, ...]]:
    def read_row(field: Field) -> Row:
        row = _row(results_of(table), highest, ("roll", "result"))(field)
        if missing := [name for name in _figures_of(table, row["result"]) if name not in row]:
            raise field.error(f"{row['result']} needs the key {missing[0]}.")
        return Row(**row)

    def check(field: Field) -> tuple[Row, ...]:
        rows = sorted(list_of(read_row, 1, highest, "rows")(field), key=lambda row: row.roll)
        if rows[0].roll != 1:
            raise field.error("give a row for a roll of 1. A row lasts from its roll up to the next row's.")
        if twice := [one.roll for one, other in pairwise(rows) if one.roll == other.roll]:
            raise field.error(f"give one row for each roll; there are two for {twice[0]}.")
        return tuple(rows)

    return check


def _fall(field: Field) -> Row:
    return replace(default_tables().fall, **_row(("fall",), 1, ())(field))


def _over(ours: dict[str, Any], checks: dict[str, Check[Any]]) -> Check[dict[str, Any]]:
    return lambda field: ours | table_of(checks)(field)


def table_checks() -> dict[str, Check[Any]]:
    """A check for each field of `RuleTables`, which returns its whole new value."""
    ours = our_tables()
    figures: dict[str, Check[Any]] = {name: whole(*range_of(name)) for name in ours.figures}
    costs = ours.stratagem_costs
    return {
        **{table: _rows(table, highest) for table, highest in RESULT_TABLES.items()},
        "fall": _fall,
        "figures": _over(ours.figures, figures),
        "switches": _over(ours.switches, dict.fromkeys(ours.switches, Field.flag)),
        "stratagem_costs": _over(costs, dict.fromkeys(costs, whole(1, BANNED))),
    }
