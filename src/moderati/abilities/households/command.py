"""Knightly Qualities that bear on orders."""

from collections.abc import Sequence

from moderati.abilities.base import ONCE_A_BATTLE
from moderati.abilities.households.quality import (
    LOSES_BONUS,
    NERVE,
    NEVER_SHAKEN,
    NO_BONUS,
    WHILE_ALIVE,
    LanceQuality,
    around,
    court,
    lance_of,
    lance_quality,
    led,
    near_seneschal,
    of_court,
    quality,
    seneschal_lives,
    unchecked,
)
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.clauses import COMMAND, HIT, add, no_order, passes, reroll, theirs, when
from moderati.abilities.rows.conditions import ORDER, battle_is, in_rounds, noted, ordering
from moderati.abilities.rows.options import switch, switched_on
from moderati.abilities.rows.out_of_turn import bears_on
from moderati.engine.asks import Option
from moderati.engine.situations import CommandCheck
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Unit
from moderati.rules import command, groups, orders
from moderati.rules.guns import guns_of, is_melee

_FIRE_ORDERS = ("coordinated-strike", "split-fire", "first-fire")
_ALL_BUT_CHARGE = ("full-stride", *_FIRE_ORDERS)
_later = ~in_rounds(1)

# Orders that need no check.

FIRST_BORN = lance_quality(
    "first-born",
    "First Born",
    "The Seneschal's Lance takes Full Stride with no check, but has -1 on checks to avoid being Shaken.",
    unchecked("full-stride"),
    when(NERVE, add(COMMAND, -1)),
    ruling=WHILE_ALIVE,
)
YOUNG_BLOOD = lance_quality(
    "young-blood",
    "Young Blood",
    "The Seneschal's Lance takes Charge orders with no check.",
    unchecked("charge"),
    ruling=WHILE_ALIVE,
)
FORMER_FREEBLADE = lance_quality(
    "former-freeblade",
    "Former Freeblade",
    "The Seneschal's Lance takes Split Fire with no check.",
    unchecked("split-fire"),
    ruling=WHILE_ALIVE,
)
OUTCAST_BLOODLINE = lance_quality(
    "outcast-bloodline",
    "Outcast Bloodline",
    f"The Seneschal's Lance takes Coordinated Strike with no check. {LOSES_BONUS}",
    unchecked("coordinated-strike"),
    NO_BONUS,
    ruling=WHILE_ALIVE,
)
PROGENY_OF_MARS = lance_quality(
    "progeny-of-mars",
    "Progeny of Mars",
    "While the Seneschal lives, their Banner is never Shaken, and their Lance takes First Fire with no check.",
    unchecked("first-fire"),
    when(court & led, NEVER_SHAKEN),
    ruling=WHILE_ALIVE,
)
GUARDIAN_PRECEPTOR = lance_quality(
    "guardian-preceptor", "Guardian Preceptor", "The Seneschal's Lance re-rolls failed Command checks.", reroll(COMMAND)
)
PEERLESS_LEADER = quality(
    "peerless-leader",
    "Peerless Leader",
    'Once a battle, for one Strategy phase, friendly Banners within 8" of the Seneschal take orders with no check.',
    switch("orders", only=led, pays=_later, lasts="phase"),
    around(ORDER & near_seneschal(8, switched_on), passes()),
    limit=ONCE_A_BATTLE,
    ruling="It is declared before any order is issued.",
)


def _same_order(case: Case) -> bool:
    return all(f"{case.rule.id}/{each}" not in case.unit.this_round for each in _FIRE_ORDERS if each != case.order)


class BombardCommander(LanceQuality):
    id, name = "sidus-bombard-commander", "Bombard Commander"
    summary = (
        "Once a battle, Banners of the Seneschal's Lance take one of Coordinated Strike, Split Fire and First Fire "
        "with no check: the same for all."
    )
    rulings = ("It is declared before any order is issued. The first of those orders that is given settles which.",)
    limit = ONCE_A_BATTLE
    clauses = (
        switch("orders", only=court, pays=_later, lasts="phase"),
        when(ordering(*_FIRE_ORDERS) & of_court(switched_on & Condition(_same_order)), passes()),
    )

    def on_order(self, step: Step, unit: Unit, order: str) -> None:
        if order in _FIRE_ORDERS and _same_order(Case(self, unit, order=order)):
            for each in lance_of(step.state, unit):
                each.this_round[f"{self.id}/{order}"] = 1


class SwiftHunter(LanceQuality):
    id, name = "swift-hunter", "Swift Hunter"
    summary = "The Seneschal's Lance takes Full Stride with no check. A Banner that does is at -1 to be hit that round."
    rulings = (WHILE_ALIVE,)
    clauses = (unchecked("full-stride"), theirs(when(noted(id), add(HIT, -1))))

    def after_order(self, step: Step, check: CommandCheck) -> None:
        if check.order == "full-stride" and seneschal_lives.holds(Case(self, check.unit, state=step.state)):
            for unit in (check.unit, *check.mates):
                unit.this_round[self.id] = 1


class AncestralPride(LanceQuality):
    id, name = "ancestral-pride", "Ancestral Pride"
    summary = "The Seneschal's Lance may give up round 1's Combat activation, to need no checks for orders in round 2."
    sheet, also_on = "attack", ("move",)
    clauses = (when(ORDER & in_rounds(2) & noted("rites"), passes()),)

    def available(self, unit: Unit, state: State) -> bool:
        begun = any("combat" in mate.this_round for mate in groups.mates(state, unit))
        return (state.round, state.phase) == (1, "combat") and not begun

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        if not (unit.fielded and self.available(unit, step.state)):
            return False
        lance = lance_of(step.state, unit)
        idle = not any(each.order == "full-stride" or bears_on(step, each, guns_of(each)) for each in lance)
        if not self.offer(step, unit, "does the whole Lance do nothing in this phase?", pays=idle):
            return False
        for each in lance:
            each.this_round["combat"] = each.marks["rites"] = 1
        return True


# After a failed check.


class IndependentSpirit(LanceQuality):
    id, name = "independent-spirit", "Independent Spirit"
    summary = "A failed order check in the Seneschal's Lance does not stop orders to other units."

    def still_orderable(self, step: Step, check: CommandCheck, units: Sequence[Unit]) -> tuple[Sequence[Unit], bool]:
        return units, False


class Bloodlust(LanceQuality):
    id, name = "bloodlust", "Bloodlust"
    summary = "The Seneschal's Lance takes Charge orders with no check. A Banner that fails for another order Charges."
    rulings = (WHILE_ALIVE, "So does each Banner that shared the failed check.")
    clauses = (unchecked("charge"),)

    def after_command(self, step: Step, check: CommandCheck, face: int) -> None:
        if check.order in _ALL_BUT_CHARGE and not check.unit.order:
            for unit in (check.unit, *check.mates):
                orders.give(step, unit, "charge")


# Charges that must be made.

_TRIED = "charge-tried"


def _owes_a_charge(state: State, unit: Unit) -> bool:
    lance = lance_of(state, unit)
    return state.round > 1 and not any(each.order == "charge" or _TRIED in each.this_round for each in lance)


def _last_to_order(state: State, unit: Unit) -> bool:
    return not any(mate in orders.orderable(state, unit.side) for mate in groups.mates(state, unit))


def _blades(unit: Unit) -> int:
    return sum(len(gun.models) for gun in guns_of(unit, with_smash=False) if is_melee(gun.weapon))


_CHARGE_IS_DUE = when(battle_is(_owes_a_charge) & battle_is(_last_to_order), no_order(*_ALL_BUT_CHARGE))


class MustCharge(LanceQuality):
    """From round 2, one Banner of the Lance must try for a Charge order. It needs the clause `_CHARGE_IS_DUE`."""

    rulings = (
        "The Lance's last Banner without an order can take no other. If none has checked for a Charge when Movement "
        "opens, its player picks one, which does so then.",
    )

    def after_command(self, step: Step, check: CommandCheck, face: int) -> None:
        if check.order == "charge":
            check.unit.this_round[_TRIED] = 1

    def phase_opens(self, step: Step) -> None:
        state = step.state
        for lance in groups.grouped(self.owners(state)) if state.phase == "movement" else ():
            able = [each for each in lance if "charge" in orders.open_orders(state, step.hooks, each)]
            if able and _owes_a_charge(state, able[0]):
                self._charge(step, [each for each in able if not each.order] or able)

    def _charge(self, step: Step, banners: list[Unit]) -> None:
        options = [Option(each.id, each.name, value=each) for each in banners]
        prompt, advice = f"{self.name}: which Banner tries for a Charge order?", max(banners, key=_blades).id
        # A real table enters only the orders that were passed.
        failed = Option("failed", "One has failed its check for it") if step.state.free_play else None
        if not (unit := step.players.choose(banners[0], self.id, prompt, options, decline=failed, advice=advice).value):
            return
        unit.order = ""
        if command.check(step, CommandCheck(unit, "order", "charge")):
            orders.give(step, unit, "charge")
        step.settle()


class OldGuard(MustCharge):
    id, name = "old-guard", "Old Guard"
    summary = "No Banner of the Seneschal's Lance is ever Shaken. From round 2, one of them must be ordered to Charge."
    clauses = (NEVER_SHAKEN, _CHARGE_IS_DUE)


class LastOfTheirLine(MustCharge):
    id, name = "last-of-their-line", "Last of their Line"
    summary = "While the Seneschal lives, their Lance takes Charge orders with no check. From round 2, one Banner must."
    clauses = (unchecked("charge"), _CHARGE_IS_DUE)


def _none_ordered(state: State, unit: Unit) -> bool:
    return not any(each.order or "no-orders" in each.this_round for each in lance_of(state, unit))


CHOSEN_WARLORD = lance_quality(
    "chosen-warlord",
    "Chosen Warlord",
    "No Banner of the Seneschal's Lance is ever Shaken. From round 2, the Lance's first order must be a Charge.",
    NEVER_SHAKEN,
    when(_later & battle_is(_none_ordered), no_order(*_ALL_BUT_CHARGE)),
    ruling="The Lance may go without orders.",
)
