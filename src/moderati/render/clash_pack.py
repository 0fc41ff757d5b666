"""The organiser's pack: the table and its rules, a card for each seat, the commanders' slips, and the lists."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from moderati.engine.table import SIDES
from moderati.errors import UnknownIdError
from moderati.games.clash.scoreboard import Detachment, detachments, lines_of
from moderati.games.game import Game
from moderati.render import map_ground
from moderati.render.clash_map import clash_map
from moderati.render.drawing import Drawing, Pen, Text, caption, line, rectangle
from moderati.render.qr import qr_square
from moderati.render.sheet import MARGIN, PAPERS
from moderati.render.text import RECONSTRUCTED
from moderati.render.typesetting import Column, shortened
from moderati.scenarios.clash import ground
from moderati.scenarios.clash.command import LEAST_TURNS, MOST_TURNS
from moderati.scenarios.clash.detachments import seat_name
from moderati.scenarios.clash.guide import guide_to
from moderati.scenarios.clash.troops import RANKS

_SIZE = 9.5
_ROW = 15
_THIN = Pen(stroke="muted", width=0.4)
_CUT = Pen(stroke="muted", width=0.5, dash=(4, 3))
_MOST_BOXES = 20


def organisers_pack(game: Game, origin: str, paper: str = "a4") -> list[Drawing]:
    if paper.lower() not in PAPERS:
        raise UnknownIdError("paper size", paper, PAPERS)
    width, height = PAPERS[paper.lower()]
    everyone = [each for side in SIDES for each in detachments(game, side)]

    def page(name: str) -> Column:
        column = Column(MARGIN, MARGIN, width - 2 * MARGIN, _SIZE)
        column.title(f"CLASH OF TITANS: {name.upper()}", 0.85, "brass")
        column.title(game.record.title, 2.1)
        column.skip(0.5)
        return column

    pages = [_rules(page("the table"), game), _seats(page("seats and slips"), game, everyone, origin)]
    pages.append(page("lists"))
    for detachment in everyone:
        for number, row in enumerate(_list_rows(game, detachment)):
            if pages[-1].y + _ROW * (1 if number else 5) > height - MARGIN - 8:
                pages.append(page("lists"))
            if not number:
                pages[-1].skip(0.8)
                pages[-1].heading(f"{_who(detachment)}: {detachment.force or 'list to come'}")
            _list_row(pages[-1], *row)
    footers = [f"Moderati, an unofficial aid. Page {number} of {len(pages)}" for number in range(1, len(pages) + 1)]
    return [
        Drawing(
            width,
            height,
            [*column.items, Text(width - MARGIN, height - MARGIN + 8, footer, 6.5, "muted", "end")],
            f"{game.record.title}: organiser's pack",
            unit="pt",
        )
        for column, footer in zip(pages, footers, strict=True)
    ]


def _who(detachment: Detachment) -> str:
    return ", ".join(filter(None, (seat_name(detachment.seat), detachment.player)))


def _rules(page: Column, game: Game) -> Column:
    state, guide = game.battle.state, guide_to(game.battle.state)
    bare = replace(state, table=replace(state.table, on_screen=False), notes={})
    plan, frame = clash_map(bare, [], size=2.4), map_ground.Frame(ground.WIDTH, ground.DEPTH)
    items = [*plan.items, map_ground.measures(frame, state.table, (), 2.6)]
    plan = replace(plan, items=items, origin=(-5, -5), width=ground.WIDTH + 10, height=ground.DEPTH + 10)
    page.items.append(plan.placed(page.x, page.y, page.width))
    page.y += page.width * plan.height / plan.width + 2
    page.paragraph(f"Blue's edge is whichever Blue has after the roll. {RECONSTRUCTED}", colour="muted", scale=0.8)
    page.skip(0.3)
    page.heading("Set-up")
    for number, step in enumerate(guide.set_up, 1):
        page.paragraph(step, lead=f"{number}.", scale=0.92)
    page.skip(0.4)
    page.heading("In play")
    for lead, text in guide.rules:
        page.paragraph(text, lead=f"{lead}:", scale=0.92)
    page.skip(0.4)
    page.heading("Score")
    names = [*(f"Marker {n}" for n in ground.MARKERS), *(f"Quarter {n}" for n in ground.QUARTERS), "Total VP"]
    _grid(page, ["", *names], [side.title() for side in SIDES])
    turns = [
        f"{turn} ({turn - LEAST_TURNS + 1}+)" if turn > LEAST_TURNS else str(turn) for turn in range(1, MOST_TURNS + 1)
    ]
    _grid(page, ["Turn", *turns], ["Played"])
    return page


def _grid(page: Column, heads: Sequence[str], rows: Sequence[str]) -> None:
    cell, tall = page.width / len(heads), 19
    page.items += [caption(page.x + cell * (n + 0.5), page.y + 5, head, 8, "muted") for n, head in enumerate(heads)]
    page.y += 12
    for name in rows:
        page.items += [rectangle(page.x + cell * n, page.y, cell, tall, _THIN) for n in range(len(heads))]
        page.items.append(caption(page.x + cell / 2, page.y + tall / 2, name, 9))
        page.y += tall
    page.skip(0.6)


def _seats(page: Column, game: Game, everyone: Sequence[Detachment], origin: str) -> Column:
    base, wide, tall = f"{origin}/games/{game.id}", page.width / 2, 128

    def card(column: int, row: int, colour: str, title: str, words: str, address: str) -> None:
        x, y = page.x + column * wide, page.y + row * tall
        face = Column(x + 128, y + 14, wide - 136, _SIZE)
        face.title(title, 1.6, colour)
        face.paragraph(words)
        page.items += [rectangle(x, y, wide, tall, _CUT), *face.items]
        page.items += [qr_square(address, x + 14, y + 14, 100)] if address else []

    for place, each in enumerate(everyone):
        seat = game.seats[each.seat]
        about = [each.player, "Supreme Commander" * each.commander, each.force]
        scan = "Scan to take this seat; the code works once" if seat.invitation else "Scan to ask for this seat back"
        address = f"{base}/join/{seat.invitation}" if seat.invitation else "" if seat.bot else f"{base}/rejoin"
        words = ". ".join(filter(None, [*about, scan * bool(address)]))
        card(*divmod(place, len(ground.ZONES)), each.side, seat_name(each.seat), f"{words}.", address)
    card(0, 3, "brass", "Scoreboard", "Open it on a TV. It shows no secrets.", origin + game.watch_address)
    card(
        1,
        3,
        "brass",
        "Lost phone",
        "Ask for your seat on another. Your side can let you in.",
        f"{base}/rejoin",
    )
    top = page.y + 4 * tall
    for column, side in enumerate(SIDES):
        slip = Column(page.x + column * wide + 14, top + 14, wide - 28, _SIZE)
        slip.title(f"{side.title()}'s secret zones", 1.3, side)
        slip.paragraph("If the commander has no phone. Zone 1 is on Blue's left.", colour="muted", scale=0.9)
        for zone in ground.ZONES:
            slip.y += 26
            rule = line([(slip.x + 40, slip.y), (slip.x + slip.width, slip.y)], _THIN)
            slip.items += [Text(slip.x, slip.y, f"Zone {zone}", _SIZE, bold=True), rule]
        page.items += [rectangle(page.x + column * wide, top, wide, 140, _CUT), *slip.items]
    return page


def _list_rows(game: Game, detachment: Detachment) -> Iterator[tuple[str, str, str, int]]:
    """In the order of deployment; ruled lines for a list that is still to come."""
    order = list(RANKS.values())
    lines = sorted(lines_of(game.battle.state, detachment.seat), key=lambda each: [*order, each.rank].index(each.rank))
    yield from ((each.name, each.rank, f"{each.points:,}", each.models) for each in lines)
    yield from [("Total", "", f"{detachment.points:,}", 0)] if lines else [("", "", "", 0)] * 8


def _list_row(page: Column, name: str, rank: str, points: str, models: int) -> None:
    x, y = page.x, page.y + 10
    page.items += [
        Text(x, y, shortened(name, 9, 165), 9, bold=not models),
        Text(x + 172, y, shortened(rank, 8, 100), 8, "muted"),
        Text(x + 310, y, points, 9, anchor="end"),
        line([(x, page.y + _ROW), (x + page.width, page.y + _ROW)], Pen(stroke="grid", width=0.5)),
    ]
    if models > _MOST_BOXES:
        page.items.append(Text(x + 322, y, f"{models} models", 8, "muted"))
    else:
        page.items += [rectangle(x + 322 + 10.5 * box, y - 7, 8, 8, _THIN) for box in range(models)]
    page.y += _ROW
