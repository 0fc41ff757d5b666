"""The army rules that a table's sheets and terminals show for a unit."""

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import WHOLE, Ability, ArmyRule, Sheet
from moderati.abilities.descriptions import as_rule
from moderati.abilities.equipping import is_called, rule_ids
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.units import Titan, Unit


def rules_of(state: State, unit: Unit) -> list[type[ArmyRule]]:
    """Its own, then its force's, then the reminders that its player wrote."""
    trait = [unit.trait] if isinstance(unit, Titan) and unit.trait else []
    ids = dict.fromkeys((*rule_ids(unit.entry), *trait, *state.armies[unit.side].rules))
    written = (*unit.entry.own_rules, *state.armies[unit.side].own_rules)
    return [*(ARMY_RULES[each] for each in ids if each in ARMY_RULES), *map(as_rule, written)]


def left_to_players(rule: type[ArmyRule], hooks: Hooks) -> str:
    """What this battle does not enforce of a rule. One that began before the rule was added enforces none of it."""
    return WHOLE if rule.id in ARMY_RULES and is_called(rule.id) and not hooks.find(rule.id) else rule.unenforced


def toggles(state: State, hooks: Hooks, unit: Unit, sheet: Sheet) -> list[Ability]:
    """The optional rules that a unit may use from this sheet. Each is offered as a choice whose topic is its id."""
    here = [each for each in hooks.effects if isinstance(each, Ability) and sheet in (each.sheet, *each.also_on)]
    return [each for each in here if not each.unenforced and each.owned_by(unit) and each.available(unit, state)]


def is_toggle(hooks: Hooks, topic: str) -> bool:
    """Whether a choice on this topic waits for its toggle, and is otherwise declined."""
    rule = hooks.find(topic)
    return isinstance(rule, Ability) and rule.sheet is not None and not rule.unenforced


def reminders(state: State, hooks: Hooks, unit: Unit, sheet: Sheet) -> list[type[ArmyRule]]:
    """The rules that the players must apply themselves at this moment."""
    return [
        rule for rule in rules_of(state, unit) if left_to_players(rule, hooks) and (rule.sheet or "orders") == sheet
    ]
