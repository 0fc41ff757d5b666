"""Tunnel War: walls to the roof, and lights that fail."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from moderati.engine.proposals import Lay
from moderati.engine.situations import Attack
from moderati.engine.step import Step
from moderati.engine.table import Table
from moderati.engine.units import Fixture, Titan, Unit
from moderati.errors import ModeratiError
from moderati.rules.attack_profile import blast_diameter, traits_at
from moderati.scenarios.missions.base import DEPLOY_BY_CHOICE, BattleOfAttrition, Pieces, layout_seed
from moderati.scenarios.missions.maps import Plan
from moderati.scenarios.terrain import tunnels
from moderati.scenarios.terrain.features import Scenery, with_pieces

SIGHT = "tunnel-war/sight"  # in inches, while the lights are out
LIT_ON = 4


class TunnelWar(BattleOfAttrition):
    id = "tunnel-war"
    name = "Tunnel War"
    reads = ("memory", "this_round")
    group = "Forge World"
    summary = 'A battle in tunnels whose lights may fail in any round, leaving sight of only 2D10".'
    set_up = (
        "Set out moderate industrial terrain in the tunnels.",
        "Mark out tunnel walls: Blocking terrain of endless height, which cannot be destroyed. They cover a quarter of "
        "the table or more, and leave a route across it for a Warlord's base.",
        DEPLOY_BY_CHOICE,
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": "Roll a D6. On 1-3 the lights fail, and the First Player rolls 2D10 for the inches of sight.",
        "combat": "In the dark, nothing beyond sight can be targeted but a Titan that has attacked this round. A Blast "
        "may be fired farther, and always scatters.",
    }
    rulings = (
        "Walls stay out of the deployment zones. Their share of the table, and the route, are checked on screen.",
        "A Titan can be seen from its first attack of the round, of any kind, to the end of that round. Knights never "
        "give themselves away.",
        "The dark is measured to the target's base, for a Blast too. It hides terrain and Assets as it does units.",
    )
    scenery = (Scenery("industrial", 0.2),)

    @classmethod
    def check_map(cls, plan: Plan, table: Table) -> None:
        tunnels.generate_tunnels(table, 0)

    @classmethod
    def suggest_groundwork(cls, table: Table, seed: int) -> Table:
        return with_pieces(table, _walls(table, seed))

    def lay_groundwork(self, step: Step) -> None:
        table, prompt = step.state.table, self.set_up[1]
        walls = _walls(table, layout_seed(step.state))
        step.tape.lay(
            Lay(
                topic="walls",
                prompt=prompt,
                side="blue",
                layouts=[walls],
                fault=lambda laid: tunnels.tunnel_fault(table, laid),
            )
        )
        step.tell("The tunnel walls are marked out." if table.on_screen else prompt, kind="set-up")

    def round_opens(self, step: Step) -> None:
        step.state.memory.pop(SIGHT, None)

    def strategy_phase(self, step: Step) -> None:
        roller = step.state.first_player
        if step.dice.reaches(roller, "lights", "Do the lights hold?", LIT_ON, labels=("Darkness", "They hold")):
            step.tell("The lights hold for this round.", kind="weather")
            return
        inches = step.state.memory[SIGHT] = step.dice.total(roller, "darkness", "Inches of sight", "2D10")
        step.tell(f'Darkness: the lights fail, and units see {inches}" this round.', kind="weather", amount=inches)

    def ranges_to(self, target: Unit | Fixture, memory: Mapping[str, int]) -> Iterable[float]:
        return (memory[SIGHT],) if SIGHT in memory else ()

    def forbids(self, attack: Attack) -> str:
        if _unseen(attack) and not blast_diameter(traits_at(attack.weapon, attack.shot)):
            return f'it is more than {attack.memory[SIGHT]}" away in the dark'
        return ""

    def scatters_shot(self, attack: Attack) -> bool:
        return _unseen(attack)


def _unseen(attack: Attack) -> bool:
    if SIGHT not in attack.memory or not attack.shot.beyond(attack.memory[SIGHT]):
        return False
    return not (isinstance(attack.target, Titan) and "attacked" in attack.target.this_round)


def _walls(table: Table, seed: int) -> Pieces:
    try:
        return tunnels.generate_tunnels(table, seed)
    except ModeratiError:
        # House rules can leave room so tight that only some seeds find tunnels. They load only if seed 0 does.
        return tunnels.generate_tunnels(table, 0)
