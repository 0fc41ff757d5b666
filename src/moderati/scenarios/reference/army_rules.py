"""Articles on each Legio and House, and on every army rule but the Stratagems."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import GROUPS, KINDS, cost_of, gap_in, owner_name, rules_of_group
from moderati.abilities.lists.eligibility import requirements
from moderati.abilities.lists.fitting import Rule
from moderati.abilities.rows.rule import Group
from moderati.abilities.stratagems.base import Stratagem
from moderati.armoury import catalogue
from moderati.armoury.traits import PERSONAL_TRAITS, title
from moderati.engine.rule_tables import RuleTables
from moderati.rules.log_text import counted, listed
from moderati.scenarios import reference
from moderati.scenarios.reference.article import LEFT_TO_YOU, Article, rule

_CHAPTERS = {"crusade-trait": "legio-trait", "maniple-trait": "maniple", "personal-trait": "personal"}


def army_rules(_: RuleTables) -> tuple[Article, ...]:
    return _articles()


@cache
def _articles() -> tuple[Article, ...]:
    rules = [each for each in ARMY_RULES.values() if not issubclass(each, Stratagem)]
    namesakes = Counter(each.name for each in rules)
    articles = [*map(_on_group, GROUPS.values()), *(_on_rule(each, namesakes[each.name] > 1) for each in rules)]
    return tuple(sorted(articles, key=lambda article: article.entry.name))


def _on_group(group: Group) -> Article:
    """Its rules at a glance, kind by kind."""
    rules = sorted(rules_of_group(group.id), key=lambda each: list(KINDS).index(each.category))
    points = {
        f"{each.name} ({', '.join(filter(None, (KINDS[each.category], cost_of(each))))})": _told(each) for each in rules
    }
    article = rule(
        group.id.partition("-")[0],
        group.name,
        f"Its own rules: {listed(each.name for each in rules)}.",
        points,
        key=group.id,
    )
    return replace(article, see_also=tuple(each.id for each in rules))


def _told(each: Rule) -> str:
    return f"{each.summary} {gap_in(each)}".strip()


def _on_rule(each: Rule, is_shared: bool) -> Article:
    entry, owner = reference.entry(each.id), owner_name(each)
    if is_shared and owner:
        entry = replace(entry, name=f"{each.name} ({owner})")
    elif each.category == "maniple-trait" and title(each.owner) not in each.name:
        entry = replace(entry, name=f"{each.name} ({title(each.owner)})")
    chapter = _CHAPTERS.get(each.category, each.category)
    return Article(chapter, entry, dict(_points(each)), see_also=(each.owner,) * (each.owner in GROUPS))


def _points(each: Rule) -> Iterator[tuple[str, str]]:
    if each.unenforced:
        yield LEFT_TO_YOU, f"{gap_in(each)} Its summary comes up in a battle, for you to apply."
    if each.id in PERSONAL_TRAITS:
        yield "Who", f"A Princeps Seniores who rolls {list(PERSONAL_TRAITS).index(each.id) + 1} on a D6."
    elif who := requirements(each):
        yield "Who", f"It is for {listed(who)}."
    if each.cost:
        yield "Cost", f"{cost_of(each).capitalize()}."
    if each.category == "maniple-trait":
        maniple = catalogue.maniple(each.owner)
        for heading, counts in (("Must have", maniple.mandatory), ("May add", maniple.optional)):
            if counts:
                yield heading, f"{listed(counted(count, title(name)) for name, count in counts.items())}."
        if escort := maniple.banners:
            kinds = " or ".join(map(title, [escort.loadout] if escort.loadout else escort.types))
            yield "Banners", f"{escort.min} to {escort.max}, of {kinds} Knights."
