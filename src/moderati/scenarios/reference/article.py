"""One page of the rules reference."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from moderati.engine.rule_tables import RuleTables
from moderati.inputs.ids import plain_id
from moderati.rules.default_tables import default_tables
from moderati.scenarios.reference import Entry

LEFT_TO_YOU = "Left to you"  # the heading of what is not enforced


@dataclass(frozen=True)
class Article:
    group: str  # a key of `index.GROUPS`
    entry: Entry
    points: Mapping[str, str] = field(default_factory=dict)  # the rule's parts, by heading
    aliases: tuple[str, ...] = ()  # other names that players search for
    see_also: tuple[str, ...] = ()  # the ids of articles to link to, besides those that it names

    @property
    def is_enforced(self) -> bool:
        return LEFT_TO_YOU not in self.points

    @cached_property
    def lines(self) -> list[str]:
        """All that it says, the summary first."""
        entry, points = self.entry, [f"{heading}: {text}" for heading, text in self.points.items()]
        return [entry.summary, *points, *entry.set_up, *entry.scoring, *entry.reminders.values(), *entry.rulings]

    @cached_property
    def searchable(self) -> tuple[str, str, str]:
        """Its name, its headings and aliases, and everything, each as `search_form` gives it."""
        name, headings = self.entry.name, " ".join((*self.points, *self.aliases))
        return search_form(name), search_form(headings), search_form(" ".join((name, *self.aliases, *self.lines)))


def search_form(text: str) -> str:
    """Lower case with a space before each word, so that `" ion" in text` finds "ion" and not "mission"."""
    return " " + " ".join(text.lower().translate(_PUNCTUATION).split())


_PUNCTUATION = str.maketrans('-/().:;"“”?', " " * 11, ",'’")


def rule(
    group: str,
    name: str,
    summary: str,
    points: Mapping[str, str] | None = None,
    *,
    key: str = "",
    aliases: tuple[str, ...] = (),
    rulings: tuple[str, ...] = (),
) -> Article:
    """An article on a rule that has no `Effect` of its own. Its id is `key`, or else is made from its name."""
    key = key or plain_id(name.replace(",", ""))
    entry = Entry(id=key, kind=group, name=name, summary=summary, rulings=rulings, reminders={}, set_up=(), scoring=())
    return Article(group, entry, points or {}, aliases)


def by_switch(tables: RuleTables, switch: str, ours: str, other: str) -> str:
    """The reading of a rule that is in force."""
    return f"{other} (House rule.)" if tables.switches.get(switch) else ours


def origin(tables: RuleTables, *figures: str) -> str:
    """Where figures that we could not confirm come from."""
    ours = all(tables.figures[figure] == default_tables().figures[figure] for figure in figures)
    return "(PROVISIONAL)" if ours else "(house rule)"
