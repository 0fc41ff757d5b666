"""What each phrase in a list stands for: a chassis, a weapon, a maniple, a rule. Phrases are `words`."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import WEAPON_RULES
from moderati.abilities.lists.allegiance import ALLEGIANCES
from moderati.abilities.lists.fitting import Rule
from moderati.armoury import catalogue
from moderati.armoury.datasheets import BannerSheet
from moderati.armoury.legends import LEGENDS
from moderati.rosters.data_files import data
from moderati.rosters.normalise import Words, words
from moderati.rosters.rule_names import allegiance_phrases, group_phrases, is_listed, rule_phrases


class Term(NamedTuple):
    kind: str
    value: str = ""
    chassis: str = ""
    ids: tuple[str, ...] = ()  # the army rules of that name


class Reading(NamedTuple):
    """An option that a phrase may mean. Of several, the lowest `doubt` that fits the unit is taken."""

    doubt: int
    option: str


GENERIC = frozenset(
    words(
        "and with two twin paired pattern class titan knight weapon cannon gun launcher pod rack array support battle "
        "fire power rapid lance shield battery node mega chain ardex defensor blast blaster"
    )
)
"""Words that do not name a weapon by themselves."""


@cache
def terms() -> dict[Words, Term]:
    """Every phrase but the weapons'. Where two are alike, an army rule gives way."""
    return dict(_army_rules()) | {words(phrase): term for phrase, term in (*_shorthand(), *_maniples())}


@cache
def weapon_phrases(chassis_id: str) -> dict[Words, tuple[Reading, ...]]:
    """The phrases for a chassis' weapons: each name, any telling part of it in order, and players' shorthand."""
    sheet = catalogue.datasheet(chassis_id)
    names: dict[str, tuple[str, ...]] = {
        option: (weapon.name, option.replace("-", " ")) for option, weapon in sheet.weapons.items()
    }
    if isinstance(sheet, BannerSheet):
        names |= {option: (attack.name,) for option, attack in sheet.auto_attacks.items()}
    found: dict[Words, dict[str, int]] = {}
    for option, spellings in names.items():
        rare = 4 if option in sheet.weapons and sheet.weapons[option].legio else 0
        for phrase, doubt in _parts(option, spellings):
            readings = found.setdefault(phrase, {})
            readings[option] = min(doubt + rare, readings.get(option, 9))
    return {phrase: tuple(sorted(_readings(options), key=lambda it: it.doubt)) for phrase, options in found.items()}


@cache
def weapon_names() -> frozenset[Words]:
    """The full name of every weapon of every chassis."""
    return frozenset(words(weapon.name) for weapon in catalogue.weapons())


def _readings(options: dict[str, int]) -> Iterator[Reading]:
    """A Legio's own variant is meant only where no common weapon is."""
    common = min(options.values()) < 4
    return (Reading(doubt, option) for option, doubt in options.items() if doubt < 4 or not common)


def _parts(option: str, spellings: tuple[str, ...]) -> Iterator[tuple[Words, int]]:
    vague = GENERIC | _unit_words() | set(words("toxin nodes"))  # alone, those are wargear
    for name in dict.fromkeys(map(words, spellings)):
        yield name, 0
        rest = [word for word in name if (word,) not in _chassis_words()]
        for size in range(1, len(rest) + 1):
            for part in combinations(rest, size):
                if set(part) - vague and part[0] != "with" and part[-1] != "with":
                    yield part, 2
    for phrase in data("shorthand")["weapons"].get(option, ()):
        yield words(phrase), 1


@cache
def _chassis_words() -> frozenset[Words]:
    return frozenset(map(words, (*catalogue.CHASSIS_IDS, "stalker")))


@cache
def _unit_words() -> frozenset[str]:
    patterns = (name for names in data("shorthand")["patterns"].values() for name in names if " " not in name)
    return frozenset(words(" ".join(patterns)))


def _maniples() -> Iterator[tuple[str, Term]]:
    for maniple in catalogue.maniples():
        first, kind, last = maniple.name.split()
        for phrase in (first, f"{first} {kind}", f"{first} {last}", f"{first} battleline {last}", maniple.name):
            yield phrase, Term("maniple", maniple.id)


def _shorthand() -> Iterator[tuple[str, Term]]:
    table = data("shorthand")
    for chassis_id in catalogue.CHASSIS_IDS:
        for phrase in (chassis_id, *table["chassis"].get(chassis_id, ())):
            yield phrase, Term("chassis", chassis=chassis_id)
    for chassis_id, patterns in table["patterns"].items():
        for phrase, option in patterns.items():
            yield phrase, Term("pattern", option, chassis=chassis_id)
    for kind in ("role", "rank", "flag", "heading", "mount", "noise"):
        for value, phrases in table[kind].items():
            yield from ((phrase, Term(kind, value)) for phrase in phrases)


def _army_rules() -> Iterator[tuple[Words, Term]]:
    for phrase, ids in rule_phrases().items():
        if rules := [ARMY_RULES[each] for each in ids if is_listed(ARMY_RULES[each]) or each in WEAPON_RULES.values()]:
            yield phrase, rule_term(rules)
    for each in ALLEGIANCES.values():
        yield words(ARMY_RULES[each.rules[-1]].name), Term("allegiance", each.id)
    yield from ((phrase, Term("allegiance", each)) for phrase, each in allegiance_phrases().items())
    yield from ((phrase, Term("legio", each)) for phrase, each in group_phrases().items())
    for rule_id, legend in LEGENDS.items():
        yield words(legend.name), Term("legend", rule_id, chassis=legend.chassis)


def rule_term(rules: Sequence[Rule]) -> Term:
    """For rules that share a name. Its kind says where in a list they can stand."""
    kinds = {_TERM_KINDS.get(rule.category, "rule") for rule in rules}
    kind = kinds.pop() if len(kinds) == 1 else "rule" if kinds & {"rule", "trait"} else "force-rule"
    return Term(kind, rules[0].name, ids=tuple(rule.id for rule in rules))


_TERM_KINDS = {
    "stratagem": "stratagem",
    "personal-trait": "trait",
    "legio-trait": "force-rule",
    "crusade-trait": "force-rule",
}
