"""What it takes to put a unit in a list: mounts, options and costs. A battle needs none of it."""

from dataclasses import dataclass, field

from moderati.armoury.profiles import AutoAttack, BannerChassis, TitanChassis, Weapon


@dataclass(frozen=True, slots=True, kw_only=True)
class Mount:
    mount: str
    count: int
    fixed: str = ""  # the weapon's short id, where there is no choice


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice:
    """Each model takes `min` to `max` of these options; with `repeat`, the same one more than once."""

    min: int
    max: int
    options: tuple[str, ...]
    repeat: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Loadout:
    """Weapons that are bought together."""

    name: str
    points: int
    weapons: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Datasheet:
    """Weapons and options are named by short id: `laser-blaster` for `reaver/laser-blaster`."""

    weapons: dict[str, Weapon]
    default_weapons: tuple[str, ...]
    height: float  # of the miniature, for drawing; sight lines do not use it


@dataclass(frozen=True, slots=True, kw_only=True)
class TitanSheet(Datasheet):
    chassis: TitanChassis
    mounts: tuple[Mount, ...]
    mutations: int = 0  # the most Additional Mutations; 0 if it cannot be Corrupted

    def options(self, mount: str, legio: str = "") -> list[Weapon]:
        """The weapons that fit a mount: those open to all, and those of one Legio."""
        return [weapon for weapon in self.weapons.values() if weapon.mount == mount and weapon.legio in ("", legio)]


@dataclass(frozen=True, slots=True, kw_only=True)
class BannerSheet(Datasheet):
    chassis: BannerChassis
    kind: str  # knight or stalker
    min_models: int
    max_models: int
    leader_points: int
    model_points: int
    battle_standard_points: int = 0  # 0 where it cannot carry one
    construct_shield: int = 0  # a Stalker's save
    fixed_weapons: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    loadouts: dict[str, Loadout] = field(default_factory=dict)
    patterns: dict[str, tuple[str, ...]] = field(default_factory=dict)
    auto_attacks: dict[str, AutoAttack] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class ManipleBanners:
    """The Banners that march as part of a maniple."""

    min: int
    max: int
    types: tuple[str, ...]
    loadout: str = ""  # that every Knight must have


@dataclass(frozen=True, slots=True, kw_only=True)
class Maniple:
    id: str
    name: str
    mandatory: dict[str, int]  # Titans by chassis id
    optional: dict[str, int]
    legio: str = ""
    banners: ManipleBanners | None = None


def short_id(weapon_id: str) -> str:
    """A weapon's id without its chassis."""
    return weapon_id.rpartition("/")[2]
