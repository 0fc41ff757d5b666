"""Every army rule, by id."""

from moderati.abilities import princeps
from moderati.abilities.base import ArmyRule
from moderati.abilities.general import (
    allegiances,
    composition,
    maniples,
    mutations,
    personal_traits,
    psychic,
    unit_rules,
    wargear,
)
from moderati.abilities.households import general as households
from moderati.abilities.households.houses import HOUSES
from moderati.abilities.innate import INNATE
from moderati.abilities.legios.index import LEGIOS
from moderati.abilities.maniples import MANIPLE_TRAITS, BattleStandard
from moderati.abilities.stratagems import unsold
from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.errors import UnknownIdError

_PARTS = (maniples, wargear, personal_traits, allegiances, mutations, unit_rules, psychic, households, unsold)

_EVERY: tuple[type[ArmyRule], ...] = (
    *INNATE,
    BattleStandard,
    *MANIPLE_TRAITS,
    *princeps.TRAITS,
    *composition.RULES,
    *STRATAGEMS.values(),
    *[rule for part in _PARTS for rule in part.RULES],
    *[rule for group in (*LEGIOS.values(), *HOUSES) for rule in group.rules],
)
ARMY_RULES = {rule.id: rule for rule in _EVERY}


def army_rule(rule_id: str) -> type[ArmyRule]:
    if rule_id not in ARMY_RULES:
        raise UnknownIdError("army rule", rule_id, ARMY_RULES)
    return ARMY_RULES[rule_id]
