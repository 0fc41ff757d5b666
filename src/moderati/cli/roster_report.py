"""A list, as a terminal shows it."""

from rich import box
from rich.table import Column, Table

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import force_rules, left_to_players, unit_rules
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.traits import NOT_ENFORCED
from moderati.cli.output import console
from moderati.rosters import Roster, wording


def show_roster(found: Roster) -> None:
    screen = console()

    game = wording.loyalties(found.force) if found.force else "Warhammer 40,000"
    screen.print(f"{found.name}: {game}, {found.points:,} points", style="bold")
    headings = ("Unit", "Place", "Weapons and rules") if found.force else ("Unit", "Slot", "Models")
    table = Table("#", *headings, Column("Points", justify="right"), box=box.SIMPLE_HEAD, pad_edge=False)
    rows = [(squad.name, squad.category, str(squad.models), squad.points) for squad in found.squads]
    rows += [(*_describe(unit, found.force), unit.points) for unit in found.force.units] if found.force else []
    if found.sources:
        table.add_column("Line", justify="right")
    for place, (*cells, points) in enumerate(rows):
        lines = [str(min(each)) for each in found.sources[place : place + 1]]
        table.add_row(str(place + 1), *cells, f"{points:,}", *lines)
    screen.print(table)
    sections = [
        *(_rules(found.force) if found.force else ()),
        ("Warnings", found.warnings),
        ("Lines passed over", found.skipped),
    ]
    for heading, items in sections:
        if items:
            screen.print(heading, style="bold yellow" if heading == "Warnings" else "bold")
            bullets = Table.grid(padding=(0, 1))
            for item in items:
                bullets.add_row(" -", item)
            screen.print(bullets)


def _describe(unit: TitanEntry | BannerEntry, force: Force) -> tuple[str, str, str]:
    place = "\n".join((wording.place_of(unit), *wording.distinctions(unit, force)))
    return f"{unit.name}\n{wording.class_of(unit)}".strip(), place, "\n".join(wording.equipment(unit)) or "none"


def _rules(force: Force) -> list[tuple[str, tuple[str, ...]]]:
    holders: dict[str, list[str]] = {}
    for number, unit in enumerate(force.units, 1):
        own = [each.name for each in unit.own_rules]
        for reminder in (*left_to_players(unit_rules(unit)), *own, *unit.reminders):
            holders.setdefault(reminder, []).append(str(number))
    reminders = (f"{rule} (unit{'s' * (len(units) > 1)} {', '.join(units)})" for rule, units in holders.items())
    stratagems = [ARMY_RULES[each] for each in force.stratagems]
    whole = left_to_players([ARMY_RULES[each] for each in force.rules] + stratagems)
    return [
        ("Rules of the force", tuple(f"{rule.name}: {rule.summary}" for rule in force_rules(force))),
        ("Stratagems", (*(f"{it.name}: {it.summary}" for it in stratagems), *(it.name for it in force.own_stratagems))),
        (f"Reminders, {NOT_ENFORCED}", (*whole, *(it.name for it in force.own_rules), *force.reminders, *reminders)),
    ]
