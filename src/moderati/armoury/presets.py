"""Ready-made forces. Each is legal."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.legio_presets import LEGIO_PRESETS
from moderati.armoury.muster import banner, titan
from moderati.errors import UnknownIdError

__all__ = ["PRESETS", "preset"]

_Units = list[TitanEntry | BannerEntry]


def _maniple(maniple_id: str, *titans: TitanEntry) -> _Units:
    """The Titans as a maniple; the first carries the Princeps Seniores."""
    return [replace(member, maniple=maniple_id, seniores=not place) for place, member in enumerate(titans)]


def _lance(label: str, *banners: BannerEntry) -> _Units:
    return [replace(member, lance=label) for member in banners]


def _axiom() -> _Units:
    return _maniple(
        "axiom",
        titan("warlord", name="Iron Verdict"),
        titan("reaver", name="Ember Oath"),
        titan("reaver", ["melta-cannon", "chainfist", "vulcan-mega-bolter"], name="Last Argument"),
        titan("warhound", name="Cinder"),
        titan("warhound", ["turbo-laser-destructor", "vulcan-mega-bolter"], name="Flint"),
    )


def _venator() -> _Units:
    return [
        *_maniple(
            "venator",
            titan("reaver", ["melta-cannon", "volcano-cannon", "turbo-laser-destructor"], name="Patient Hunter"),
            titan("warhound", name="Briar"),
            titan("warhound", name="Thorn"),
            titan("warhound", ["turbo-laser-destructor", "vulcan-mega-bolter"], name="Nettle"),
        ),
        titan("warlord", name="Winter Crown"),
    ]


def _household() -> _Units:
    return [
        *_lance(
            "First Lance",
            banner("questoris", 4, ["errant"], "seneschal", battle_standard=True, name="Gold Banner"),
            banner("questoris", 4, ["paladin"], name="Silver Banner"),
            banner("questoris", 4, ["warden"], name="Copper Banner"),
        ),
        *_lance(
            "Second Lance",
            banner("cerastus", 3, ["lancer"], "high-scion", name="Falcon Banner"),
            banner("cerastus", 3, ["castigator"], name="Kestrel Banner"),
            banner("cerastus", 2, ["acheron"], name="Merlin Banner"),
        ),
    ]


def _legio_1000() -> _Units:
    return _maniple(
        "venator",
        titan("reaver", ["melta-cannon", "volcano-cannon", "turbo-laser-destructor"], name="Long Vigil"),
        titan("warhound", name="Sleet"),
        titan("warhound", name="Hail"),
        titan("warhound", ["plasma-blastgun", "inferno-gun"], name="Squall"),
    )


def _battleline(*others: TitanEntry) -> _Units:
    """An Axiom maniple of 1,030 points, and more Titans for it."""
    return _maniple(
        "axiom",
        titan("warlord", name="Anvil of Dawn"),
        titan("reaver", ["gatling-blaster", "laser-blaster", "turbo-laser-destructor"], name="Steadfast"),
        titan("warhound", name="Lantern"),
        *others,
    )


def _legio_1500() -> _Units:
    return [
        *_battleline(titan("reaver", ["gatling-blaster", "chainfist", "vulcan-mega-bolter"], name="Hard Bargain")),
        banner("cerastus", 2, ["lancer"], name="Heron Banner"),
    ]


def _legio_1750() -> _Units:
    return [
        *_battleline(
            titan("reaver", ["melta-cannon", "chainfist", "vulcan-mega-bolter"], name="Hard Bargain"),
            titan("warhound", ["plasma-blastgun", "turbo-laser-destructor"], name="Taper"),
        ),
        banner("questoris", 3, ["errant"], name="Heron Banner"),
    ]


def _legio_2250() -> _Units:
    return [
        *_maniple(
            "myrmidon",
            titan("warlord", name="Tolling Bell"),
            titan("warlord", ["mori-quake-cannon", "macro-gatling-blaster", "paired-laser-blasters"], name="Landslide"),
            titan("reaver", name="Sexton"),
        ),
        *_maniple(
            "venator",
            titan("reaver", ["melta-cannon", "laser-blaster", "vulcan-mega-bolter"], name="Falconer"),
            titan("warhound", name="Jess"),
            titan("warhound", name="Lure"),
            titan("warhound", ["vulcan-mega-bolter", "vulcan-mega-bolter"], name="Talon"),
        ),
    ]


def _legio_2500() -> _Units:
    return [
        *_battleline(titan("reaver", ["melta-cannon", "chainfist", "vulcan-mega-bolter"], name="Hard Bargain")),
        *_maniple(
            "venator",
            titan("reaver", ["melta-cannon", "volcano-cannon", "apocalypse-missile-launcher"], name="Falconer"),
            titan("warhound", name="Jess"),
            titan("warhound", name="Lure"),
        ),
        titan("warbringer", ["gatling-blaster", "volcano-cannon", "mori-quake-cannon"], name="Far Thunder"),
    ]


def _first_lance(knights: int) -> _Units:
    return _lance(
        "First Lance",
        banner("questoris", knights, ["errant"], "seneschal", battle_standard=True, name="Gold Banner"),
        banner("questoris", knights, ["paladin"], name="Silver Banner"),
        banner("questoris", knights, ["crusader"], name="Copper Banner"),
    )


def _second_lance(lancers: int, castigators: int, acherons: int) -> _Units:
    return _lance(
        "Second Lance",
        banner("cerastus", lancers, ["lancer"], "high-scion", name="Falcon Banner"),
        banner("cerastus", castigators, ["castigator"], name="Kestrel Banner"),
        banner("cerastus", acherons, ["acheron"], name="Merlin Banner"),
    )


def _third_lance(errants: int) -> _Units:
    return _lance(
        "Third Lance",
        banner("questoris", errants, ["errant"], "high-scion", name="Oak Banner"),
        banner("questoris", 3, ["warden"], name="Ash Banner"),
        banner("questoris", 3, ["gallant"], name="Yew Banner"),
    )


def _freeblades(chassis_id: str, knights: int, *weapons: str) -> BannerEntry:
    return banner(chassis_id, knights, weapons or None, name="Wayfarers")


_LISTS: dict[str, tuple[str, str, Callable[[], _Units]]] = {
    "axiom": ("Axiom maniple", "legio", _axiom),
    "venator": ("Venator maniple", "legio", _venator),
    "household": ("Knight Household", "household", _household),
    "legio-1000": ("Legio patrol", "legio", _legio_1000),
    "legio-1500": ("Legio battleline", "legio", _legio_1500),
    "legio-1750": ("Legio spearhead", "legio", _legio_1750),
    "legio-2250": ("Legio siege line", "legio", _legio_2250),
    "legio-2500": ("Legio host", "legio", _legio_2500),
    "household-1000": (
        "Household patrol",
        "household",
        lambda: [*_first_lance(5), _freeblades("questoris", 3, "warden")],
    ),
    "household-1500": ("Household muster", "household", lambda: [*_first_lance(3), *_second_lance(3, 4, 4)]),
    "household-1750": (
        "Household vanguard",
        "household",
        lambda: [*_first_lance(3), *_second_lance(3, 3, 2), *_third_lance(4)],
    ),
    "household-2250": (
        "Household crusade",
        "household",
        lambda: [*_first_lance(5), *_second_lance(3, 3, 3), *_third_lance(6)],
    ),
    "household-2500": (
        "Household host",
        "household",
        lambda: [*_first_lance(5), *_second_lance(4, 4, 3), *_third_lance(5), _freeblades("questoris", 3, "paladin")],
    ),
}

PRESETS = (*_LISTS, *LEGIO_PRESETS)
"""The presets' names."""


@cache
def preset(name: str) -> Force:
    if name in LEGIO_PRESETS:
        return LEGIO_PRESETS[name]()
    if name not in _LISTS:
        raise UnknownIdError("preset", name, PRESETS)
    force_name, kind, units = _LISTS[name]
    return Force(name=force_name, kind=kind, units=tuple(units()))
