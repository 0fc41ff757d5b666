"""The abilities that come with an allegiance. Each belongs to a whole side."""

from collections.abc import Sequence

from moderati.abilities.base import ArmyRule, Limit
from moderati.abilities.rows.clauses import dice, passes, speed, when
from moderati.abilities.rows.conditions import (
    in_combat,
    melee,
    noted,
    on_order,
    ordering,
    smash,
    titan,
    unit_is,
)
from moderati.abilities.rows.options import mode, switch, switch_on
from moderati.abilities.rows.out_of_turn import bears_on
from moderati.abilities.rows.rule import Row, allegiance
from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.situations import CommandCheck
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules import groups, orders
from moderati.rules.guns import guns_of
from moderati.rules.log_text import listed

ONCE = Limit(shared=True)
_DUTY = "duty-and-honour"  # the Crusade trait that frees Adaptive Tactics from its limit


def _in_a_lance(unit: Unit) -> bool:
    return isinstance(unit, Banner) and bool(unit.entry.lance)


class Allegiance(Row):
    category = "allegiance"

    def choose(self, step: Step, unit: Unit, question: str, options: Sequence[Option], advice: str) -> Option | None:
        """Ask a unit's player how the side uses it, if at all."""
        none, prompt = Option("no", "Not now"), f"{self.name}: {question}"
        chosen = step.players.choose(unit, self.id, prompt, options, decline=none, advice=advice)
        if chosen is none:
            return None
        step.tell(f"{unit.side.title()} uses {self.name}: {chosen.label}.", kind="ability", chosen=self.id)
        return chosen


class AdaptiveTactics(Allegiance):
    id, name = "adaptive-tactics", "Adaptive Tactics"
    summary = (
        "Once a battle, as Damage Control ends, swap one Titan's order for another, with no check. Its squadron may "
        "follow. Neither order may be Emergency Repairs."
    )
    rulings = ("A Titan that is shut down cannot be woken so.",)
    limit = ONCE
    turn = -1  # before anything that happens as Combat opens

    def _may_adapt(self, titan: Titan, state: State) -> bool:
        ordered = self.owned_by(titan) and titan.order not in ("", "emergency-repairs", "shutdown")
        return ordered and (_DUTY in titan.entry.rules or self.unspent(titan, state))

    def phase_opens(self, step: Step) -> None:
        state = step.state
        for side in state.turn_order if state.phase == "combat" else ():
            if titans := [each for each in state.titans(side) if self._may_adapt(each, state)]:
                self._adapt(step, titans)

    def _adapt(self, step: Step, titans: list[Titan]) -> None:
        options = [Option(each.id, f"{each.name}, on {title(each.order)}", value=each) for each in titans]
        striding = [each.id for each in titans if each.order == "full-stride" and bears_on(step, each, guns_of(each))]
        if not (chosen := self.choose(step, titans[0], "whose order changes?", options, "".join(striding[:1]))):
            return
        leader: Titan = chosen.value
        if _DUTY not in leader.entry.rules:
            self.spend(leader, step.state)
        open_orders = orders.open_orders(step.state, step.hooks, leader)
        others = [Option(each, title(each)) for each in open_orders if each not in (leader.order, "emergency-repairs")]
        if others:
            order = step.players.choose(leader, "new-order", f"Which order does {leader.name} take?", others).id
            for each in (leader, *self._following(step, leader, order)):
                orders.give(step, each, order)

    def _following(self, step: Step, leader: Titan, order: str) -> list[Unit]:
        state = step.state
        mates = [each for each in groups.mates(state, leader) if each.order == leader.order]
        mates = [each for each in mates if order in orders.open_orders(state, step.hooks, each)]
        prompt = f"Do the rest of the squadron take {title(order)} too?"
        return mates if mates and step.players.confirm(leader, "squadron-follows", prompt, advised=True) else []


class DecentralisedCommand(Allegiance):
    id, name = "decentralised-command", "Decentralised Command"
    summary = (
        "Once a battle, after a Titan fails its check for an order, Titans in no maniple may still be given orders."
    )
    limit = ONCE

    def still_orderable(self, step: Step, check: CommandCheck, units: Sequence[Unit]) -> tuple[Sequence[Unit], bool]:
        free = [each for each in units if isinstance(each, Titan) and not groups.maniple_of(each)]
        question = f"go on giving orders to {listed(each.name for each in free)}?" if free else ""
        used = free and isinstance(check.unit, Titan) and self.offer(step, check.unit, question)
        return free if used else (), False


class FirmResolve(Allegiance):
    id, name = "firm-resolve", "Firm Resolve"
    summary = "Once a round, a Banner in a Lance may pass a check to avoid being Shaken without rolling."
    limit = Limit(per="round", shared=True)

    def waives_check(self, step: Step, check: CommandCheck) -> bool:
        able = check.reason == "casualties" and _in_a_lance(check.unit)
        return able and self.offer(step, check.unit, f"does {check.unit.name} hold its nerve without a roll?")


class TargetingSolutions(Allegiance):
    id, name = "targeting-solutions", "Targeting Solutions"
    summary = (
        "Once a battle, the Banners of one Lance need no check for Coordinated Strike, Split Fire or First Fire. Each "
        "may take a different one."
    )
    rulings = ("You pick the Lance before the first order of the round is issued.",)
    limit = ONCE
    clauses = (when(noted(id) & ordering("coordinated-strike", "split-fire", "first-fire"), passes()),)

    def phase_opens(self, step: Step) -> None:
        state = step.state
        for side in state.turn_order if state.phase == "strategy" else ():
            lances = sorted(groups.grouped(filter(_in_a_lance, self.owners(state, side))), key=len, reverse=True)
            if not (lances and self.unspent(first := lances[0][0], state)):
                continue
            options = [Option(each[0].id, listed(unit.name for unit in each), value=each) for each in lances]
            if chosen := self.choose(step, first, "for which Lance?", options, first.id * (state.round > 1)):
                self.spend(first, state)
                for banner in chosen.value:
                    banner.this_round[self.id] = 1


def _spur_the_lance(step: Step, banner: Unit) -> None:
    for mate in groups.mates(step.state, banner):
        switch_on("valorous-charge", step, mate, "phase")


_lance = unit_is(_in_a_lance)
_before_combat = unit_is(lambda unit: "combat" not in unit.this_round, "this_round")
_melee_weapon = melee & ~smash

RULES: tuple[type[ArmyRule], ...] = (
    AdaptiveTactics,
    DecentralisedCommand,
    FirmResolve,
    allegiance(
        "lust-for-blood",
        "Lust for Blood",
        "Once a battle, in Combat, one Melee weapon of a Banner in a Lance has 1 more die on every Knight.",
        mode(dice(1), only=_lance & in_combat & _melee_weapon),
        limit=ONCE,
    ),
    TargetingSolutions,
    allegiance(
        "unbridled-hatred",
        "Unbridled Hatred",
        'Once a battle, as it moves, one Titan gains 2" of Speed and 1 more die on its Melee weapons for the round.',
        switch("move", speed(2), when(titan & _melee_weapon, dice(1)), only=titan, pays=on_order("charge")),
        limit=ONCE,
        ruling="A Smash does not gain the die.",
    ),
    allegiance(
        "valorous-charge",
        "Valorous Charge",
        'Once a battle, the Banners of one Lance gain 2" of Speed for a Movement phase.',
        switch(
            "move",
            when(_before_combat, speed(2)),
            only=_lance & ~on_order("first-fire"),
            pays=on_order("charge"),
            lasts="phase",
            then=_spur_the_lance,
        ),
        limit=ONCE,
    ),
)
