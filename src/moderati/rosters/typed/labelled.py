"""Lines that say what they are, such as "Personal Trait: Crusader". They are read exactly, and never guessed at."""

import re

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import MOMENTS
from moderati.abilities.lists.fitting import is_for_a_weapon
from moderati.armoury.force import OwnRule
from moderati.rosters.draft import ForceDraft
from moderati.rosters.normalise import label, words
from moderati.rosters.reminders import promote_for_force
from moderati.rosters.rule_names import group_named, rules_named
from moderati.rosters.short_form import MAX_TEXT, NO_LEGIO
from moderati.rosters.typed.lines import NUMBER, Line, number
from moderati.rosters.typed.sentence import sentence
from moderati.rosters.unit_draft import UnitDraft
from moderati.rosters.vocabulary import Term

_CATEGORIES = {
    words(name): category
    for category, names in {
        "personal-trait": "personal trait, princeps trait, trait",
        "household": "knightly quality, quality",
        "stratagem": "stratagem, strat",
        "crusade-trait": "crusade trait, legio trait",
        "mutation": "mutation, base mutation, additional mutation",
        "wargear": "wargear, upgrade",
    }.items()
    for name in names.split(",")
}
_LABELLED = re.compile(r"([^\W\d_][\w ]{1,24}):\s*(\S.*)")
_OWN = re.compile(
    rf'(?P<kind>reminder|own stratagem) ["“](?P<name>.{{1,80}}?)["”] \((?P<moment>{"|".join(MOMENTS)})'
    r"(?:, (?P<cost>\d{1,3}) [\w ]+)?\)(?:: (?P<text>.*))?",
    re.IGNORECASE,
)
_FORMATION = re.compile(r'in (squadron|lance) ["“](.+)["”]', re.IGNORECASE)


def read_labelled(text: str, force: ForceDraft, unit: UnitDraft | None, within: bool) -> bool:
    """False if it is no such line. `unit` is the one being read, and the line is set in under it if `within`."""
    holder = unit if within else None
    if own := _OWN.fullmatch(text):
        fields = {"name": label(own["name"]), "text": label(own["text"] or "", MAX_TEXT)}
        rule = OwnRule(**fields, moment=own["moment"].lower(), cost=int(own["cost"] or 0))
        (force.own_stratagems if own["kind"].lower() != "reminder" else (holder or force).own_rules).append(rule)
        return True
    if unit and (formation := _FORMATION.fullmatch(text)):
        setattr(unit, formation[1].lower(), label(formation[2]))
        return True
    if not (found := _LABELLED.fullmatch(text)):
        return False
    if category := _CATEGORIES.get(words(found[1])):
        return _rules(category, found[2], force, unit)
    return _setting(found[1].strip().lower(), found[2], force, holder)


def _rules(category: str, names: str, force: ForceDraft, unit: UnitDraft | None) -> bool:
    """Only if every name is known: the usual reading deals with the rest."""
    terms = []
    for name in re.split(r"[,;]", names):
        ids = tuple(each for each in rules_named(name.strip()) if ARMY_RULES[each].category == category)
        if not ids or re.search(r"\d", name) or (unit is None and is_for_a_weapon(ARMY_RULES[ids[0]])):
            return False
        terms.append(Term("rule", label(name), ids=ids))
    for term in terms:
        if not force.take(term, unit):
            force.take(term, None)
    return True


def _title(value: str) -> str:
    """Empty for "List: 2 Warhounds", which is the list and not its name."""
    if quoted := re.fullmatch(r'["“](.*)["”]', value):
        return label(quoted[1])
    said = sentence(Line(0, value, 0, False, False), "")
    return "" if any(token.chassis for token in (*said.tokens, *said.cut)) else label(value)


def _setting(key: str, value: str, force: ForceDraft, unit: UnitDraft | None) -> bool:
    figure = re.fullmatch(rf"({NUMBER})(?: ?(?:points|pts))?", value, re.IGNORECASE)
    if key in ("list", "list name") and not force.name and (name := _title(value)):
        force.name = name
    elif key in ("battle rating", "points limit", "limit") and figure:
        force.rating = number(figure[1])
    elif key == "kind" and value.lower() in ("legio", "household"):
        force.kind = value.lower()
    elif key == "legios used" and figure:
        force.legio_rules = min(number(figure[1]), 20)
    elif key == "not enforced":
        (unit or force).reminders.append(label(value))
        promote_for_force(force)
    elif unit and key == "name":
        unit.name = label(value)
    elif unit and key == "these cost" and figure:
        unit.reminder_points += number(figure[1])
    elif unit and unit.is_titan and key == "legio" and (value.lower() == NO_LEGIO or "legio-" in group_named(value)):
        unit.legio = group_named(value)
    else:
        return False
    return True
