"""Build a force to a Battle Rating: choose its formations, then swap weapons and sizes until the points fit."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations_with_replacement
from random import Random
from typing import Any

from moderati.armoury import catalogue, legality
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.muster import banner, titan
from moderati.errors import ModeratiError, UnknownIdError

KINDS = ("legio", "household")
MAX_RATING = 50_000

_STEP = 5  # every cost is a multiple of this
_CLOSE = 15  # points left unspent
_ATTEMPTS = 60
_SWAPS_PER_UNIT = 40

# Weapons that make a sound Titan in any mix: those for its arms, then those for its carapace.
_TITAN_WEAPONS = {
    "warhound": (("plasma-blastgun", "vulcan-mega-bolter", "turbo-laser-destructor", "inferno-gun"), ()),
    "reaver": (
        ("gatling-blaster", "laser-blaster", "melta-cannon", "volcano-cannon", "chainfist"),
        ("apocalypse-missile-launcher", "turbo-laser-destructor", "vulcan-mega-bolter"),
    ),
    "warlord": (
        ("belicosa-volcano-cannon", "sunfury-plasma-annihilator", "macro-gatling-blaster", "mori-quake-cannon"),
        ("apocalypse-missile-launchers", "paired-gatling-blasters", "paired-laser-blasters"),
    ),
}
# The maniples whose traits are enforced come first; the last is for limits that rule those out.
_MANIPLES = ("axiom", "myrmidon", "venator")
_LIGHT_MANIPLE = "lupercal"
_KNIGHTS = ("questoris", "cerastus")
_LIGHT_KNIGHTS = "armiger"

_Entry = TitanEntry | BannerEntry


@dataclass(frozen=True, slots=True)
class _Place:
    """A unit whose weapons and size are still open."""

    chassis: str
    fields: dict[str, Any] = field(default_factory=dict)
    rank: str = "lord-scion"

    @property
    def variants(self) -> tuple[_Entry, ...]:
        return _variants(self.chassis, self.rank)


def build_force(rating: int, kind: str = "legio", max_scale: int | None = None, seed: int = 0) -> Force:
    """A legal force close to the rating and never over it. The same arguments give the same force.

    Where the points or the Scale limit allow no maniple or Lance at all, the force is of reinforcements alone, and
    its `warnings` say so.
    """
    if kind not in KINDS:
        raise UnknownIdError("kind of force", kind, KINDS)
    if rating > MAX_RATING:
        raise ModeratiError(f"A Battle Rating of {rating:,} is over the limit of {MAX_RATING:,}.")
    allowed = [
        chassis
        for chassis in (*(_TITAN_WEAPONS if kind == "legio" else ()), *_KNIGHTS, _LIGHT_KNIGHTS)
        if max_scale is None or catalogue.chassis(chassis).scale <= max_scale
    ]
    if not allowed:
        raise ModeratiError(f"No unit is of Scale {max_scale} or less.")
    if rating < (least := _least([_Place(_LIGHT_KNIGHTS)])):
        raise ModeratiError(f"A Battle Rating of {rating:,} buys no unit: the cheapest costs {least} points.")
    rng = Random(f"{kind} {rating} {seed}")
    best: list[_Entry] = []
    for _ in range(_ATTEMPTS):
        places = (_maniples if kind == "legio" else _lances)(rating, allowed, rng)
        units = _fit(_reinforced(places, rating, allowed, rng), rating, rng)
        best = max(best, units, key=_points)
        if rating - _points(best) < _STEP:
            break
    for _ in range(_ATTEMPTS if kind == "legio" else 0):
        if rating - _points(best) <= _CLOSE:
            break
        if places := _lean(rating, allowed, rng):
            best = max(best, _fit(places, rating, rng), key=_points)
    force = Force(name=f"{kind.title()} of {_points(best):,} points", kind=kind, units=tuple(best))
    return replace(force, warnings=legality.check(force))


def _maniples(rating: int, allowed: list[str], rng: Random) -> list[_Place]:
    places: list[_Place] = []
    numbers: Counter[str] = Counter()
    while True:
        left = rating - _usual(places)
        cores = {name: _core(name, numbers[name]) for name in (*_MANIPLES, _LIGHT_MANIPLE)}
        cores = {name: core for name, core in cores.items() if all(place.chassis in allowed for place in core)}
        fitting = [name for name, core in cores.items() if _least(core) <= left]
        if not fitting or (places and fitting == [_LIGHT_MANIPLE] and len(cores) > 1):
            return places
        name = rng.choice([name for name in fitting if name in _MANIPLES] or fitting)
        places += cores[name]
        for chassis in Counter(catalogue.maniple(name).optional).elements():
            extra = _Place(chassis, {"maniple": name, "maniple_number": numbers[name]})
            if chassis in allowed and _has_room(places, [extra], rating) and rng.random() < 0.85:
                places.append(extra)
        numbers[name] += 1


def _lean(rating: int, allowed: list[str], rng: Random) -> list[_Place]:
    """One maniple and more units than usual, cheaply armed, for the small ratings that the usual shapes miss."""
    name = rng.choice((*_MANIPLES, _LIGHT_MANIPLE))
    places = _core(name, 0)
    if _least(places) > rating or any(place.chassis not in allowed for place in places):
        return []
    more = [_Place(chassis, {"maniple": name}) for chassis in Counter(catalogue.maniple(name).optional).elements()]
    more += map(_Place, _KNIGHTS)
    for place in rng.sample(more, len(more)):
        if place.chassis in allowed and _least([*places, place]) <= rating:
            places.append(place)
    return places


def _core(maniple_id: str, number: int) -> list[_Place]:
    """A maniple's mandatory Titans; the largest carries the Princeps Seniores."""
    titans = Counter(catalogue.maniple(maniple_id).mandatory).elements()
    return [
        _Place(chassis, {"maniple": maniple_id, "maniple_number": number, "seniores": not place})
        for place, chassis in enumerate(sorted(titans, key=lambda name: -catalogue.chassis(name).scale))
    ]


def _lances(rating: int, allowed: list[str], rng: Random) -> list[_Place]:
    places: list[_Place] = []
    types = [chassis for chassis in _KNIGHTS if chassis in allowed] or allowed
    while True:
        fields = {"lance": f"Lance {len(places) // legality.LANCE_SIZE + 1}"}
        pair, third = rng.choice(types), rng.choice(types)
        choices = [(pair, third)] if places else [(pair, third), (types[0], types[0]), (types[0], _LIGHT_KNIGHTS)]
        leader = "high-scion" if places else "seneschal"
        lances = [[_Place(two, fields, leader), _Place(two, fields), _Place(one, fields)] for two, one in choices]
        if not (lance := next((lance for lance in lances if _has_room(places, lance, rating)), None)):
            return places
        places += lance


def _reinforced(places: list[_Place], rating: int, allowed: list[str], rng: Random) -> list[_Place]:
    """Add Titans while there is room for them, then Banners."""
    for pool in (tuple(_TITAN_WEAPONS), _KNIGHTS, (_LIGHT_KNIGHTS,)):
        while fitting := [name for name in pool if name in allowed and _may_join(places, name, rating)]:
            if places and rng.random() < 0.3:
                break
            places = [*places, _Place(rng.choice(fitting))]
    return places


def _may_join(places: list[_Place], chassis: str, rating: int) -> bool:
    chosen = [place.chassis for place in places]
    led = chassis != _LIGHT_KNIGHTS or not places or chosen.count(chassis) < sum(map(chosen.count, _KNIGHTS))
    return led and _has_room(places, [_Place(chassis)], rating)


def _has_room(places: list[_Place], more: list[_Place], rating: int) -> bool:
    return _usual(places) + _least(more) <= rating


def _fit(places: list[_Place], rating: int, rng: Random) -> list[_Entry]:
    """Arm each unit at random, strip units until the force is within the rating, then spend what is left."""
    chosen = [rng.choice(place.variants) for place in places]
    spare = rating - _points(chosen)
    for index in rng.sample(range(len(places)), len(places)):
        if spare < 0:
            variants = places[index].variants
            budget = chosen[index].points + spare
            chosen[index] = rng.choice([unit for unit in variants if unit.points <= budget] or variants[:1])
            spare = budget - chosen[index].points
    for _ in range(_SWAPS_PER_UNIT * len(places)):
        if spare < _STEP:
            break
        index = rng.randrange(len(places))
        other = rng.choice(places[index].variants)
        if 0 < (extra := other.points - chosen[index].points) <= spare:
            chosen[index], spare = other, spare - extra
    return [replace(unit, **place.fields) for unit, place in zip(chosen, places, strict=True)]


@cache
def _variants(chassis: str, rank: str) -> tuple[_Entry, ...]:
    """The ways in which the builder arms a unit, cheapest first."""
    units: list[_Entry]
    if chassis in _TITAN_WEAPONS:
        arms, carapaces = _TITAN_WEAPONS[chassis]
        pairs = [pair for pair in combinations_with_replacement(arms, 2) if pair != ("chainfist", "chainfist")]
        tops = [[name] for name in carapaces] or [[]]
        units = [titan(chassis, [*pair, *top]) for pair in pairs for top in tops]
    else:
        sheet = catalogue.banner_sheet(chassis)
        upgrades = [(), *((option,) for choice in sheet.choices if not choice.min for option in choice.options)]
        units = [
            banner(chassis, knights, (kit, *upgrade), rank)
            for knights in range(sheet.min_models, sheet.max_models + 1)
            for kit in sheet.patterns or sheet.loadouts
            for upgrade in upgrades
        ]
    return tuple(sorted(units, key=lambda unit: unit.points))


def _least(places: list[_Place]) -> int:
    return sum(place.variants[0].points for place in places)


def _usual(places: list[_Place]) -> int:
    """What the units cost when armed modestly."""
    return sum(place.variants[len(place.variants) // 4].points for place in places)


def _points(units: list[_Entry]) -> int:
    return sum(unit.points for unit in units)
