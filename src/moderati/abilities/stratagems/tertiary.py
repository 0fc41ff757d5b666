"""Stratagems that give Victory points when the battle ends."""

from moderati.abilities.stratagems.base import Stratagem
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Titan, Unit
from moderati.rules.log_text import counted


class Tertiary(Stratagem):
    timing = "scoring"

    def earned(self, step: Step, side: Side) -> tuple[int, str]:
        raise NotImplementedError

    def play(self, step: Step, side: Side, mover: Unit | None) -> bool:
        vp, reason = self.earned(step, side)
        step.award(side, "stratagems", vp, f"{self.name}, {reason}")
        return True


class CrippleTheFoe(Tertiary):
    id = "cripple-the-foe"
    name = "Cripple the Foe"
    summary = "2 VP for each enemy Titan left Structurally Compromised, and for each enemy Asset destroyed."

    def earned(self, step: Step, side: Side) -> tuple[int, str]:
        titans = sum(titan.compromised for titan in step.state.titans(opponent(side)))
        assets = step.state.memory.get(f"assets/lost/{opponent(side)}", 0)
        return 2 * (titans + assets), f"{counted(titans, 'Titan')} Compromised and {counted(assets, 'Asset')} destroyed"


class DecapitatingStrike(Tertiary):
    id = "decapitating-strike"
    name = "Decapitating Strike"
    summary = "If an enemy Princeps Seniores' Titan is destroyed: half its Scale in VP."

    def earned(self, step: Step, side: Side) -> tuple[int, str]:
        enemies = step.state.units_of(opponent(side))
        fallen = [unit for unit in enemies if isinstance(unit, Titan) and unit.entry.seniores and unit.destroyed]
        if not fallen:
            return 0, "no Princeps Seniores fell"
        largest = max(fallen, key=lambda titan: titan.scale)
        return largest.scale // 2, f"{largest.name} is destroyed"


class BreakThrough(Tertiary):
    id = "break-through"
    name = "Break Through"
    summary = '1 VP for each of your units of Scale 5 or more that ends within 9" of the enemy edge.'

    def earned(self, step: Step, side: Side) -> tuple[int, str]:
        heavy = [unit for unit in step.state.fielded(side) if unit.scale >= 5]
        count = len(step.tape.within(9, step.tape.edge(opponent(side)), heavy))
        return count, f"{counted(count, 'unit')} at the enemy edge"


class AScoreToSettle(Tertiary):
    id = "a-score-to-settle"
    name = "A Score to Settle"
    summary = "1 VP for each enemy unit destroyed."

    def earned(self, step: Step, side: Side) -> tuple[int, str]:
        count = sum(unit.destroyed for unit in step.state.units_of(opponent(side)))
        return count, f"{counted(count, 'enemy unit')} destroyed"


TERTIARIES = (CrippleTheFoe, DecapitatingStrike, BreakThrough, AScoreToSettle)
