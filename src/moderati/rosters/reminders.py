"""Turn reminders into the army rules that they name. Forces that were saved before a rule was known have these."""

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import unit_rules
from moderati.abilities.lists.fitting import rules_points
from moderati.armoury import catalogue
from moderati.armoury.legends import LEGENDS
from moderati.armoury.traits import UNENFORCED_STRATAGEM
from moderati.rosters.draft import CRUSADE_CHOICE, ForceDraft
from moderati.rosters.normalise import words
from moderati.rosters.rule_names import allegiance_phrases, group_named, is_listed, rule_phrases
from moderati.rosters.unit_draft import Named, UnitDraft
from moderati.rosters.vocabulary import Term

_LEGEND = "Titan of Legend: "
_KINDS = {UNENFORCED_STRATAGEM: "stratagem", "Legio trait: ": "crusade-trait", "Seneschal: ": "household"}


def promote_for_force(force: ForceDraft) -> None:
    force.reminders = [each for each in force.reminders if not _took(force, each)]


def _took(force: ForceDraft, reminder: str) -> bool:
    if reminder.endswith(" rules") and (legio := group_named(reminder.removesuffix(" rules"))):
        force.name_legio(legio)
        return True
    if allegiance := allegiance_phrases().get(words(reminder.removeprefix("Allegiance: "))):
        return force.take(Term("allegiance", allegiance), None)
    prefix = next((each for each in (*_KINDS, CRUSADE_CHOICE) if reminder.startswith(each)), "")
    ids = [each for each in rule_phrases().get(words(reminder.removeprefix(prefix)), ()) if is_listed(ARMY_RULES[each])]
    ids = [each for each in ids if prefix not in _KINDS or ARMY_RULES[each].category == _KINDS[prefix]]
    return bool(ids) and force.take(Term("rule", ids=tuple(ids)), None)


def promote_for_unit(force: ForceDraft, unit: UnitDraft) -> None:
    """What the reminders cost goes to pay for the rules, and any more stays with those that are left."""
    if not unit.reminders:
        return
    force.settle_legio(unit)
    before, known = unit.entry(), len(unit.rules)
    implied = {words(rule.name) for rule in unit_rules(before)} | set(map(words, before.chassis.special))
    names, unit.reminders = unit.reminders, []
    for name in names:
        ids = rule_phrases().get(words(name.removeprefix(_LEGEND)), ())
        if name.startswith(_LEGEND) and unit.is_titan and (legend := min(LEGENDS.keys() & ids, default="")):
            unit.make_legend(legend)
        elif maniple := next((each for each in catalogue.maniples() if name == f"{each.name} trait"), None):
            unit.maniple = unit.maniple if unit.maniple[0] else (maniple.id, 0)
        elif words(name) not in implied and not unit.give(Named(ids)):
            unit.reminders.append(name)
    priced = [place for place, each in enumerate(unit.rules) if place >= known and ARMY_RULES[each.ids[0]].cost]
    if len(priced) == 1 and not unit.reminders:  # so its cost can tell which weapons have it
        unit.rules[priced[0]] = unit.rules[priced[0]]._replace(points=unit.reminder_points)
    unit.reminder_points = max(unit.reminder_points - (rules_points(unit.entry()) - rules_points(before)), 0)
