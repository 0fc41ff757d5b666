"""`moderati cards`: what can be played, and how we read it."""

from dataclasses import asdict
from typing import Annotated

import typer

from moderati.cli.options import AsJson
from moderati.cli.output import print_json
from moderati.cli.prose import Prose
from moderati.rules.sequence import PHASES
from moderati.scenarios import reference
from moderati.scenarios.reference import Entry


def cards(
    card: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show this one in full, with its rulings.")] = None,
    kind: Annotated[
        str | None, typer.Option("--kind", metavar="KIND", help=f"List only one of: {', '.join(reference.KINDS)}.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the cards, missions and options, or show one.

    Examples:
      moderati cards --kind secondary
      moderati cards honour-duel
    """
    if card is not None and as_json:
        print_json(asdict(reference.entry(card)))
    elif card is not None:
        _show(Prose(), reference.entry(card))
    elif as_json:
        print_json([{"id": each.id, "kind": each.kind, "name": each.name} for each in reference.entries(kind)])
    else:
        _list(Prose(), reference.entries(kind))


def _list(out: Prose, entries: tuple[Entry, ...]) -> None:
    width = max(len(entry.id) for entry in entries) + 2
    out.say("For any one in full, with its rulings: ", ("moderati cards ID", "bold"))
    for kind, name in reference.KINDS.items():
        if deck := [entry for entry in entries if entry.kind == kind]:
            out.heading(f"{name}s ({len(deck)})")
            for entry in deck:
                out.say(entry.summary, label=(entry.id.ljust(width), "bold"))


def _show(out: Prose, entry: Entry) -> None:
    out.say((entry.name, "bold"), (f" ({reference.KINDS.get(entry.kind, entry.kind)}, {entry.id})", "dim"))
    out.say(entry.summary)
    sections = {
        "Set-up": entry.set_up,
        "Each round": [f"{PHASES.get(phase, phase)}: {text}" for phase, text in entry.reminders.items()],
        "Scoring": entry.scoring,
        "Our reading": entry.rulings,
    }
    for title, lines in sections.items():
        if lines:
            out.heading(title)
            for line in lines:
                out.say(line, label="- ")
