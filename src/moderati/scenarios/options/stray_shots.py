"""Stray Shots."""

from collections.abc import Mapping
from typing import ClassVar

from moderati.engine.questions import Line
from moderati.engine.situations import Attack, Hits
from moderati.engine.step import Step
from moderati.engine.units import Unit
from moderati.rules.attack import Firing
from moderati.rules.attack_profile import attack_profile, longest_range
from moderati.rules.hits import inflict
from moderati.scenarios.options.base import OptionalRule

MARGIN = 1
STRIKES_ON = 5


class StrayShots(OptionalRule):
    id = "stray-shots"
    name = "Stray Shots"
    summary = (
        'Each Hit die that shows 1 may strike another unit, friend or foe, within 1" of the line of fire. Roll a D6 '
        "for each, nearest first, until one rolls 5+ and is hit. Blast and template weapons are exempt."
    )
    reminders: ClassVar[Mapping[str, str]] = {"combat": "Resolve each Hit die of 1 before the hits on the target."}
    rulings = (
        "Count the natural 1s that stand after re-rolls.",
        "The line runs from base centre through base centre, out to the weapon's longest range. Terrain does not stop "
        "it.",
        "A stray hit is an attack of one hit, with the weapon's Strength and traits and a rolled location.",
    )

    def before_hits(self, step: Step, attack: Attack, hits: Hits, ones: int) -> None:
        bystanders = _in_the_line(step, attack, hits.origin) if ones else []
        if not bystanders:
            return
        firing = Firing(attack, attack_profile(attack, step.hooks, step.state.tables), hits.origin, wild=not hits.by)
        for _ in range(ones):
            victim = next((unit for unit in bystanders if unit.fielded and _strikes(step, attack, unit)), None)
            if victim:
                step.tell(
                    f"A stray shot from the {hits.source} strikes {victim.name}.",
                    victim,
                    hits.by,
                    kind="hits",
                    amount=1,
                )
                inflict(step, victim, firing.hits(step, 1, victim))
            else:
                step.tell(f"A stray shot from the {hits.source} flies past.", hits.by)


def _in_the_line(step: Step, attack: Attack, origin: str) -> list[Unit]:
    others = [unit.id for unit in step.state.fielded() if unit.id not in (attack.attacker.id, attack.target.id)]
    if not others:
        return []
    reach = longest_range(attack.weapon)
    line = Line(
        topic="stray-line",
        prompt=f'A stray shot: who is within {MARGIN}" of the line through {attack.target.name}, out to {reach:g}", '
        "nearest first?",
        side=attack.attacker.side,
        unit=attack.attacker.id,
        among=tuple(others),
        origin=origin,
        through=attack.target.id,
        inches=reach,
        margin=MARGIN,
        by_centre=True,
    )
    return [step.state.units[unit_id] for unit_id in step.ask(line)]


def _strikes(step: Step, attack: Attack, unit: Unit) -> bool:
    prompt = f"Does the stray shot strike {unit.name}?"
    return step.dice.reaches(attack.attacker, "stray", prompt, STRIKES_ON, labels=("It flies on", "It strikes"))
