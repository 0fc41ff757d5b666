"""Every article of the rules reference, and the search among them.

To add articles, write a function from the `RuleTables` in force to `Article`s, and list it in `SOURCES`. It is called
for every search, so a source with many articles that do not read the tables should cache them.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches

from moderati.engine.rule_tables import RuleTables
from moderati.inputs.ids import plain_id
from moderati.rules.default_tables import default_tables
from moderati.scenarios.reference import KINDS, army_rules, battle, clash, effects, fighting, reactor, weapon_traits
from moderati.scenarios.reference.article import Article, rule, search_form
from moderati.scenarios.rulings import Ruling, core_rulings

GROUPS = {
    "basics": "The basics",
    "order": "Orders",
    "combat": "Attacks and damage",
    "trait": "Weapon traits",
    "critical": "Critical effects",
    "reactor": "The reactor and repairs",
    "table": "Tables of results",
    "knights": "Knights",
    "legio": "Legios",
    "legio-trait": "Legio traits",
    "maniple": "Maniples",
    "personal": "Personal Traits",
    "wargear": "Wargear",
    "allegiance": "Allegiances",
    "mutation": "Corruption",
    "unit-rule": "Units' own rules",
    "psychic-power": "Psychic powers",
    "house": "Houses",
    "household": "Household rules",
    "stratagem": "Stratagems",
    **{kind: f"{name}s" for kind, name in KINDS.items()},
    "clash": "Warhammer 40,000",
    "rule": "Other rules",
    "core": "Our rulings",
}
"""The chapters, in order."""

CORE_GROUPS = frozenset(("basics", "order", "combat", "trait", "critical", "reactor", "table", "knights"))
"""Those written without the rulebook, so that their pages must say so."""

_ALIKE = 0.8  # a name this much like what was typed is a match
_MOST_WORDS = 10


def _rulings(tables: RuleTables) -> Iterator[Article]:
    def line(ruling: Ruling) -> str:
        if tables.switches.get(ruling.switch):
            return f"{ruling.name}: replaced by your house rule {ruling.switch}. Without it: {ruling.text}"
        return f"{ruling.name}: {ruling.text}" + (f" (House rule: {ruling.switch}.)" if ruling.switch else "")

    for topic in dict.fromkeys(ruling.topic for ruling in core_rulings()):
        rulings = [ruling for ruling in core_rulings() if ruling.topic == topic]
        key, summary = f"core-{plain_id(topic.replace(',', ''))}", f"{', '.join(each.name for each in rulings)}."
        yield rule("core", topic, summary, key=key, rulings=tuple(map(line, rulings)))


SOURCES: tuple[Callable[[RuleTables], Iterable[Article]], ...] = (
    battle.basics,
    battle.orders,
    fighting.attacks,
    fighting.critical_effects,
    fighting.knights,
    weapon_traits.weapon_traits,
    reactor.reactor_rules,
    army_rules.army_rules,
    effects.effects,
    effects.stratagems,
    clash.clash_in_40k,
    _rulings,
)


def articles(tables: RuleTables | None = None) -> list[Article]:
    """In the order of `GROUPS`, with the figures of these tables."""
    place = {group: number for number, group in enumerate(GROUPS)}
    found = [article for source in SOURCES for article in source(tables or default_tables())]
    return sorted(found, key=lambda article: place[article.group])


def search(query: str, group: str = "", among: Iterable[Article] | None = None) -> list[tuple[Article, str]]:
    """The articles that have every word, or a name like them, best first; each with the line that matched."""
    words = [f" {_singular(word)}" for word in search_form(query).split()[:_MOST_WORDS]]
    phrase, found = search_form(query), []
    for article in articles() if among is None else among:
        if group in ("", article.group) and (rank := _rank(article, phrase, words)) is not None:
            found.append((rank, article))
    found.sort(key=lambda each: each[0])
    return [(article, _best_line(article, phrase, words)) for _, article in found]


def _singular(word: str) -> str:
    """Words match by their beginnings, so without its plural ending a word finds both forms."""
    return word.removesuffix("s") if len(word) > 3 else word


def _rank(article: Article, phrase: str, words: list[str]) -> int | None:
    """Lower is better: its very name, words of its name, a heading, the phrase, the words, a misspelt name."""
    name, headings, text = article.searchable
    if not all(word in text for word in words):
        return 6 if get_close_matches(phrase, [name], cutoff=_ALIKE) else None
    tests = (phrase == name, all(word in name for word in words), phrase in headings, phrase in text, True)
    return 5 if article.group == "core" and words else tests.index(True)


def _best_line(article: Article, phrase: str, words: list[str]) -> str:
    if all(word in article.searchable[0] for word in words):
        return article.lines[0]

    def match(line: str) -> tuple[bool, bool, int]:
        text = search_form(line)
        return phrase in search_form(line.partition(":")[0]), phrase in text, sum(word in text for word in words)

    return max(article.lines, key=match)


def mentioned_in(article: Article, among: Iterable[Article]) -> list[Article]:
    """The other rules that it names or points to. A Legio's or a House's own are only linked from their like."""
    text = " ".join(article.lines)

    def is_named(other: Article) -> bool:
        if other.entry.name not in text or other.group == "core" or other.see_also not in ((), article.see_also):
            return False
        return bool(re.search(rf"\b{re.escape(other.entry.name)}(?!\w)", text))

    others = [each for each in among if each.entry.id != article.entry.id]
    return [each for each in others if each.entry.id in article.see_also or is_named(each)]
