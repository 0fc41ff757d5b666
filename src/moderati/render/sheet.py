"""The one-page sheet that players take to the table. Its type shrinks until everything fits."""

from collections.abc import Iterator, Sequence
from math import ceil

from moderati.engine.table import SIDES
from moderati.render.battle_map import table_map
from moderati.render.drawing import Drawing, Item, Path, Pen, Text, caption, circle, line, rectangle
from moderati.render.fonts import text_width
from moderati.render.handout import CardFace, Handout
from moderati.render.map_key import table_key
from moderati.render.typesetting import Column, shortened

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN = 28
_GUTTER = 8
_FOOT = 4
_RULINGS_DOWN_TO = 7.6  # points; rulings are left out sooner than set any smaller
_SCORE_LINES = 8.8
_RULED = 17
_MOST_CHANGES = 12
_THIN = Pen(stroke="muted", width=0.4)


def mission_sheet(handout: Handout, paper: str = "a4") -> Drawing:
    width, height = PAPERS[paper]
    bottom = height - MARGIN - _FOOT
    for size, with_rulings in _settings():
        page = Column(MARGIN, MARGIN, width - 2 * MARGIN, size)
        _masthead(page, handout)
        _map_and_set_up(page, handout)
        _cards(page, handout.cards, with_rulings)
        _hands(page, handout)
        _phases(page, handout)
        if page.y <= bottom:
            break
    _notes(page, bottom)
    advice = f"Rulings: moderati cards ID.  This sheet again: moderati draw --code {handout.code}"
    advice += " --house-rules FILE" if handout.house_rules else ""
    footer = [
        Text(MARGIN, height - MARGIN + 2, shortened(advice, 6.5, page.width - 110), 6.5, "muted"),
        Text(width - MARGIN, height - MARGIN + 2, "Moderati, an unofficial aid", 6.5, "muted", "end"),
    ]
    items = [rectangle(0, 0, width, height, Pen("paper")), *page.items, *footer]
    return Drawing(width, height, items, f"{handout.title}: mission sheet {handout.code}", unit="pt")


def _settings() -> Iterator[tuple[float, bool]]:
    sizes = [tenths / 10 for tenths in range(100, 30, -2)]
    yield from ((size, True) for size in sizes if size >= _RULINGS_DOWN_TO)
    yield from ((size, False) for size in sizes)


def _masthead(page: Column, handout: Handout) -> None:
    box = max(96, text_width(handout.code, 13, bold=True) + 20)
    left = page.x + page.width - box
    words = Column(page.x, page.y, page.width - box - _GUTTER, 8)
    words.title(handout.series.upper(), 1, "brass")
    words.title(handout.title, 2.6)
    words.paragraph(handout.subtitle, colour="muted", scale=1.15)
    page.items += [
        *words.items,
        rectangle(left, page.y + 2, box, 38, Pen("panel", "brass", 1)),
        caption(left + box / 2, page.y + 12, "MISSION CODE", 6.5, "brass"),
        caption(left + box / 2, page.y + 27, handout.code, 13),
    ]
    page.y = words.y + 6


def _map_and_set_up(page: Column, handout: Handout) -> None:
    long = handout.table.width > 2 * handout.table.depth  # such a map takes a row to itself
    side = page.width if long else min(page.width * 0.5, page.size * 31)
    left = Column(page.x, page.y, side, page.size)
    drawing = table_map(handout.table, features=handout.features)
    left.items.append(drawing.placed(left.x, left.y, side))
    left.y += side * drawing.height / drawing.width + 2
    _key(left, table_key([handout.table]))
    left.paragraph(handout.map_note, colour="muted", scale=0.85)

    right = Column(page.x + side + 2 * _GUTTER, page.y, page.width - side - 2 * _GUTTER, page.size)
    if long:
        right = Column(page.x, left.y + page.size * 0.4, page.width, page.size)
    if handout.terms:
        right.heading("Before you choose lists")
        for lead, text in handout.terms:
            right.paragraph(text, lead=f"{lead}:")
        right.skip(0.5)
    if handout.house_rules:
        right.heading("House rules")
        for change in handout.house_rules[:_MOST_CHANGES]:
            right.paragraph(change)
        if more := len(handout.house_rules[_MOST_CHANGES:]):
            right.paragraph(f"And {more} more, which the mission's page lists.")
        right.paragraph("The mission code does not hold them.", colour="muted")
        right.skip(0.5)
    right.heading("Set-up")
    for number, step in enumerate(handout.set_up, 1):
        middle = right.x + right.size * 0.65, right.y + right.size * 0.56
        right.items += [
            circle(*middle, right.size * 0.62, Pen("brass")),
            caption(*middle, str(number), right.size * 0.8, "paper"),
        ]
        right.paragraph(step, indent=right.size * 1.8)
        right.skip(0.15)
    right.y = max(right.y + right.size * 0.6, left.y - right.size * _SCORE_LINES)
    _score_boxes(right, handout)
    page.items += [*left.items, *right.items]
    page.y = max(left.y, right.y) + page.size * 0.8


def _key(column: Column, symbols: Sequence[Drawing]) -> None:
    size, x = column.size * 0.85, column.x
    for symbol in symbols:
        width = size * 2.5 + text_width(symbol.title, size)
        if x + width > column.x + column.width + size:
            x, column.y = column.x, column.y + size * 1.6
        column.items += [
            symbol.placed(x, column.y, size * 1.5),
            Text(x + size * 1.7, column.y + size * 1.1, symbol.title, size),
        ]
        x += width
    column.y += size * 1.8 * bool(symbols)


def _cards(page: Column, cards: Sequence[CardFace], with_rulings: bool) -> None:
    """A mission takes a row to itself; other cards share rows evenly."""
    missions, others = [card for card in cards if card.wide], [card for card in cards if not card.wide]
    rows = [[card] for card in missions]
    if others:
        each = ceil(len(others) / ceil(len(others) / 4))
        rows += [others[start : start + each] for start in range(0, len(others), each)]
    for row in rows:
        _card_row(page, row, with_rulings)


def _hands(page: Column, handout: Handout) -> None:
    if cards := [card for side in SIDES for card in handout.hands[side]]:
        _card_row(page, cards, with_rulings=False)


def _card_row(page: Column, cards: Sequence[CardFace], with_rulings: bool) -> None:
    # A card with more to say is wider, so that the row ends level.
    weights = [
        150 + len(" ".join((card.summary, *card.set_up, *card.scoring, *card.rulings * with_rulings))) for card in cards
    ]
    room, pad, x = page.width - _GUTTER / 2 * (len(cards) - 1), page.size * 0.6, page.x
    faces = []
    for card, weight in zip(cards, weights, strict=True):
        width = room * weight / sum(weights)
        faces.append(Column(x + pad, page.y + pad, width - 2 * pad, page.size))
        _card_face(faces[-1], card, with_rulings)
        x += width + _GUTTER / 2
    height = max(face.y for face in faces) - page.y + pad / 2
    for card, face in zip(cards, faces, strict=True):
        x, width = face.x - pad, face.width + 2 * pad
        top = line([(x, page.y), (x + width, page.y)], Pen(stroke=card.side or "brass", width=1.4))
        page.items += [rectangle(x, page.y, width, height, Pen("panel")), top, *face.items]
    page.y += height + _GUTTER * 0.75


def _card_face(face: Column, card: CardFace, with_rulings: bool) -> None:
    if card.side:
        tick = face.size * 1.05
        face.items.append(rectangle(face.x + face.width - tick, face.y - 1, tick, tick, Pen("paper", "muted", 0.6)))
    face.title(card.deck.upper(), 0.74, card.side or "brass")
    face.title(card.name, 1.25)
    face.paragraph(card.summary)
    for step in card.set_up:
        face.paragraph(step, colour="muted", scale=0.92)
    if card.wide and card.scoring:
        face.paragraph(" ".join(card.scoring), lead="Victory:")
    for way in () if card.wide else card.scoring:
        lead, found, rest = way.partition("VP: ")
        face.paragraph(rest if found else way, lead=f"{lead}VP:" if found else "")
    if with_rulings and card.rulings:
        face.paragraph(" ".join(card.rulings), lead="Our reading:", colour="muted", scale=0.88)


def _phases(page: Column, handout: Handout) -> None:
    page.skip(0.3)
    page.heading("Each round")
    indent = page.size * 9
    for number, phase in enumerate(handout.phases):
        if number:
            page.items.append(line([(page.x, page.y), (page.x + page.width, page.y)], Pen(stroke="grid", width=0.5)))
            page.skip(0.3)
        page.items.append(Text(page.x, page.y + page.size * 0.9, phase.name, page.size, bold=True))
        page.paragraph(phase.routine, indent=indent, colour="muted")
        for card, reminder in phase.reminders:
            page.skip(-0.2)
            page.paragraph(reminder, lead=f"{card}:", indent=indent)
    page.skip(0.5)


def _score_boxes(column: Column, handout: Handout) -> None:
    size, row = column.size, column.size * 2.6
    cell = column.width * min(0.3, 0.84 / len(handout.score_columns))
    stops = [column.x + column.width - cell * number for number in range(len(handout.score_columns), 0, -1)]
    column.items += _round_track(column, handout.longest, column.y - size * 0.3)
    column.heading("Score")
    for x, title in zip(stops, handout.score_columns, strict=True):
        column.items.append(caption(x + cell / 2, column.y + size * 0.55, title, size * 0.85, "muted"))
    column.skip(1.4)
    for side in SIDES:
        column.items += [
            rectangle(column.x, column.y, column.width, row, _THIN),
            Text(column.x + 4, column.y + row / 2 + size * 0.36, handout.roles[side], size, side, bold=True),
            Path([[(x, column.y), (x, column.y + row)] for x in stops], _THIN),
        ]
        column.y += row


def _notes(page: Column, bottom: float) -> None:
    """Room that is left over is ruled for writing in."""
    if bottom - page.y > 3 * _RULED:
        page.heading("Notes")
        levels = range(round(page.y) + _RULED, round(bottom) - 4, _RULED)
        page.items.append(Path([[(page.x, y), (page.x + page.width, y)] for y in levels], Pen("", "grid", 0.5)))


def _round_track(page: Column, rounds: int, top: float) -> Iterator[Item]:
    """A box to tick for each round, at the right of the heading."""
    box = page.size * min(1.3, 14 / rounds)
    left = page.x + page.width - rounds * (box + 2) + 2
    yield Text(left - 4, top + box * 0.78, "Round", page.size * 0.88, "muted", "end", bold=True)
    for number in range(rounds):
        yield rectangle(left + number * (box + 2), top, box, box, _THIN)
        yield caption(left + number * (box + 2) + box / 2, top + box / 2, str(number + 1), page.size * 0.8, "muted")
