"""How an army rule changes what a list may hold. A rule's row gives one of these as `in_lists`."""

from dataclasses import dataclass
from typing import Literal

# The values of a rule's `slot`. A weapon or a unit has one rule of a slot, but for Additional Mutations.
WEAPON_UPGRADE = "weapon-upgrade"
BASE_MUTATION = "base-mutation"
ADDITIONAL_MUTATION = "additional-mutation"
REACTOR_SYSTEM = "reactor-system"
KNIGHTLY_QUALITY = "knightly-quality"


@dataclass(frozen=True, slots=True)
class Swap:
    """Titans that may stand in a maniple in place of others."""

    takes: tuple[str, ...]
    replaces: tuple[str, ...] = ()  # empty for any
    places: Literal["mandatory", "optional", "any"] = "mandatory"
    maniples: tuple[str, ...] = ()  # empty for any
    most: int = 9  # in one maniple, together with any other swap that takes the same Titans
    alike: bool = False  # True: the whole force must settle on one of `takes`


@dataclass(frozen=True, slots=True, kw_only=True)
class ListRule:
    # Limits on the rule itself.
    most: int | None = None  # units of a force that may have it
    one_a_maniple: bool = False  # a force may have as many units with it as it has maniples
    in_pairs: bool = False
    repeats: bool = False  # it may be bought again for the same weapon
    # What it changes for the units that have it.
    swaps: tuple[Swap, ...] = ()
    most_scale: int | None = None
    squadron: int = 0  # the most Titans in a squadron, where that is more than usual
    any_squadron: bool = False  # squadron mates may be of any class and from any maniple
    no_squadron: bool = False
    seniores: int = 0  # the most Princeps Seniores in a maniple, where that is more than one
    mutations: int = 0  # more Additional Mutations
    # What it changes for the whole force.
    mixed_lances: bool = False  # any Banner in a Lance may mix its weapons
    opens: tuple[str, ...] = ()  # wargear that the Banners of the Seneschal's Lance may take
    bans: tuple[
        tuple[str, ...], ...
    ] = ()  # sets of rules, or of "traitor-legend" and its like, that it cannot all have


NO_CHANGE = ListRule()
