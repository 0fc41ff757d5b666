"""Read a typed Warhammer 40,000 list: each unit is a line with points, under a heading that gives its slot."""

import re
from dataclasses import dataclass, field

from moderati.rosters import force_chart
from moderati.rosters.normalise import label
from moderati.rosters.roster import MAX_UNITS, Roster, Squad, too_many_units
from moderati.rosters.typed.lines import NUMBER, POINTS, Line, lines, number, without_points

_CHART = re.compile(
    r"^[^\w\n]*+(?:HQs?|troops?|elites?|fast attack|heavy support|battleline|characters?|epic hero(?:es)?|lords? of war"
    r"|dedicated transports?|other datasheets)[ \t]*+(?:$|[:\[(+*=_#–-])",
    re.IGNORECASE | re.MULTILINE,
)
_TAGGED = re.compile(r"[(\[](HQ|troops?|elites?|fast attack|heavy support|lords? of war|flyer)[)\]]", re.IGNORECASE)
_TITANICUS = re.compile(r"\b(?:maniple|titanicus|seniores|seneschal|lord scion)\b", re.IGNORECASE)
_POINTS = re.compile(POINTS, re.IGNORECASE)
_BARE_POINTS = re.compile(rf"(?:[\[(]({NUMBER})[\])]|[-–—:=,\t ] ?({NUMBER}))\s*$")
_TOTAL = re.compile(r"(?:grand |army )?total\b", re.IGNORECASE)
_NOT_A_UNIT = re.compile(
    r"\bdetachment\b|^(?:strike force|incursion|onslaught|combat patrol|battle size|enhancements?|sub-?total)\b", re.I
)
_COUNT_FIRST = re.compile(r"(\d{1,3})\s?[x×]?\s+|(\d{1,3})[x×]", re.IGNORECASE)
_COUNT_AFTER = re.compile(r"[(\[](\d{1,2})(?: models?| man)?[)\]]|\b[x×]\s?(\d{1,2})\b|\b(\d{1,2})[ -](?:models|man)\b")
_NAME_ENDS = re.compile(r"\s[-–—]\s?|[–—:(\[,=\t]|\s(?:w/|with\s|[x×]\s?\d|\d)", re.IGNORECASE)
_LEAST_ARMY = 500  # points
_SNIFFED = 200_000  # characters


@dataclass(slots=True)
class _Entry:
    line: Line
    name: str
    points: int
    category: str
    models: int | None
    copies: int = 1
    beneath: list[Line] = field(default_factory=list)


def has_force_chart(text: str) -> bool:
    charted = _CHART.search(text, 0, _SNIFFED) or _TAGGED.search(text, 0, _SNIFFED)
    return bool(charted) and not _TITANICUS.search(text, 0, _SNIFFED)


def read(text: str, place: str, guessed: bool = False) -> Roster:
    """`guessed` is for a list with no force chart, which is read this way only because it has no Titans."""
    reader = _Reader(place, charted=not guessed)
    for line in lines(text, place):
        reader.read(line)
    squads: list[Squad] = []
    for entry in reader.entries:
        squads += [force_chart.squad(entry.name, entry.points, _models(entry), entry.category)] * entry.copies
    if guessed:
        reader.notes.insert(0, "No Titan or Knight was found, so this was read as a Warhammer 40,000 list.")
    total = reader.title_points if reader.total is None else reader.total
    return force_chart.as_roster(squads, reader.name, "text", place, total, tuple(reader.notes[:200]))


class _Reader:
    def __init__(self, place: str, charted: bool) -> None:
        self.place, self.charted = place, charted
        self.entries: list[_Entry] = []
        self.current: _Entry | None = None
        self.name = self.category = ""
        self.total: int | None = None
        self.title_points: int | None = None
        self.notes: list[str] = []
        self.started = False
        self.count = 0

    def read(self, line: Line) -> None:
        first, self.started = not self.started, True
        text = self._after_heading(line)
        points = _points(text)
        if not text or (line.is_banner_heading and not _TOTAL.match(text) and not first):
            self.current = None
        elif _TOTAL.match(text):
            self.total = points if points is not None else self.total
        elif self.current and line.depth > self.current.line.depth and (points or 0) <= self.current.points:
            self.current.beneath.append(line)
        elif not self.entries and not self.category and (self.charted or (first and (points or 0) >= _LEAST_ARMY)):
            self._title(line, points, first)
        elif points is not None and not _NOT_A_UNIT.search(text):
            self._unit(line, text, points)
        elif self.category and not _NOT_A_UNIT.search(text) and not re.match(r"(?i)created with|exported with", text):
            self.notes.append(f"{line} has no points, so it was not taken as a unit.")

    def _title(self, line: Line, points: int | None, first: bool) -> None:
        self.name = self.name or without_points(line.text)
        if points and not first and points < _LEAST_ARMY and not _NOT_A_UNIT.search(line.text):
            self.notes.append(f"{line} comes before any slot's heading, so it was not taken as a unit.")
        elif self.title_points is None:
            self.title_points = points

    def _after_heading(self, line: Line) -> str:
        """The line, less a slot's name at its start, which is noted."""
        if self.current and line.depth > self.current.line.depth and not line.is_banner_heading:
            return line.text
        if category := force_chart.category_named(without_points(re.sub(r"[\[(].*", "", line.text[:300]))):
            self.category = category
            return ""
        if tag := _TAGGED.search(line.text):  # "Captain (HQ)"
            self.category = force_chart.category_named(tag[1])
        if line.is_banner_heading and re.match(r"(?i)configuration|stratagems", line.text):
            self.category = ""
        if split := re.match(r"([A-Za-z ]{2,20}?)\s?\d?\s?(?::|\s[-–—])\s*(.+)", line.text):
            category = "Character" if split[1] == "Char" else force_chart.category_named(split[1])
            if category:
                self.category = category
                return split[2]
        return line.text

    def _unit(self, line: Line, text: str, points: int) -> None:
        text = _POINTS.sub(" – ", text, count=1).lstrip(" –-:()[]")
        leading = _COUNT_FIRST.match(text)
        text = text[leading.end() :] if leading else text
        name = label(_NAME_ENDS.split(text, maxsplit=1)[0])
        if not name:
            self.total = self.total or points
            return
        first = int(leading[1] or leading[2]) if leading else None
        inner = _COUNT_AFTER.search(text)
        size = int(next(filter(None, inner.groups()))) if inner else None
        entry = _Entry(line, name, points, self.category, size if size != points and size else first)
        if first and first > 1 and ((size and size != points) or re.search(r"\b(?:each|ea)\b", text)):
            entry.copies, entry.models = first, size  # "2x Tactical Squad (10)"
            if not re.search(r"\b(?:each|ea)\b", text):
                entry.points = points // first
                self.notes.append(f"{line}: its points were shared among its {first} units.")
        self.count += entry.copies
        if self.count > MAX_UNITS:
            raise too_many_units(self.place)
        self.entries.append(entry)
        self.current = entry


def _points(text: str) -> int | None:
    """A line's points: the largest figure marked as points, or else a figure of 20 or more at its end."""
    if marked := [number(match[0]) for match in _POINTS.finditer(text)]:
        return max(marked)
    bare = _BARE_POINTS.search(text[-40:])
    return value if bare and (value := number(bare[1] or bare[2])) >= 20 else None


def _models(entry: _Entry) -> int:
    """Where the unit's own line has no number, its models are listed beneath it, with their wargear."""
    if entry.models or not entry.beneath:
        return entry.models or 1
    top = min(line.depth for line in entry.beneath)
    nested = any(line.depth > top or line.text.startswith("◦") for line in entry.beneath)
    counts = []
    for line in entry.beneath:
        count = _COUNT_FIRST.match(line.text)
        equipped = ":" in line.text and not _NOT_A_UNIT.search(line.text)
        if line.depth == top and (
            equipped or (nested and not _NOT_A_UNIT.search(line.text) and line.text != "Warlord")
        ):
            counts.append(int(count[1] or count[2]) if count else 1)
    return sum(counts) or 1
