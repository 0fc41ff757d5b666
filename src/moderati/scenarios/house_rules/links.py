"""House rules packed into a link, so that any browser that opens it has them, with no server to ask."""

from functools import lru_cache

from moderati.inputs.packed import PREFIX as PREFIX
from moderati.inputs.packed import pack, unpack
from moderati.scenarios.house_rules.model import NO_HOUSE_RULES, HouseRules
from moderati.scenarios.house_rules.reader import MAX_BYTES, parse_house_rules
from moderati.scenarios.house_rules.values import HouseRulesError
from moderati.scenarios.house_rules.writer import to_data, to_toml

_DAMAGED = "The house rules in this link are cut short or damaged. Ask for the whole link again."


def to_link(rules: HouseRules) -> str:
    """The value of a link's `rules` field: their file, packed. Empty if they change nothing."""
    return pack(to_toml(rules)) if to_data(rules) else ""


@lru_cache(maxsize=32)
def from_link(packed: str) -> HouseRules:
    if not packed:
        return NO_HOUSE_RULES
    if (text := unpack(packed, MAX_BYTES)) is None:
        raise HouseRulesError(_DAMAGED)
    return parse_house_rules(text, "The house rules in this link")
