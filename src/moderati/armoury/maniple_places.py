"""Which Titan stands in which of a maniple's places, where rules let one class stand in for another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from moderati.armoury import catalogue
from moderati.armoury.force import TitanEntry
from moderati.armoury.list_rules import Swap

DIRE_WOLF = Swap(("dire-wolf",), ("warhound",), "optional", most=1)
"""Open to every maniple."""
AUDAX_DIRE_WOLF = Swap(("dire-wolf",), ("reaver",), most=1)


@dataclass(frozen=True, slots=True)
class Place:
    chassis: str  # the class that it is meant for
    mandatory: bool
    held_by: str = ""  # the class that stands in it


@dataclass(frozen=True, slots=True)
class Filling:
    places: tuple[Place, ...]
    extra: tuple[str, ...]  # the Titans with no place

    @property
    def short(self) -> tuple[str, ...]:
        return tuple(place.chassis for place in self.places if place.mandatory and not place.held_by)

    @property
    def faults(self) -> int:
        return len(self.short) + len(self.extra)


def class_in_maniple(titan: TitanEntry) -> str:
    """The class that its maniple's trait takes it for: a Dire Wolf counts as the Titan that it replaces."""
    if titan.chassis.id != "dire-wolf" or not titan.maniple:
        return titan.chassis.id
    leads = titan.legio == "legio-audax" and "reaver" in catalogue.maniple(titan.maniple).mandatory
    return "reaver" if leads else "warhound"


def places_of(maniple_id: str) -> tuple[Place, ...]:
    """The mandatory ones first, and the larger Titans first among each."""
    maniple = catalogue.maniple(maniple_id)
    places = [Place(each, True) for each in Counter(maniple.mandatory).elements()]
    places += [Place(each, False) for each in Counter(maniple.optional).elements()]
    return tuple(sorted(places, key=lambda place: (not place.mandatory, -catalogue.chassis(place.chassis).scale)))


def swaps_for(maniple_id: str, place: Place, swaps: Sequence[Swap]) -> list[Swap]:
    return [
        swap
        for swap in (DIRE_WOLF, *swaps)
        if maniple_id in (swap.maniples or (maniple_id,))
        and place.chassis in (swap.replaces or (place.chassis,))
        and swap.places in ("any", "mandatory" if place.mandatory else "optional")
    ]


@lru_cache(maxsize=1024)
def fill(maniple_id: str, titans: tuple[str, ...], swaps: tuple[Swap, ...] = ()) -> Filling:
    """The best way to place these classes: with the fewest faults, and then the fewest substitutes."""

    def ways(places: tuple[Place, ...], left: Counter[str], used: Counter[tuple[str, ...]]) -> Iterator[list[Place]]:
        if not places:
            yield []
            return
        place, rest = places[0], places[1:]
        holders: list[tuple[str, Counter[tuple[str, ...]]]] = [(place.chassis, used)]
        for swap in swaps_for(maniple_id, place, swaps):
            if used[swap.takes] < swap.most:
                holders += [(each, used + Counter([swap.takes])) for each in swap.takes if each != place.chassis]
        for holder, now_used in [*(each for each in holders if left[each[0]]), ("", used)]:
            for others in ways(rest, left - Counter([holder]), now_used):
                yield [replace(place, held_by=holder), *others]

    def filling(places: list[Place]) -> Filling:
        return Filling(tuple(places), tuple((Counter(titans) - Counter(each.held_by for each in places)).elements()))

    return min(
        map(filling, ways(places_of(maniple_id), Counter(titans), Counter())),
        key=lambda each: (each.faults, sum(place.held_by not in ("", place.chassis) for place in each.places)),
    )
