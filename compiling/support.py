"""What the rewritten modules need at run time. It is installed as `moderati._compiled`."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final, TypeVar, overload

T = TypeVar("T")

new_tuple: Final[Callable[[Any, Any], Any]] = tuple.__new__

_sum: Final[Callable[[Any], Any]] = sum
_field_names: Final[dict[type, list[str]]] = {}
_copiers: Final[dict[type, Callable[[Any], Any]]] = {}  # of the records with no `__post_init__` to run
_twins: Final[dict[type, type]] = {}
_COPIED: Final = ("__annotations__", "__dataclass_fields__", "__dataclass_params__", "__match_args__", "__repr__")


@overload
def total(terms: Iterable[int]) -> int: ...
@overload
def total(terms: Iterable[float]) -> float: ...
def total(terms: Any) -> Any:
    """mypyc takes a `sum` of floats for an int, since it may be 0. Its own also rounds unlike Python 3.12's."""
    return _sum(terms)


def ignoring(**_: object) -> Callable[[Any], Any]:
    """Stands in for `mypyc_attr`, which only the compiler reads, so that mypy need not be installed."""
    return lambda kind: kind


def _values(record: object) -> dict[str, Any]:
    kind: Any = type(record)
    names = _field_names.get(kind)
    if names is None:
        names = _field_names[kind] = [field.name for field in dataclasses.fields(kind) if field.init]
    return {name: getattr(record, name) for name in names}


def replace(record: T, /, **changes: Any) -> T:
    if copy := _copiers.get(type(record)):
        copied: T = copy(record)
        for name, value in changes.items():
            setattr(copied, name, value)
        return copied
    values = _values(record)
    values.update(changes)
    return type(record)(**values)


def rebuild(kind: Any, values: dict[str, Any]) -> Any:
    return kind(**values)


def reduce(record: object) -> tuple[Any, Any]:
    return rebuild, (type(record), _values(record))


class _Slots:
    """A native class's fields, so that a subclass with slots does not hide them. mypyc allows only false slots."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __bool__(self) -> bool:
        return False


def pass_as_dataclass(native: Any, declaration: str, names: dict[str, Any]) -> None:
    """Give a native class the fields of the dataclass that it was written as, since saves are read by them."""
    scope: dict[str, Any] = {"Inherited": _twins.get(native.__base__, object)}
    exec(declaration, names, scope)
    twin = _twins[native] = scope[native.__name__]
    for name in _COPIED:
        setattr(native, name, getattr(twin, name))
    native.__slots__ = _Slots(twin.__annotations__)
    if "_copy" in vars(native):
        _copiers[native] = native._copy
    if twin.__hash__ is None:
        native.__hash__ = None
