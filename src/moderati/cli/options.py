"""The options that several commands share. A parameter takes one as its type: `seed: Seed = None`."""

import secrets
from typing import Annotated

import typer

from moderati.scenarios.briefing import MOST_ROUNDS

Code = Annotated[str | None, typer.Option("--code", metavar="CODE", help="A mission code, as `draw` prints it.")]
Mission = Annotated[str | None, typer.Option("--mission", metavar="ID", help="A narrative mission, in place of cards.")]
Map = Annotated[str | None, typer.Option("--map", metavar="ID", help="Lock the Deployment Map.")]
Primary = Annotated[str | None, typer.Option("--primary", metavar="ID", help="Lock the Primary Objective.")]
Planetary = Annotated[str | None, typer.Option("--planetary", metavar="ID", help="Lock the Planetary Effect.")]
Battlefield = Annotated[str | None, typer.Option("--battlefield", metavar="ID", help="Lock the Battlefield Effect.")]
Options = Annotated[list[str] | None, typer.Option("--option", metavar="ID", help="Add an optional rule. Repeatable.")]
Bans = Annotated[list[str] | None, typer.Option("--ban", metavar="ID", help="Take a card out of its deck. Repeatable.")]

_FORCE = "a preset's name or a roster file. Left out, a preset that suits the scenario."
Blue = Annotated[str | None, typer.Option("--blue", metavar="FORCE", help=f"Blue's force: {_FORCE}")]
Green = Annotated[str | None, typer.Option("--green", metavar="FORCE", help="Green's force, likewise.")]
_REPEATED = "For Clash of Titans, repeat it for each of three detachments."
Blues = Annotated[list[str] | None, typer.Option("--blue", metavar="FORCE", help=f"Blue's force: {_FORCE} {_REPEATED}")]
Greens = Annotated[list[str] | None, typer.Option("--green", metavar="FORCE", help="Green's force, likewise.")]
BlueBot = Annotated[str, typer.Option("--blue-bot", metavar="BOT", help="Who plays Blue: random, standard or veteran.")]
GreenBot = Annotated[str, typer.Option("--green-bot", metavar="BOT", help="Who plays Green, likewise.")]

Rating = Annotated[
    int | None,
    typer.Option("--rating", metavar="N", min=250, max=10_000, help="The Battle Rating: the smaller force's points."),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="The same seed gives the same result. Left out, one is chosen and shown."),
]
HouseRulesFile = Annotated[
    str | None, typer.Option("--house-rules", metavar="FILE", help="Your own maps, tables and rulings, as TOML.")
]
Rounds = Annotated[
    int | None,
    typer.Option("--rounds", metavar="N", min=1, max=MOST_ROUNDS, help="Play this many rounds, not the usual number."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]


def chosen_seed(seed: int | None) -> int:
    """The seed given, or a fresh one that is short enough to type again."""
    return secrets.randbelow(1_000_000) if seed is None else seed
