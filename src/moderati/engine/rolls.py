"""Rolls of the dice: each says what its faces mean, so that a real table can answer in counts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from moderati.engine.asks import Ask
from moderati.engine.roll_specs import RollSpec
from moderati.errors import IllegalAnswerError

__all__ = ["Band", "Roll", "bands_of", "keyed_faces", "keyed_number", "parse_dice"]

_DICE_PER_DIGEST = 40  # 512 bits hold this many of the largest die with no bias that could be measured


class Band(NamedTuple):
    """The faces from `lowest` up to the next band's, which all mean the same."""

    lowest: int
    label: str


@dataclass(slots=True, kw_only=True)
class Roll(Ask[tuple[int, ...]]):
    """Answered with the final faces, or with `{"counts": [...]}`: how many dice fell in each band."""

    kind = "roll"
    answer_type = tuple[int, ...]

    count: int = 1
    sides: int = 6
    bands: Sequence[Band] = ()  # empty: every face matters
    reroll_below: int = 0  # each die that shows less than this is rolled again, once
    provisional: bool = False  # the bands are our figures: players may pick the result from their own book
    house_rules: bool = False  # the bands are those of a table that house rules give
    aside: bool = False  # it only says where things land, so a real table rolls it without telling the app
    hidden: bool = False  # a shuffle: the app always rolls it, and shows no one
    spec: RollSpec | None = None  # its description, if it has one
    about: Any = None  # the situation: an attack, or hits as they meet their victim

    def terms(self) -> object:
        return f"{self.count}D{self.sides} {[band.lowest for band in self.bands]} {self.reroll_below}"

    def meanings(self) -> Sequence[Band]:
        return self.bands or [Band(face, str(face)) for face in range(1, self.sides + 1)]

    def check(self, answer: tuple[int, ...]) -> None:
        if len(answer) != self.count:
            raise IllegalAnswerError(f"The number of dice rolled was {self.count}, and that is {len(answer)}.")
        named = [band.lowest for band in self.bands] if self.provisional or self.house_rules else []
        if wrong := [face for face in answer if not 1 <= face <= self.sides and face not in named]:
            raise IllegalAnswerError(f"A D{self.sides} has no {wrong[0]}.")

    def read(self, raw: object) -> tuple[int, ...]:
        if not isinstance(raw, dict):
            return Ask.read(self, raw)
        counts, bands = raw.get("counts"), self.meanings()
        if not isinstance(counts, list) or len(counts) != len(bands) or any(type(n) is not int for n in counts):
            raise IllegalAnswerError(f"Give a count for each of: {', '.join(band.label for band in bands)}.")
        if min(counts) < 0 or sum(counts) != self.count:
            raise IllegalAnswerError(f"The counts must add up to {self.count}, the number of dice rolled.")
        return tuple(band.lowest for band, count in zip(bands, counts, strict=True) for _ in range(count))


def bands_of(meanings: Sequence[str], first: int = 1) -> list[Band]:
    """Bands from what each face means, lowest face first."""
    return _bands(tuple(meanings), first).copy()


@lru_cache(maxsize=1024)
def _bands(meanings: tuple[str, ...], first: int) -> list[Band]:
    return [Band(first + i, label) for i, label in enumerate(meanings) if i == 0 or label != meanings[i - 1]]


def keyed_number(seed: int, key: str) -> int:
    """512 random bits that depend on the seed and the key alone, and give neither away."""
    return int.from_bytes(blake2b(f"{seed}/{key}".encode()).digest())


def keyed_faces(seed: int, roll: Roll) -> tuple[int, ...]:
    """The faces that this roll shows in the battle with this seed."""
    faces = []
    bits, sides = 0, roll.sides
    for die in range(roll.count):
        if die % (_DICE_PER_DIGEST // 2) == 0:
            bits = keyed_number(seed, f"{roll.id}/{die}")
        bits, face = divmod(bits, sides)
        if face + 1 < roll.reroll_below:
            bits, face = divmod(bits, sides)
        faces.append(face + 1)
    return tuple(faces)


@cache
def parse_dice(text: str) -> tuple[int, int, int]:
    """How many dice, their sides and the number added, from "2D6", "D3+1" or "4"."""
    if text.isascii() and text.isdigit():
        return 0, 0, int(text)
    match = re.fullmatch(r"([1-9]\d?)?[dD]([1-9]\d?)(?:\+(\d{1,2}))?", text.replace(" ", ""), re.ASCII)
    if not match:
        raise ValueError(f'{text!r} is not a number or dice such as "D3+1"')
    return int(match[1] or 1), int(match[2]), int(match[3] or 0)


@cache
def mean_of(dice: str) -> float:
    """The average of "2D6", "D3+1" or "4"."""
    count, sides, bonus = parse_dice(dice)
    return count * (sides + 1) / 2 + bonus
