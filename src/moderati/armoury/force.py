"""A force as its player lists it. Entries carry their own profiles, so a saved battle needs no armoury."""

from dataclasses import dataclass

from moderati.armoury.profiles import AutoAttack, BannerChassis, TitanChassis, Weapon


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
    reminders: tuple[str, ...] = ()  # named rules and wargear that are not enforced
    upgrade_points: int = 0  # the share of its points that those cost
    legio: str = ""  # an id, such as legio-ignatum
    rules: tuple[str, ...] = ()  # the ids of its army rules; those of one weapon are on that weapon
    refitted: bool = False  # True: its profiles already have the changes that its rules make to them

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
    legio: str = ""
    rules: tuple[str, ...] = ()  # the ids of the army rules that belong to the whole force

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)
