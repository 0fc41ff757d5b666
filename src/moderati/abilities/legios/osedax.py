"""Legio Osedax."""

from moderati.abilities.base import ONCE_A_BATTLE
from moderati.abilities.rows.actions import bar_orders, on_titan
from moderati.abilities.rows.categories import PersonalTrait
from moderati.abilities.rows.conditions import hot, titan_is
from moderati.abilities.rows.options import switch
from moderati.abilities.rows.recurring import FOLLOWING, Fearless, Inspiring
from moderati.abilities.rows.rule import Group, same_as, wargear
from moderati.abilities.rows.units import of_one_maniple
from moderati.abilities.stratagems.traits import Reusing
from moderati.engine.situations import CommandCheck
from moderati.engine.step import Step
from moderati.engine.units import Titan
from moderati.rules import movement, reactor


class NaturalGeneral(Inspiring):
    id, name = "natural-general", "Natural General"
    summary = "When the Princeps takes an order, one more Titan of the maniple may take the same with no check."
    clauses, only_one = (FOLLOWING,), True

    def inspires(self, step: Step, check: CommandCheck) -> bool:
        return True


class LightningAssault(PersonalTrait):
    id, name = "osedax-lightning-assault", "Lightning Assault"
    summary = 'After deployment each Titan of the maniple may move up to 6". One that does takes no order in round 1.'

    def after_deployment(self, step: Step) -> None:
        state = step.state
        for titan in [each for each in state.titans() if any(of_one_maniple(own, each) for own in self.owners(state))]:
            allowed = movement.allowance(titan, step.hooks, state.tables)
            if self.offer(step, titan, f"does {titan.name} move now, and take no order in round 1?"):
                titan.marks[self.id] = 1
                movement.walk(step, titan, allowed._replace(most_inches=6), free=True)

    def round_opens(self, step: Step) -> None:
        for titan in step.state.titans():
            if titan.marks.pop(self.id, 0):
                bar_orders(step, titan)


def _purge(step: Step, titan: Titan) -> None:
    reactor.cool(titan, step.dice.total(titan, "purge", "Heat shed", "D3+1"))
    step.tell(f"{titan.name} cools to {titan.heat} heat.", titan, kind="reactor")


LEGIO = Group(
    "legio-osedax",
    "Legio Osedax",
    (
        same_as(Fearless, "reforged-in-war", "Reforged in War", category="legio-trait"),
        same_as(
            Reusing,
            "careful-planner",
            "Careful Planner",
            summary="Once a battle, while the Princeps stands, play again a used Stratagem that cost 1 point or less.",
            category="personal-trait",
        ),
        NaturalGeneral,
        LightningAssault,
        wargear(
            "plasma-channels",
            "Plasma Channels",
            "Once a battle, in place of its Movement activation, the Titan sheds D3+1 heat.",
            switch("move", only=titan_is(lambda titan: titan.heat), pays=hot, then=on_titan(_purge), instead=True),
            cost=20,
            limit=ONCE_A_BATTLE,
        ),
    ),
)
