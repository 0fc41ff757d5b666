"""Checks for the values of a house-rules file, so that its keys can be listed as tables of checks."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from moderati.engine.rolls import parse_dice
from moderati.errors import ModeratiError
from moderati.inputs.fields import Field

T = TypeVar("T")
Check = Callable[[Field], T]


class HouseRulesError(ModeratiError):
    """A house-rules file that cannot be used. The message names the key and what was expected."""


def one_of(kind: str, known: Collection[str]) -> Check[str]:
    return lambda field: field.one_of(kind, known)


def whole(least: int, most: int) -> Check[int]:
    return lambda field: field.whole(least, most)


def number(least: float, most: float) -> Check[float]:
    return lambda field: field.number(least, most)


def list_of(item: Check[T], least: int, most: int, what: str) -> Check[tuple[T, ...]]:
    return lambda field: tuple(map(item, field.listed(least, most, what)))


def table_of(checks: Mapping[str, Check[Any]], needs: Collection[str] = ()) -> Check[dict[str, Any]]:
    def check(field: Field) -> dict[str, Any]:
        table = field.table(checks)
        if empty := [name for name in table.value if not table[name]]:
            raise table[empty[0]].error("this is empty; give a value, or leave the key out.")
        return {name: checks[name](table[name]) for name in dict.fromkeys([*table.value, *needs])}

    return check


def dice(field: Field) -> str:
    text = str(field.value).upper().replace(" ", "")
    try:
        count, sides, bonus = parse_dice(text[:12])
    except ValueError:
        count, sides, bonus = 99, 0, 0
    if sides not in (0, 3, 6, 10) or count * max(sides, 1) + bonus > 40:
        raise field.wants('a number, or D3, D6 or D10 dice such as "2D6+1", that cannot come to over 40')
    return text
