"""Reads the tables that we had to set ourselves."""

import tomllib
from functools import cache
from importlib.resources import files

from moderati.engine.rule_tables import Row, RuleTables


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
    )
