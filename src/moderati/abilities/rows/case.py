"""What a row's clause is told about a roll or a moment, and the conditions that it tests there."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from moderati.abilities.base import Ability
from moderati.engine.effects import Party
from moderati.engine.situations import Attack, CommandCheck, Impact, Push, Repair, Stride
from moderati.engine.state import State
from moderati.engine.units import Unit


@dataclass(slots=True)
class Case:
    """The parts that do not belong to the roll in hand are None."""

    rule: Ability
    unit: Unit  # the rule's owner, or a unit that is under its aura
    other: Party = None  # the one on the other end of an attack
    state: State | None = None
    tags: Sequence[str] | None = None  # of the auras that hold; None until they are measured
    attack: Attack | None = None
    impact: Impact | None = None
    check: CommandCheck | None = None
    push: Push | None = None
    repair: Repair | None = None
    stride: Stride | None = None
    order: str = ""  # that is being issued
    action: str = ""  # the repair that a die is wanted for

    @property
    def assumed(self) -> bool:
        """True in an odds query, where whatever is not shown is taken to be met."""
        return self.state is None and bool(self.attack or self.check or self.push or self.repair)


class Fact(NamedTuple):
    """Something that must be measured: whether one unit is near any of some others."""

    label: str  # completes "The unit is ..."
    inches: float
    sources: Callable[[Case, State], Iterable[Unit]]
    of_other: bool = False  # True: it is about the unit on the other end of an attack
    visible: bool = False
    key: str = ""  # tells apart two facts of one rule at the same distance

    def tag(self, rule: Ability) -> str:
        return f"{rule.id}/{'other' if self.of_other else 'near'}-{self.inches:g}{self.key}"


@dataclass(frozen=True, slots=True)
class Condition:
    """A test that is true, false, or None where the case does not show. Join them with &, | and ~."""

    test: Callable[[Case], bool | None]
    reads: tuple[str, ...] = ()  # as `Effect.reads`
    ranges: tuple[Callable[[Case], float], ...] = ()  # the distances between the two units that it turns on
    facts: tuple[Fact, ...] = ()

    def holds(self, case: Case) -> bool:
        found = self.test(case)
        return case.assumed if found is None else found

    def __and__(self, other: "Condition") -> "Condition":
        def both(case: Case) -> bool | None:
            first = self.test(case)
            second = first is not False and other.test(case)
            return first if second else second

        return Condition(both, self.reads + other.reads, self.ranges + other.ranges, self.facts + other.facts)

    def __or__(self, other: "Condition") -> "Condition":
        return ~(~self & ~other)

    def __invert__(self) -> "Condition":
        return Condition(
            lambda case: None if (found := self.test(case)) is None else not found, self.reads, self.ranges, self.facts
        )


ALWAYS = Condition(lambda _: True)
