"""Options that several commands share. A parameter takes one as its type, or a dataclass of them for the whole set."""

import inspect
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from moderati.scenarios.house_rules import HouseRules


def option(*names: str, takes: str = "", text: str, under: str = "", **limits: Any) -> Any:
    """An option, with the word for what it `takes` and the heading that the help lists it `under`."""
    return typer.Option(*names, metavar=takes or None, help=text, rich_help_panel=under or None, **limits)


HouseRulesFile = Annotated[
    str | None, option("--house-rules", takes="FILE", text="Your own maps, tables and rulings, as TOML.")
]
AsJson = Annotated[bool, option("--json", text="Print only JSON.")]


def house_rules_from(path: str | None) -> "HouseRules | None":
    if path is None:
        return None
    from moderati.scenarios.house_rules import read_house_rules  # it is slow to import

    return read_house_rules(path)


def unbundled(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it: each parameter that is a dataclass gives way to that class's fields."""
    own = inspect.signature(command).parameters
    bundles: dict[str, Any] = {name: each.annotation for name, each in own.items() if is_dataclass(each.annotation)}
    parts = {name: inspect.signature(bundle).parameters for name, bundle in bundles.items()}
    flat = [
        part.replace(kind=part.KEYWORD_ONLY) for name in own for part in parts.get(name, {name: own[name]}).values()
    ]

    @wraps(command)
    def run(**given: Any) -> None:
        bundled = {name: bundle(**{part: given.pop(part) for part in parts[name]}) for name, bundle in bundles.items()}
        command(**bundled, **given)

    run.__dict__["__signature__"] = inspect.Signature(flat)
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run
