"""The names that players know each replaceable thing by."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from moderati.engine.dice import title
from moderati.scenarios.rulebook import RULEBOOK

_MAP_PARTS = {
    "blue": "Blue's zone",
    "green": "Green's zone",
    "blue_edge": "Blue's table edge",
    "green_edge": "Green's table edge",
    "run_off": "The Deadly run-off",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Setting:
    """A figure or a switch. settings.toml explains the fields."""

    label: str
    note: str = ""
    needs: tuple[str, ...] = ()
    forty_k: bool = False


@cache
def _settings() -> dict[str, Setting]:
    text = files("moderati.scenarios.house_rules").joinpath("settings.toml").read_text(encoding="utf-8")
    return {key: Setting(**each | {"needs": tuple(each.get("needs", ()))}) for key, each in tomllib.loads(text).items()}


def setting(key: str) -> Setting:
    return _settings().get(key) or Setting(label=key.replace("-", " ").capitalize())


def name_of(rule_id: str) -> str:
    """Of a map, a mission, a Stratagem or a table."""
    effect = RULEBOOK.effects.get(rule_id)
    return effect.name if effect else title(rule_id.replace("_", "-"))


def part_name(part: str) -> str:
    return _MAP_PARTS.get(part, f"The {part}")
