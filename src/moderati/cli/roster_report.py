"""A list, as a terminal shows it."""

from collections import Counter

from rich import box
from rich.table import Column, Table

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import GROUPS, force_rules, left_to_players, unit_rules
from moderati.abilities.lists.allegiance import allegiances_in
from moderati.abilities.lists.legality import picks_of
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.legality import LANCE_LEADERS, rank_of
from moderati.armoury.traits import NOT_ENFORCED, RANKS
from moderati.cli.output import console
from moderati.rosters import Roster


def show_roster(found: Roster) -> None:
    screen = console()

    game = _kind(found.force) if found.force else "Warhammer 40,000"
    screen.print(f"{found.name}: {game}, {found.points:,} points", style="bold")
    headings = ("Unit", "Place", "Weapons and rules") if found.force else ("Unit", "Slot", "Models")
    table = Table("#", *headings, Column("Points", justify="right"), box=box.SIMPLE_HEAD, pad_edge=False)
    rows = [(squad.name, squad.category, str(squad.models), squad.points) for squad in found.squads]
    rows += [(*_describe(unit), unit.points) for unit in found.force.units] if found.force else []
    for number, (*cells, points) in enumerate(rows, 1):
        table.add_row(str(number), *cells, f"{points:,}")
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


def _kind(force: Force) -> str:
    allegiances = [each.name for each in allegiances_in(force.rules)]
    return ", ".join((GROUPS[force.legio].name if force.legio else force.kind.title(), *allegiances))


def _describe(unit: TitanEntry | BannerEntry) -> tuple[str, str, str]:
    """A unit's name, its place in the force, and its weapons."""

    chassis = unit.chassis.name
    if isinstance(unit, TitanEntry):
        carried = [" + ".join((each.name, *(ARMY_RULES[it].name for it in each.rules))) for each in unit.weapons]
        place = [
            unit.maniple.title() + (f" {unit.maniple_number + 1}" if unit.maniple_number else "") or "Reinforcement",
            "Princeps Seniores" * unit.seniores,
            ARMY_RULES[unit.trait].name if unit.trait else "",
            unit.squadron,
            "Corrupted" * unit.corrupted,
        ]
    else:
        chassis += f" of {len(unit.knights)}"
        carried = [weapon.name for knight in unit.knights for weapon in knight.weapons]
        carried += [attack.name for knight in unit.knights for attack in knight.auto_attacks]
        leader = RANKS[rank] if (rank := rank_of(unit)) in LANCE_LEADERS else ""
        place = [
            unit.lance or unit.maniple.title() or "Reinforcement",
            leader,
            "Battle Standard" * unit.battle_standard,
        ]
    carried += [rule.name for rule in picks_of(unit) if rule.id in unit.rules]
    weapons = (name if count == 1 else f"{count}x {name}" for name, count in Counter(carried).items())
    return f"{unit.name}\n{chassis}".strip(), "\n".join(filter(None, place)), "\n".join(weapons) or "none"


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
