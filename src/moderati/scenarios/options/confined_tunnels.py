"""Confined Tunnels, for Tunnel War: a limit on Scale, rolled before lists are chosen."""

from collections.abc import Mapping

from moderati.armoury.force import Force
from moderati.engine.rolls import keyed_number
from moderati.engine.rule_tables import RuleTables
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.errors import ModeratiError
from moderati.rules.log_text import listed
from moderati.scenarios.missions.base import layout_seed
from moderati.scenarios.options.base import OptionalRule

LIMITS = (6, 6, 8, 8, 10, 10)  # by the face of a D6
OWN_ROLL = "confined-tunnels-roll"  # a figure of house rules, for players who roll the D6 themselves


def scale_limit(layout: int, tables: RuleTables | None = None) -> int:
    """The D6 goes with the terrain layout, so everyone who has the mission's code finds the same limit."""
    face = (tables.figures.get(OWN_ROLL) if tables else 0) or keyed_number(layout, ConfinedTunnels.id) % 6 + 1
    return LIMITS[face - 1]


def refuse_oversized(forces: Mapping[Side, Force], limit: int) -> None:
    oversized = [
        f"{side}'s {unit.name or unit.chassis.name} (unit {number}, Scale {unit.chassis.scale})"
        for side, force in forces.items()
        for number, unit in enumerate(force.units, 1)
        if unit.chassis.scale > limit
    ]
    if oversized:
        raise ModeratiError(f"Confined Tunnels admits units of Scale {limit} or less, so not {listed(oversized)}.")


class ConfinedTunnels(OptionalRule):
    id = "confined-tunnels"
    name = "Confined Tunnels"
    summary = (
        "For Tunnel War. Before lists are chosen, a D6 sets the largest Scale that fits: 6 on 1-2, 8 on 3-4 and 10 on "
        "5-6. A force need not have a maniple."
    )
    rulings = ("The D6 is rolled with the draw, and is part of the mission's code. A force over the limit is refused.",)

    def brief(self, step: Step) -> None:
        limit = scale_limit(layout_seed(step.state), step.state.tables)
        step.tell(f"Confined Tunnels: only units of Scale {limit} or less fit.", kind="set-up", amount=limit)
