"""A list, as a terminal shows it."""

from collections import Counter

from rich import box
from rich.table import Column, Table

from moderati.abilities.army_rules import ARMY_RULES
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.legality import LANCE_LEADERS, rank_of
from moderati.armoury.traits import NOT_ENFORCED, RANKS
from moderati.cli.output import console
from moderati.rosters import Roster


def show_roster(found: Roster) -> None:
    screen = console()

    game = found.force.kind.title() if found.force else "Warhammer 40,000"
    screen.print(f"{found.name}: {game}, {found.points:,} points", style="bold")
    headings = ("Unit", "Place", "Weapons") if found.force else ("Unit", "Slot", "Models")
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


def _describe(unit: TitanEntry | BannerEntry) -> tuple[str, str, str]:
    """A unit's name, its place in the force, and its weapons."""

    chassis = unit.chassis.name
    if isinstance(unit, TitanEntry):
        carried = [weapon.name for weapon in unit.weapons]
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
        place = [unit.lance or "Reinforcement", leader, "Battle Standard" * unit.battle_standard]
    weapons = (name if count == 1 else f"{count}x {name}" for name, count in Counter(carried).items())
    return f"{unit.name}\n{chassis}".strip(), "\n".join(filter(None, place)), "\n".join(weapons) or "none"


def _rules(force: Force) -> list[tuple[str, tuple[str, ...]]]:

    holders: dict[str, list[str]] = {}
    for number, unit in enumerate(force.units, 1):
        for reminder in unit.reminders:
            holders.setdefault(reminder, []).append(str(number))
    reminders = (f"{rule} (unit{'s' * (len(units) > 1)} {', '.join(units)})" for rule, units in holders.items())
    return [
        ("Stratagems", tuple(ARMY_RULES[stratagem].name for stratagem in force.stratagems)),
        (f"Reminders, {NOT_ENFORCED}", (*force.reminders, *reminders)),
    ]
