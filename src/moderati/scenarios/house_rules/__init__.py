"""House rules: one TOML file that replaces maps, tables, profiles, battle lengths and rulings."""

from moderati.scenarios.house_rules.model import NO_HOUSE_RULES, HouseRules
from moderati.scenarios.house_rules.reader import parse_house_rules, read_house_rules
from moderati.scenarios.house_rules.values import HouseRulesError

__all__ = ["NO_HOUSE_RULES", "HouseRules", "HouseRulesError", "parse_house_rules", "read_house_rules"]
