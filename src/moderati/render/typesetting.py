"""Wraps text into a column of a drawing, measuring as it goes so that a page can be made to fit."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from moderati.render.drawing import Item, Pen, Text, line
from moderati.render.fonts import text_width

LEADING = 1.22


@lru_cache(maxsize=4096)
def _width(text: str, bold: bool) -> float:
    return text_width(text, 1, bold)


def shortened(text: str, size: float, width: float, bold: bool = False) -> str:
    """As much of the text as fits on one line."""
    if _width(text, bold) * size <= width:
        return text
    text = text[:200]
    while text and _width(f"{text}…", bold) * size > width:
        text = text[:-1]
    return f"{text.rstrip()}…"


def wrapped(text: str, size: float, width: float, first_indent: float = 0) -> Iterator[str]:
    """The first line is empty if the indent leaves no room for a word."""
    words: list[str] = []
    used = first_indent
    for whole in text.split():
        word = shortened(whole, size, width)
        length = _width(word, False) * size
        if used and used + length > width:
            yield " ".join(words)
            words, used = [], 0
        words.append(word)
        used += length + _width(" ", False) * size
    yield " ".join(words)


@dataclass(slots=True)
class Column:
    """Fills downward from `y`."""

    x: float
    y: float
    width: float
    size: float
    items: list[Item] = field(default_factory=list)

    def skip(self, lines: float) -> None:
        self.y += lines * self.size

    def title(self, text: str, scale: float = 1, colour: str = "ink") -> None:
        """One bold line, made smaller if it must be."""
        size = min(self.size * scale, self.width / (_width(text, True) or 1))
        self.items.append(Text(self.x, self.y + self.size * scale * 0.9, text, size, colour, bold=True))
        self.y += self.size * scale * LEADING

    def heading(self, text: str) -> None:
        self.title(text.upper(), 1.05, "brass")
        self.items.append(line([(self.x, self.y), (self.x + self.width, self.y)], Pen(stroke="brass", width=0.6)))
        self.skip(0.45)

    def paragraph(self, text: str, *, lead: str = "", indent: float = 0, colour: str = "ink", scale: float = 1) -> None:
        """Text that starts on the line of its bold `lead`."""
        size, x, width = self.size * scale, self.x + indent, self.width - indent
        offset = 0.0
        if lead:
            lead = shortened(lead, size, width, bold=True)
            self.items.append(Text(x, self.y + size * 0.9, lead, size, colour, bold=True))
            offset = _width(f"{lead} ", True) * size
        for row in wrapped(text, size, width, offset):
            if row:
                self.items.append(Text(x + offset, self.y + size * 0.9, row, size, colour))
            self.y += size * LEADING
            offset = 0
        self.skip(0.3)
