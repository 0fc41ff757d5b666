"""Asking a player which way to use a rule."""

from collections.abc import Sequence

from moderati.abilities.base import Ability
from moderati.engine.asks import Option
from moderati.engine.players import U
from moderati.engine.step import Step
from moderati.engine.units import Unit


def pick(
    step: Step, rule: Ability, unit: Unit, question: str, options: Sequence[Option], *, advice: str = ""
) -> Option | None:
    """Let a unit use a rule in one of these ways, and count the use. None if it does not."""
    if not (options and rule.unspent(unit, step.state)):
        return None
    none = Option("no", "Not now")
    chosen = step.players.choose(unit, rule.id, f"{rule.name}: {question}", options, decline=none, advice=advice)
    if chosen is none:
        return None
    rule.spend(unit, step.state)
    step.tell(f"{unit.name} uses {rule.name}: {chosen.label}.", unit, kind="ability", chosen=rule.id)
    return chosen


def pick_unit(
    step: Step, rule: Ability, unit: Unit, question: str, units: Sequence[U], *, pays: bool = True
) -> U | None:
    """Like `pick`. A bot takes the first, if it `pays`."""
    options = [Option(each.id, each.name, value=each) for each in units]
    chosen = pick(step, rule, unit, question, options, advice=units[0].id if units and pays else "")
    return chosen.value if chosen else None
