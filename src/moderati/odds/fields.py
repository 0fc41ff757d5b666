"""Reads the values of a query, and says exactly where one is wrong."""

import re
from collections.abc import Collection, Iterable, Iterator

from moderati.errors import ModeratiError, UnknownIdError
from moderati.scenarios.briefing import plain_id

_NUMERAL = re.compile(r'-?(\d{1,9}(\.\d{0,20})?|\.\d{1,20})"?', re.ASCII)


class QueryError(ModeratiError):
    """An odds query that is not what it should be."""


class Field:
    """A value at some place in a query. A missing one and a null are alike."""

    def __init__(self, value: object, source: str, path: str = "") -> None:
        self.value, self.source, self.path = value, source, path

    @property
    def place(self) -> str:
        return ", ".join(filter(None, (self.source, self.path))) or "The query"

    @property
    def given(self) -> bool:
        return self.value is not None

    def fault(self, cause: str) -> QueryError:
        return QueryError(f"{self.place}: {cause}.")

    def _not(self, wanted: str) -> QueryError:
        if not self.given:
            return self.fault(f"this is missing; give {wanted}")
        shown = {dict: "an object", list: "a list", bool: str(self.value).lower()}.get(type(self.value))
        return self.fault(f"must be {wanted}, not {shown or repr(self.value)[:40]}")

    def __getitem__(self, key: str) -> "Field":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Field(value, self.source, f"{self.path}.{key}" if self.path else key)

    def only(self, keys: Collection[str], *, needed: bool = True) -> "Field":
        """This field, once it is known to be an object with no other keys."""
        if not isinstance(self.value, dict):
            if needed or self.given:
                raise self._not("an object")
            return self
        for key in self.value:
            if key not in keys:
                raise UnknownIdError("key", str(key), keys, self.place)
        return self

    def each(self, most: int) -> Iterator["Field"]:
        if not self.given:
            return
        if not isinstance(self.value, list | tuple):
            raise self._not("a list")
        if len(self.value) > most:
            raise self.fault(f"has {len(self.value)} entries, and the limit is {most}")
        for index, value in enumerate(self.value):
            yield Field(value, self.source, f"{self.path}[{index}]")

    def flag(self) -> bool:
        if self.given and not isinstance(self.value, bool):
            raise self._not("true or false")
        return bool(self.value)

    def _figure(self) -> float | None:
        if isinstance(self.value, str) and _NUMERAL.fullmatch(text := self.value.strip()):
            return float(text.removesuffix('"'))
        return self.value if isinstance(self.value, int | float) and not isinstance(self.value, bool) else None

    def inches(self, most: float) -> float:
        figure = self._figure()
        if figure is None or not 0 <= figure <= most:
            raise self._not(f"a number of inches from 0 to {most:g}")
        return figure

    def count(self, least: int, most: int, usual: int | None = None, why: str = "") -> int:
        if not self.given:
            return least if usual is None else usual
        figure = self._figure()
        if figure is None or not least <= figure <= most or figure != int(figure):
            raise self._not(f"a whole number from {least} to {most}" + (f" ({why})" if why else ""))
        return int(figure)

    def word(self, kind: str) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            raise self._not(f"the id of the {kind}")
        return plain_id(self.value[:200])

    def one_of(self, kind: str, known: Iterable[str], usual: str | None = None) -> str:
        if not self.given and usual is not None:
            return usual
        if (word := self.word(kind)) not in (known := list(known)):
            raise UnknownIdError(kind, str(self.value), known, self.place)
        return word
