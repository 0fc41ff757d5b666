"""A tournament on paper: the players' pack, a round's pairings and result slips, and the standings."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from moderati.engine.table import SIDES
from moderati.render.drawing import Drawing, Pen, Text, caption, line, rectangle
from moderati.render.handout import handout_for
from moderati.render.qr import qr_square
from moderati.render.sheet import MARGIN, PAPERS, mission_sheet
from moderati.render.tournament_text import mission_title, seat_terms, terms_of
from moderati.render.typesetting import Column, shortened
from moderati.rules.log_text import counted, listed
from moderati.scenarios import reference
from moderati.tournaments.lists import allowances
from moderati.tournaments.missions import is_won_on_vp, points_of
from moderati.tournaments.model import Pairing, Round, Tournament
from moderati.tournaments.standings import SYSTEMS, standings

_SIZE = 11
_ROW = 21
_SLIPS_A_PAGE = 5
_THIN = Pen(stroke="muted", width=0.5)
_CUT = Pen(stroke="muted", width=0.5, dash=(4, 3))


class _Heading(NamedTuple):
    text: str
    share: float  # of the page's width
    numeric: bool = False


class _Pages:
    """Pages that each begin with the tournament's name."""

    def __init__(self, tournament: Tournament, paper: str) -> None:
        self.width, self.height = PAPERS[paper]
        self._name = tournament.name
        self._titles: list[str] = []
        self._columns: list[Column] = []

    def new(self, title: str) -> Column:
        column = Column(MARGIN, MARGIN, self.width - 2 * MARGIN, _SIZE)
        column.title(self._name.upper(), 0.85, "brass")
        column.title(title, 2)
        column.skip(0.5)
        self._titles.append(title)
        self._columns.append(column)
        return column

    def with_room(self, height: float) -> Column:
        """The last page, or another like it if that is full."""
        last = self._columns[-1]
        return last if last.y + height <= self.height - MARGIN - 6 else self.new(self._titles[-1])

    def table(self, headings: Sequence[_Heading], rows: Iterable[Sequence[object]]) -> None:
        headed = None
        for cells in rows:
            if (page := self.with_room(_ROW)) is not headed:
                _row(headed := page, headings, [each.text for each in headings], 8.5, "muted")
            _row(page, headings, cells, _SIZE, "ink")

    def drawings(self) -> list[Drawing]:
        footer = Text(self.width - MARGIN, self.height - MARGIN + 8, "Moderati, an unofficial aid", 6.5, "muted", "end")
        return [
            Drawing(self.width, self.height, [*column.items, footer], f"{self._name}: {title}", unit="pt")
            for title, column in zip(self._titles, self._columns, strict=True)
        ]


def _row(page: Column, headings: Sequence[_Heading], cells: Sequence[object], size: float, colour: str) -> None:
    x, y = page.x, page.y + _ROW - 6
    for heading, cell in zip(headings, cells, strict=True):
        width = heading.share * page.width
        text = shortened(str(cell), size, width - 8)
        page.items.append(
            Text(x + width - 8, y, text, size, colour, "end") if heading.numeric else Text(x, y, text, size, colour)
        )
        x += width
    page.y += _ROW
    page.items.append(line([(page.x, page.y), (page.x + page.width, page.y)], Pen(stroke="grid", width=0.5)))


def pack(tournament: Tournament, address: str, paper: str = "a4") -> list[Drawing]:
    """The terms, and then each round's mission sheet. With an `address`, it has the code that players scan."""
    pages = _Pages(tournament, paper)
    page = pages.new("Players' pack")
    words = Column(page.x, page.y, page.width - (190 if address else 0), _SIZE)
    for lead, text in _terms(tournament, with_phones=bool(address)):
        words.paragraph(text, lead=f"{lead}:")
    page.items += words.items
    if address:
        left = page.x + page.width - 165
        page.items += [
            qr_square(address, left, page.y, 165),
            caption(left + 82, page.y + 182, "Scan once, for the whole day", 10),
            caption(left + 82, page.y + 195, shortened(address, 6.5, 185), 6.5, "muted"),
        ]
    page.y = max(words.y, page.y + (205 if address else 0))
    for round_ in tournament.rounds:
        page = pages.with_room(_SIZE * 7)
        page.skip(0.8)
        page.heading(f"Round {round_.number}: {mission_title(round_)}")
        page.paragraph(". ".join([*terms_of(tournament, round_), f"Mission code {round_.code}."]))
    return [*pages.drawings(), *(_mission_sheet(tournament, each, paper) for each in tournament.rounds)]


def _terms(tournament: Tournament, *, with_phones: bool) -> Iterable[tuple[str, str]]:
    terms = tournament.settings
    yield "Rounds", f"{counted(len(tournament.rounds), 'Swiss round')} of {terms.minutes} minutes."
    for allowance, rounds in allowances(tournament).items():
        scale = f", with no unit above Scale {allowance.scale}" if allowance.scale else ""
        when = f"round{'s' * (len(rounds) > 1)} {listed(str(each.number) for each in rounds)}"
        yield "List", f"up to {terms.points - allowance.fewer:,} points{scale}, for {when}."
    yield "Stratagems", "the organiser may see yours, and your opponent may not."
    apart = " Clubmates are kept apart in round 1." * terms.clubs_apart
    yield "Pairing", f"equal records meet, and no one meets twice if that can be avoided.{apart}"
    yield "Bye", f"a win, with {terms.bye_vp} VP. It goes to the lowest player who has had none."
    yield "Ranking", f"{SYSTEMS[terms.scoring].description}."
    yield "Results", f"both players {'confirm on their phones, or ' * with_phones}sign a slip."
    if terms.bans:
        yield "Banned", f"{listed(reference.entry(card).name for card in terms.bans)}."


def _mission_sheet(tournament: Tournament, round_: Round, paper: str) -> Drawing:
    rating = min(points_of(tournament, round_).values())
    handout = handout_for(round_.briefing, rating=rating, house_rules=round_.house_rules)
    return mission_sheet(replace(handout, series=f"{tournament.name}: round {round_.number}"), paper)


def pairings(tournament: Tournament, round_: Round, paper: str = "a4") -> list[Drawing]:
    """By table, and then by name."""
    pages, names = _Pages(tournament, paper), tournament.names
    about = ". ".join([mission_title(round_), *terms_of(tournament, round_)])
    byes = sorted(tournament.entrants[each].name for each in round_.byes)
    pages.new(f"Round {round_.number}: pairings by table").paragraph(f"{about}.", colour="muted")
    rows = [*([str(each.table), *names(each)] for each in round_.tables), *(["Bye", name, ""] for name in byes)]
    pages.table([_Heading("Table", 0.1), _Heading("Blue", 0.45), _Heading("Green", 0.45)], rows)
    seats = [[name, "Bye", "", ""] for name in byes]
    for pairing in round_.tables:
        blue, green = names(pairing)
        seats += [[blue, str(pairing.table), "Blue", green], [green, str(pairing.table), "Green", blue]]
    pages.new(f"Round {round_.number}: pairings by name").paragraph(f"{about}.", colour="muted")
    headings = [_Heading("Player", 0.4), _Heading("Table", 0.1), _Heading("Side", 0.1), _Heading("Opponent", 0.4)]
    pages.table(headings, sorted(seats, key=lambda row: row[0].casefold()))
    return pages.drawings()


def slips(tournament: Tournament, round_: Round, paper: str = "a4") -> list[Drawing]:
    width, height = PAPERS[paper]
    tall, tables, sheets = (height - 2 * MARGIN) / _SLIPS_A_PAGE, round_.tables, []
    for start in range(0, max(len(tables), 1), _SLIPS_A_PAGE):
        page = Column(MARGIN, MARGIN, width - 2 * MARGIN, 9)
        for place, pairing in enumerate(tables[start : start + _SLIPS_A_PAGE], 1):
            _slip(page, tournament, round_, pairing)
            page.y = MARGIN + place * tall
            page.items.append(line([(0, page.y), (width, page.y)], _CUT))
        title = f"{tournament.name}: result slips of round {round_.number}"
        sheets.append(Drawing(width, height, page.items, title, unit="pt"))
    return sheets


def _slip(page: Column, tournament: Tournament, round_: Round, pairing: Pairing) -> None:
    x, y, right = page.x, page.y + 28, page.x + page.width
    about = shortened(f"{mission_title(round_)} · {tournament.name}", 9, page.width - 170)
    page.items += [
        Text(x, y, f"Round {round_.number}, table {pairing.table}", 15, bold=True),
        Text(right, y, about, 9, "muted", "end"),
    ]
    boxes = {"Primary": 46, "Secondary": 46, "Stratagems": 46, "Total VP": 46} if is_won_on_vp(round_) else {}
    boxes |= {"Won": 30, "Drew": 30, "Signed": 100}
    for row, (side, name) in enumerate(zip(SIDES, tournament.names(pairing), strict=True)):
        top, left = y + 26 + 40 * row, right - sum(boxes.values())
        role = ", ".join(filter(None, (side.title(), seat_terms(tournament, round_, side))))
        page.items += [
            Text(x, top + 17, shortened(name, 12, left - x - 8, bold=True), 12, bold=True),
            Text(x, top + 30, role, 8.5, side),
        ]
        for label, wide in boxes.items():
            page.items.append(rectangle(left, top, wide, 40, _THIN))
            page.items += [] if row else [Text(left + wide / 2, top - 4, label, 7.5, "muted", "middle")]
            left += wide


def standings_sheets(tournament: Tournament, paper: str = "a4") -> list[Drawing]:
    pages, system = _Pages(tournament, paper), SYSTEMS[tournament.settings.scoring]
    title = "Final standings" if tournament.over else f"Standings in round {len(tournament.paired) or 1}"
    pages.new(title).paragraph(f"{system.description}.", colour="muted")
    headings = [_Heading("Place", 0.07, True), _Heading("Player", 0.33), _Heading("Club", 0.22)]
    headings += [_Heading("W–D–L", 0.11, True), _Heading("VP", 0.08, True), _Heading("Schedule", 0.1, True)]
    headings += [_Heading("Points", 0.09, True)] if "points" in system.order else []
    rows = (
        [
            row.place,
            row.entrant.name + " (dropped)" * row.entrant.dropped,
            row.entrant.club,
            f"{row.wins}–{row.draws}–{row.losses}",
            row.vp,
            f"{float(row.schedule):.0%}",
            row.points,
        ][: len(headings)]
        for row in standings(tournament)
    )
    pages.table(headings, rows)
    return pages.drawings()
