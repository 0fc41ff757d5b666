"""Stratagems that give, ease or forbid orders."""

from moderati.abilities.base import Limit
from moderati.abilities.rows.actions import bar_orders, strip_orders
from moderati.abilities.rows.case import ALWAYS, Case, Condition
from moderati.abilities.rows.clauses import (
    COMMAND,
    HIT,
    Clauses,
    add,
    dice,
    ignore,
    no_order,
    passes,
    reroll,
    speed,
    when,
)
from moderati.abilities.rows.conditions import (
    ORDER,
    boosted,
    charging,
    in_phase,
    melee,
    noted,
    ordering,
    seniores,
    titan,
    unit_is,
    unordered,
    within,
)
from moderati.abilities.stratagems.base import HOUSEHOLD, LOYALIST, PHASE_OVER, TRAITOR
from moderati.abilities.stratagems.rows import (
    ForTheBattle,
    ForTheRound,
    Interrupt,
    StratagemRow,
    glance_within,
    stratagem,
)
from moderati.engine.asks import Option, Pick
from moderati.engine.dice import title
from moderati.engine.situations import CommandCheck, Repair
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import Titan, Unit
from moderati.rules import command, orders, repairs

in_strategy = in_phase("strategy")
NO_ORDERS = no_order(*orders.ORDERS)


def unchecked(*names: str) -> Clauses:
    """These orders need no Command check in the Strategy phase."""
    return when(ordering(*names) & in_strategy, passes())


ROWS = (
    stratagem(
        ForTheRound,
        "bloodthirst",
        "Bloodthirst",
        'In Strategy: this round your Titans have +2 on checks for Charge, and +2 to hit within 2".',
        when(ordering("charge"), add(COMMAND, 2)),
        when(within(2), add(HIT, 2)),
        needs=TRAITOR,
    ),
    stratagem(
        ForTheRound,
        "war-lust",
        "War Lust",
        'In Strategy: this round your Titans have +2 on checks for Full Stride, and +2" of boosted Speed.',
        when(ordering("full-stride"), add(COMMAND, 2)),
        when(boosted, speed(2)),
        needs=TRAITOR,
    ),
    stratagem(
        ForTheRound,
        "great-crusade-titans",
        "Great Crusade Titans",
        "In Strategy: this round your Titans have +2 on checks for Charge, and 2 more dice for the charge's attack.",
        when(ordering("charge"), add(COMMAND, 2)),
        when(charging & melee & ~noted("attacked"), dice(2)),
        needs=LOYALIST,
    ),
    stratagem(
        ForTheRound,
        "only-forwards",
        "Only Forwards",
        "In Strategy: Full Stride and Charge need no check in this phase.",
        unchecked("full-stride", "charge"),
        ruling="It is for your own units.",
        needs=LOYALIST,
        among=ALWAYS,
    ),
    stratagem(
        ForTheRound,
        "wages-of-betrayal",
        "Wages of Betrayal",
        "In Strategy: this round enemy Titans have -2 on Command checks, and a Princeps Seniores -3.",
        add(COMMAND, lambda case: -3 if seniores.test(case) else -2),
        needs=LOYALIST,
        whose="enemy",
    ),
    stratagem(
        ForTheRound,
        "wails-of-the-damned",
        "Wails of the Damned",
        "In Strategy: this round the enemy has -2 on checks for orders.",
        when(ORDER, add(COMMAND, -2)),
        needs=TRAITOR,
        whose="enemy",
        among=ALWAYS,
    ),
    stratagem(
        ForTheRound,
        "interference",
        "Interference",
        "In Strategy: one enemy unit can be given no order this round.",
        NO_ORDERS,
        needs=HOUSEHOLD,
        whose="enemy",
        among=ALWAYS,
        goes_to="one",
    ),
    stratagem(
        Interrupt,
        "iron-resolve",
        "Iron Resolve",
        "Pass a check that a Titan has failed in Strategy, or that a Banner has failed to avoid being Shaken.",
        needs=LOYALIST,
        timing="failed-check",
        among=ALWAYS,
        repeatable=True,
    ),
    stratagem(
        ForTheBattle,
        "veteran-princeps",
        "Veteran Princeps",
        "One Titan that has no Princeps Seniores has +1 on checks for orders.",
        when(ORDER, add(COMMAND, 1)),
        ruling="The Titan is named just before deployment.",
        timing="deployment",
        goes_to="one",
        among=titan & ~seniores,
        repeatable=True,
    ),
    stratagem(
        ForTheRound,
        "guard-the-gates",
        "Guard the Gates",
        "In round 1's Strategy phase: First Fire needs no check this round.",
        when(ordering("first-fire"), passes()),
        owner="legio-ignatum",
        first_round=True,
    ),
    stratagem(
        ForTheRound,
        "heedless-charge",
        "Heedless Charge",
        "In Strategy: Charge needs no check in this phase.",
        unchecked("charge"),
        owner="legio-laniaskara",
    ),
    stratagem(
        ForTheRound,
        "battle-fervour",
        "Battle Fervour",
        "In Strategy: Charge needs no check in this phase, and this round Melee weapons re-roll Hit rolls of 1.",
        unchecked("charge"),
        when(melee, reroll(HIT, below=2)),
        owner="legio-magna",
    ),
)


class VoxBlackout(ForTheRound):
    id, name = "vox-blackout", "Vox Blackout"
    summary = "In Strategy: the phase ends at once, and every order but Shutdown is removed."
    rulings = ("No later Stratagem is played in that phase, no Banner rallies, and no reactor restarts.",)
    whose, among = "both", ALWAYS
    clauses = (when(in_strategy, NO_ORDERS),)

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        strip_orders(step, units, sparing=())
        step.scratch[PHASE_OVER] = True
        # The orders step stays, as a rule may let a Princeps take one whatever forbids it.
        step.state.agenda = [task for task in step.state.agenda if task.name in ("orders", "phase")]


class PortentsOfDoom(ForTheRound):
    id, name, owner = "portents-of-doom", "Portents of Doom", "legio-interfector"
    summary = 'In Strategy: enemies within 8" of a Legio Interfector Titan can be given no order this round.'
    whose, among = "enemy", ALWAYS
    clauses = (NO_ORDERS,)

    def _dreaded(self, step: Step, side: Side) -> list[Titan]:
        return [each for each in step.state.titans(side) if each.entry.legio == self.owner]

    def in_reach(self, step: Step, side: Side, unit: Unit | None) -> bool:
        enemies = self.candidates(step, side, unit)
        return any(glance_within(step, 8, each.id, enemies) for each in self._dreaded(step, side))

    def recipients(self, step: Step, side: Side, unit: Unit | None) -> list[Unit]:
        left, near = [each for each in self.candidates(step, side, unit) if each.fielded], list[Unit]()
        for dreaded in self._dreaded(step, side):
            near += step.tape.within(8, dreaded.id, [each for each in left if each not in near])
        return near


class CrusadingSpirit(ForTheRound):
    id, name, owner = "crusading-spirit", "Crusading Spirit", "legio-honorum"
    summary = "In Strategy: checks in this phase ignore penalties, and one failed check for an order is re-rolled."
    limit, once_a_phase = Limit(per="round", shared=True), True
    clauses = (when(in_strategy, ignore(COMMAND)),)

    def rerolls_command(self, step: Step, check: CommandCheck) -> bool:
        due = check.reason == "order" and step.state.phase == "strategy"
        return due and self.offer(step, check.unit, "re-roll the check?")


def _as_decided(case: Case) -> bool | None:
    return None if case.assumed else f"{case.rule.id}/{case.order}" in case.unit.this_round


class DecisiveAction(ForTheRound):
    id, name, owner = "decisive-action", "Decisive Action", "legio-oberon"
    summary = (
        "In Strategy: choose Full Stride, or First Fire in round 1, or Split Fire later. That order needs no check in "
        "this phase."
    )
    clauses = (when(ORDER & in_strategy & Condition(_as_decided), passes()),)

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        names = ("full-stride", "first-fire" if step.state.round == 1 else "split-fire")
        order = self.choose(step, side, "which order?", [Option(each, title(each)) for each in names])
        for each in units:
            each.this_round[f"{self.id}/{order.id}"] = 1
        step.tell(f"{order.label} needs no check in this phase.", kind="stratagem")


class SymbioticCommands(StratagemRow):
    id, name, owner = "symbiotic-commands", "Symbiotic Commands", "legio-vulcanum"
    summary = "After a Legio Vulcanum Titan is given an order in Strategy, any others may take it with no check."
    timing, phases, goes_to = "order", ("strategy",), "it"
    only = unit_is(lambda unit: unit.order)

    def _followers(self, step: Step, leader: Unit) -> list[Unit]:
        state = step.state
        waiting = [each for each in orders.orderable(state, leader.side) if self.is_for(state, leader.side, each)]
        return [each for each in waiting if leader.order in orders.open_orders(state, step.hooks, each)]

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return unit is not None and super().playable(step, side, unit) and bool(self._followers(step, unit))

    def affect(self, step: Step, titan: Titan) -> None:
        order, options = titan.order, [Option(each.id, each.name, value=each) for each in self._followers(step, titan)]
        prompt = f"{self.name}: who else takes {title(order)}?"
        ask = Pick(topic="order-mates", prompt=prompt, side=titan.side, unit=titan.id, options=options, about=order)
        for picked in step.ask(ask):
            bar_orders(step, step.state.units[picked])
            orders.give(step, step.state.units[picked], order)


class EnduringGods(StratagemRow):
    id, name, owner = "enduring-gods", "Enduring Gods", "legio-crusade"
    summary = (
        "In Strategy: any Titans take Emergency Repairs with no check, and each that then passes one drops the order. "
        "You give no other order this round."
    )
    only = unordered

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        state, order, repaired = step.state, "emergency-repairs", []
        for each in units:
            prompt = f"{self.name}: does {each.name} take Emergency Repairs?"
            wanted = isinstance(each, Titan) and bool(repairs.repairs_wanted(Repair(each), step.hooks))
            able = wanted and order in orders.open_orders(state, step.hooks, each)
            if able and step.players.confirm(each, "take-order", prompt, advised=True):
                orders.give(step, each, order)
                repaired.append(each)
        for each in repaired:
            if each.fielded and command.check(step, CommandCheck(each, self.name)):
                strip_orders(step, [each], sparing=())
        for each in state.units_of(side):
            bar_orders(step, each)


CARDS = (*ROWS, VoxBlackout, PortentsOfDoom, CrusadingSpirit, DecisiveAction, SymbioticCommands, EnduringGods)
