"""Sort one line's tokens into what is list and what is not: remarks are cut, and a unit's own name is kept whole."""

import re
from dataclasses import dataclass
from itertools import groupby

from moderati.armoury.catalogue import TITAN_IDS
from moderati.rosters.typed.lines import Line
from moderati.rosters.typed.tokens import DOUBTS, RULES, Token, scan

_SETTINGS = ("legio", "allegiance", "maniple", "points")  # which a lead-in may hold


@dataclass(frozen=True, slots=True)
class Sentence:
    line: Line
    tokens: tuple[Token, ...]
    cut: tuple[Token, ...]  # the remarks

    def has(self, *kinds: str) -> bool:
        return any(token.kind in kinds for token in self.tokens)

    def heading(self, value: str) -> bool:
        return any(token.kind == "heading" and token.term.value == value for token in self.tokens)

    def at(self, index: int) -> Token:
        """The token there, or a blank past either end."""
        return self.tokens[index] if 0 <= index < len(self.tokens) else Token("", "", -1)

    def beside(self, index: int, step: int) -> Token:
        """The next token one way or the other, if no comma or dash comes between."""
        other = self.at(index + step)
        return other if other.part == self.tokens[index].part else Token("", "", -1)

    def count_before(self, index: int) -> int | None:
        """The 2 of "2x Warhound", "2 Warhounds" or "a pair of Warhounds"."""
        if index and self.beside(index, -1).text.lower() == "of":
            index -= 1
        before = self.beside(index, -1)
        return before.number if before.kind in ("count", "number") else None

    @property
    def points(self) -> int | None:
        return next((token.number for token in self.tokens if token.kind == "points"), None)

    @property
    def says_banner(self) -> bool:
        return any(token.banner for token in self.tokens)


def sentence(line: Line, chassis: str) -> Sentence:
    text = line.text
    if "3 Crusader" in text and (chassis in TITAN_IDS or " Titan" in text):  # the Personal Trait, not three Knights
        text = re.sub(r"\b3 Crusader(?=,|$)", "Personal Trait Crusader", text)
    parts = [list(part) for _, part in groupby(scan(text, chassis), key=lambda token: token.part)]
    parts = _with_leading_name(_without_lead_ins(parts, text))
    if ":" in text and len(parts) > 1 and _restates(parts[0], parts[1:]):
        del parts[0]
    kept: list[Token] = []
    cut: list[Token] = []
    for part in parts:
        start = next((index for index, token in enumerate(part) if token.kind == "prose"), len(part))
        if line.text.endswith("?") and not any(token.chassis for each in parts for token in each):
            start = 0
        kept += part[:start] + [token for token in part[start:] if token.kind == "points"]
        cut += part[start:]
    return Sentence(line, tuple(_as_counts(kept)), tuple(cut))


def text_of(tokens: list[Token] | tuple[Token, ...]) -> str:
    return " ".join(token.text for token in tokens if token.text)


def _without_lead_ins(parts: list[list[Token]], text: str) -> list[list[Token]]:
    """In "I am bringing 2 Warhounds" the list begins at the 2. After "might" or "against", it may not be the list."""
    kept = []
    doubted = text.endswith("?")
    for part in parts:
        head = next((index for index, token in enumerate(part) if token.chassis), 0)
        doubted = doubted or any(token.kind == "prose" and token.term.value in DOUBTS for token in part[:head])
        counted = head and (part[head - 1].kind in ("count", "number") or part[head - 1].text.lower() in ("a", "an"))
        listed = counted or any(token.kind == "weapon" for token in part[head:])
        if listed and not doubted and any(token.kind in ("prose", "word") for token in part[:head]):
            last = max(index for index, token in enumerate(part[:head]) if token.kind in ("prose", "word"))
            if counted or any(token.kind == "prose" for token in part[:head]):
                part = [token for index, token in enumerate(part) if index > last or token.kind in _SETTINGS]
        kept.append(part)
    return kept


def _with_leading_name(parts: list[list[Token]]) -> list[list[Token]]:
    """In "Hound of Terra - Reaver", all before the first plain mention of a unit is its name."""
    odd = [any(token.kind in ("word", "prose") for token in part) for part in parts]
    head = next((at for at, part in enumerate(parts) if not odd[at] and any(token.chassis for token in part)), 0)
    if head != 1 or any(_is_no_name(token) for token in parts[0]):
        return parts
    first = parts[0]
    is_rule = len(first) == 1 and first[0].kind in RULES
    names_a_unit = first[0].chassis and len(first) > 1 and first[1].text.lower() != "of"
    if not (odd[0] or is_rule) or names_a_unit or len(first) > 6 or not first[-1].text[:1].isupper():
        return parts
    return [[Token("name", text_of(first), first[0].part)], *parts[1:]]


def _is_no_name(token: Token) -> bool:
    """A Titan may be called "Dominus Rex", but not "Dominus maniple"."""
    spelt_out = token.kind in ("maniple", "legio") and " " in token.text
    return spelt_out or token.banner or token.kind in ("heading", "name", "points")


def _restates(first: list[Token], rest: list[list[Token]]) -> bool:
    """BattleScribe names a loadout, then its weapons again: "Two Lightning Locks: 2x Lightning Lock"."""
    named = {token.readings for token in first if token.readings}
    listed = {token.readings for part in rest for token in part if token.readings}
    return bool(named) and named == listed and not any(token.kind in ("unit", "mount") for token in first)


def _as_counts(tokens: list[Token]) -> list[Token]:
    """In "2 x 3 Knights" the 2 counts Banners, and the 3 their Knights."""
    for index, token in enumerate(tokens[:-1]):
        after = tokens[index + 1]
        if token.kind == "number" and after.kind == "times" and token.part == after.part:
            tokens[index] = Token("unit", "", token.part, token.number, banner=True)
            tokens[index + 1] = Token("count", after.text, after.part, after.number)
    return tokens
