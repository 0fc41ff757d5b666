"""A force on paper: its units, and a summary of each of its rules. Its Stratagems have a page to themselves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import ArmyRule, Entry
from moderati.abilities.descriptions import as_rule, force_rules, gap_in, unit_rules
from moderati.abilities.lists.formations import formations
from moderati.armoury.force import Force
from moderati.armoury.traits import NOT_ENFORCED, UNENFORCED_STRATAGEM
from moderati.render.drawing import Drawing, Item, Pen, Text, line
from moderati.render.sheet import MARGIN, PAPERS
from moderati.render.typesetting import Column, shortened
from moderati.rosters import wording

_SIZE = 9.5
_POINTS_WIDTH = 40
_CREDIT = "Moderati, an unofficial aid. Figures are from community data, not the printed cards."


@dataclass(slots=True)
class Flow:
    """Pages that fill with blocks. A block is never split."""

    force: Force
    paper: str
    columns: list[Column] = field(default_factory=list)

    def turn(self) -> None:
        self.columns.append(Column(MARGIN, MARGIN, PAPERS[self.paper][0] - 2 * MARGIN, _SIZE))

    def add(self, write: Callable[[Column], None]) -> None:
        page = self.columns[-1]
        top, written = page.y, len(page.items)
        write(page)
        if page.y > PAPERS[self.paper][1] - MARGIN and written:
            page.y, page.items[written:] = top, []
            self.turn()
            write(self.columns[-1])

    def drawings(self) -> list[Drawing]:
        width, height = PAPERS[self.paper]
        name = shortened(self.force.name, 6.5, width / 3)
        footer: list[Item] = [
            Text(MARGIN, height - MARGIN + 10, name, 6.5, "muted"),
            Text(width - MARGIN, height - MARGIN + 10, _CREDIT, 6.5, "muted", "end"),
        ]
        return [Drawing(width, height, [*each.items, *footer], self.force.name, unit="pt") for each in self.columns]


def pages(force: Force, paper: str = "a4") -> list[Drawing]:
    flow = Flow(force, paper)
    flow.turn()
    flow.add(lambda page: _title(page, force))
    for formation, places in formations(force).items():
        units = [force.units[place] for place in places]
        heading = f"{wording.formation_name(formation)}, {sum(unit.points for unit in units):,} points"
        _section(flow, heading, [partial(_unit, unit=unit, force=force) for unit in units])
    rules = dict.fromkeys((*force_rules(force), *(rule for unit in force.units for rule in unit_rules(unit, force))))
    written = [as_rule(each) for holder in (force, *force.units) for each in holder.own_rules]
    unknown = [each for each in force.reminders if not each.startswith(UNENFORCED_STRATAGEM)]
    _section(flow, "Rules", _summaries([*rules, *written], unknown))
    _section(flow, "Warnings", [partial(Column.paragraph, text=each) for each in _open_warnings(force)])
    stratagems = [*(ARMY_RULES[each] for each in force.stratagems), *map(as_rule, force.own_stratagems)]
    if secrets := _summaries(stratagems, [each for each in force.reminders if each not in unknown], " SP"):
        flow.turn()
        _section(flow, "Stratagems: keep this page from your opponent", secrets)
    return flow.drawings()


def _open_warnings(force: Force) -> list[str]:
    return [each for each in force.warnings if "Stratagem" not in each]


def _title(page: Column, force: Force) -> None:
    page.title(f"{wording.loyalties(force)}, {force.points:,} points".upper(), 1, "brass")
    page.title(force.name, 2.2)


def _section(flow: Flow, heading: str, blocks: list[Callable[[Column], None]]) -> None:
    """Its heading stays with its first block."""

    def opening(page: Column) -> None:
        page.skip(0.9)
        page.heading(heading)
        blocks[0](page)

    for write in [opening, *blocks[1:]] if blocks else ():
        flow.add(write)


def _unit(page: Column, unit: Entry, force: Force) -> None:
    right = page.x + page.width
    page.items.append(Text(right, page.y + page.size, f"{unit.points:,}", page.size * 1.15, anchor="end", bold=True))
    page.width -= _POINTS_WIDTH
    about = [wording.class_of(unit)] * bool(unit.name) + wording.distinctions(unit, force)
    page.paragraph(", ".join(about), lead=unit.name or wording.class_of(unit), scale=1.1)
    page.paragraph(", ".join((*wording.equipment(unit), *(each.name for each in unit.own_rules))), indent=10)
    if unit.reminders:
        page.paragraph(f"{', '.join(unit.reminders)} ({NOT_ENFORCED})", indent=10, colour="muted")
    page.width += _POINTS_WIDTH
    page.items.append(line([(page.x, page.y), (right, page.y)], Pen(stroke="grid", width=0.5)))
    page.skip(0.45)


def summary(page: Column, rule: type[ArmyRule], cost: str = "", after: str = "") -> None:
    page.paragraph(f"{rule.summary} {gap_in(rule)} {after}", lead=f"{rule.name}{cost}.")


def _summaries(
    rules: Iterable[type[ArmyRule]], unknown: list[str], measure: str = ""
) -> list[Callable[[Column], None]]:
    costs = [(rule, f" ({rule.cost}{measure})" if measure and rule.cost else "") for rule in rules]
    known = [partial(summary, rule=rule, cost=cost) for rule, cost in costs]
    return [*known, *(partial(Column.paragraph, text=f"{each} ({NOT_ENFORCED})") for each in unknown)]
