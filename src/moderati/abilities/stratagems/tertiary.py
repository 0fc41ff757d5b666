"""Stratagems that give Victory points when the battle ends."""

from collections.abc import Iterator

from moderati.abilities.stratagems.assets import chance_destroyed
from moderati.abilities.stratagems.base import Stratagem
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Titan, Unit
from moderati.rules.log_text import counted
from moderati.rules.prizes import Demolish, Earned, Kill, Objective, Occupy, Prize, Survive


class Tertiary(Stratagem, Objective):
    """Its prizes are those of its `side`, which holds it."""

    timing = "scoring"
    side: Side

    def play(self, step: Step, side: Side, mover: Unit | None) -> bool:
        vp, reason = type(self)(side).total(step)
        step.award(side, "stratagems", vp, f"{self.name}, {reason}")
        return True


class CrippleTheFoe(Tertiary):
    id = "cripple-the-foe"
    name = "Cripple the Foe"
    summary = "2 VP for each enemy Titan left Structurally Compromised, and for each enemy Asset destroyed."

    def prizes(self, state: State) -> Iterator[Prize]:
        vp, enemy = 2, opponent(self.side)
        lost = state.memory.get(f"assets/lost/{enemy}", 0)
        yield Earned(self.side, 0, "no enemy Titan is Compromised, and no Asset destroyed")
        yield Survive(self.side, [titan.id for titan in state.titans(enemy)], crippled=vp)
        yield Earned(self.side, vp * lost, f"{counted(lost, 'Asset')} destroyed")
        for marker in state.table.markers_of("asset"):
            if marker.owner == enemy:
                yield Demolish(self.side, marker.id, vp, chance_destroyed)


class DecapitatingStrike(Tertiary):
    id = "decapitating-strike"
    name = "Decapitating Strike"
    summary = "If an enemy Princeps Seniores' Titan is destroyed: half its Scale in VP. For the Seneschal's Banner: 3."
    rulings = ("Only the best of these scores.",)

    def prizes(self, state: State) -> Iterator[Prize]:
        enemies = state.units_of(opponent(self.side))
        best = max((unit for unit in enemies if unit.destroyed), key=_commander_vp, default=None)
        earned = _commander_vp(best) if best else 0
        yield Earned(self.side, earned, f"{best.name} is destroyed" if best and earned else "no commander fell")
        yield from (Kill(self.side, [unit.id], vp) for unit in enemies if (vp := _commander_vp(unit) - earned) > 0)


def _commander_vp(unit: Unit) -> int:
    if isinstance(unit, Titan):
        return unit.scale // 2 if unit.entry.seniores else 0
    return 3 if any(knight.rank == "seneschal" for knight in unit.entry.knights) else 0


class BreakThrough(Tertiary):
    id = "break-through"
    name = "Break Through"
    summary = '1 VP for each of your units of Scale 5 or more that ends within 9" of the enemy edge.'

    def prizes(self, state: State) -> Iterator[Prize]:
        yield Occupy(state.table.edges[opponent(self.side)], lambda *_: 1, self.side, within=9, least_scale=5)


class AScoreToSettle(Tertiary):
    id = "a-score-to-settle"
    name = "A Score to Settle"
    summary = "1 VP for each enemy unit destroyed."

    def prizes(self, state: State) -> Iterator[Prize]:
        yield Kill(self.side, [unit.id for unit in state.units_of(opponent(self.side))], 1, called="enemy")


TERTIARIES = (CrippleTheFoe, DecapitatingStrike, BreakThrough, AScoreToSettle)
