"""What a test of lists has shown so far: each list's share, what its parts did, and the difference between two."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from moderati.abilities.base import weapons_of
from moderati.armoury.force import Force
from moderati.engine.table import Side
from moderati.engine.units import Unit
from moderati.lab.balance import CardEffect, card_effects
from moderati.lab.estimates import Estimate, Record
from moderati.lab.list_test import ListTest
from moderati.lab.paired import mean_difference
from moderati.lab.results import Result, WeaponResult
from moderati.lab.tally import CAVEAT, UnitTally
from moderati.scenarios.code import from_code

ALIKE = 0.05  # two shares this close are not worth telling apart

_FEWEST_PAIRS = 20  # with fewer, the figures of units and weapons are noise


class Work(NamedTuple):
    """What a unit or a weapon did in an average battle."""

    name: str
    points: int
    attacks: float
    shields: float  # void shield saves that enemies failed
    damage: float  # Structure stripped

    @property
    def per_100_points(self) -> float | None:
        """Shields and Structure together. None for what is free."""
        return 100 * (self.shields + self.damage) / self.points if self.points else None

    def as_json(self) -> dict[str, Any]:
        figures = self._asdict() | {"per_100_points": self.per_100_points}
        return {key: round(each, 3) if isinstance(each, float) else each for key, each in figures.items()}


@dataclass(frozen=True, slots=True)
class UnitWork:
    tally: UnitTally
    whole: Work  # with its Smash attacks, and whatever else is no weapon of its list
    weapons: list[Work]

    def as_json(self) -> dict[str, Any]:
        return self.tally.as_json() | self.whole.as_json() | {"weapons": [each.as_json() for each in self.weapons]}


class ListTally:
    """One list's battles."""

    def __init__(self, force: Force, units: Iterable[Unit], side: Side) -> None:
        self.force, self.side = force, side
        self.record = Record()
        self.by_rival: dict[int, Record] = defaultdict(Record)
        self._by_card: dict[str, Record] = defaultdict(Record)
        self._units = {unit.id: UnitTally(unit) for unit in units}
        self._weapons: dict[tuple[str, str], WeaponResult] = defaultdict(WeaponResult)

    def add(self, result: Result, rival: int) -> None:
        cards = (self._by_card[card] for card in from_code(result.code).cards)
        for record in (self.record, self.by_rival[rival], *cards):
            record.add(result.winner, self.side)
        for key, unit in result.units.items():
            if key in self._units:
                self._units[key].add(unit)
        for key_and_weapon, done in result.weapons.items():
            self._weapons[key_and_weapon] += done

    @property
    def cards(self) -> list[CardEffect]:
        return card_effects(self._by_card, self.record)

    @property
    def units(self) -> list[UnitWork]:
        return [UnitWork(each, self._whole(each), list(self._by_weapon(each.unit))) for each in self._units.values()]

    def _whole(self, tally: UnitTally) -> Work:
        unit = tally.unit
        done = sum((each for (key, _), each in self._weapons.items() if key == unit.id), WeaponResult())
        return self._work(unit.entry.name or unit.name, unit.entry.points, done)._replace(damage=tally.mean_damage)

    def _by_weapon(self, unit: Unit) -> Iterator[Work]:
        """Weapons of one kind count together."""
        weapons = weapons_of(unit.entry)
        for weapon_id in dict.fromkeys(weapon.id for weapon in weapons):
            copies = [weapon for weapon in weapons if weapon.id == weapon_id]
            name = copies[0].name + (f" × {len(copies)}" if copies[1:] else "")
            done = self._weapons.get((unit.id, weapon_id), WeaponResult())
            yield self._work(name, sum(weapon.points for weapon in copies), done)

    def _work(self, name: str, points: int, done: WeaponResult) -> Work:
        battles = max(self.record.played, 1)
        return Work(name, points, done.attacks / battles, done.shields / battles, done.damage / battles)

    def as_json(self) -> dict[str, Any]:
        cards = [
            {"id": card.id, "games": record.played, "effect": effect.as_json()} for card, record, effect in self.cards
        ]
        return {
            "name": self.force.name,
            "points": self.force.points,
            "wins": {"won": self.record.won, "lost": self.record.lost, "drawn": self.record.drawn},
            "share": self.record.share.as_json(),
            "units": [unit.as_json() for unit in self.units],
            "cards": cards,
        }


class Comparison:
    """A battle counts once every list has played its draw, and only if none of them failed."""

    def __init__(self, test: ListTest, results: Iterable[Result] = ()) -> None:
        self.test = test
        self.lists = [
            ListTally(force, jobs[0].opening.units_of(test.side), test.side)
            for force, jobs in zip(test.lists, test.jobs, strict=True)
        ]
        self.errors = 0
        self.first_error: Result | None = None
        self._differences = Counter[float]()
        self._waiting: list[Result] = []
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        """Results must come in order."""
        self._waiting.append(result)
        if result.error:
            self.errors += 1
            self.first_error = self.first_error or result
        if len(self._waiting) < len(self.lists):
            return
        results, self._waiting = self._waiting, []
        if not any(each.error for each in results):
            for tally, each in zip(self.lists, results, strict=True):
                tally.add(each, self.test.rival_in(each.game))
            self._differences[self._score(results[0]) - self._score(results[-1])] += 1

    def settled_by(self, result: Result) -> bool:
        self.add(result)
        return self.settled

    def _score(self, result: Result) -> float:
        return 0.5 if result.winner is None else float(result.winner == self.test.side)

    @property
    def games(self) -> int:
        """For each list."""
        return self.lists[0].record.played

    @property
    def difference(self) -> Estimate:
        """The first list's share less the second's."""
        return mean_difference(self._differences)

    @property
    def finding(self) -> str:
        """`first` or `second` is better, they are `alike`, or it is `unclear`."""
        _, low, high = self.difference
        return "first" if low > 0 else "second" if high < 0 else "alike" if max(-low, high) <= ALIKE else "unclear"

    @property
    def settled(self) -> bool:
        return len(self.lists) > 1 and self.games >= _FEWEST_PAIRS and self.finding != "unclear"

    def as_json(self) -> dict[str, Any]:
        value, low, high = self.difference.as_json().values()
        rivals = [
            {
                "name": rival.name,
                "points": rival.points,
                "games": self.lists[0].by_rival[number].played,
                "shares": [each.by_rival[number].share.as_json() for each in self.lists],
            }
            for number, rival in enumerate(self.test.rivals)
        ]
        return {
            "games": self.games,
            "difference": value,
            "interval": [low, high],
            "finding": self.finding,
            "errors": self.errors,
            "seed": self.test.seed,
            "lists": [each.as_json() for each in self.lists],
            "against": rivals,
            "caveat": CAVEAT,
        }
