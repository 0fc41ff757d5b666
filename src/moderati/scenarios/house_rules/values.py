"""Checks for the values of a house-rules file. Each takes a value and its key, and returns the value to use."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from moderati.engine.rolls import parse_dice
from moderati.errors import ModeratiError, did_you_mean

T = TypeVar("T")
Check = Callable[[object, str], T]

_MOST_LISTED = 16


class HouseRulesError(ModeratiError):
    """A house-rules file that cannot be used. The message names the key and what was expected."""


def wrong(key: str, expected: str, given: object, hint: str = "") -> HouseRulesError:
    shown = str(given).lower() if isinstance(given, bool) else "a table" if isinstance(given, dict) else repr(given)
    return HouseRulesError(f"{key}: expected {expected}, not {shown[:60]}.{hint}")


def _plain(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def _listed(names: Collection[str], what: str) -> str:
    return f"one of {', '.join(names)}" if len(names) <= _MOST_LISTED else what


def name_among(names: Collection[str], what: str = "a known name") -> Check[str]:
    """Capitals, spaces and underscores make no difference."""

    def check(given: object, key: str) -> str:
        typed = str(given) if type(given) in (str, int) else ""
        if found := next((name for name in names if _plain(name) == _plain(typed)), None):
            return found
        raise wrong(key, _listed(names, what), given, did_you_mean(typed, names) if typed else "")

    return check


def whole(least: int, most: int) -> Check[int]:
    """It may be written as on a Command Terminal: "3+" or "+1"."""

    def check(given: object, key: str) -> int:
        value = given
        if isinstance(given, str) and (digits := given.strip().strip('+"')).removeprefix("-").isdecimal():
            value = int(digits) if len(digits) < 9 else given
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most or value % 1:
            raise wrong(key, f"a whole number from {least} to {most}", given)
        return int(value)

    return check


def number(least: float, most: float) -> Check[float]:
    def check(given: object, key: str) -> float:
        if isinstance(given, bool) or not isinstance(given, int | float) or not least <= given <= most:
            raise wrong(key, f"a number from {least:g} to {most:g}", given)
        return float(given)

    return check


def flag(given: object, key: str) -> bool:
    if not isinstance(given, bool):
        raise wrong(key, "true or false, without quotes", given)
    return given


def dice(given: object, key: str) -> str:
    text = str(given).upper().replace(" ", "") if type(given) in (str, int) else ""
    try:
        count, sides, bonus = parse_dice(text[:12])
    except ValueError:
        count, sides, bonus = 99, 0, 0
    if sides not in (0, 3, 6, 10) or count * max(sides, 1) + bonus > 40:
        raise wrong(key, 'a number, or D3, D6 or D10 dice such as "2D6+1", that cannot come to over 40', given)
    return text


def list_of(item: Check[T], least: int, most: int, what: str) -> Check[tuple[T, ...]]:
    def check(given: object, key: str) -> tuple[T, ...]:
        if not isinstance(given, list) or not least <= len(given) <= most:
            raise wrong(key, f"a list of {least if least == most else f'{least} to {most}'} {what}", given)
        return tuple(item(each, f"{key}, number {place}") for place, each in enumerate(given, 1))

    return check


def entries(given: object, key: str, known: Collection[str], what: str = "a known key") -> dict[str, Any]:
    """A table's values, under the names in `known` that its keys stand for."""
    if not isinstance(given, dict):
        raise wrong(key, "a table of keys and values", given)
    names, found = {_plain(name): name for name in known}, {}
    for typed, value in given.items():
        where = below(key, typed[:80])
        if (name := names.get(_plain(typed))) is None:
            raise HouseRulesError(f"{where}: unknown key; expected {_listed(known, what)}.{did_you_mean(typed, known)}")
        if name in found:
            raise HouseRulesError(f"{where}: {name} is given twice.")
        found[name] = value
    return found


def table_of(
    checks: Mapping[str, Check[Any]], what: str = "a known key", needs: Collection[str] = ()
) -> Check[dict[str, Any]]:
    def check(given: object, key: str) -> dict[str, Any]:
        found = entries(given, key, checks, what)
        if missing := [name for name in needs if name not in found]:
            raise HouseRulesError(f"{key}: expected the key {missing[0]}, which is missing.")
        return {name: checks[name](value, below(key, name)) for name, value in found.items()}

    return check


def below(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name
