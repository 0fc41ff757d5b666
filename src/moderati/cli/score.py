"""`moderati score`: who won the battle on this table, and why."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from moderati.cli.options import AsJson, HouseRulesFile, house_rules_from
from moderati.cli.output import console
from moderati.engine.table import SIDES
from moderati.render.text import printable

if TYPE_CHECKING:
    from rich.console import Console

    from moderati.scenarios.positions import Scored


def score(
    positions: Annotated[
        list[str], typer.Argument(metavar="POSITION...", help="The table at the end of a battle, as a JSON file.")
    ],
    house_rules: HouseRulesFile = None,
    as_json: AsJson = False,
) -> None:
    """Score the table at the end of a battle.

    It explains every Victory point. The manual's page "Scoring a position" has a file to start from.

    Examples:
      moderati score position.json
    """
    from moderati.scenarios.positions import score_file

    rules = house_rules_from(house_rules)
    results = [score_file(path, rules) for path in positions]
    for number, result in enumerate(results):
        if as_json:
            print(json.dumps(result.as_dict()))
        else:
            print(end="\n" if number else "")
            _show(result, console())


def _show(result: "Scored", screen: "Console") -> None:
    from rich.table import Table

    from moderati.scenarios.reference import entry

    state = result.state
    named = [entry(each.id) for each in state.effects if each.side is None]
    title = ", ".join(each.name for each in named if each.kind in ("mission", "map", "primary"))
    screen.print(printable(f"{result.file}: {title}, after round {state.round}"), style="bold")
    for warning in result.warnings:
        screen.print(printable(f"Warning: {warning}"), style="yellow")
    for line in result.remarks:
        screen.print(printable(line))
    for side in SIDES if state.awards else ():
        screen.print(f"\n{side.title()}: {state.vp(side)} VP", style=f"bold {side}")
        awards = Table.grid(padding=(0, 2))
        awards.add_column(justify="right", min_width=4)
        awards.add_column(overflow="fold")
        for award in (award for award in state.awards if award.side == side):
            awards.add_row(str(award.vp), printable(f"{award.reason}."))
        screen.print(awards)
    screen.line()
    screen.print(printable(result.verdict.reason), style="bold")
