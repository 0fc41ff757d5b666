"""`moderati roster`: show what a list holds, and what is wrong with it."""

import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from moderati.cli import output
from moderati.errors import ModeratiError

if TYPE_CHECKING:
    from rich.console import Console

    from moderati.armoury.force import BannerEntry, Force, TitanEntry
    from moderati.rosters import Roster


def roster(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help="A BattleScribe, New Recruit, text or TOML list, a preset's name, or - to read what you paste.",
            show_default=False,
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only JSON.")] = False,
    as_toml: Annotated[bool, typer.Option("--toml", help="Print the force as a short list that you can edit.")] = False,
    build: Annotated[
        int | None, typer.Option(metavar="RATING", help="Build a legal force to this Battle Rating, in place of FILE.")
    ] = None,
    kind: Annotated[str, typer.Option(help="What --build makes: legio or household.")] = "legio",
    max_scale: Annotated[int | None, typer.Option(help="The largest Scale that --build may use.")] = None,
    seed: Annotated[int, typer.Option(help="Another seed builds another force.")] = 0,
) -> None:
    """Read an army list: its units, its points, and what is wrong with it."""
    from moderati import files, rosters
    from moderati.armoury.builder import build_force
    from moderati.armoury.presets import PRESETS

    if as_json and as_toml:
        raise ModeratiError("Choose one of --json and --toml.")
    if build is not None and file is None:
        force = build_force(build, kind, max_scale, seed)
        found = rosters.Roster(name=force.name, format="built", force=force, warnings=force.warnings)
    elif build is not None or file is None:
        raise ModeratiError(f"Give either a list's file or --build RATING. The presets are {', '.join(PRESETS)}.")
    elif file == "-":
        found = rosters.read_roster(sys.stdin.buffer.read(files.MAX_BYTES + 1), "standard input")
    else:
        found = rosters.load_roster(file)

    if as_json:
        output.print_json(found.as_dict())
    elif not as_toml:
        _show(found, output.console())
    elif found.force is None:
        raise ModeratiError(f"{file}: only an Adeptus Titanicus list can be written as TOML.")
    else:
        sys.stdout.buffer.write(rosters.write_toml(found.force).encode())
        for warning in found.warnings:
            print(f"Warning: {warning}", file=sys.stderr)


def _show(found: "Roster", console: "Console") -> None:
    from rich import box
    from rich.table import Column, Table

    game = found.force.kind.title() if found.force else "Warhammer 40,000"
    console.print(f"{found.name}: {game}, {found.points:,} points", style="bold")
    headings = ("Unit", "Place", "Weapons") if found.force else ("Unit", "Slot", "Models")
    table = Table("#", *headings, Column("Points", justify="right"), box=box.SIMPLE_HEAD, pad_edge=False)
    rows = [(squad.name, squad.category, str(squad.models), squad.points) for squad in found.squads]
    rows += [(*_describe(unit), unit.points) for unit in found.force.units] if found.force else []
    for number, (*cells, points) in enumerate(rows, 1):
        table.add_row(str(number), *cells, f"{points:,}")
    console.print(table)
    sections = [
        *(_rules(found.force) if found.force else ()),
        ("Warnings", found.warnings),
        ("Lines passed over", found.skipped),
    ]
    for heading, items in sections:
        if items:
            console.print(heading, style="bold yellow" if heading == "Warnings" else "bold")
            bullets = Table.grid(padding=(0, 1))
            for item in items:
                bullets.add_row(" -", item)
            console.print(bullets)


def _describe(unit: "TitanEntry | BannerEntry") -> tuple[str, str, str]:
    """A unit's name, its place in the force, and its weapons."""
    from moderati.armoury.force import TitanEntry
    from moderati.armoury.legality import LANCE_LEADERS, rank_of
    from moderati.armoury.traits import PERSONAL_TRAITS, RANKS

    chassis = unit.chassis.name
    if isinstance(unit, TitanEntry):
        carried = [weapon.name for weapon in unit.weapons]
        place = [
            unit.maniple.title() + (f" {unit.maniple_number + 1}" if unit.maniple_number else "") or "Reinforcement",
            "Princeps Seniores" * unit.seniores,
            PERSONAL_TRAITS.get(unit.trait, ""),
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


def _rules(force: "Force") -> list[tuple[str, tuple[str, ...]]]:
    from moderati.armoury.traits import NOT_ENFORCED, STRATAGEMS

    holders: dict[str, list[str]] = {}
    for number, unit in enumerate(force.units, 1):
        for reminder in unit.reminders:
            holders.setdefault(reminder, []).append(str(number))
    reminders = (f"{rule} (unit{'s' * (len(units) > 1)} {', '.join(units)})" for rule, units in holders.items())
    return [
        ("Stratagems", tuple(STRATAGEMS[stratagem] for stratagem in force.stratagems)),
        (f"Reminders, {NOT_ENFORCED}", (*force.reminders, *reminders)),
    ]
