"""Reads players' names and clubs, as they are typed or pasted from a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moderati.errors import ModeratiError
from moderati.inputs.files import composed, tidy, too_big, unfenced

MOST_TEXT = 100_000

_LINES_IN_A_ROW = 50  # a quoted cell may have several
_HEADINGS = {
    "name": r"(players?'?s? |full |your |entrant )?names?|players?|entrants?|participants?",
    "first": r"(first|given|fore) ?name",
    "last": r"(last|family|sur) ?name",
    "club": r"(gaming |your )?(club|team|group)( name)?",
}
_NUMBERING = re.compile(r"(\d{1,3}[.)]|[-*•])\s+")


class Entry(NamedTuple):
    name: str
    club: str = ""
    place: str = ""  # what an error calls it


def read_entries(text: str) -> list[Entry]:
    """A player a line: the name, then any club. Below a row of headings, it is their columns that are read."""
    if len(text) > MOST_TEXT:
        raise too_big("The list of players", MOST_TEXT)
    rows = [
        (line, cells)
        for line, row in _rows(unfenced(composed(tidy(text))))
        if any(cells := [cell.strip() for cell in row])
    ]
    if rows and re.fullmatch(r"(?i)totals?:?", rows[-1][1][0]):
        rows.pop()
    for start, (_, cells) in enumerate(rows, 1):
        if (columns := _columns(cells)).keys() & {"name", "first"}:
            return [_by_heading(line, row, columns) for line, row in rows[start:] if _has_words(row) and row != cells]
    return [_by_order(line, row) for line, row in rows]


def _has_words(row: Sequence[str]) -> bool:
    """A sheet often has spare rows that hold only their number, or an empty tick box."""
    return any(cell and not cell.isdigit() and cell.upper() != "FALSE" for cell in row)


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of its line. A quote that a spreadsheet would not have written is part of a name."""
    lines, start = text.splitlines(keepends=True), 0
    delimiter = max("\t,;", key=lambda mark: sum(mark in line for line in lines))
    while start < len(lines):
        reader = csv.reader(
            lines[start : start + _LINES_IN_A_ROW], delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            row, length = next(reader), reader.line_num
        except csv.Error:
            row, length = lines[start].split(delimiter), 1
        yield start + 1, row
        start += length


def _columns(cells: Sequence[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for column, cell in enumerate(cells):
        for kind, heading in _HEADINGS.items():
            if re.fullmatch(heading, " ".join(cell.replace("_", " ").strip(":*").split()), re.IGNORECASE):
                found.setdefault(kind, column)
    return found


def _by_heading(line: int, row: Sequence[str], columns: dict[str, int]) -> Entry:
    cell = dict.fromkeys(_HEADINGS, "") | {kind: row[column] for kind, column in columns.items() if column < len(row)}
    return _entry(line, f"{cell['first'] or cell['name']} {cell['last']}", cell["club"])


def _by_order(line: int, row: Sequence[str]) -> Entry:
    name, club, *_ = [*(cell for cell in row if cell and not cell.rstrip(".").isdigit()), "", ""]
    return _entry(line, _NUMBERING.sub("", name, count=1) if _NUMBERING.match(name) else name, club)


def _entry(line: int, name: str, club: str) -> Entry:
    if not name.strip():
        raise ModeratiError(f"Line {line} has no name.")
    # A spreadsheet, like our own CSV, may put an apostrophe before text that looks like a formula.
    return Entry(name.strip().removeprefix("'"), club.removeprefix("'"), f"Line {line}")
