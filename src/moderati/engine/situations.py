"""What hooks are told about a roll: the attack, the hits, the Command check. Also, numbers with their reasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from moderati.armoury.profiles import Traits, Weapon
from moderati.engine.questions import Shot
from moderati.engine.rule_tables import RuleTables
from moderati.engine.state import State
from moderati.engine.units import Fixture, Titan, Unit

__all__ = [
    "Attack",
    "CommandCheck",
    "Damage",
    "Defence",
    "Hits",
    "Impact",
    "Modifier",
    "Need",
    "Push",
    "Repair",
    "Squadding",
    "Stride",
    "Terms",
]


class Modifier(NamedTuple):
    amount: int
    source: str
    rule: str = ""  # the id of the card, mission or option, if it is one


class Need(NamedTuple):
    """A target number with its reasons. Modifiers are to the roll, so -1 makes 3+ into 4+."""

    base: int
    source: str
    modifiers: tuple[Modifier, ...] = ()
    rule: str = ""  # the id of the effect that set `base`

    @property
    def number(self) -> int:
        """The face needed, before natural 1s and 6s are allowed for."""
        number = self.base
        for modifier in self.modifiers:
            number -= modifier.amount
        return number

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(rule for rule in (self.rule, *[modifier.rule for modifier in self.modifiers]) if rule)

    def __str__(self) -> str:
        if not self.modifiers:
            return f"{self.base}+ ({self.source})"
        parts = ", ".join(f"{modifier.source} {modifier.amount:+d}" for modifier in self.modifiers)
        return f"{self.number}+ = {self.source} {self.base}+, {parts}"


@dataclass(slots=True)
class Attack:
    """One use of one weapon, as declared. It needs no battle."""

    attacker: Unit | Fixture
    target: Unit | Fixture
    weapon: Weapon
    shot: Shot
    location: str = ""  # a Targeted Attack: head, body, legs, "weapon:<index>", or for a Banner "knight"
    drain: bool = False  # push the reactor for the weapon's optional traits
    maximal: bool = False
    copies: int = 1  # weapons of a Banner that fire as one
    extra_dice: int = 0
    extra_strength: int = 0
    armour_bonus: int = 0
    skill: int = 0  # given: it replaces the attacker's; a fixture has no other
    memory: Mapping[str, int] = field(default_factory=dict)  # the state's, for effects that change by round
    state: State | None = field(default=None, repr=False, compare=False)  # None outside a battle, as in an odds query
    tables: RuleTables | None = field(default=None, repr=False, compare=False)  # the state's; None for the usual ones
    using: tuple[str, ...] = ()  # the optional rules that were chosen for it; `weapon` is as they leave it
    repeat: int = 0  # 1 for the second attack of a weapon that fires twice

    def __post_init__(self) -> None:
        if self.state:
            self.memory, self.tables = self.state.memory, self.state.tables


class Terms(NamedTuple):
    """What comes with the optional rules that an attack uses."""

    heat: int = 0
    push: bool = False  # the reactor is pushed first, besides any push for Draining
    repeats: int = 0  # further attacks with the weapon, on the same target
    disables: bool = False  # the weapon is disabled afterwards


@dataclass(slots=True, kw_only=True)
class Hits:
    """A batch of hits on one target, from a weapon or from anything else."""

    source: str
    count: int = 1
    strength: int
    traits: Traits = field(default_factory=dict)
    location: str = ""  # empty: it is rolled
    void_saves: bool = True
    ion_saves: bool = True
    voidbreaker: int = 0
    ward: int = 0  # given: a Titan whose active shields do not stop these hits saves each on this number
    armour: tuple[Modifier, ...] = ()  # for the arc, and any bonus that the attacker brings
    legs_visible: bool = True
    upper_visible: bool = True
    seen: tuple[str, ...] | None = None  # the Knights that the attacker can single out; None: all
    by: str = ""  # the attacking unit, which is credited with a kill
    origin: str = ""  # the model that the hits came from
    mount: int | None = None  # which of a Titan's weapons dealt them
    melee: bool = False
    targeted: bool = False
    scattered: bool = False  # from a Blast that missed
    fate: str = ""  # a Catastrophic Damage result that is not rolled for
    rules: tuple[str, ...] = ()
    attack: Attack | None = field(default=None, repr=False, compare=False)  # as it bears on this victim
    tags: tuple[str, ...] = ()  # of the auras that hold for the shot, or for the victim's saves

    @property
    def attacker(self) -> Unit | Fixture | None:
        """None for hits that come from no weapon."""
        return self.attack.attacker if self.attack else None

    @property
    def weapon(self) -> Weapon | None:
        return self.attack.weapon if self.attack else None


class Impact(NamedTuple):
    """Hits as they meet their victim: the subject of a save, a Location roll or an Armour roll."""

    target: Unit | Fixture
    hits: Hits
    location: str = ""  # for an Armour roll on a Titan: head, body, legs or "weapon:<index>"
    structure_lost: int | None = None  # there, or by a Banner; None for what has no Structure

    def within(self, inches: float) -> bool:
        """Whether the hits come from an attacker that is this near."""
        return self.hits.attack is not None and not self.hits.attack.shot.beyond(inches)


class Damage(NamedTuple):
    """What one hit is about to do to a Titan's Head, Body or Legs."""

    structure: int
    levels: int  # of Critical Damage
    room: int  # the levels that the location can still take
    graded: bool = False  # it is a Direct, Devastating or Critical Hit

    @property
    def fatal(self) -> bool:
        return self.levels > self.room

    def ignored(self) -> "Damage":
        return Damage(0, 0, self.room)


class Push(NamedTuple):
    """A Titan is about to roll the Reactor die."""

    titan: Titan
    tags: Sequence[str] = ()  # of the auras that hold for it
    state: State | None = None
    purpose: str = ""  # locomotors, stabilisers, voids-to-full, draining or taxing; empty for any other
    face: str = ""  # once it is rolled


class Stride(NamedTuple):
    """A unit's Speed and Manoeuvre for one move, before damage and terrain cut them."""

    speed: int
    turns: int
    locomotors: bool = False  # True: `speed` is the boosted one
    stabilisers: bool = False
    forward_only: bool = False


class Squadding(NamedTuple):
    """The squadrons that a Titan may join."""

    largest: int  # 1 if it usually joins none, and 0 if nothing can make it
    pools: tuple[str, ...]  # all the Titans of a squadron must have one of these in common


class Repair(NamedTuple):
    """A Titan is about to make a Repair roll."""

    titan: Titan
    tags: Sequence[str] = ()
    state: State | None = None
    emergency: bool = False  # on Emergency Repairs
    dice: tuple[int, ...] = ()  # once they are rolled, those that are left to spend


@dataclass(slots=True)
class CommandCheck:
    unit: Unit
    reason: str  # order, machine-spirit, casualties, recover, or the name of the rule that calls for it
    order: str = ""
    mates: tuple[Unit, ...] = ()  # others who share its result
    tags: tuple[str, ...] = ()  # of the auras that hold for the unit
    state: State | None = field(default=None, repr=False, compare=False)
    margin: int = 0  # given: passing by this much matters, and counts as `high`
    high: bool = False  # once it is rolled: it passed by `margin`, or on a face from the roll's `extra_from` up
    fumbled: bool = False  # once it is rolled: it showed a 1 that was then re-rolled
    slip: int = 0  # given: failing by this much matters, and counts as `low`
    low: bool = False  # once it is rolled: it failed by `slip`

    @property
    def rolling(self) -> tuple[Unit, ...]:
        """Those whose modifiers count: a squadron's Titans check together, and a Lance's leader for the rest."""
        return (self.unit, *self.mates) if isinstance(self.unit, Titan) else (self.unit,)


class Defence(NamedTuple):
    """A way to meet an attack with void shields."""

    id: str
    label: str
    save: int = 0  # given: it replaces the number on the track
    push: bool = False  # push the reactor to re-roll 1s
    burns_out: bool = False  # one failure ends the shields for good
    rule: str = ""
    free: bool = False  # re-roll 1s with no push
