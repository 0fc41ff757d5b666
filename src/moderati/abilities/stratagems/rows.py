"""Stratagems as rows: playing one gives its clauses to some units, for a moment, a round or the battle."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from moderati.abilities.rows.case import ALWAYS, Case, Condition
from moderati.abilities.rows.clauses import Clauses
from moderati.abilities.rows.conditions import titan
from moderati.abilities.rows.rule import Row
from moderati.abilities.stratagems.base import OUTCOME, Stratagem
from moderati.engine.asks import Option
from moderati.engine.players import U
from moderati.engine.questions import Within
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Titan, Unit
from moderati.rules import activation
from moderati.rules.log_text import listed

DONE = "done"


class StratagemRow(Stratagem, Row):
    """A unit owns it while it has the id among its marks. As it stands, that is only while it is being resolved."""

    goes_to: ClassVar[Literal["all", "one", "it"]] = "all"  # one: the player chooses; it: the unit that it answers
    whose: ClassVar[Literal["own", "enemy", "both"]] = "own"
    among: ClassVar[Condition] = titan  # the kind of unit; a Legio's Stratagem is for its own Titans
    only: ClassVar[Condition] = ALWAYS  # what else must be so of the unit
    lasting: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.reads is not None and "marks" not in cls.reads:
            cls.reads = (*cls.reads, "marks")

    def owned_by(self, unit: Unit) -> bool:
        return self.id in unit.marks or super().owned_by(unit)

    def holds(self, condition: Condition, state: State, unit: Unit) -> bool:
        return bool(condition.test(Case(self, unit, state=state)))

    def is_for(self, state: State, side: Side, unit: Unit) -> bool:
        if self.whose != "both" and unit.side != (side if self.whose == "own" else opponent(side)):
            return False
        in_the_legio = isinstance(unit, Titan) and unit.entry.legio == self.owner
        return (in_the_legio or not self.owner or self.whose != "own") and self.holds(self.among, state, unit)

    def suits(self, state: State, side: Side) -> bool:
        return any(self.is_for(state, side, unit) for unit in state.units.values())

    def candidates(self, step: Step, side: Side, unit: Unit | None) -> list[Unit]:
        state = step.state
        units = [each for each in state.units.values() if each.fielded or (self.lasting and not each.destroyed)]
        return [
            each
            for each in (filter(None, [unit]) if self.goes_to == "it" else units)
            if self.is_for(state, side, each) and self.holds(self.only, state, each) and self.id not in each.marks
        ]

    def nearby(self, step: Step, units: list[Unit], unit: Unit | None) -> list[Unit]:
        """The candidates, less those that a glance rules out."""
        return units

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return bool(self.candidates(step, side, unit))

    def in_reach(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return bool(self.nearby(step, self.candidates(step, side, unit), unit))

    def appeal(self, unit: Unit) -> float:
        """Where the player chooses a unit, a bot takes the one for which this is highest."""
        return unit.entry.points

    def choose(self, step: Step, who: Side | Unit, question: str, options: Sequence[Option]) -> Option:
        """A bot takes the first."""
        return step.players.choose(who, self.id, f"{self.name}: {question}", options, advice=options[0].id)

    def choose_unit(self, step: Step, side: Side, question: str, units: Sequence[U]) -> U:
        """A bot takes the first."""
        unit: U = self.choose(step, side, question, [Option(each.id, each.name, value=each) for each in units]).value
        return unit

    def recipients(self, step: Step, side: Side, unit: Unit | None) -> list[Unit]:
        units = self.nearby(step, self.candidates(step, side, unit), unit)
        if self.goes_to != "one" or not units:
            return units
        return [self.choose_unit(step, side, "which unit?", sorted(units, key=self.appeal, reverse=True))]

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        units = self.recipients(step, side, unit)
        for each in units:
            each.marks[self.id] = 1
        if self.lasting and units:
            step.tell(f"{self.name} applies to {listed(each.name for each in units)}.", *units, kind="stratagem")
        self.resolve(step, side, units, unit)
        for each in () if self.lasting else units:
            each.marks.pop(self.id, None)
        return True

    def resolve(self, step: Step, side: Side, units: list[Unit], unit: Unit | None) -> None:
        """What happens at once. `unit` is the one that it answers."""
        for each in units:
            if isinstance(each, Titan) and (each.fielded or self.lasting or self.goes_to == "it"):
                self.affect(step, each)

    def affect(self, step: Step, titan: Titan) -> None:
        """What happens at once to each Titan."""

    def end_for(self, unit: Unit) -> None:
        unit.marks.pop(self.id, None)

    def end(self, state: State) -> None:
        for unit in state.units.values():
            if self.id in unit.marks:
                self.end_for(unit)


class ForTheBattle(StratagemRow):
    lasting = True


class ForTheRound(ForTheBattle):
    def round_opens(self, step: Step) -> None:
        self.end(step.state)


class Upgrade(ForTheBattle):
    """One Titan is given it as the battle begins."""

    goes_to, first_round = "one", True


class Interrupt(StratagemRow):
    """It answers a roll or a hit of one unit, and the hand passes its `outcome` on to the core rules."""

    goes_to = "it"

    def outcome(self, step: Step, unit: Unit) -> str:
        """Empty if it fails."""
        return DONE

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        assert unit
        outcome = step.scratch[OUTCOME] = self.outcome(step, unit)
        return bool(outcome)


class InsteadOfActing(StratagemRow):
    """It is all that a Titan does in its activation."""

    timing, goes_to = "activation", "it"

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        due = unit is not None and (step.active == unit.id or activation.may_activate(step.state, unit))
        return due and super().playable(step, side, unit)

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        assert unit
        unit.this_round[step.state.phase] = 1
        super().play(step, side, unit)
        step.scratch[OUTCOME] = DONE
        return True


def stratagem(
    kind: type[StratagemRow],
    rule_id: str,
    name: str,
    summary: str,
    *clauses: Clauses,
    ruling: str = "",
    **fields: object,
) -> type[StratagemRow]:
    """A Stratagem from its clauses, and other values for the fields of its `kind`."""
    fields |= {"id": rule_id, "name": name, "summary": summary, "clauses": clauses}
    return type(rule_id, (kind,), fields | {"rulings": (ruling,) if ruling else ()})


def glance_within(step: Step, inches: float, of: str, units: Sequence[U]) -> list[U]:
    """For leaving hopeless options off a list. A real table is trusted with them all."""
    among = tuple(unit.id for unit in units)
    found = step.tape.glance(Within(topic="within", prompt="", of=of, inches=inches, among=among))
    return [unit for unit in units if found is None or unit.id in found]


def cede_first_player(step: Step, side: Side) -> None:
    step.state.first_player = opponent(side)
    step.tell(f"{opponent(side).title()} is First Player.", kind="initiative")
