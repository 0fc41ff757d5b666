"""Stratagems for a Titan that is badly hurt, or dying."""

from moderati.abilities.rows.clauses import change
from moderati.abilities.rows.markers import pick_spot
from moderati.abilities.stratagems.base import HAND, LOYALIST, Stratagem
from moderati.abilities.stratagems.rows import DONE, ForTheBattle, ForTheRound, Interrupt, glance_within, stratagem
from moderati.engine.situations import Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side
from moderati.engine.units import Titan, Unit
from moderati.rules import catastrophe

FALLS_TOWARD = f"{HAND}/falls-toward"  # in a step's scratch: a point, or None at a real table
MELTDOWN = "catastrophic-meltdown"


def _explosion(step: Step, titan: Titan, topic: str) -> str:
    """A D6, with the reactor's bonus: a Magazine Detonation up to 4, and then a Catastrophic Meltdown."""
    need = 5 - catastrophe.REACTOR_BONUS.get(titan.reactor_colour, 0)
    labels = ("Magazine Detonation", "Catastrophic Meltdown")
    melts = step.dice.reaches(titan, topic, f"How does {titan.name} end?", need, labels=labels)
    return MELTDOWN if melts else "magazine-detonation"


class NobleSacrifice(Stratagem):
    id, name = "noble-sacrifice", "Noble Sacrifice"
    summary = (
        "In Strategy: one of your Structurally Compromised Titans blows itself up. Roll a D6, +1 on orange and +3 on "
        "red: up to 4 is a Magazine Detonation, and 5+ a Catastrophic Meltdown."
    )

    def _martyrs(self, step: Step, side: Side) -> list[Titan]:
        return [titan for titan in step.state.titans(side) if titan.compromised]

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return bool(self._martyrs(step, side))

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        titan = step.players.choose_unit(side, self.id, f"{self.name}: which Titan?", self._martyrs(step, side))
        catastrophe.doom(step, titan, Hits(source=self.name, strength=0, fate=_explosion(step, titan, self.id)))
        return True


class EvenInDeath(Interrupt):
    id, name, needs = "even-in-death", "Even in Death", LOYALIST
    summary = (
        "In place of your Titan's roll for Catastrophic Damage, roll a D6, +1 on orange and +3 on red: up to 4 is a "
        "Magazine Detonation, and 5+ a Catastrophic Meltdown."
    )
    timing = "catastrophe"

    def outcome(self, step: Step, unit: Unit) -> str:
        assert isinstance(unit, Titan)
        return _explosion(step, unit, "explosion")


class VindictiveInDeath(Interrupt):
    id, name, owner = "vindictive-in-death", "Vindictive in Death", "legio-crusade"
    summary = "In place of a Titan's roll for Catastrophic Damage, it suffers a Catastrophic Meltdown."
    timing = "catastrophe"

    def outcome(self, step: Step, unit: Unit) -> str:
        return MELTDOWN


class OverrideSignal(ForTheRound):
    id, name = "override-signal", "Override Signal"
    summary = '+4 on the roll for Catastrophic Damage of any Titan within 12" of one of yours.'
    rulings = ("One of your own needs another of yours that near.",)
    timing, goes_to, whose = "catastrophe", "it", "both"

    def suits(self, state: State, side: Side) -> bool:
        return any(isinstance(unit, Titan) for unit in state.units_of(side))

    def in_reach(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return unit is not None and bool(glance_within(step, 12, unit.id, step.state.titans(side)))

    def catastrophe_modifier(self, titan: Titan) -> int:
        return 4


class LastDitchEffort(Interrupt):
    id, name = "last-ditch-effort", "Last Ditch Effort"
    summary = "When one of your Titans falls, after Laid Low or Wild Fire, you choose which way."
    timing = "fall"

    def outcome(self, step: Step, unit: Unit) -> str:
        prompt = f"{self.name}: pick the point toward which {unit.name} falls."
        step.scratch[FALLS_TOWARD] = pick_spot(step, unit.side, prompt, topic="topple", about=unit.id)
        return DONE


class EnduranceOfTerra(Interrupt):
    id, name, needs = "endurance-of-terra", "Endurance of Terra", LOYALIST
    summary = "When one of your Titans takes Critical Damage, it ignores that on a D6 of 3+. If not, keep this."
    rulings = ("It stops one level.",)
    timing = "critical"

    def outcome(self, step: Step, unit: Unit) -> str:
        if not step.dice.reaches(unit, "endures", f"{self.name}: does {unit.name} endure?", 3):
            return ""
        step.tell(f"{unit.name} ignores a level of Critical Damage.", unit, kind="stratagem")
        return DONE


ROWS = (
    stratagem(
        Interrupt,
        "blessings-of-the-emperor",
        "Blessings of the Emperor",
        "A Titan ignores one hit that would deal it Catastrophic Damage.",
        owner="legio-defensor",
        timing="fatal-hit",
    ),
    stratagem(
        ForTheBattle,
        "red-skies",
        "Red Skies",
        "When a Titan suffers a Magazine Detonation or a Catastrophic Meltdown, its Scale counts as 5 more.",
        change("explosion_scale", lambda scale, _: scale + 5),
        owner="legio-fortidus",
        timing="explosion",
        goes_to="it",
    ),
)

CARDS = (NobleSacrifice, OverrideSignal, LastDitchEffort, EnduranceOfTerra, EvenInDeath, VindictiveInDeath, *ROWS)
