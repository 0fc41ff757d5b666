"""A force as its player lists it. Entries carry their own profiles, so a saved battle needs no armoury."""

from dataclasses import dataclass, replace

from moderati.armoury.profiles import AutoAttack, BannerChassis, TitanChassis, Weapon
from moderati.armoury.traits import UNENFORCED_STRATAGEM


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnRule:
    """A reminder or a Stratagem that a player wrote. It is shown at its moment, and never enforced."""

    name: str
    text: str = ""
    moment: str = "orders"  # orders, move, attack, defence, repair or end
    cost: int = 0  # points, or Stratagem points


@dataclass(frozen=True, slots=True, kw_only=True)
class TitanEntry:
    chassis: TitanChassis
    weapons: tuple[Weapon, ...]
    points: int
    name: str = ""
    maniple: str = ""  # the maniple's id; empty for a reinforcement
    maniple_number: int = 0  # tells two maniples of one kind apart
    seniores: bool = False
    trait: str = ""  # a Princeps Seniores' Personal Trait; empty to roll for it
    squadron: str = ""  # a label shared by squadron mates; empty to decide before deployment
    corrupted: bool = False
    mutated: bool = False  # a Corrupted Titan with an Additional Mutation
    reminders: tuple[str, ...] = ()  # names in its list that are no rule known to us
    upgrade_points: int = 0  # the share of its points that its rules and reminders cost
    legio: str = ""  # an id, such as legio-ignatum
    rules: tuple[str, ...] = ()  # the ids of its army rules; those of one weapon are on that weapon
    refitted: bool = False  # True: its profiles already have the changes that its rules make to them
    own_rules: tuple[OwnRule, ...] = ()

    def __hash__(self) -> int:
        return hash((self.chassis.id, self.points))  # its profiles hold dicts, which have no hash


@dataclass(frozen=True, slots=True, kw_only=True)
class Knight:
    weapons: tuple[Weapon, ...]
    auto_attacks: tuple[AutoAttack, ...] = ()
    rank: str = ""  # lord-scion, high-scion or seneschal for the Banner's leader


@dataclass(frozen=True, slots=True, kw_only=True)
class BannerEntry:
    chassis: BannerChassis
    knights: tuple[Knight, ...]
    points: int
    name: str = ""
    lance: str = ""  # a label shared by the Banners of a Lance
    battle_standard: bool = False
    reminders: tuple[str, ...] = ()
    upgrade_points: int = 0
    rules: tuple[str, ...] = ()
    refitted: bool = False
    maniple: str = ""  # of the few maniples that include Banners
    maniple_number: int = 0
    own_rules: tuple[OwnRule, ...] = ()

    def __hash__(self) -> int:
        return hash((self.chassis.id, self.points))


@dataclass(frozen=True, slots=True, kw_only=True)
class Force:
    name: str
    kind: str = "legio"  # or household
    units: tuple[TitanEntry | BannerEntry, ...]
    legio_rules: int = 0  # Legios whose special rules it uses; each gives the opponent Stratagem points
    stratagems: tuple[str, ...] = ()  # the ids that its list names, offered first when they are bought
    reminders: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    legio: str = ""  # the id of its main Legio, or of its House
    rules: tuple[str, ...] = ()  # the ids of the army rules that belong to the whole force
    own_rules: tuple[OwnRule, ...] = ()
    own_stratagems: tuple[OwnRule, ...] = ()

    def __post_init__(self) -> None:
        # It is given only for Legios that we do not know.
        object.__setattr__(self, "legio_rules", max(self.legio_rules, len(self.legios)))

    @property
    def legios(self) -> tuple[str, ...]:
        """The Legios of its Titans."""
        return tuple({unit.legio: None for unit in self.units if isinstance(unit, TitanEntry) and unit.legio})

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)

    @property
    def unknown_stratagems(self) -> tuple[str, ...]:
        """The reminders that name one."""
        return tuple(each for each in self.reminders if each.startswith(UNENFORCED_STRATAGEM))

    def without_stratagems(self) -> "Force":
        """What an opponent may know of it."""
        reminders = tuple(each for each in self.reminders if each not in self.unknown_stratagems)
        return replace(self, stratagems=(), own_stratagems=(), reminders=reminders)

    def with_stratagems_of(self, other: "Force") -> "Force":
        reminders = self.without_stratagems().reminders + other.unknown_stratagems
        return replace(self, stratagems=other.stratagems, own_stratagems=other.own_stratagems, reminders=reminders)
