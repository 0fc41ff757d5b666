"""Cut typed text into lines, without their bullets and markup, and read the points in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from moderati.inputs.files import LimitError
from moderati.rosters.normalise import COLOUR_CODE, label, unmarked
from moderati.rosters.typed.tables import Table

MAX_LINES = 50_000
MAX_LINE_LENGTH = 20_000

NUMBER = r"(?<![\d.])(?:\d{1,2}[,.'’\u00a0\u202f\u2009]\d{3}(?!\d)|\d{1,7}+)(?:[.,]0{1,2}(?!\d))?"
# "1 750 pts" is one figure, but not in "Warhound 1 220 pts".
_SPACED = r"(?<!(?:hound|eaver|rlord|titan|anner|squad)[ ])(?<![#\w])[1-9][ ]\d{3}"
POINTS = rf"(?:{NUMBER}|{_SPACED})[ \t\u00a0\u202f-]?(?:points?|pts?|p)\b\.?"

_MARKUP = re.compile(
    r"\[/?(?:b|i|u|list|\*|quote|spoiler|code|size|color|font|center)(?:=[^\]\n]*)?\]|\*\*|__|`|" + COLOUR_CODE, re.I
)
_STRUCK = re.compile(r"~~[^~]+~~|\[(s|strike)\].{1,300}?\[/\1\]|<(s|del|strike)>.{1,300}?</\2>|(?:.\u0336)+", re.I)
# What a chat program puts before a message: a date and time, and who wrote it.
_TIME = r"(?:\d{1,4}[./-]\d\d?[./-]\d{1,4},? )?\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?(?:, [\d./-]{6,10})?"
_CHAT = re.compile(rf"\A(?:\[{_TIME}\]|{_TIME}(?: -)?) (?:<[^>]{{1,40}}> ?|(?P<who>[^:,]{{1,40}}): ?)?", re.I)
_UNIT_WORD = re.compile(r"\b(?:war(?:hound|lord|bringer|master)|reaver|dire ?wolf|banner|total)s?\b", re.I)
_LEAD = re.compile(r"(?:[\s.\-*•◦·‣▪●○■□–—>#+=_~|\u200b\ufeff]|\(?\d{1,2}[.)](?=\s))*+")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    depth: int  # how far its indent and bullets set it in
    after_gap: bool
    is_banner_heading: bool  # between plus signs, as BattleScribe prints a heading
    struck: str = ""  # what was crossed out of it

    def __str__(self) -> str:
        return f"Line {self.number} ({label(self.text, 60)!r})"


def lines(text: str, place: str) -> Iterator[Line]:
    """Each line that has something on it, one at a time."""
    number, position = 1, 0
    table: Table | None = None
    for count, match in enumerate(re.finditer(r"(?m)^[^\S\n]*+\S.*", text)):
        gap = text.count("\n", position, match.start())
        number, position = number + gap, match.end()
        if count >= MAX_LINES:
            raise LimitError(f"{place}: more than the limit of {MAX_LINES:,} lines.")
        raw = match[0].rstrip()
        if len(raw) > MAX_LINE_LENGTH:
            raise LimitError(f"{place}, line {number}: longer than the limit of {MAX_LINE_LENGTH:,} characters.")
        struck = " ".join(each[0] for each in _STRUCK.finditer(raw))
        raw = _CHAT.sub(_without_speaker, _STRUCK.sub("", raw))
        if headed := Table.under(_MARKUP.sub("", raw)):
            table = headed
            continue
        raw = table.typed(raw) if table else raw
        raw = _MARKUP.sub("", unmarked(raw).replace("[*]", "- ").replace("&amp;", "&"))
        if re.search(r'"[,;\t]"', raw):  # a spreadsheet's quotes, not a name's
            raw = raw.replace('"', "")
        lead = _LEAD.match(raw)
        assert lead
        if (body := raw[lead.end() :].rstrip(" +=_*#|~")) or struck:
            fenced = lead[0].lstrip().startswith("+") and raw.endswith("+")
            depth = 0 if fenced or "#" in lead[0] else len(re.sub(r"\d+", "0", lead[0]).expandtabs(4))
            yield Line(number, body, depth, gap > 1, fenced, struck)


def _without_speaker(stamp: re.Match[str]) -> str:
    """In "20:14 Reaver: gatling", nobody is named."""
    return f"{stamp['who']}: " if _UNIT_WORD.search(stamp["who"] or "") else ""


def number(digits: str) -> int:
    """The value of a match of `NUMBER` or `POINTS`."""
    return int(re.sub(r"[.,]0{1,2}(?!\d)|\D", "", digits))


def without_points(text: str) -> str:
    """A title, less the points and the brackets or dashes that held them."""
    text = re.sub(rf"[\[(][^\[\]()]*?{POINTS}[^\[\]()]*[\])]|{POINTS}", " ", text[:300], flags=re.IGNORECASE)
    return label(text).replace(" ,", ",").strip(" -–—:,")
