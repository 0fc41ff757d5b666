"""The rules reference: every card, mission, option and Stratagem, our rulings, and the tables that are ours."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from rapidfuzz import fuzz

from moderati.abilities.stratagems.purchase import STRATAGEMS
from moderati.engine.dice import title
from moderati.engine.rule_tables import Row
from moderati.errors import UnknownIdError
from moderati.games.storage.saved_items import NotOnShelfError
from moderati.inputs.ids import plain_id
from moderati.render.battle_map import table_map
from moderati.render.handout import handout_for
from moderati.render.text import RECONSTRUCTED
from moderati.rules.default_tables import default_tables
from moderati.scenarios import reference
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.maps import map_table
from moderati.scenarios.reference import Entry
from moderati.scenarios.rulebook import RULEBOOK
from moderati.scenarios.rulings import core_rulings
from moderati.ui.mission import briefing_values
from moderati.ui.templating import render

GROUPS = {
    **reference.KINDS,
    "stratagem": "Stratagem",
    "rule": "Other rule",
    "core": "Core ruling",
    "table": "Provisional table",
}

_ALIKE = 80  # out of 100: a name this much like what was typed is a match
_PROVISIONAL = "PROVISIONAL: these figures are ours, not the rulebook's. House rules can replace them."


@dataclass(frozen=True, slots=True)
class Article:
    group: str
    entry: Entry

    @property
    def lines(self) -> list[str]:
        entry = self.entry
        return [entry.summary, *entry.set_up, *entry.scoring, *entry.reminders.values(), *entry.rulings]


@cache
def articles() -> tuple[Article, ...]:
    others = [each for each in RULEBOOK.effects.values() if each.summary and each.kind not in reference.KINDS]
    return (
        *(Article(entry.kind, entry) for entry in reference.entries()),
        *(Article("stratagem", reference.entry(each.id)) for each in others if each.id in STRATAGEMS),
        *(Article("rule", reference.entry(each.id)) for each in others if each.id not in STRATAGEMS),
        *_core_rulings(),
        *_tables(),
    )


def _core_rulings() -> Iterator[Article]:
    for topic in dict.fromkeys(ruling.topic for ruling in core_rulings()):
        rulings = [ruling for ruling in core_rulings() if ruling.topic == topic]
        lines = tuple(
            f"{each.name}: {each.text}" + (f" (House rule: {each.switch}.)" if each.switch else "") for each in rulings
        )
        summary = f"{', '.join(ruling.name for ruling in rulings)}."
        yield _article("core", f"core-{plain_id(topic.replace(',', ''))}", topic, summary, rulings=lines)


def _article(group: str, key: str, name: str, summary: str, **lines: tuple[str, ...]) -> Article:
    parts = {"rulings": (), "set_up": (), "scoring": ()} | lines
    return Article(group, Entry(id=key, kind=group, name=name, summary=summary, reminders={}, **parts))


def _tables() -> Iterator[Article]:
    for name in ("reactor_overload", "machine_spirit", "catastrophic_damage"):
        rows = tuple(map(_row, getattr(default_tables(), name)))
        key = name.replace("_", "-")
        yield _article("table", key, title(key), _PROVISIONAL, scoring=rows)


def _row(row: Row) -> str:
    facts = [
        f"hits: {row.hits} at {f'Strength {row.strength}' if row.strength else 'its Scale'}" if row.hits != "0" else "",
        f'moves {row.distance}"' if row.distance != "0" else "",
        f'reaches {row.reach:g}" for each point of Scale' if row.reach else "",
    ]
    return "; ".join(filter(None, [f"From {row.roll}: {title(row.result)}", *facts])) + "."


def search(query: str, group: str = "") -> list[tuple[Article, str]]:
    """The articles that have every word, or a name like them, names first; each with the line that matched."""
    words = query.lower().replace("-", " ").split()[:10]
    found = []
    for article in articles():
        name, lines = article.entry.name.lower().replace("-", " "), article.lines
        text = f"{name} {' '.join(lines).lower().replace('-', ' ')}"
        named = all(word in name for word in words) or fuzz.ratio(" ".join(words), name) >= _ALIKE
        if group in ("", article.group) and (named or all(word in text for word in words)):
            best = lines[0] if named else max(lines, key=lambda line: sum(word in line.lower() for word in words))
            found.append((not named, article, best))
    return [(article, line) for _, article, line in sorted(found, key=lambda each: each[0])]


def rules_page(query: str, group: str) -> str:
    return render("rules.html", query=query, group=group, groups=GROUPS, found=search(query, group))


def article_page(article_id: str) -> str:
    known = {article.entry.id: article for article in articles()}
    if article_id not in known:
        raise NotOnShelfError(str(UnknownIdError("rule", article_id, known)))
    article, drawing, note = known[article_id], None, RECONSTRUCTED
    if article.group == "map":
        drawing = table_map(map_table(article_id))
    elif article.group == "mission":
        handout = handout_for(Briefing(mission=article_id))
        drawing, note = briefing_values(handout)["drawing"], handout.map_note
    return render("article.html", article=article, entry=article.entry, groups=GROUPS, drawing=drawing, note=note)
