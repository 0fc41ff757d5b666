"""The values of a position file, read as people type them. Each knows its place, for errors."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from moderati import files
from moderati.engine.table import SIDES, Point, Side
from moderati.errors import UnknownIdError
from moderati.scenarios.briefing import plain_id

FARTHEST = 1000  # inches
_REMARKS = ("name", "title", "note", "notes", "comment", "description", "$schema")
_TRUTHS = {"true": True, "yes": True, "y": True, "1": True, "false": False, "no": False, "n": False, "0": False}
_UNITS = re.compile(r'(?:pts?\.?|points?|inch(?:es)?|in\.?|deg(?:rees)?|["″”°])$', re.IGNORECASE)
_GROUPED = re.compile(r"\d{1,3}(?:[,.'’\s]\d{3})+")
_DECIMAL = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)")
_JSON_BEGINS = re.compile(r'\s*(?:{|"[^"]*"\s*:|\[\s*(?:$|[\[{]))')


class PositionError(files.FileError):
    """A position that cannot be scored as it is written."""


@dataclass(frozen=True, slots=True)
class Field:
    value: Any  # None if it was left out
    file: str
    path: str
    warnings: list[str]  # of the whole file

    def __bool__(self) -> bool:
        return self.value not in (None, "")

    def __getitem__(self, key: str) -> "Field":
        """One value of an object that `table` has checked."""
        return self._at((self.value or {}).get(key), f"{self.path}.{key}".lstrip("."))

    def _at(self, value: Any, path: str) -> "Field":
        return Field(value, self.file, path, self.warnings)

    @property
    def place(self) -> str:
        return f"{self.file}, {self.path}" if self.path else self.file

    def error(self, cause: str) -> PositionError:
        return PositionError(f"{self.place}: {cause}")

    def warn(self, cause: str) -> None:
        self.warnings.append(f"{self.path}: {cause}" if self.path else cause)

    def _wants(self, what: str) -> PositionError:
        if self.value is None:
            return self.error(f"this is missing; give {what}.")
        found = "an object" if isinstance(self.value, dict) else repr(self.value)[:40]
        return self.error(f"give {what}, not {found}.")

    def table(self, keys: Collection[str]) -> "Field":
        """An object, with its keys in lower case. A key like a known one is a slip; any other is set aside."""
        if not isinstance(self.value, dict):
            raise self._wants("an object in { }")
        known: dict[str, Any] = {}
        for typed, value in self.value.items():
            key = plain_id(typed[:80]).replace("-", "_").replace("carriedby", "carried_by")
            if key in known:
                raise self.error(f"the key {key!r} is given twice.")
            if key in keys:
                known[key] = value
            elif key in _REMARKS or typed.startswith("_"):
                continue
            elif get_close_matches(key, keys, cutoff=0.7) or len(self.value) > 100:
                raise UnknownIdError("key", typed, keys, self.place)
            else:
                self.warn(f"the key {typed[:40]!r} means nothing here, and is ignored.")
        return self._at(known, self.path)

    def each(self, most: int, what: str) -> list["Field"]:
        """The items of a list; none if it was left out. One value stands for a list of one."""
        if not isinstance(self.value, list):
            return [self] if self else []
        if len(self.value) > most:
            raise files.LimitError(f"{self.place}: {len(self.value):,} {what} is over the limit of {most}.")
        return [self._at(value, f"{self.path}[{index}]") for index, value in enumerate(self.value)]

    def text(self) -> str:
        if type(self.value) not in (str, int) or not str(self.value).strip():
            raise self._wants("a name")
        if len(text := " ".join(str(self.value).split())) > 80:
            raise self.error("a name has 80 characters at most.")
        return text

    def one_of(self, kind: str, known: Collection[str]) -> str:
        if (chosen := plain_id(self.text())) not in known:
            raise UnknownIdError(kind, self.text(), known, self.place)
        return chosen

    def side(self) -> Side:
        return "blue" if self.one_of("side", SIDES) == "blue" else "green"

    def flag(self) -> bool:
        """False if it was left out."""
        truth = _TRUTHS.get(str(self.value).strip().lower()) if self else False
        if truth is None:
            raise self._wants("true or false")
        return truth

    def whole(self, least: int, most: int) -> int:
        """A whole number, which may be typed as "1,750 pts"."""
        digits = self._digits()
        number = float(re.sub(r"\D", "", digits)) if _GROUPED.fullmatch(digits) else self._number(digits)
        if number is None or number % 1 or not least <= number <= most:
            raise self._wants(f"a whole number from {least} to {most:,}")
        return int(number)

    def number(self) -> float:
        number = self._number(self._digits())
        if number is None or abs(number) > FARTHEST:
            raise self._wants(f"a number from -{FARTHEST} to {FARTHEST}")
        return number

    def _digits(self) -> str:
        typed = self.value[:40].strip().replace("\u2212", "-") if isinstance(self.value, str) else ""
        return _UNITS.sub("", typed).strip()

    def _number(self, digits: str) -> float | None:
        if type(self.value) in (int, float):
            return float(self.value) if abs(self.value) < 1e9 else None
        return float(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else None

    def numbers(self, *names: str) -> list[float]:
        if not isinstance(self.value, list) or len(self.value) != len(names):
            raise self._wants(f"{len(names)} numbers, [{', '.join(names)}]")
        return [each.number() for each in self.each(len(names), "numbers")]

    def point(self, width: float, depth: float) -> Point:
        x, y = self.numbers("x", "y")
        if not (0 <= x <= width and 0 <= y <= depth):
            self.warn(f'[{x:g}, {y:g}] is off the table of {width:g}" by {depth:g}", and is scored where it is.')
        return x, y


def read_fields(text: str, file: str) -> Field:
    """A file's JSON. A title above it and a remark below it, as a pasted message has, are passed over."""
    lines = files.tidy(text).split("\n")
    first = next((n for n, line in enumerate(lines) if _JSON_BEGINS.match(line)), 0)
    last = next((n for n in reversed(range(len(lines))) if any(mark in lines[n] for mark in '{}[]"')), len(lines))
    # Blank lines stand in for the title, so that an error still gives the right line.
    body = "\n" * first + "\n".join(lines[first : max(first, last) + 1])
    if not body.strip():
        raise PositionError(f"{file}: the file is empty.")
    return Field(files.parse_json(body, file), file, "", [])
