"""The figures of chassis and weapons. Distances are inches; a roll is its target number."""

from dataclasses import dataclass, field

Traits = dict[str, int]
"""A trait's name to its bracketed value, or to 1 where it has none."""

MM_PER_INCH = 25.4
SIDESTEPS = "sidesteps"  # among a Titan's `special`: moving outside its Front arc costs no more
SUREFOOTED = "surefooted"  # among a Titan's: Difficult and Dangerous terrain neither slow nor harm it
WADES = "wades"  # among a Banner's: Deadly terrain does not destroy it, and is reported as the hazard "deadly"


@dataclass(frozen=True, slots=True)
class RangeBand:
    """What a weapon gains at Short or at Long range only."""

    strength: int | None = None
    traits: Traits = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon:
    id: str
    name: str
    mount: str = "arm"
    arc: str = "front"  # front, corridor or 360
    points: int = 0
    dice: int
    strength: int
    short_range: float  # both ranges are 0 for a flame template
    long_range: float
    short_accuracy: int = 0
    long_accuracy: int = 0
    traits: Traits = field(default_factory=dict)
    needs_draining: tuple[str, ...] = ()  # traits that work only if the reactor is pushed
    at_short: RangeBand | None = None
    at_long: RangeBand | None = None
    disabled: int = 0  # the Armour roll that disables it; Titan weapons only
    heavy_detonation: int = 0  # the roll that detonates it at Strength 9; 0: four more than `disabled`
    repair: int = 0
    legio: str = ""
    rules: tuple[str, ...] = ()  # the ids of the wargear that is fitted to it
    estimated: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash(self.id)  # its traits are a dict, which has no hash


@dataclass(frozen=True, slots=True, kw_only=True)
class AutoAttack:
    """A defence gun that hits without a roll as its unit activates in Combat."""

    id: str
    name: str
    points: int = 0
    range: float
    hits: str  # a number, or dice such as "D3"
    strength: int
    arcs: tuple[str, ...] = ()  # given: every enemy in these arcs; empty: one enemy in any direction
    traits: Traits = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Armour:
    """The lowest Armour roll for each result."""

    direct: int
    devastating: int
    critical: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Location(Armour):
    structure: tuple[int, ...]  # the Armour roll bonus at each hole, first hole first
    critical_effects: tuple[tuple[str, ...], ...]  # all that applies at level 1, level 2...


@dataclass(frozen=True, slots=True, kw_only=True)
class Chassis:
    id: str
    name: str
    points: int
    scale: int
    command: int
    bs: int
    ws: int
    base_mm: tuple[float, float]  # across the facing, then along it
    special: tuple[str, ...] = ()
    smash: Weapon | None = None  # given: it replaces the usual Smash
    extra_weapons: tuple[Weapon, ...] = ()  # they have no card, and cannot be hit
    estimated: tuple[str, ...] = ()

    @property
    def base_radii(self) -> tuple[float, float]:
        return radii_of(self.base_mm)


def radii_of(base_mm: tuple[float, float]) -> tuple[float, float]:
    """Half of each width of a base, in inches."""
    return base_mm[0] / MM_PER_INCH / 2, base_mm[1] / MM_PER_INCH / 2


@dataclass(frozen=True, slots=True, kw_only=True)
class TitanChassis(Chassis):
    speed: tuple[int, int]  # default, boosted
    manoeuvre: tuple[int, int]
    servitor_clades: int
    void_shields: tuple[int, ...]  # the save at each hole; the last, 0, is collapsed
    reactor: tuple[str, ...]  # the colour of each hole
    locations: dict[str, Location]  # head, body and legs
    built_in: tuple[AutoAttack, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class IonShields:
    min_models: int
    saves: tuple[int, ...]  # against Strength 1-6, 7, 8, 9 and 10+; 0 is no save


@dataclass(frozen=True, slots=True, kw_only=True)
class BannerChassis(Chassis):
    command_with_leader: int
    speed: int
    structure_per_model: int
    armour: Armour
    ion_shields: tuple[IonShields, ...] = ()
