"""What happened, told to those who may know it."""

from dataclasses import dataclass, field

from moderati.engine.table import Side

__all__ = ["Event", "Fact", "Rolled"]

Fact = str | int


@dataclass(slots=True)
class Rolled:
    """Dice that the app rolled, as they fell."""

    topic: str
    sides: int
    faces: tuple[int, ...]


@dataclass(slots=True)  # not frozen, which would treble the cost of making one
class Event:
    round: int
    phase: str
    text: str
    kind: str = "note"  # for icons and statistics: order, move, attack, shields, damage, destroyed, score...
    rules: tuple[str, ...] = ()  # every card, mission and option that caused or changed it
    units: tuple[str, ...] = ()  # whom it happened to, then who did it
    amount: int = 0  # hits scored, Structure lost, VP gained
    audience: Side | None = None  # None: everyone
    dice: tuple[Rolled, ...] = ()
    facts: dict[str, Fact] = field(default_factory=dict)  # what the text says, as data: weapon, location, outcome...
    abilities: tuple[str, ...] = ()  # as `rules`, for the rules that a force brought

    @property
    def outcome(self) -> Fact:
        """The commonest fact: collapsed, disabled, overload, passed, held... Empty if it has none."""
        return self.facts.get("outcome", "")

    def shown_to(self, side: Side | None) -> bool:
        return self.audience is None or self.audience == side
