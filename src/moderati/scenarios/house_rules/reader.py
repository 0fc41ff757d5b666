"""Reads a house-rules file."""

from os import PathLike

from moderati.files import parse_toml, read_text
from moderati.scenarios.house_rules.model import HouseRules


def read_house_rules(path: str | PathLike[str]) -> HouseRules:
    return parse_house_rules(read_text(path), str(path))


def parse_house_rules(text: str, place: str = "house rules") -> HouseRules:
    return HouseRules(text=text, lengths=parse_toml(text, place).get("rounds", {}))
