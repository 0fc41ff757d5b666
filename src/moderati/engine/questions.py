"""Questions for the tape. Geometry answers them on screen, and a person with a tape measure at a real table.

A thing is named by its id: a unit (any of its standing models), a model, a marker or a terrain piece. A lost model
is measured where it fell.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from moderati.engine.asks import Ask
from moderati.engine.table import Area, Point, Pose
from moderati.engine.units import Unit
from moderati.errors import IllegalAnswerError

__all__ = [
    "HIDDEN",
    "Aura",
    "Covered",
    "Journey",
    "Line",
    "Listing",
    "Nearest",
    "Passage",
    "Question",
    "Route",
    "Scatter",
    "Shot",
    "Shove",
    "Sight",
    "Sighting",
    "Spin",
    "Travel",
    "Under",
    "Within",
]

T = TypeVar("T")

HIDDEN = 3
"""The value of `Sight.obscured` for a target that cannot be seen at all."""

Route = tuple[Pose, ...]
"""A model's poses after each leg of its move. In a leg it first turns to the new facing, then goes in a line."""


@dataclass(slots=True, kw_only=True)
class Question(Ask[T]):
    def usual(self) -> T:
        """The commonest answer, which a form opens with. It is never assumed."""
        raise NotImplementedError


def _check_among(given: Iterable[str], among: Iterable[str]) -> None:
    given, among = list(given), list(among)
    if unknown := [each for each in given if each not in among]:
        raise IllegalAnswerError(f"{unknown[0][:40]!r} was not asked about; the choices are: {', '.join(among)}.")
    if len(set(given)) < len(given):
        raise IllegalAnswerError("Name each one once.")


def _name(anchor: str | Area) -> str:
    return anchor if isinstance(anchor, str) else anchor.name


@dataclass(slots=True, kw_only=True)
class Listing(Question[tuple[str, ...]]):
    """Answered with some of `among`."""

    answer_type = tuple[str, ...]

    among: tuple[str, ...]
    aura: str = ""  # given: it only asks whether the aura with this label holds

    def usual(self) -> tuple[str, ...]:
        return ()

    def check(self, answer: tuple[str, ...]) -> None:
        _check_among(answer, self.among)


@dataclass(slots=True, kw_only=True)
class Within(Listing):
    """Which of these things are within so many inches of that? At 0 inches: touching it, or in it."""

    kind = "within"

    of: str | Area
    inches: float = 0
    how: str = "any"  # any part; wholly; or centre (a Banner's is the mean of its Knights'), boundary included
    arcs: tuple[str, ...] = ()  # given: only what has a part in one of these arcs of `of` (front, rear)

    def terms(self) -> object:
        return f"{_name(self.of)} {self.inches:g} {self.how} {self.arcs} {self.among}"


@dataclass(slots=True, kw_only=True)
class Nearest(Listing):
    """Which is nearest? The answer has several if they tie, and none if none qualifies."""

    kind = "nearest"

    of: str | Area
    inches: float | None = None  # given: only what is this near
    beyond: dict[str, float] = field(default_factory=dict)  # these qualify only when farther away than this
    arc: str = "360"  # front or corridor: only what has a part in that arc of `of`
    visible: bool = False  # only what `of` can see

    def terms(self) -> object:
        return f"{_name(self.of)} {self.inches} {self.arc} {self.visible} {self.among}"


@dataclass(slots=True, kw_only=True)
class Line(Listing):
    """What lies along the line from a model through its target, nearest first?"""

    kind = "line"

    origin: str
    through: str
    inches: float  # the line's length from the origin's base
    margin: float = 0  # how near to the line counts as on it
    by_centre: bool = False  # through the target's centre, not its nearest point

    def usual(self) -> tuple[str, ...]:
        return (self.through,) if self.through in self.among else ()

    def terms(self) -> object:
        return f"{self.origin} {self.through} {self.inches:g} {self.margin:g} {self.among}"


class Scatter(NamedTuple):
    bearing: int  # degrees anticlockwise from +x
    inches: int


@dataclass(frozen=True, slots=True)
class Covered:
    touched: tuple[str, ...] = ()  # nearest to the template's origin first
    under_hole: tuple[str, ...] = ()
    spot: Point | None = None  # where the template's centre ended
    diameter: float = 0  # of a blast marker that is on screen


@dataclass(slots=True, kw_only=True)
class Under(Question[Covered]):
    """Which models and fixtures does a template touch?

    blast: a circle `inches` across with its hole on `spot`; with no spot, `out` inches from the base of `origin`
        on the line to `target`; either way it is then moved by `scatter`.
    flame: its tip at the edge of `origin` or up to `inches` beyond, pointing at `spot`.
    fall: a strip as wide as the base of `origin`, reaching `inches` past it toward `spot`, or else along the
        bearing of `scatter`.
    drift: all that the marker `origin` touches as it moves by `scatter`.
    """

    kind = "under"
    answer_type = Covered

    template: str
    among: tuple[str, ...]
    origin: str = ""
    target: str = ""
    inches: float = 0
    spot: Point | None = None
    out: float = 0
    scatter: Scatter | None = None

    def usual(self) -> Covered:
        aimed = () if self.scatter else tuple(m for m in self.among if m.partition(".")[0] == self.target)[:1]
        return Covered(aimed, aimed if self.template == "blast" else ())

    def check(self, answer: Covered) -> None:
        _check_among(answer.touched, self.among)
        if any(model not in answer.touched for model in answer.under_hole) or len(answer.under_hole) > 2:
            raise IllegalAnswerError("Only a base that the marker touches can be under its hole.")

    def terms(self) -> object:
        return f"{self.template} {self.origin} {self.target} {self.inches:g} {self.scatter is None} {self.among}"


@dataclass(frozen=True, slots=True)
class Aura:
    """A fact of distance that an effect needs. Its tag is reported when it holds for any of `of`."""

    tag: str
    label: str  # completes "The unit is ...", or for a line, "The shot passes ..."
    of: tuple[str, ...]
    inches: float = 0
    crossed: bool = False  # True: the line between base centres crosses it; False: the unit or target is near it
    of_attacker: bool = False  # in a shot, it is the attacker that must be near, and not the target
    visible: bool = False  # the one that is near must also be in sight
    screens: bool = False  # in a shot: one of `of` must be wholly that near the target, and in the attacker's sight

    def sought_by(self, unit: Unit) -> Listing:
        """The question whose answer is empty unless it holds for this unit."""
        prompt = f"{unit.name}: {self.label}?"
        asked: dict[str, Any] = {"prompt": prompt, "of": unit.id, "among": self.of, "inches": self.inches}
        if self.visible:
            return Nearest(topic="nearest", visible=True, aura=self.label, **asked)
        return Within(topic="within", aura=self.label, **asked)


@dataclass(frozen=True, slots=True)
class Sight:
    obscured: int = 0  # 0, 1 (a quarter or more), 2 (half or more) or HIDDEN
    legs: bool = True
    upper: bool = True  # Head, Body and weapons


@dataclass(unsafe_hash=True, slots=True, kw_only=True)
class Shot:
    """How one model sees its target. Treat it as immutable: freezing it would treble the cost of making one."""

    distance: float  # at a real table, any distance in the right band
    front: bool = True  # the target is in the attacker's Front arc
    corridor: bool = True
    arc: str = "front"  # the target's arc that is struck: front, flank or rear
    sight: Sight = Sight()
    high: Sight | None = None  # from the carapace, where that differs
    paired: tuple[int, int] | None = None  # how obscured from each of two paired mounts, where they differ
    seen: tuple[str, ...] | None = None  # the Knights of a Banner that are in sight; None: all
    tags: tuple[str, ...] = ()  # of the auras that hold

    def beyond(self, inches: float) -> bool:
        return self.distance > inches


@dataclass(slots=True, kw_only=True)
class Sighting(Question[tuple[Shot, ...]]):
    """Range, arcs and cover, asked once for a target: a shot for each model, or one that serves for all."""

    kind = "sighting"
    answer_type = tuple[Shot, ...]

    models: tuple[str, ...]
    target: str
    ranges: tuple[float, ...] = ()  # the distances at which anything changes, ascending
    auras: tuple[Aura, ...] = ()
    mounts: tuple[str, ...] = ()  # which of front, corridor, high and paired matter to the attacker's weapons

    def usual(self) -> tuple[Shot, ...]:
        return (Shot(distance=self.ranges[len(self.ranges) // 2] if self.ranges else 12),)

    def check(self, answer: tuple[Shot, ...]) -> None:
        if len(answer) not in (1, len(self.models)):
            raise IllegalAnswerError(f"Give one shot, or one for each of the {len(self.models)} models.")
        for shot in answer:
            sights = [sight for sight in (shot.sight, shot.high) if sight]
            levels = [*(sight.obscured for sight in sights), *(shot.paired or ())]
            if shot.distance < 0 or shot.arc not in ("front", "flank", "rear"):
                raise IllegalAnswerError("A shot needs a distance of 0 or more, and an arc: front, flank or rear.")
            if any(not 0 <= level <= HIDDEN for level in levels):
                raise IllegalAnswerError(f"Cover runs from 0 (none) to {HIDDEN} (out of sight).")
            if any(sight.obscured < HIDDEN and not (sight.legs or sight.upper) for sight in sights):
                raise IllegalAnswerError("Some part of a target in sight must be visible.")
            _check_among(shot.tags, [aura.tag for aura in self.auras])

    def terms(self) -> object:
        return f"{self.models} {self.target} {self.ranges} {[aura.tag for aura in self.auras]}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Travel:
    """What came of a move, chosen or forced."""

    moved: bool = False
    turned: bool = False
    straight: int = 0  # full inches from start to finish; for a Banner, of the Knight that moved least
    inches: float = 0  # on screen, the length of the longest route
    turns: int = 0  # on screen, how many a Titan made
    strayed: bool = False  # on screen, a Titan went outside its Front arc
    hazards: dict[str, int] = field(default_factory=dict)  # full inches in Dangerous terrain, by its `rule` or kind
    fallen: tuple[str, ...] = ()  # models that entered Deadly terrain
    struck: str = ""  # the unit, marker or terrain piece that stopped a forced move
    crossed: tuple[str, ...] = ()  # flat markers that a base passed over or ended on
    stood_on: tuple[str, ...] = ()
    poses: dict[str, Pose] = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Passage(Question[Travel]):
    """Answered with what a move met. The fields say what there is to meet."""

    answer_type = Travel

    models: tuple[str, ...]
    hazards: tuple[str, ...] = ()
    deadly: bool = False
    underfoot: tuple[str, ...] = ()  # the flat markers that matter
    obstacles: tuple[str, ...] = ()  # what a forced move could strike; "terrain" stands for any unlisted piece

    def usual(self) -> Travel:
        return Travel(moved=True)

    def check(self, answer: Travel) -> None:
        _check_among(answer.hazards, self.hazards)
        _check_among(answer.fallen, self.models)
        _check_among(answer.crossed, self.underfoot)
        _check_among(answer.stood_on, answer.crossed)
        _check_among([answer.struck] if answer.struck else [], self.obstacles)
        if any(not 0 <= inches <= 48 for inches in (answer.straight, *answer.hazards.values())):
            raise IllegalAnswerError("A move covers from 0 to 48 inches.")

    def terms(self) -> object:
        return f"{self.models} {self.hazards} {self.underfoot}"


@dataclass(slots=True, kw_only=True)
class Journey(Passage):
    """What did the move that the player chose come to?"""

    kind = "journey"

    routes: tuple[Route, ...] = ()
    charging: bool = False  # so `straight` matters


@dataclass(slots=True, kw_only=True)
class Shove(Passage):
    """A forced move in a straight line, facing kept. It stops on contact, and at the table's edge.

    A marker can be shoved too. A model stops where it enters Deadly terrain.
    """

    kind = "shove"

    inches: float
    bearing: float | None = None  # with neither this nor `away_from`: straight ahead
    away_from: str = ""
    half_base: bool = False  # Deadly terrain takes a model only once half of its base is in
    leaps_toward: Point | None = None  # given: it goes that way over everything, and meets only what it lands on


@dataclass(slots=True, kw_only=True)
class Spin(Question[Pose | None]):
    """A forced turn, anticlockwise if positive, which stops short of any overlap. A real table is only told."""

    kind = "spin"
    answer_type = Pose | None

    degrees: float
    toward: str = ""  # given: turn to face this, by `degrees` at most

    def usual(self) -> Pose | None:
        return None
