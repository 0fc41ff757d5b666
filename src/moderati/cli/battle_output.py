"""What `battle` and `replay` print and write. They share it, so they cannot differ."""

from typing import Annotated

import typer

from moderati.armoury.labels import with_points
from moderati.cli.output import print_json, write_file
from moderati.cli.prose import SIDE_STYLES, Prose
from moderati.engine.state import State
from moderati.engine.table import SIDES, Side
from moderati.render.battle_summary import Chapter, Chronicle
from moderati.render.force_summary import force_summary
from moderati.render.map_pieces import condition, unscathed
from moderati.render.story import StoryLine
from moderati.scenarios import reference

Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Tell every event, with its dice.")]
Report = Annotated[
    str | None, typer.Option("--report", metavar="FILE.html", help="Write a web page with a map for each round.")
]

_STYLES = {"destroyed": "bold red", "catastrophe": "red", "casualty": "red", "score": "bold yellow"}


def write_report(chronicle: Chronicle, path: str) -> None:
    from moderati.ui.battle_report import battle_report

    write_file(path, battle_report(chronicle))


def tell(chronicle: Chronicle, *, as_json: bool, verbose: bool) -> None:
    if as_json:
        print_json(chronicle.as_json())
        return
    out = Prose()
    _opening(out, chronicle)
    for side in SIDES:
        _force(out, chronicle, side)
    for chapter in chronicle.chapters(verbose=verbose):
        _chapter(out, chronicle, chapter)
    _score(out, chronicle)


def _opening(out: Prose, chronicle: Chronicle) -> None:
    out.say((chronicle.title.upper(), "bold"))
    if chronicle.origin.code:
        out.say("Mission code ", (chronicle.origin.code, "bold"), f", seed {chronicle.origin.seed}")
    out.gap()
    for card, holder in chronicle.cards:
        kind = f"{holder.title()}'s {card.kind}" if holder else reference.KINDS[card.kind]
        out.say(card.name, label=(f"{kind:<21}", "dim"), indent=2)
    for change in chronicle.house_changes:
        out.say(change, label=(f"{'House rules':<21}", "dim"), indent=2)


def _force(out: Prose, chronicle: Chronicle, side: Side) -> None:
    force, bot = force_summary(chronicle.state, side), chronicle.origin.bots.get(side)
    out.gap()
    out.say((f"{side.title()}: {with_points(force.name, force.points)}", SIDE_STYLES[side]), f", {bot} bot" * bool(bot))
    for unit in force.units:
        label = f"{unit.id.upper():<4}", SIDE_STYLES[side]
        out.say(unit.name, (f" ({unit.kind}, {unit.points})", "dim"), label=label, indent=2)
    for warning in chronicle.origin.warnings.get(side, ()):
        out.say(warning, label=("Warning: ", "yellow"), indent=2)
    if reminders := chronicle.reminders(side):
        out.say("; ".join(reminders), label=("Not enforced: ", "yellow"), indent=2)


def _chapter(out: Prose, chronicle: Chronicle, chapter: Chapter) -> None:
    out.heading(chapter.title)
    for passage in chapter.passages:
        if chapter.round:
            out.row((passage.phase, "bold"))
        for line in passage.lines:
            _line(out, chronicle, line)
    if chapter.round and chapter.state.units:
        out.row((f"After round {chapter.round}", "bold"))
        _roll_call(out, chapter.state)


def _line(out: Prose, chronicle: Chronicle, line: StoryLine) -> None:
    cards = ", ".join(chronicle.names_of(line.rules, besides=line.text))
    out.say(
        (line.text, _STYLES.get(line.kind, "")),
        (f" [{cards}]" * bool(cards), "magenta"),
        (f" (Dice: {line.dice})" * bool(line.dice), "dim"),
        indent=4 if line.follows else 2,
        label="- " * line.follows,
        hang=0 if line.follows else 2,
    )


def _roll_call(out: Prose, state: State) -> None:
    for unit in state.units.values():
        if not unscathed(unit) and (not unit.loss or unit.loss.round == state.round):
            label = f"{unit.id.upper():<4}", SIDE_STYLES[unit.side]
            out.say(f"{unit.name}: ", (condition(unit), "red" if unit.destroyed else "dim"), label=label, indent=2)
    if whole := [unit.id.upper() for unit in state.units.values() if unscathed(unit)]:
        out.say(", ".join(whole), label="Unscathed: ", indent=2)


def _score(out: Prose, chronicle: Chronicle) -> None:
    state = chronicle.state
    out.heading("Result")
    for event in (reckoning := chronicle.reckoning):
        out.say(event.text, indent=2, hang=2)
    if reckoning:
        out.gap()
    for side in SIDES if state.awards else ():
        out.say((f"{side.title()}: {state.vp(side)} VP", SIDE_STYLES[side]))
        for award in chronicle.awards(side):
            out.say((chronicle.source_of(award), "bold"), f": {chronicle.reason_for(award)}.", label=f"{award.vp:>4}  ")
        out.gap()
    out.say((chronicle.result, "bold"))
