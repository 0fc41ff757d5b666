"""A program written against a release keeps working: no public name, argument, flag or route is lost."""

import json
import os
import re
from importlib import import_module
from inspect import Parameter, isclass, isfunction, signature
from pathlib import Path
from pkgutil import iter_modules

import pytest
import typer

from moderati.cli import main
from moderati.engine.effects import Effect
from moderati.web import routes

KEPT = Path(__file__).with_name("surface.json")
MANUAL = Path(__file__).parents[2] / "docs" / "programmers" / "development.md"


def public_modules():
    table = MANUAL.read_text(encoding="utf-8").partition("| Module, under `moderati`")[2].partition("\n\n")[0]
    return [name for row in table.splitlines()[2:] for name in re.findall(r"`(\S+)`", row.split("|")[1])]


def arguments_of(function):
    """Such as "seed rounds= *recording=": a star for one that must be named, and = for one that may be left out."""
    return " ".join(
        "*" * (each.kind in (Parameter.KEYWORD_ONLY, Parameter.VAR_KEYWORD))
        + each.name
        + "=" * (each.default is not each.empty or each.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD))
        for each in signature(function).parameters.values()
        if each.name != "self"
    )


def members_of(kind):
    ours = [base for base in reversed(kind.__mro__) if base is kind or (kind is Effect and base is not object)]
    for name, member in {name: member for base in ours for name, member in vars(base).items()}.items():
        if isfunction(member) and (name == "__init__" or not name.startswith("_")):
            yield name, arguments_of(member)
        elif not name.startswith("_"):
            yield name, ""


def python_names():
    for name in public_modules():
        module = import_module(f"moderati.{name}")
        for exported in module.__all__:
            thing = getattr(module, exported)
            if callable(thing) and thing.__module__.startswith("moderati."):
                yield f"{name}.{exported}", "" if isclass(thing) else arguments_of(thing)
                for member, arguments in members_of(thing) if isclass(thing) else ():
                    yield f"{name}.{exported}.{member}", arguments


def surface():
    found = dict(python_names())
    for name, command in typer.main.get_command(main._app("--help")).commands.items():
        flags = [flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag[0] == "-"]
        found |= {f"moderati {name} {flag}": "" for flag in flags}
    for module in iter_modules(routes.__path__):
        for route in import_module(f"{routes.__name__}.{module.name}").router.routes:
            found |= {f"{method} {route.path}": "" for method in route.methods}
    return found


def takes_the_same_calls(then, now):
    old, new = ({each.strip("*="): each for each in arguments.split()} for arguments in (then, now))
    in_order = [name for name, each in old.items() if each[0] != "*"]
    needed = {name for name, each in new.items() if each[-1] != "="}
    return (
        [name for name, each in new.items() if each[0] != "*"][: len(in_order)] == in_order
        and old.keys() <= new.keys()
        and needed <= {name for name, each in old.items() if each[-1] != "="}
    )


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        ("a b= c= *d=", True),
        ("a= b= d=", True),
        ("b= a *d=", False),
        ("a b *d=", False),
        ("a *b= *d=", False),
        ("a b=", False),
        ("a b= *c *d=", False),
    ],
)
def test_arguments_may_only_be_added_and_loosened(now, kept):
    assert takes_the_same_calls("a b= *d=", now) == kept


def test_nothing_of_the_golden_surface_is_lost():
    """UPDATE_GOLDEN=1 records what is new, and forgives no loss."""
    then, now = json.loads(KEPT.read_text(encoding="utf-8")), surface()
    assert [name for name in then if name not in now or not takes_the_same_calls(then[name], now[name])] == []
    if os.environ.get("UPDATE_GOLDEN"):
        then = now
        KEPT.write_text(json.dumps(now, indent=0, sort_keys=True) + "\n", encoding="utf-8", newline="\n")
    assert now == then
