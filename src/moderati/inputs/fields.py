"""The one validator of typed input: queries, positions, lists, house rules and edits.

A reader takes values one at a time, because what is allowed often depends on what it has read already.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from moderati.errors import ModeratiError, UnknownIdError
from moderati.inputs import files
from moderati.inputs.ids import plain_id

_REMARKS = ("name", "title", "note", "notes", "comment", "comments", "remarks", "description", "$schema")
_TRUTHS = {"true": True, "yes": True, "y": True, "1": True, "false": False, "no": False, "n": False, "0": False}
_UNITS = re.compile(r'(?:p|pts?\.?|points?|inch(?:es)?|in\.?|deg(?:rees)?|["″”°+])$', re.IGNORECASE)
_GROUPED = re.compile(r"\d{1,3}(?:[,.'’\s]\d{3})+")
_DECIMAL = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)")


@dataclass(frozen=True)
class Field:
    """A value and its place. Each method returns the value as one type, or raises an error that names the place."""

    value: Any  # None if it was left out
    file: str
    path: str = ""
    warnings: list[str] = field(default_factory=list)  # of the whole file

    fault: ClassVar[type[ModeratiError]] = files.FileError

    def __bool__(self) -> bool:
        return self.value not in (None, "")

    def __getitem__(self, key: str) -> Self:
        value = self.value.get(key) if isinstance(self.value, Mapping) else None
        return replace(self, value=value, path=f"{self.path}.{key}".lstrip("."))

    @property
    def place(self) -> str:
        return ", ".join(filter(None, (self.file, self.path)))

    def error(self, cause: str) -> ModeratiError:
        return self.fault(f"{self.place}: {cause}" if self.place else cause)

    def warn(self, cause: str) -> None:
        self.warnings.append(f"{self.path}: {cause}" if self.path else cause)

    def wants(self, what: str) -> ModeratiError:
        if self.value is None:
            return self.error(f"this is missing; give {what}.")
        found = {dict: "an object", bool: str(self.value is True).lower()}.get(type(self.value))
        return self.error(f"give {what}, not {found or repr(self.value)[:40]}.")

    def table(self, keys: Collection[str]) -> Self:
        """A table, under these keys however they were typed. Remarks are set aside."""
        if not isinstance(self.value, Mapping):
            raise self.wants("a table of keys and values")
        spellings = {plain_id(key).replace("-", ""): key for key in keys}
        known: dict[str, Any] = {}
        for given, value in self.value.items():
            typed = str(given)[:80]
            plain = plain_id(typed).replace("-", "")
            if (key := spellings.get(plain)) in known:
                raise self.error(f"the key {key!r} is given twice.")
            if key:
                known[key] = value
            elif plain not in _REMARKS and not typed.startswith("_"):
                self.stray_key(typed, keys)
        return replace(self, value=known)

    def stray_key(self, typed: str, keys: Collection[str]) -> None:
        raise UnknownIdError("key", typed, keys, self.place)

    def each(self, most: int, what: str) -> list[Self]:
        """The items of a list; none if it was left out. One value stands for a list of one."""
        if not isinstance(self.value, list | tuple):
            return [self] if self else []
        if len(self.value) > most:
            raise files.LimitError(f"{self.place}: {len(self.value):,} {what} is over the limit of {most}.")
        return [replace(self, value=value, path=f"{self.path}[{index}]") for index, value in enumerate(self.value)]

    def listed(self, least: int, most: int, what: str) -> list[Self]:
        """The items of a list that must be given, in brackets."""
        if not isinstance(self.value, list | tuple) or not least <= len(self.value) <= most:
            raise self.wants(f"a list of {least if least == most else f'{least} to {most}'} {what}")
        return self.each(most, what)

    def text(self, what: str = "a name") -> str:
        if type(self.value) not in (str, int) or not (text := " ".join(files.composed(str(self.value)).split())):
            raise self.wants(what)
        if len(text) > 80:
            raise self.error("a name has 80 characters at most.")
        return text

    def word(self, kind: str) -> str:
        """An id, however it was typed."""
        return plain_id(self.text(f"the id of the {kind}"))

    def one_of(self, kind: str, known: Collection[str], usual: str | None = None) -> str:
        if usual is not None and not self:
            return usual
        if (chosen := self.word(kind)) not in known:
            raise UnknownIdError(kind, self.text(), known, self.place)
        return chosen

    def flag(self) -> bool:
        """False if it was left out."""
        truth = _TRUTHS.get(str(self.value).strip().lower()) if self else False
        if truth is None:
            raise self.wants("true or false")
        return truth

    def whole(self, least: int, most: int, why: str = "") -> int:
        """A whole number, which may be typed as "1,750 pts" or "3+"."""
        digits = self._digits()
        number = float(re.sub(r"\D", "", digits)) if _GROUPED.fullmatch(digits) else self._number(digits)
        if number is None or number % 1 or not least <= number <= most:
            raise self.wants(f"a whole number from {least} to {most:,}" + (f" ({why})" if why else ""))
        return int(number)

    def count(self, least: int, most: int, usual: int | None = None, why: str = "") -> int:
        """A whole number that may be left out. It is then the usual one, or else the least."""
        if self:
            return self.whole(least, most, why)
        return least if usual is None else usual

    def number(self, least: float, most: float, what: str = "a number") -> float:
        number = self._number(self._digits())
        if number is None or not least <= number <= most:
            raise self.wants(f"{what} from {least:g} to {most:g}")
        return number

    def _digits(self) -> str:
        typed = self.value[:40].strip().replace("\u2212", "-") if isinstance(self.value, str) else ""
        return _UNITS.sub("", typed).strip()

    def _number(self, digits: str) -> float | None:
        if isinstance(self.value, int | float) and not isinstance(self.value, bool):
            return float(self.value) if abs(self.value) < 1e9 else None
        return float(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else None
