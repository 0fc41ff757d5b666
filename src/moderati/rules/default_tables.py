"""Reads the tables that we had to set ourselves."""

import tomllib
from functools import cache
from importlib.resources import files

from moderati.engine.rule_tables import Row, RuleTables

EDITION = 2


def provisional_text() -> str:
    return files("moderati.rules").joinpath("provisional.toml").read_text(encoding="utf-8")


@cache
def default_tables() -> RuleTables:
    data = tomllib.loads(provisional_text())
    return RuleTables(
        reactor_overload=tuple(Row(**row) for row in data["reactor_overload"]),
        machine_spirit=tuple(Row(**row) for row in data["machine_spirit"]),
        catastrophic_damage=tuple(Row(**row) for row in data["catastrophic_damage"]),
        fall=Row(**data["fall"]),
        figures=data["figures"],
        switches=data["switches"],
        stratagem_costs=data["stratagem_costs"],
        edition=EDITION,
    )


def figure(tables: RuleTables, name: str) -> int:
    """One of a battle's figures. A battle that began before the figure was added has no copy of it, and takes ours."""
    return tables.figures[name] if name in tables.figures else default_tables().figures[name]


def is_ours(rows: tuple[Row, ...]) -> bool:
    """Whether a table of results is our provisional one, and not one that house rules gave."""
    ours = default_tables()
    return rows in (ours.reactor_overload, ours.machine_spirit, ours.catastrophic_damage)


def source_of(rows: tuple[Row, ...]) -> str:
    """Where a table came from, as the log says it."""
    return "provisional table" if is_ours(rows) else "house rules"
