"""Titans and Banners as their Command Terminals show them."""

from dataclasses import dataclass, field

from moderati.armoury.force import BannerEntry, Knight, TitanEntry
from moderati.armoury.profiles import BannerChassis, TitanChassis, Weapon
from moderati.engine.table import Side

__all__ = [
    "DESTROYED",
    "DOOMED",
    "FIELDED",
    "HEIGHT_PER_SCALE",
    "LOCATIONS",
    "RESERVE",
    "STATUSES",
    "WAITING",
    "Banner",
    "Fixture",
    "Loss",
    "Titan",
    "Unit",
    "enlist",
    "unit_of",
]

LOCATIONS = ("head", "body", "legs")
IGNORES = "ignores"  # "ignores/<effect>" in a Titan's notes of this round lifts that Critical Damage effect
SUFFERS = "suffers"  # "suffers/<effect>" in its marks gives it that effect, beyond repair
SUCCEEDED = "succeeded"  # in a Banner's marks: it began with the Seneschal, whose rank has passed to another
HEIGHT_PER_SCALE = 0.55  # inches, for sight past a model or its wreck

WAITING = "waiting"  # still to be deployed; it enters as soon as it fits its zone
RESERVE = "reserve"  # held back by a rule, which brings it on
FIELDED = "fielded"
DOOMED = "doomed"  # has taken Catastrophic Damage, which is yet to be rolled
DESTROYED = "destroyed"
STATUSES = (WAITING, RESERVE, FIELDED, DOOMED, DESTROYED)


@dataclass(frozen=True, slots=True, kw_only=True)
class Loss:
    """When a model was destroyed, by which unit's attack, and how."""

    round: int
    by: str = ""
    melee: bool = False
    targeted: bool = False


@dataclass(slots=True, kw_only=True)
class _Terminal:
    id: str
    side: Side
    seat: str
    name: str
    status: str = WAITING
    order: str = ""
    next_order: str = ""  # given during its own activation, and starts after it
    losses: dict[str, Loss] = field(default_factory=dict)  # by model id, in the order they died
    this_round: dict[str, int] = field(default_factory=dict)  # notes that are wiped as a round opens
    marks: dict[str, int] = field(default_factory=dict)  # notes that last

    @property
    def fielded(self) -> bool:
        return self.status == FIELDED

    @property
    def on_table(self) -> bool:
        return self.status in (FIELDED, DOOMED)

    @property
    def destroyed(self) -> bool:
        return self.status == DESTROYED

    @property
    def loss(self) -> Loss | None:
        """What destroyed the unit: for a Banner, what killed its last Knight."""
        return next(reversed(self.losses.values()), None) if self.status == DESTROYED else None


@dataclass(slots=True, kw_only=True)
class Titan(_Terminal):
    entry: TitanEntry
    trait: str = ""
    squadron: str = ""
    heat: int = 0
    shields_lost: int = 0
    shields_burnt_out: bool = False  # collapsed for good
    structure_lost: dict[str, int] = field(default_factory=lambda: dict.fromkeys(LOCATIONS, 0))
    critical: dict[str, int] = field(default_factory=lambda: dict.fromkeys(LOCATIONS, 0))
    disabled: tuple[int, ...] = ()  # indexes into `weapons`
    shots_fired: tuple[int, ...] = ()  # a Limited weapon's index, once for each use

    def clone(self) -> "Titan":
        return Titan(
            id=self.id,
            side=self.side,
            seat=self.seat,
            name=self.name,
            status=self.status,
            order=self.order,
            next_order=self.next_order,
            losses=self.losses.copy(),
            this_round=self.this_round.copy(),
            marks=self.marks.copy(),
            entry=self.entry,
            trait=self.trait,
            squadron=self.squadron,
            heat=self.heat,
            shields_lost=self.shields_lost,
            shields_burnt_out=self.shields_burnt_out,
            structure_lost=self.structure_lost.copy(),
            critical=self.critical.copy(),
            disabled=self.disabled,
            shots_fired=self.shots_fired,
        )

    @property
    def chassis(self) -> TitanChassis:
        return self.entry.chassis

    @property
    def scale(self) -> int:
        return self.entry.chassis.scale

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self.entry.weapons

    @property
    def models(self) -> tuple[str, ...]:
        return (self.id,)

    @property
    def standing(self) -> tuple[str, ...]:
        return () if self.losses else (self.id,)

    @property
    def shield_save(self) -> int:
        """The number under the shield marker; 0 when the shields are collapsed."""
        return self.entry.chassis.void_shields[self.shields_lost]

    @property
    def reactor_colour(self) -> str:
        return self.entry.chassis.reactor[self.heat]

    @property
    def critical_effects(self) -> tuple[str, ...]:
        effects: tuple[str, ...] = ()
        for location in LOCATIONS:
            if level := self.critical[location]:
                effects += self.entry.chassis.locations[location].critical_effects[level - 1]
        for mark in self.marks:
            if mark.startswith(SUFFERS) and (effect := mark.partition("/")[2]) not in effects:
                effects += (effect,)
        if effects and self.this_round:
            return tuple(each for each in effects if f"{IGNORES}/{each}" not in self.this_round)
        return effects

    def structure_left(self, location: str) -> int:
        return len(self.entry.chassis.locations[location].structure) - 1 - self.structure_lost[location]

    @property
    def compromised(self) -> bool:
        """Structurally Compromised: a marker is in the last hole of its track."""
        return any(self.structure_lost.values()) and 0 in map(self.structure_left, LOCATIONS)


@dataclass(slots=True, kw_only=True)
class Banner(_Terminal):
    entry: BannerEntry
    models: tuple[str, ...]  # one id for each of the entry's Knights
    structure_lost: int = 0
    shaken: bool = False

    def clone(self) -> "Banner":
        return Banner(
            id=self.id,
            side=self.side,
            seat=self.seat,
            name=self.name,
            status=self.status,
            order=self.order,
            next_order=self.next_order,
            losses=self.losses.copy(),
            this_round=self.this_round.copy(),
            marks=self.marks.copy(),
            entry=self.entry,
            models=self.models,
            structure_lost=self.structure_lost,
            shaken=self.shaken,
        )

    @property
    def chassis(self) -> BannerChassis:
        return self.entry.chassis

    @property
    def scale(self) -> int:
        return self.entry.chassis.scale

    @property
    def standing(self) -> tuple[str, ...]:
        if not self.losses:
            return self.models
        return tuple(model for model in self.models if model not in self.losses)

    def knight(self, model: str) -> Knight:
        return self.entry.knights[self.models.index(model)]

    @property
    def leader(self) -> str:
        """The model id of the Knight with a rank, living or not; empty if there is none."""
        return next((model for model, k in zip(self.models, self.entry.knights, strict=True) if k.rank), "")

    @property
    def rank(self) -> str:
        """The rank of the Banner's leader while it lives."""
        leader = self.leader
        return self.knight(leader).rank if leader and leader not in self.losses else ""

    @property
    def total_lost(self) -> int:
        """The Structure that it has lost, that of its dead Knights included."""
        return self.structure_lost + len(self.losses) * self.entry.chassis.structure_per_model

    @property
    def compromised(self) -> bool:
        """More than half of its Knights are lost: what objectives count as they do a Compromised Titan."""
        return 2 * len(self.losses) > len(self.models)


Unit = Titan | Banner


@dataclass(frozen=True, slots=True, kw_only=True)
class Fixture:
    """Something that is no unit but can be shot, or can shoot: a marker or a terrain piece with that id."""

    id: str
    name: str
    scale: int
    rule: str  # the id of the effect that resolves hits on it
    side: Side | None = None  # its owner, who cannot target it
    caught_by_explosions: bool = False


def enlist(entry: TitanEntry | BannerEntry, unit_id: str, side: Side, *, seat: str = "", name: str = "") -> Unit:
    """A fresh, undeployed unit for a force's entry."""
    name = name or entry.name or entry.chassis.name
    if isinstance(entry, TitanEntry):
        return Titan(
            id=unit_id, side=side, seat=seat or side, name=name, entry=entry, trait=entry.trait, squadron=entry.squadron
        )
    models = tuple(f"{unit_id}.{number}" for number in range(1, len(entry.knights) + 1))
    return Banner(id=unit_id, side=side, seat=seat or side, name=name, entry=entry, models=models)


def unit_of(model: str) -> str:
    """The id of the unit that a model belongs to. Any other id comes back as it is."""
    return model.partition(".")[0]
