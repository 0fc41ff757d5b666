"""House rules packed into a link, so that any browser that opens it has them, with no server to ask."""

import base64
import zlib
from functools import lru_cache

from moderati.scenarios.house_rules.model import NO_HOUSE_RULES, HouseRules
from moderati.scenarios.house_rules.reader import MAX_BYTES, parse_house_rules
from moderati.scenarios.house_rules.values import HouseRulesError
from moderati.scenarios.house_rules.writer import to_data, to_toml

PREFIX = "1."  # the version of the packing
_DAMAGED = "The house rules in this link are cut short or damaged. Ask for the whole link again."


def to_link(rules: HouseRules) -> str:
    """The value of a link's `rules` field: their file, compressed, in URL-safe Base64. Empty if they change nothing."""
    if not to_data(rules):
        return ""
    return PREFIX + base64.urlsafe_b64encode(zlib.compress(to_toml(rules).encode(), 9)).decode().rstrip("=")


@lru_cache(maxsize=32)
def from_link(packed: str) -> HouseRules:
    if not packed:
        return NO_HOUSE_RULES
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(f"{packed.removeprefix(PREFIX)}=="), MAX_BYTES).decode()
    except (ValueError, zlib.error):
        raise HouseRulesError(_DAMAGED) from None
    if not unpacker.eof:
        raise HouseRulesError(_DAMAGED)
    return parse_house_rules(text, "The house rules in this link")
