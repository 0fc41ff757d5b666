"""Blistering Sands: hold out under a killing sun."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from moderati.engine.situations import Hits
from moderati.engine.state import State, Verdict
from moderati.engine.step import Step
from moderati.engine.units import Banner, Unit
from moderati.rules import hits, objectives, reactor
from moderati.rules.prizes import WIN, Attrition, Prize
from moderati.scenarios.missions.base import (
    ATTACKER,
    DEFENDER,
    DEPLOY_DEFENDER_FIRST,
    HALVES,
    Mission,
    share,
    tell_losses,
)
from moderati.scenarios.terrain.features import Scenery

VENTS_ON = 5
SUN_STRENGTH = 7
BROKEN_AT = 66  # per cent of the defender's points
BROKEN = Attrition(ATTACKER, {BROKEN_AT: WIN})
RADIATION = "Unyielding Radiation"


class BlisteringSands(Mission):
    id = "blistering-sands"
    name = "Blistering Sands"
    group = "Death World"
    summary = (
        "An outnumbered defender holds out in a desert. Each round the sun gives a shielded Titan 1 heat, and hits "
        f"every other unit at Strength {SUN_STRENGTH}. Venting needs {VENTS_ON}+."
    )
    set_up = ("Set out sparse to moderate natural terrain.", DEPLOY_DEFENDER_FIRST)
    scoring = (
        "The attacker wins by destroying 66% or more of the defender's points. Otherwise the defender wins.",
        HALVES,
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "movement": "As it activates, a shielded Titan gains 1 heat, and an unshielded one takes a Strength "
        f"{SUN_STRENGTH} hit to the Head. A Banner takes D3 Strength {SUN_STRENGTH} hits with no ion save.",
        "damage-control": f"Vent Plasma needs {VENTS_ON}+.",
    }
    rulings = (
        "Only a Titan's own shields keep the sun off: a squadron mate's do not.",
        "A Titan that does not activate in Movement, as on Shutdown, is not affected that round.",
    )
    gap = 750
    sets_the_odds = True
    deploys_first = DEFENDER
    scenery = (Scenery("natural", 0.15),)

    def repair_cost(self, action: str, tags: Sequence[str]) -> int | None:
        return VENTS_ON if action == "vent" else None

    def on_activation(self, step: Step, unit: Unit) -> None:
        if step.state.phase != "movement":
            return
        if isinstance(unit, Banner):
            hits.roll_hits(step, unit, "D3", Hits(source=RADIATION, strength=SUN_STRENGTH, ion_saves=False))
        elif unit.shield_save:
            reactor.add_heat(step, unit, 1, RADIATION)
        else:
            hits.suffer(step, unit, Hits(source=RADIATION, strength=SUN_STRENGTH, location="head", void_saves=False))

    def prizes(self, state: State) -> Iterator[Prize]:
        yield BROKEN

    def verdict(self, step: Step) -> Verdict:
        tell_losses(step, DEFENDER)
        lost, began_with = objectives.points_lost(step.state, DEFENDER), step.state.armies[DEFENDER].points
        toll = f"the defender has lost {share(lost, began_with)}"
        if BROKEN.vp_for(lost, began_with):
            return Verdict(ATTACKER, f"Green wins: {toll}, and {BROKEN_AT}% was needed.")
        return Verdict(DEFENDER, f"Blue wins: {toll}, short of {BROKEN_AT}%.")
