"""Turns state, asks and answers into JSON values and back."""

import math
from collections.abc import Callable
from functools import cache
from types import NoneType
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin, overload

from moderati.armoury.force import BannerEntry, TitanEntry
from moderati.engine.rule_tables import RuleTables
from moderati.engine.table import Area, Terrain
from moderati.engine.units import Banner, Titan, Unit

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

_MOST_REMEMBERED = 4096


def _exactly(value: object, kind: type) -> object:
    # cattrs would make the string "no" into True, and 2.7 into 2.
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return value


def _number(value: object, _: type) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        raise TypeError("expected a number")
    return value


def _is_collection(kind: Any) -> bool:
    return get_origin(kind) in (list, dict) or (get_origin(kind) is tuple and get_args(kind)[1:] == (...,))


def _collection_hook(kind: Any, converter: "Converter") -> Callable[[Any, Any], Any]:
    """Stops at the first bad item. cattrs would keep an exception for each, which is gigabytes for a long list."""
    from cattrs.errors import IterableValidationError, IterableValidationNote

    holder, args = get_origin(kind), get_args(kind)
    key_kind, item_kind = args if holder is dict else (int, args[0])

    def hook(data: Any, _: Any) -> Any:
        items = {}
        for key, item in data.items() if holder is dict else enumerate(data):
            try:
                # JSON's keys are always text, so numbers need turning back.
                place = int(key) if key_kind is int else converter.structure(key, key_kind)
                items[place] = converter.structure(item, item_kind)
            except Exception as error:
                error.add_note(IterableValidationNote(f"in {kind}", key, item_kind))
                raise IterableValidationError(f"in {kind}", [error], kind) from None
        return items if holder is dict else holder(items.values())

    return hook


class _Encoded(dict[str, Any]):
    """The JSON form of something frozen. Every state that holds the thing shares it, so it must never be changed."""


_DONE = frozenset((str, int, float, bool, NoneType, _Encoded))  # already in their JSON form


def _encoded_once(unstructure: Callable[[Any], Any]) -> Callable[[Any], _Encoded]:
    # Profiles are most of a state, and no step changes them.
    known: dict[int, tuple[object, _Encoded]] = {}  # each keeps its object alive, so that no id is used again

    def hook(frozen: object) -> _Encoded:
        found = known.get(id(frozen))
        if found is None:
            if len(known) >= _MOST_REMEMBERED:
                known.clear()
            found = known[id(frozen)] = frozen, _Encoded(_with_lists(unstructure(frozen)))
        return found[1]

    return hook


@cache
def _converter() -> "Converter":
    from cattrs.preconf.json import make_converter  # 50 ms, which a battle between bots never needs

    converter = make_converter(forbid_extra_keys=True, unstruct_collection_overrides={tuple: list})
    for kind in (int, str, bool):
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook_factory(_is_collection, _collection_hook)
    converter.register_structure_hook(
        Unit, lambda data, _: converter.structure(data, Banner if "models" in data else Titan)
    )
    converter.register_structure_hook(
        TitanEntry | BannerEntry,
        lambda data, _: converter.structure(data, BannerEntry if "knights" in data else TitanEntry),
    )
    for frozen in (TitanEntry, BannerEntry, RuleTables, Terrain, Area):
        converter.register_unstructure_hook(frozen, _encoded_once(converter.get_unstructure_hook(frozen)))
    return converter


def _with_lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): item if type(item) in _DONE else _with_lists(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [item if type(item) in _DONE else _with_lists(item) for item in value]
    return value


def encode(value: object) -> Any:
    """The JSON form of a dataclass, or of any collection of them."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [encode(item) for item in value]
    return _with_lists(_converter().unstructure(value))


@overload
def decode(data: object, kind: type[T]) -> T: ...
@overload
def decode(data: object, kind: Any) -> Any: ...
def decode(data: object, kind: Any) -> Any:
    """Build a `kind` from its JSON form, or raise ValueError with the path to the first fault."""
    try:
        return _converter().structure(data, kind)
    except Exception as error:  # cattrs raises whatever the bad value provokes
        from cattrs import transform_error

        raise ValueError(transform_error(error)[0]) from error
