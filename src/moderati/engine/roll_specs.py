"""Descriptions of rolls, as plain values. The dice, the exact odds, the bots and the pages all read these."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Protocol

from moderati.engine.situations import Modifier, Need

__all__ = ["Die", "Downgrade", "Gamble", "RollSpec", "Source", "SymbolRoll"]


class Source(Protocol):
    """Whatever changes a roll, and is named as the reason. Every effect is one."""

    @property
    def name(self) -> str: ...

    @property
    def rule_id(self) -> str: ...


class Downgrade(NamedTuple):
    """An Armour roll's result that counts as a lesser one. Results run from 0, Superficial, to 3, Critical."""

    result: int
    to: int
    on: int = 1  # the D6 that each such hit needs
    once: bool = False  # for one hit only; the exact odds follow that for a Titan's Critical Hit made Devastating
    rule: str = ""
    fatal: bool = False  # only for a hit that would destroy a Knight, when a batch is taken lowest first


class Die(NamedTuple):
    """One die of a roll, without the reasons. Rolls with equal dice have equal odds, so results are cached by it."""

    sides: int = 6
    reroll_below: int = 0
    bonus: int = 0
    extra_from: int = 0
    extra: int = 0
    best_of: int = 1
    downgrades: tuple[Downgrade, ...] = ()

    def faces(self) -> dict[int, float]:
        """The chance of each face, after any re-roll."""
        sides, best_of = self.sides, self.best_of
        if best_of > 1:  # the dice are rolled again together
            first = {face: (face**best_of - (face - 1) ** best_of) / sides**best_of for face in range(1, sides + 1)}
            again = (max(self.reroll_below - 1, 0) / sides) ** best_of
            return {face: chance * (again + (face >= self.reroll_below)) for face, chance in first.items()}
        again = max(self.reroll_below - 1, 0) / sides
        return {face: (again + (face >= self.reroll_below)) / sides for face in range(1, sides + 1)}

    def reaches(self, lowest: int) -> float:
        """The chance that it shows this face or a higher one."""
        return _reaches(self, lowest)


@lru_cache(maxsize=1024)
def _reaches(die: Die, lowest: int) -> float:
    return sum(chance for face, chance in die.faces().items() if face >= lowest)


class RollSpec(NamedTuple):
    """A Hit, save, Armour, Command or Repair roll. A hook is given one, and returns it or a changed copy."""

    base: int = 0  # the number that a die must reach, before modifiers
    source: str = ""  # where `base` comes from
    dice: int = 1
    sides: int = 6
    modifiers: tuple[Modifier, ...] = ()  # to each die, so -1 makes 3+ into 4+
    top_succeeds: bool = True  # the highest face succeeds whatever is needed; a natural 1 always fails
    fixed: bool = False  # modifiers do not count
    certain: bool = False  # it succeeds without being rolled
    reroll_below: int = 0  # dice that show less are rolled again, once
    reroll_failures: bool = False
    extra_from: int = 0  # a die that shows this or more gains `extra`
    extra: int = 0  # further hits (Rapid), or the sides of a die that is added to an Armour roll (Rending)
    stands: bool = False  # no effect can make a success be rolled again
    further: str = ""  # a number of further saves that must be made, such as "D3"
    venting: int = 0  # further Repair dice that can only vent plasma
    changes: tuple[tuple[str, str], ...] = ()  # the name and rule id of whatever changed it other than by a modifier
    extra_up_to: int = 5  # a Hit roll that needs more than this scores no extra hits
    singles: int = 0  # so many more dice of a Hit or Repair roll may be rolled again
    singles_below: int = 0  # given: only Hit dice that show less; otherwise any that miss
    downgrades: tuple[Downgrade, ...] = ()  # of an Armour roll
    best_of: int = 1  # a Command check rolls so many dice, and keeps the highest
    final: bool = False  # a failure may not be re-rolled by any rule

    def plus(self, amount: int, by: Source) -> "RollSpec":
        if not amount or self.fixed:
            return self
        return self._replace(modifiers=(*self.modifiers, Modifier(amount, by.name, by.rule_id)))

    def rerolling(self, by: Source, *, below: int = 0) -> "RollSpec":
        """With a re-roll of the dice that show less than `below`, or else of all that fail."""
        if below:
            return self.changed(by, reroll_below=max(below, self.reroll_below))
        return self.changed(by, reroll_failures=True)

    def needing(self, number: int, by: Source) -> "RollSpec":
        """With a number that it needs whatever the modifiers."""
        return self.changed(by, base=number, source=by.name, modifiers=(), fixed=True)

    def changed(self, by: Source, **fields: object) -> "RollSpec":
        """With other values for these fields, and `by` as the reason."""
        changed = self._replace(**fields)  # type: ignore[arg-type]
        return self if changed == self else changed._replace(changes=(*self.changes, (by.name, by.rule_id)))

    @property
    def bonus(self) -> int:
        total = 0
        for modifier in self.modifiers:
            total += modifier.amount
        return total

    @property
    def need(self) -> Need:
        """The number with its reasons, for people to read."""
        return Need(self.base, self.source, self.modifiers)

    @property
    def lowest(self) -> int:
        """The lowest face that succeeds; one more than the die has if none does."""
        number, most = self.base - self.bonus, self.sides + (not self.top_succeeds)
        return 1 if self.certain else 2 if number < 2 else most if number > most else number

    @property
    def die(self) -> Die:
        again = max(self.reroll_below, self.lowest) if self.reroll_failures else self.reroll_below
        again = 0 if self.final else again
        return Die(self.sides, again, self.bonus, self.extra_from, self.extra, self.best_of, self.downgrades)

    @property
    def chance(self) -> float:
        """That one die succeeds."""
        return _reaches(self.die, self.lowest)

    @property
    def rules(self) -> tuple[str, ...]:
        """The ids of the effects that changed it."""
        ids = [modifier.rule for modifier in self.modifiers] + [rule for _, rule in self.changes]
        return tuple(filter(None, ids))

    def __str__(self) -> str:
        others = [name for name, _ in self.changes if name != self.source]
        return f"{self.need}, with {' and '.join(others)}" if others else str(self.need)


class Gamble(NamedTuple):
    """What a D6 from `lowest` up makes of a roll of the Reactor die."""

    lowest: int
    label: str
    dice: int = 1
    counting: Callable[[Sequence[str]], Sequence[str]] = tuple


class SymbolRoll(NamedTuple):
    """A roll of the Location die or the Reactor die."""

    faces: tuple[str, ...]
    dice: int = 1  # with none, the result is the first face
    counting: Callable[[Sequence[str]], Sequence[str]] = tuple  # of several dice, those that the owner may pick from
    reroll: tuple[str, ...] = ()  # results that are rolled again, once
    impossible: tuple[str, ...] = ()  # results that are rolled again until another shows
    changes: tuple[tuple[str, str], ...] = ()
    waking: tuple[str, ...] = ()  # faces of the Reactor die that stir the Machine Spirit, besides its own
    gambles: tuple[Gamble, ...] = ()  # given: a D6 first picks one of these

    def after_gamble(self, face: int) -> "SymbolRoll":
        gamble = [each for each in self.gambles if each.lowest <= face][-1]
        return self._replace(dice=gamble.dice, counting=gamble.counting, gambles=())

    def changed(self, by: Source, **fields: object) -> "SymbolRoll":
        """With other values for these fields, and `by` as the reason."""
        changed = self._replace(**fields)  # type: ignore[arg-type]
        return self if changed == self else changed._replace(changes=(*self.changes, (by.name, by.rule_id)))

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(rule for _, rule in self.changes if rule)

    def chances(self, liked: tuple[str, ...] = ()) -> Mapping[str, float]:
        """The chance of each result. An owner who may pick a die takes the one that comes first in `liked`."""
        return _chances(self, liked)


@lru_cache(maxsize=256)
def _chances(roll: SymbolRoll, liked: tuple[str, ...]) -> Mapping[str, float]:
    kept: dict[str, float] = defaultdict(float)
    if roll.gambles and roll.dice:
        for rolled in range(1, 7):
            for face, chance in _chances(roll.after_gamble(rolled), liked).items():
                kept[face] += chance / 6
        return kept
    possible = Counter(face for face in roll.faces if face not in roll.impossible)
    shown = {face: count / possible.total() for face, count in possible.items()}
    again = sum(shown.get(face, 0) for face in roll.reroll)
    one = {face: chance * (again + (face not in roll.reroll)) for face, chance in shown.items()}
    if roll.dice < 2:
        return one if roll.dice else {roll.faces[0]: 1.0}
    for faces in product(one, repeat=roll.dice):
        chance = 1.0
        for face in faces:
            chance *= one[face]
        kept[min(roll.counting(faces), key=liked.index)] += chance
    return kept
