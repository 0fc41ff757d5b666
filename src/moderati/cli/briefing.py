"""A handout, a card and a map, as a terminal shows them."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from moderati.cli.prose import SIDE_STYLES, Part, Prose
from moderati.engine.table import SIDES, Table
from moderati.render.handout import CardFace, Handout
from moderati.render.text import inches
from moderati.render.text_map import SIGNS, shown_on, text_map

_INKS = {"blue": "bright_blue", "green": "green", "difficult": "dim", "dangerous": "yellow", "deadly": "red"}
_MEANINGS = {"blue": "Blue's zone", "green": "Green's zone", "clear": "Road or bridge"}
_KEY_WIDTH = 22


def show_handout(handout: Handout, seed: int | None, warnings: Sequence[str], written: Sequence[str]) -> None:
    out = Prose()
    out.say((handout.title.upper(), "bold"))
    out.say(f"{handout.series}. {handout.subtitle}.")
    out.say("Mission code ", (handout.code, "bold"), "" if seed is None else f", seed {seed}")
    if handout.terms or warnings:
        out.heading("Before you choose lists")
        for lead, text in (*handout.terms, *(("Warning", warning) for warning in warnings)):
            out.say((f"{lead}: ", "bold"), text, hang=2)
    if handout.house_rules:
        out.heading("House rules")
        for change in handout.house_rules:
            out.say(change, hang=2)
    out.heading("The table")
    _map(out, handout.table)
    out.say(f"{handout.map_summary} {handout.map_note}".strip())
    out.heading("In play")
    _cards(out, handout.cards)
    for side in SIDES:
        if handout.hands[side]:
            out.heading(f"{side.title()}'s Secondaries: keep one")
            _cards(out, handout.hands[side])
    out.heading("Set-up")
    for number, step in enumerate(handout.set_up, 1):
        out.say(step, label=f"{number:>2}. ")
    if reminders := [(phase.name, *reminder) for phase in handout.phases for reminder in phase.reminders]:
        out.heading("Each round")
        for phase, card, text in reminders:
            out.say((f"{phase}, {card}: ", "bold"), text, hang=2)
    out.gap()
    for path in written:
        out.row(f"Wrote {path}")
    if not written:
        out.row(("A sheet to print: ", "dim"), f"moderati draw --code {handout.code} --pdf sheet.pdf")


def _cards(out: Prose, cards: Sequence[CardFace]) -> None:
    for number, card in enumerate(cards):
        if number:
            out.gap()
        out.say((card.name, SIDE_STYLES.get(card.side or "", "bold")), ("" if card.side else f" ({card.deck})", "dim"))
        out.say(" ".join((card.summary, *card.set_up)), indent=2)
        for way in card.scoring:
            out.say(way, label="- ", indent=2)


def _map(out: Prose, table: Table) -> None:
    most = round(table.width / 2) if table.width > 2 * table.depth else 48
    grid = text_map(table, next((each for each in (most, most * 3 // 4, 48) if each + 2 <= out.width), 24))
    columns = len(grid[0])
    beside = out.width >= columns + _KEY_WIDTH
    key = list(_key(shown_on(grid)))
    size = f" {inches(table.width)} x {inches(table.depth)} "
    out.row(f"+{size.center(columns, '-')}+")
    for row, meaning in zip_longest(grid, key if beside else ()):
        cells = [(sign, _INKS.get(what, "")) for sign, what in row or [(" ", "")] * columns]
        out.row("|", *cells, "|  ", meaning or "")
    out.row(f"+{'-' * columns}+")
    for meaning in () if beside else key:
        out.row(meaning)


def _key(shown: set[str]) -> Iterator[Part]:
    for what, sign in SIGNS.items():
        if what in shown:
            yield f"{sign * 2} {_MEANINGS.get(what, what.title())}", _INKS.get(what, "")
