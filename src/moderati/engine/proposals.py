"""Moves and placements. On screen the surveyor lists and checks them; a real table takes them on trust."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, TypeVar

from moderati.engine.asks import Decision
from moderati.engine.questions import Question, Route
from moderati.engine.table import Area, Point, Pose, Terrain
from moderati.errors import IllegalAnswerError

__all__ = ["Aim", "Apart", "Lay", "Move", "Place", "Proposal", "Surveyor"]

T = TypeVar("T")


class Surveyor(Protocol):
    """Geometry over one table and its units, which it reads as they change."""

    def measure(self, question: Question[T]) -> T: ...

    def beyond(self, thing: str, among: Iterable[str], inches: float) -> tuple[str, ...]:
        """Things that are surely farther from a thing than so many inches. It may miss some."""

    def behind(self, titan: str, among: Iterable[str], beyond: float) -> tuple[str, ...]:
        """Things that are surely outside a Titan's Front arc, and beyond so many inches. It may miss some."""

    def candidates(self, proposal: "Proposal[T]") -> Sequence[T]:
        """Legal answers in a fixed order. For a move, standing still comes first if it is legal."""

    def pick(self, proposal: "Proposal[T]", luck: int) -> T:
        """One of the candidates, uniformly, without the cost of listing them all."""

    def has_room(self, proposal: "Proposal[Any]") -> bool:
        """Whether there is a candidate other than None."""

    def check(self, proposal: "Proposal[T]", answer: T) -> None:
        """Raise IllegalAnswerError, with a reason that a player can act on, unless the answer is legal."""

    def nearest_clear(self, thing: str, near: str | Area) -> Pose | None:
        """The free pose nearest to `near` for a model or marker, off Blocking and Deadly terrain."""

    def footprint(self, model: str) -> tuple[Point, ...]:
        """A model's base as a polygon."""


@dataclass(slots=True, kw_only=True)
class Proposal(Decision[T]):
    on_trust: ClassVar[Any] = ()  # a real table's answer for "done"

    surveyor: Surveyor | None = field(default=None, repr=False, compare=False)
    optional: bool = False  # None is then a legal answer: the player declines

    def candidates(self) -> Sequence[T]:
        if self.surveyor:
            return self.surveyor.candidates(self)
        trusted: list[Any] = [self.on_trust, None] if self.optional else [self.on_trust]
        return trusted

    def pick(self, luck: int) -> T:
        return self.surveyor.pick(self, luck) if self.surveyor else Decision.pick(self, luck)

    def is_forced(self) -> bool:
        return not self.surveyor.has_room(self) if self.surveyor else not self.optional

    def check(self, answer: T) -> None:
        if self.surveyor:
            self.surveyor.check(self, answer)


@dataclass(slots=True, kw_only=True)
class Move(Proposal[tuple[Route, ...]]):
    """A route for each standing model of `unit`, in order; no routes at all to stand still."""

    kind = "move"
    answer_type = tuple[Route, ...]

    speed: float
    turns: int = 0  # of up to 45 degrees each; Knights need none
    most_inches: float | None = None  # a cap on the distance travelled, whatever it costs
    forward_only: bool = False  # every leg within the Front arc
    charge: bool = False  # a Titan turns only before it sets off; Knights go in one straight line
    keep_near: tuple[str, ...] = ()  # end within `gap` of one of these units, or else as near as the move allows
    gap: float = 0
    through: int = 0  # it may cross models of this Scale or less, but not end on them


@dataclass(frozen=True, slots=True)
class Apart:
    """More than `inches` from each of these things; at least that far, if `inclusive`."""

    of: tuple[str, ...]
    inches: float
    inclusive: bool = False
    by_centre: bool = False


@dataclass(slots=True, kw_only=True)
class Place(Proposal[tuple[Pose, ...] | None]):
    """A pose for a marker, or for each standing model of a unit. None where it fits nowhere, or is declined.

    Nothing is placed off the table, on a base, or in Blocking or Deadly terrain, except that a flat marker that is
    `anywhere` may be. A token leaves room for `more_to_come`; where there is none, `apart` shrinks an inch at a time.
    """

    kind = "place"
    answer_type = tuple[Pose, ...] | None

    thing: str
    inside: tuple[Area, ...] = ()  # in every one of these: a unit wholly, a marker by its centre
    wholly: bool = False  # a marker must be wholly inside too
    outside: tuple[Area, ...] = ()
    near: str | Area | None = None  # within `inches` of this; a marker may name itself, to be moved
    inches: float = 0
    apart: tuple[Apart, ...] = ()
    margin: float = 0  # its centre is more than this from every table edge
    more_to_come: int = 0
    anywhere: bool = False
    clear_of: tuple[Area, float] | None = None  # more than so many inches from an area
    hidden_from: tuple[str, ...] = ()  # at least half obscured from each of these
    unless_in: Area | None = None  # wholly inside this, it need be neither `apart` nor hidden
    facing: float | None = None  # given: a Titan must face this way
    keep_near: tuple[str, ...] = ()  # within `gap` of one of these units, if there is room
    gap: float = 0

    def terms(self) -> object:
        return self.thing


@dataclass(slots=True, kw_only=True)
class Aim(Proposal[tuple[Point, ...] | None]):
    """Where a template goes, as one point; None if it cannot be placed.

    blast: the hole, over the base of `target` and in `arc`, no more than `reach` from `origin` if the target is.
    flame: the centre of the wide end, in `arc`, so that the template touches `target`.
    Neither may touch a friend of `origin`. A blast with no `origin` goes anywhere.
    """

    kind = "aim"
    answer_type = tuple[Point, ...] | None

    template: str
    origin: str = ""
    target: str = ""
    inches: float = 0  # a blast's diameter; how far from `origin` a flame's tip may be
    reach: float = 0
    arc: str = "360"
    about: Any = None  # the situation, for bots

    def terms(self) -> object:
        return f"{self.template} {self.origin} {self.target}"


@dataclass(slots=True, kw_only=True)
class Lay(Decision[tuple[Terrain, ...]]):
    """Terrain pieces to add to the table. The scenario suggests layouts and checks the players' own."""

    kind = "lay"
    answer_type = tuple[Terrain, ...]

    layouts: Sequence[tuple[Terrain, ...]]  # an empty layout declines
    fault: Callable[[tuple[Terrain, ...]], str] | None = field(default=None, repr=False, compare=False)

    def candidates(self) -> Sequence[tuple[Terrain, ...]]:
        return self.layouts

    def is_forced(self) -> bool:
        return self.fault is None and len(self.layouts) == 1

    def check(self, answer: tuple[Terrain, ...]) -> None:
        if self.fault and answer not in self.layouts and (fault := self.fault(answer)):
            raise IllegalAnswerError(fault)
