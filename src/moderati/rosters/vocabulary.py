"""What each phrase in a list stands for: a chassis, a weapon, a maniple, a rule. Phrases are `words`."""

import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from moderati.armoury import catalogue
from moderati.armoury.datasheets import BannerSheet
from moderati.armoury.traits import PERSONAL_TRAITS, STRATAGEMS
from moderati.rosters.normalise import Words, words


class Term(NamedTuple):
    kind: str
    value: str = ""
    points: int = 0
    chassis: str = ""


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
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def terms() -> dict[Words, Term]:
    """Every phrase but the weapons'. Where two share a name, the rule that a battle enforces wins."""
    return {words(phrase): term for phrase, term in (*_reminders(), *_shorthand(), *_enforced())}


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
    units = _unit_words()
    for name in dict.fromkeys(map(words, spellings)):
        yield name, 0
        rest = [word for word in name if (word,) not in _chassis_words()]
        for size in range(1, len(rest) + 1):
            for part in combinations(rest, size):
                if set(part) - GENERIC - units and part[0] != "with" and part[-1] != "with":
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


def _enforced() -> Iterator[tuple[str, Term]]:
    for trait, name in PERSONAL_TRAITS.items():
        yield from ((phrase, Term("trait", trait)) for phrase in (name, trait))
    for stratagem, name in STRATAGEMS.items():
        yield name, Term("stratagem", stratagem)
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


def _reminders() -> Iterator[tuple[str, Term]]:
    table = data("reminders")
    for name in table["stratagems"]:
        yield name, Term("force-rule", f"Stratagem: {name}")
    for name in table["legio_traits"]:
        yield name, Term("force-rule", f"Legio trait: {name}")
    for name in table["allegiances"]:
        yield name, Term("force-rule", f"Allegiance: {name}")
    for name in table["knightly_qualities"]:
        yield name, Term("rule", name)
    for name in table["personal_traits"]:
        yield from ((phrase, Term("rule", name)) for phrase in (name, f"Personal Trait {name}"))
    for kind, group in (("rule", "wargear"), ("corruption", "base_mutations"), ("mutation", "additional_mutations")):
        for name, points in table[group].items():
            yield name, Term(kind, name, points)
    for name in table["houses"]:
        yield f"House {name}", Term("force-rule", f"House {name} rules")
    for name, common_name in table["legios"].items():
        for phrase in (name, f"Legio {name}", *common_name.split("/"), f"Legio {name} {common_name}"):
            yield phrase, Term("legio", name)
    for phrase in ("Crusade Legio", "Crusade Legio Custom"):
        yield phrase, Term("legio", "Crusade")
    for name, legend in table["legends"].items():
        yield name, Term("legend", name, legend["points"], legend["chassis"])
