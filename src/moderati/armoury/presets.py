"""Ready-made forces. Each is legal, and uses only rules that a battle enforces."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.muster import banner, titan
from moderati.errors import UnknownIdError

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


_LISTS: dict[str, tuple[str, str, Callable[[], _Units]]] = {
    "axiom": ("Axiom maniple", "legio", _axiom),
    "venator": ("Venator maniple", "legio", _venator),
    "household": ("Knight Household", "household", _household),
}

PRESETS = tuple(_LISTS)
"""The presets' names."""


@cache
def preset(name: str) -> Force:
    if name not in _LISTS:
        raise UnknownIdError("preset", name, PRESETS)
    force_name, kind, units = _LISTS[name]
    return Force(name=force_name, kind=kind, units=tuple(units()))
