"""Find army rules, Legios and allegiances by name, and choose among the rules that share one."""

from collections.abc import Collection, Iterable
from functools import cache

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import GROUPS
from moderati.abilities.lists.allegiance import ALLEGIANCES
from moderati.abilities.lists.eligibility import is_chosen
from moderati.abilities.lists.fitting import Rule
from moderati.armoury.legends import LEGENDS
from moderati.rosters.data_files import data
from moderati.rosters.normalise import Words, words


@cache
def rule_phrases() -> dict[Words, tuple[str, ...]]:
    """The ids of the rules that go by each name."""
    found: dict[Words, list[str]] = {}
    for rule in ARMY_RULES.values():
        names = [rule.name, *data("shorthand")["rules"].get(rule.id, ())]
        names += [LEGENDS[rule.id].name] if rule.id in LEGENDS else []
        for phrase in dict.fromkeys(map(words, names)):
            found.setdefault(phrase, []).append(rule.id)
    return {phrase: tuple(ids) for phrase, ids in found.items()}


def rules_named(name: str) -> tuple[str, ...]:
    """An id means just its rule."""
    return (name,) if name in ARMY_RULES else rule_phrases().get(words(name)) or _by_id().get(words(name), ())


@cache
def _by_id() -> dict[Words, tuple[str, ...]]:
    return {words(each): (each,) for each in ARMY_RULES}


@cache
def group_phrases() -> dict[Words, str]:
    """The id of the Legio or House that each name means. A House's name is too common a word to stand alone."""
    found: dict[Words, str] = {}
    for group in GROUPS.values():
        names = [group.name, group.id]
        if nicknames := data("shorthand")["legios"].get(group.id):
            names += [*nicknames, f"{group.name} {' '.join(nicknames)}"]
            names += [group.name.removeprefix("Legio "), group.name.replace("Legio ", "Legion ")]
        found |= dict.fromkeys(map(words, names), group.id)
    return found


def group_named(name: str) -> str:
    """Empty if there is none."""
    spellings = (words(name), words(f"legio {name}"), words(f"house {name}"))
    return next((group_phrases()[each] for each in spellings if each in group_phrases()), "")


@cache
def allegiance_phrases() -> dict[Words, str]:
    found = {words(each.name): each.id for each in ALLEGIANCES.values()}
    return found | {words(name): each for each, names in data("shorthand")["allegiances"].items() for name in names}


def is_listed(rule: Rule) -> bool:
    """Whether lists name it. Of the rules that come with what a unit is, they only restate Legio traits."""
    return (is_chosen(rule) and rule.id not in LEGENDS) or rule.category in ("stratagem", "legio-trait")


def likeliest_rule(ids: Iterable[str], owners: Collection[str], kind: str = "legio") -> Rule:
    """A Legio's or a House's own rule, or else the one that is open to all."""

    def doubt(rule: Rule) -> tuple[bool, bool, bool]:
        is_own = bool(rule.owner) and rule.owner in owners
        return not is_own, bool(rule.owner), ("household" in rule.needs) != (kind == "household")

    return min((ARMY_RULES[each] for each in ids), key=doubt)
