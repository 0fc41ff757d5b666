"""What the players have entered on a sheet. It is kept in the step's task, so a save holds these names."""

from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from moderati.engine.codec import decode
from moderati.engine.questions import Shot, Travel
from moderati.engine.state import Task

if TYPE_CHECKING:
    from cattrs import Converter

SHEET = "sheet"  # the name of the step, and the topic of the ask at which it waits for more
AIMED, DRAIN, MAXIMAL = "aimed", "drain", "maximal"  # a weapon's modes, besides the ids of rules
IN_GROUPS = "in-groups"  # a Banner's Knights fire this weapon in more than one attack
USUAL_SHOT = Shot(distance=18)


@dataclass(slots=True, kw_only=True)
class Outcome:
    """What one weapon did to one victim."""

    shields: int = 0  # levels lost
    defence: str = ""
    bearer: str = ""  # the squadron mate whose merged shields took it
    location: str = ""  # head, body, legs or "weapon:<index>"; empty on a Banner
    grades: list[int] = field(default_factory=list)  # of the Armour rolls; on a weapon, Devastating is a heavy hit
    hits: int = 0  # where hits have no Armour roll on a unit, and what they do is asked

    @property
    def landed(self) -> int:
        """The fewest hits that could have done it."""
        return max(self.shields, len(self.grades), self.hits, bool(self.defence))


@dataclass(slots=True, kw_only=True)
class Entry:
    kind: str  # fire; push, for a shot that fell short; repair; edit; next, to go on; or hold, to go on without firing
    unit: str
    target: str = ""
    gun: str = ""
    modes: list[str] = field(default_factory=list)
    shot: Shot | None = None
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # by victim
    ones: int = 0  # Hit dice that showed 1
    face: str = ""  # of the Reactor die
    by_dice: bool = False  # its rolls are asked one by one
    repair: str = ""
    changes: dict[str, Any] = field(default_factory=dict)  # an edit's `set` and `add`


@dataclass(slots=True, kw_only=True)
class Draft:
    phase: str
    seat: str = ""  # who opened it
    order: str = ""  # given: it issues this order, and is no activation
    shown: bool = False  # False: it is filled in from the keys beside the unit
    idle: bool = False  # nobody entered this activation, so the unit only moved, if it could
    pushes: dict[str, str] = field(default_factory=dict)  # the Reactor die's face, by "locomotors" and "stabilisers"
    travel: Travel | None = None
    strike: bool = False  # the squadron makes a Coordinated Strike
    targets: dict[str, str] = field(default_factory=dict)  # by attacker
    shots: dict[str, Shot] = field(default_factory=dict)  # by `pair` of attacker and target
    modes: dict[str, list[str]] = field(default_factory=dict)  # by `pair` of attacker and gun
    victims: dict[str, str] = field(default_factory=dict)  # likewise: whom a template's next outcome is for
    bearers: dict[str, str] = field(default_factory=dict)  # by target
    ticks: dict[str, int] = field(default_factory=dict)  # how many entries there were when each was ticked
    entries: list[Entry] = field(default_factory=list)

    def shot_at(self, attacker: str, target: str) -> Shot:
        return self.shots.get(pair(attacker, target), USUAL_SHOT)

    @property
    def is_blank(self) -> bool:
        """Nothing that happened has been entered, though it may be aimed."""
        return not (self.entries or self.pushes or self.travel)

    @property
    def last_shot(self) -> Entry | None:
        """The attack that further taps add to, until anything else is entered."""
        last = self.entries[-1] if self.entries else None
        return last if last and last.kind in ("fire", "push") and not last.by_dice else None

    def has_just_fired(self, unit: str, gun: str) -> bool:
        return (last := self.last_shot) is not None and (last.unit, last.gun) == (unit, gun)


def pair(first: str, second: str) -> str:
    return f"{first}/{second}"


def draft_of(task: Task) -> Draft:
    return decode(task.args, Draft)


def to_json(value: object) -> Any:
    """Without the fields that are at their defaults, since undo keeps a copy of the draft for every tap."""
    return _converter().unstructure(value)


@cache
def _converter() -> "Converter":
    from cattrs.preconf.json import make_converter

    return make_converter(omit_if_default=True, unstruct_collection_overrides={tuple: list})
