"""Switch each clause of every card, mission and optional rule off in turn, and each army rule, and see a test fail.

    python scripts/switch_off.py                   every clause
    python scripts/switch_off.py mist stronghold   those of these effects
    python scripts/switch_off.py --list            name them, and run nothing

A clause is a method or a figure with which an effect's class overrides its parent's. An army rule is switched
off whole: all its hooks, and what it does to a profile or a list. The tests run once, to see which
of them use each clause. Then each clause gives way to the parent's, and its tests run again, the quickest first, until
one fails. Tests that play whole battles are left out: they are slow, and prove no one clause. It exits with 1 if any
clause can go unnoticed.
"""

import argparse
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from functools import wraps
from inspect import getattr_static, isfunction
from pathlib import Path
from time import process_time
from typing import Any
from unittest.mock import patch

import pytest
from _pytest.runner import runtestprotocol

from moderati.abilities.base import Ability, ArmyRule
from moderati.engine import rulebook
from moderati.engine.effects import Effect, Hooks
from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.errors import UnknownIdError
from moderati.scenarios.rulebook import RULEBOOK

ROOT = Path(__file__).parent.parent
TESTS = (
    *("abilities", "cards", "clash", "draw", "house_rules", "missions", "options", "positions", "rosters", "rules"),
    *("bots/test_declarations.py", "bots/test_score_plan.py"),
)
WORDS = {"id", "name", "kind", "group", "summary", "rulings", "reminders", "set_up", "scoring", "zone_name"}
WORDS |= {"about_our_map"}
"""What an effect says, and does not do."""

ORDER = "turn"  # no clause: a test of the End phase holds the order of effects
CACHE_HINT = "reads"  # nor is this: without it the bots play the same, only slower
MOST_ACTIVATIONS = 30  # a test that drives a battle farther than this is playing it out

# What stands in for a method that every card of a kind must have.
IDLE: dict[str, Callable[..., Any]] = {"earned": lambda *_: (0, "nothing"), "play": lambda *_: True}

Note = Callable[[], None]


@dataclass(frozen=True)
class Clause:
    owner: type[Effect]
    name: str

    def __str__(self) -> str:
        return f"{self.owner.__name__}.{self.name}"

    def watched(self, note: Note) -> AbstractContextManager[Any]:
        member = vars(self.owner)[self.name]
        if isinstance(member, classmethod):
            return patch.object(self.owner, self.name, classmethod(_noting(member.__func__, note)))
        return patch.object(self.owner, self.name, _noting(member, note) if isfunction(member) else _Read(member, note))

    def switched_off(self) -> AbstractContextManager[Any]:
        return patch.object(self.owner, self.name, IDLE.get(self.name, getattr_static(self.owner.__base__, self.name)))


class Presence(Clause):
    """For an effect with no hooks: other rules look to see whether it is in play."""

    def watched(self, note: Note) -> AbstractContextManager[Any]:
        return patch.object(self.owner, "__init__", _noting(Effect.__init__, note))

    def switched_off(self) -> AbstractContextManager[Any]:
        gather = Hooks.__init__
        return patch.object(
            Hooks,
            "__init__",
            lambda hooks, effects=(), innate=(): gather(
                hooks, [e for e in effects if type(e) is not self.owner], innate
            ),
        )


class WholeRule(Clause):
    def __str__(self) -> str:
        return self.owner.id

    def idle(self) -> dict[str, object]:
        """What stands in for each part of the rule that does anything."""
        base = Ability if issubclass(self.owner, Ability) else ArmyRule
        names = [*Hooks(), "refit", "refit_weapon", "in_lists"]
        plain = {name: getattr_static(base, name) for name in names if hasattr(base, name)} | IDLE
        return {name: idle for name, idle in plain.items() if getattr_static(self.owner, name, idle) is not idle}

    def watched(self, note: Note) -> AbstractContextManager[Any]:
        stack = ExitStack()
        for name in self.idle():
            member = getattr_static(self.owner, name)
            stack.enter_context(
                patch.object(self.owner, name, _noting(member, note) if isfunction(member) else _Read(member, note))
            )
        return stack

    def switched_off(self) -> AbstractContextManager[Any]:
        return patch.multiple(self.owner, **self.idle())


class _Read:
    """A class's figure that notes each reading."""

    def __init__(self, value: object, note: Note) -> None:
        self._value, self._note = value, note

    def __get__(self, instance: object, owner: type) -> object:
        self._note()
        return self._value


def _noting(function: Callable[..., Any], note: Note) -> Callable[..., Any]:
    @wraps(function)
    def noted(*args: Any, **kwargs: Any) -> Any:
        note()
        return function(*args, **kwargs)

    return noted


def clauses_of(effect: type[Effect]) -> Iterator[Clause]:
    if issubclass(effect, ArmyRule):
        # One with nothing to switch off is not enforced, or tells of what the core rules do.
        yield from [rule for rule in [WholeRule(effect, "")] if rule.idle()]
        return
    for owner in effect.__mro__[: effect.__mro__.index(Effect)]:
        for name, member in vars(owner).items():
            inherited = getattr_static(owner.__base__, name, member)
            if not name.startswith("_") and name not in (*WORDS, ORDER, CACHE_HINT) and member != inherited:
                yield Clause(owner, name)
    if not any(Hooks([effect("blue")]).values()) and effect.kind != "rule":
        yield Presence(effect, "presence")


class Switchboard:
    """A pytest plugin that takes over the running of the tests."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self.clauses = clauses
        self.faults: list[str] = []
        self._seconds: dict[pytest.Item, float] = {}
        self._activations = 0

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        with patch.object(Step, "run", self._counting(Step.run)):
            users = self._survey(session.items)
            for clause in self.clauses:
                self._try_without(clause, sorted(users[clause], key=self._seconds.__getitem__))
        return True

    def _counting(self, run: Callable[[Step, Task], None]) -> Callable[[Step, Task], None]:
        def counted(step: Step, task: Task) -> None:
            self._activations += task.name == "activation" and type(step) is Step  # a staged test has its own kind
            if self._activations > MOST_ACTIVATIONS:
                pytest.skip("a whole battle")
            run(step, task)

        return counted

    def _try_without(self, clause: Clause, tests: Sequence[pytest.Item]) -> None:
        with clause.switched_off():
            witness = next((test for test in tests if self._run(test) == "failed"), None)
        print(f"{clause}: {witness.nodeid if witness else 'SURVIVES'}", flush=True)
        if witness is None:
            self.faults.append(f"{clause} can be switched off: none of its {len(tests)} tests fails.")

    def _survey(self, tests: Sequence[pytest.Item]) -> dict[Clause, list[pytest.Item]]:
        """The passing tests that use each clause."""
        users, used = defaultdict(list), set[Clause]()
        with ExitStack() as stack:
            for clause in self.clauses:
                stack.enter_context(clause.watched(lambda clause=clause: used.add(clause)))  # type: ignore[misc]
            for test in tests:
                used.clear()
                if (outcome := self._run(test)) == "failed":
                    self.faults.append(f"{test.nodeid} fails with nothing switched off.")
                for clause in used if outcome == "passed" else ():
                    users[clause].append(test)
        return users

    def _run(self, test: pytest.Item) -> str:
        rulebook._hooks.cache_clear()  # they keep the effects' ranges
        rulebook._effect.cache_clear()
        self._activations, began = 0, process_time()
        outcomes = {report.outcome for report in runtestprotocol(test, log=False)}
        self._seconds.setdefault(test, process_time() - began)
        if self._activations > MOST_ACTIVATIONS:
            return "skipped"  # even if a server in between made an error of it
        return next(outcome for outcome in ("failed", "skipped", "passed") if outcome in outcomes)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("effects", nargs="*", metavar="ID", help="cards, missions or rules; with none, all of them")
    parser.add_argument("--list", action="store_true", help="name the clauses, and run nothing")
    parser.add_argument("--tests", nargs="+", metavar="PATH", type=os.path.abspath, help="run only these tests")
    options = parser.parse_args(arguments)
    for each in options.effects:
        if each not in RULEBOOK.effects:
            parser.error(str(UnknownIdError("card or rule", each, RULEBOOK.effects)))
    effects = [RULEBOOK.effects[each] for each in options.effects or RULEBOOK.effects]
    clauses = list(dict.fromkeys(clause for effect in effects for clause in clauses_of(effect)))
    if options.list:
        print(*clauses, sep="\n")
        return 0

    board = Switchboard(clauses)
    paths = options.tests or [str(ROOT / "tests" / name) for name in TESTS]
    status = pytest.main([*paths, "-qq", "--tb=no", "-p", "no:cacheprovider"], plugins=[board])
    if status != pytest.ExitCode.OK:
        print("The tests could not be run.")
        return 1
    print(*board.faults, f"{len(clauses)} clauses of {len(effects)} effects, {len(board.faults)} faults.", sep="\n")
    return 1 if board.faults else 0


if __name__ == "__main__":
    sys.exit(main())
