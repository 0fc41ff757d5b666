"""Legio Astorum."""

from moderati.abilities.rows.actions import bar_orders, body_hit
from moderati.abilities.rows.categories import LegioTrait, PersonalTrait
from moderati.abilities.rows.clauses import COMMAND, REACTOR, REPAIR, add, for_anyone, set_roll, speed, when
from moderati.abilities.rows.conditions import (
    boosted,
    cool,
    head_hurt,
    in_rounds,
    noted,
    on_order,
    pushing_for,
    repairing,
    unordered,
    with_an_owner,
)
from moderati.abilities.rows.options import switch, switched_on
from moderati.abilities.rows.reactions import reroll_dice
from moderati.abilities.rows.recurring import DisabledWeapons, effects_to_ignore
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, unit_rule
from moderati.abilities.rows.units import maniple_mates, of_one_maniple
from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.questions import Nearest, Travel
from moderati.engine.situations import Push
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Titan, Unit
from moderati.rules import orders, reactor

_STRAINED = "war-march/strained"


class WarMarch(LegioTrait):
    id, name = "war-march", "War March"
    summary = (
        'In rounds 1 and 2 a Titan may add 2" to its boosted Speed. Once it has, until round 2 ends it rolls two '
        "Reactor dice for every push and takes the worse."
    )
    rulings = ("The worse face is the hotter one; between equals, the Machine Spirit.",)
    clauses = (
        switch(
            "move", when(boosted, speed(2)), only=in_rounds(1, 2) & ~on_order("first-fire"), pays=cool & in_rounds(1)
        ),
        when(
            in_rounds(1, 2) & (noted(_STRAINED) | (switched_on & pushing_for("locomotors"))),
            set_roll(REACTOR, dice=2, counting=reactor.hottest),
        ),
    )

    def after_push(self, step: Step, push: Push) -> None:
        if push.purpose == "locomotors" and f"{self.id}/on" in push.titan.this_round:
            push.titan.marks[_STRAINED] = 1


def _random_order(step: Step, unit: Unit) -> None:
    bar_orders(step, unit)
    names = [title(each) for each in orders.ORDER_DIE]
    order = step.dice.one_of(unit, "order-die", f"The Order die for {unit.name}", orders.ORDER_DIE, names)
    if order != "shutdown" or step.players.confirm(unit, "random-shutdown", f"Does {unit.name} shut down?"):
        orders.give(step, unit, order)


class HeroOfTheCrusade(PersonalTrait):
    id, name = "hero-of-the-crusade", "Hero of the Crusade"
    summary = (
        "While no Titan of the maniple is as near as the Princeps to the nearest enemy, all have +1 on Command checks."
    )
    rulings = ("At a real table it is measured once a round, before orders.",)
    clauses = (
        for_anyone(
            when(
                with_an_owner(
                    lambda hero, unit: "hero-of-the-crusade" in hero.this_round and of_one_maniple(hero, unit)
                ),
                add(COMMAND, 1),
            )
        ),
    )

    def _leads(self, step: Step, hero: Unit) -> bool:
        state = step.state
        if not (enemies := tuple(unit.id for unit in state.fielded(opponent(hero.side)))):
            return False
        if not state.table.on_screen:
            return step.players.confirm(
                hero, self.id, f"{self.name}: is {hero.name} its maniple's nearest to the enemy?"
            )
        (foe, *_) = step.tape.glance(Nearest(topic="nearest", prompt="", of=hero.id, among=enemies)) or enemies
        maniple = tuple(unit.id for unit in (hero, *maniple_mates(state, hero)))
        return step.tape.glance(Nearest(topic="nearest", prompt="", of=foe, among=maniple)) == (hero.id,)

    def _measure(self, step: Step) -> None:
        for hero in self.owners(step.state):
            hero.this_round.pop(self.id, None)
            if self._leads(step, hero):
                hero.this_round[self.id] = 1

    def phase_opens(self, step: Step) -> None:
        if step.state.phase == "strategy":
            self._measure(step)

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        if step.state.table.on_screen:
            self._measure(step)

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        if step.state.table.on_screen:
            self._measure(step)


class RecklessHubris(DisabledWeapons):
    id, name = "reckless-hubris", "Reckless Hubris"
    summary = (
        "Once a round, for one activation, use a disabled weapon or ignore a Critical Damage effect. The Body then "
        "takes a Strength 12 hit, with no saves."
    )

    def usable(self, titan: Titan, state: State) -> list[Option]:
        return [*super().usable(titan, state), *effects_to_ignore(titan)]

    def pay(self, step: Step, titan: Titan, indexes: tuple[int, ...]) -> None:
        body_hit(step, titan, self.name, 12)


LEGIO = Group(
    "legio-astorum",
    "Legio Astorum",
    (
        legio_trait(
            "astorum-veteran-princeps",
            "Veteran Princeps",
            "In Damage Control or on Emergency Repairs, re-roll one Repair die; from Scale 10 up, two.",
            when(repairing, reroll_dice(REPAIR, lambda case: 1 + (case.unit.scale >= 10))),
        ),
        WarMarch,
        personal_trait(
            "ancient-miu",
            "Ancient MIU",
            "In place of a check, the Titan may take the order that the Order die shows. It may refuse Shutdown.",
            switch("orders", only=unordered, pays=head_hurt, then=_random_order),
        ),
        HeroOfTheCrusade,
        RecklessHubris,
        unit_rule("will-to-survive", "Will to Survive", "+1 on each Repair die.", add(REPAIR, 1)),
    ),
)
