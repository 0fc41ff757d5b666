"""Clauses that a player chooses to use: for one attack, or for a while."""

from collections.abc import Callable
from typing import Literal

from moderati.abilities.base import Sheet
from moderati.abilities.rows.case import ALWAYS, Case, Condition
from moderati.abilities.rows.clauses import Amount, Clause, Clauses, change, when
from moderati.abilities.rows.conditions import in_phase, unspent, using
from moderati.armoury.profiles import Weapon
from moderati.engine.situations import Terms
from moderati.engine.step import Step
from moderati.engine.units import Titan, Unit
from moderati.rules import reactor

Lasts = Literal["phase", "round", "battle"]

MOMENTS: dict[Sheet, tuple[str, Condition]] = {
    "orders": ("phase_opens", in_phase("strategy")),
    "move": ("on_activation", in_phase("movement")),
    "repair": ("on_activation", in_phase("damage-control")),
    "attack": ("before_attacks", ALWAYS),
    "defence": ("on_targeted", ALWAYS),
    "end": ("end_phase", ALWAYS),
}
"""When a switch is offered, by the sheet that it stands on."""


def mode(
    *parts: Clauses,
    only: Condition = ALWAYS,
    weapon: Callable[[Weapon], Weapon] | None = None,
    heat: Amount = 0,
    push: bool = False,
    repeats: int = 0,
    disables: bool = False,
) -> Clauses:
    """Chosen for one attack, within the rule's `limit`. `weapon` gives the profile that the weapon then has."""

    def terms(so_far: Terms, case: Case) -> Terms:
        more = heat(case) if callable(heat) else heat
        return Terms(so_far.heat + more, so_far.push or push, so_far.repeats + repeats, so_far.disables or disables)

    def spend(step: Step, case: Case) -> None:
        case.rule.spend(case.unit, step.state)
        step.tell(f"{case.unit.name} has used {case.rule.name}.", case.unit, kind="ability", chosen=case.rule.id)

    return (
        *when(only & unspent, change("offers_mode", lambda *_: True)),
        *(change("weapon_in_mode", lambda usual, _: weapon(usual)) if weapon else ()),
        *change("mode_terms", terms),
        *change("after_mode", spend),
        *when(using, *parts),
    )


def _is_on(case: Case) -> bool | None:
    if case.assumed:
        return None
    key, notes = f"{case.rule.id}/on", case.unit.this_round
    # Speed is worked out with no state, so there a switch of any phase counts.
    in_this_phase = f"{key}/{case.state.phase}" in notes if case.state else any(each.startswith(key) for each in notes)
    return in_this_phase or key in notes or key in case.unit.marks


switched_on = Condition(_is_on, ("this_round", "marks", "phase"))


def switch_on(rule_id: str, step: Step, unit: Unit, lasts: Lasts = "round") -> None:
    """Make `switched_on` hold for a unit."""
    key = f"{rule_id}/on" + (f"/{step.state.phase}" if lasts == "phase" else "")
    (unit.marks if lasts == "battle" else unit.this_round)[key] = 1


def switch(
    sheet: Sheet,
    *parts: Clauses,
    only: Condition = ALWAYS,
    pays: Condition = ALWAYS,
    lasts: Lasts = "round",
    heat: int = 0,
    then: Callable[[Step, Unit], object] | None = None,
    instead: bool = False,
) -> Clauses:
    """Offered at its sheet's moment, within the rule's `limit`. Bots take it when it `pays`.

    `then` is whatever happens at once. With `instead`, using it is all that the unit does in its activation.
    """

    def offer(step: Step, case: Case) -> bool:
        unit = case.unit
        if not case.rule.offer(step, unit, pays=pays.holds(case)):
            return False
        switch_on(case.rule.id, step, unit, lasts)
        if then:
            then(step, unit)
        if isinstance(unit, Titan):
            reactor.add_heat(step, unit, heat, case.rule.name)
        return True

    hook, moment = MOMENTS[sheet]
    possible = only & unspent & ~switched_on
    return (
        Clause("takes_activation" if instead else hook, offer, moment & possible),
        Clause("available", lambda *_: sheet, possible),
        *when(switched_on, *parts),
    )


def at(hook: str, do: Callable[[Step, Unit], object]) -> Clauses:
    """Something that happens to an owner with no choice, in one of the hooks that take a step."""
    return change(hook, lambda step, case: do(step, case.unit))
