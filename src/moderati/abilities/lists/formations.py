"""The maniples and Lances of a list, and which units may still join them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from moderati.abilities.base import Entry
from moderati.abilities.lists.eligibility import changes_of, may_join
from moderati.armoury import catalogue, muster
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.legality import classes_of, maniples, swaps_in
from moderati.armoury.maniple_places import Filling, fill, places_of, swaps_for


class Formation(NamedTuple):
    """A maniple or a Lance. With neither, it is the reinforcements."""

    maniple: str = ""
    number: int = 0  # tells two maniples of one kind apart
    lance: str = ""

    @property
    def key(self) -> str:
        """Its name in a form."""
        return f"maniple:{self.maniple}:{self.number}" if self.maniple else self.lance and f"lance:{self.lance}"


class Vacancy(NamedTuple):
    mandatory: bool
    classes: tuple[str, ...]  # that may fill it, the usual one first


def formation_of(unit: Entry) -> Formation:
    if unit.maniple:
        return Formation(unit.maniple, unit.maniple_number)
    return Formation(lance=unit.lance if isinstance(unit, BannerEntry) else "")


def formations(force: Force) -> dict[Formation, list[int]]:
    """The places in the force of each one's units. The reinforcements come last."""
    found: dict[Formation, list[int]] = {}
    for place, unit in enumerate(force.units):
        found.setdefault(formation_of(unit), []).append(place)
    return dict(sorted(found.items(), key=lambda each: not any(each[0])))


def vacancies(force: Force, formation: Formation) -> list[Vacancy]:
    """A maniple's empty places: those for Titans, and then one for a Banner if it may have another."""
    titans = [unit for unit in force.units if isinstance(unit, TitanEntry)]
    if not (members := maniples(titans).get((formation.maniple, formation.number))):
        return []
    filling, first = _filling(titans, formation), members[0]

    def has_place_for(chassis_id: str) -> bool:
        more = [*titans, replace(first, chassis=catalogue.titan_sheet(chassis_id).chassis)]
        return len(_filling(more, formation).extra) == len(filling.extra)

    open_to = [each for each in catalogue.TITAN_IDS if _may_serve(first, each) and has_place_for(each)]
    swaps = [swap for change in changes_of(first) for swap in change.swaps]
    found = []
    for place in filling.places:
        others = [each for swap in swaps_for(formation.maniple, place, swaps) for each in swap.takes]
        classes = tuple(each for each in dict.fromkeys((place.chassis, *others)) if each in open_to)
        found += [Vacancy(place.mandatory, classes)] * bool(classes and not place.held_by)
    if escort := catalogue.maniple(formation.maniple).banners:
        banners = sum(formation_of(unit) == formation for unit in force.units) - len(members)
        found += [Vacancy(banners < escort.min, escort.types)] * (banners < escort.max)
    return found


def first_titans(maniple_id: str, legio: str) -> list[str]:
    """The classes for a maniple's mandatory places; empty if this Legio cannot field it."""
    maniple, recruit = catalogue.maniple(maniple_id), muster.titan("warhound", legio=legio, maniple=maniple_id)
    swaps = tuple(swap for change in changes_of(recruit) for swap in change.swaps)
    classes = []
    for place in places_of(maniple_id):
        others = [each for swap in swaps_for(maniple_id, place, swaps) for each in swap.takes]
        classes += [each for each in (place.chassis, *others) if _may_serve(recruit, each)][: place.mandatory]
    is_open = not maniple.legio or legio == f"legio-{maniple.legio}"
    return classes if is_open and not fill(maniple_id, tuple(sorted(classes)), swaps).faults else []


def _may_serve(mate: TitanEntry, chassis_id: str) -> bool:
    return not mate.legio or may_join(mate.legio, chassis_id)


def _filling(titans: Sequence[TitanEntry], formation: Formation) -> Filling:
    key = formation.maniple, formation.number
    return fill(formation.maniple, classes_of(maniples(titans)[key]), swaps_in(titans, changes_of)[key])
