"""What hooks are told about: an attack, a batch of hits, a Command check; and numbers that explain themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from moderati.armoury.profiles import Traits, Weapon
from moderati.engine.questions import Shot
from moderati.engine.units import Fixture, Unit

__all__ = ["Attack", "CommandCheck", "Defence", "Hits", "Modifier", "Need"]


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
    armour: tuple[Modifier, ...] = ()  # for the arc, and any bonus that the attacker brings
    legs_visible: bool = True
    upper_visible: bool = True
    seen: tuple[str, ...] | None = None  # the Knights that the attacker can single out; None: all
    by: str = ""  # the attacking unit, which is credited with a kill
    origin: str = ""  # the model that the hits came from
    mount: int | None = None  # which of a Titan's weapons dealt them
    melee: bool = False
    targeted: bool = False
    fate: str = ""  # a Catastrophic Damage result that is not rolled for
    rules: tuple[str, ...] = ()


@dataclass(slots=True)
class CommandCheck:
    unit: Unit
    reason: str  # order, machine-spirit, casualties or recover
    order: str = ""
    mates: tuple[Unit, ...] = ()  # others who share its result
    tags: tuple[str, ...] = ()  # of the auras that hold for the unit


class Defence(NamedTuple):
    """A way to meet an attack with void shields."""

    id: str
    label: str
    save: int = 0  # given: it replaces the number on the track
    push: bool = False  # push the reactor to re-roll 1s
    burns_out: bool = False  # one failure ends the shields for good
    rule: str = ""
