"""Wrapped paragraphs and headings for a terminal, with no padding to spoil what is piped or pasted."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from moderati.cli.output import console
from moderati.render.text import printable

SIDE_STYLES = {"blue": "bold bright_blue", "green": "bold green"}

_NARROWEST_NAME = 12

Part = str | tuple[str, str]
"""Text, or text and its style."""


class Prose:
    def __init__(self) -> None:
        self.screen = console()
        self.width = max(30, self.screen.width)

    def gap(self) -> None:
        self.screen.print()

    def heading(self, title: str) -> None:
        rule = "-" if self.screen.options.ascii_only else "─"
        self.gap()
        self.row((f"{title} ", "bold yellow"), (rule * (self.width - len(title) - 1), "yellow"))

    def row(self, *parts: Part) -> None:
        """One line, as it is."""
        text = _text(*parts)
        text.rstrip()
        self.screen.print(text, soft_wrap=True)

    def say(self, *parts: Part, label: Part = "", indent: int = 0, hang: int = 0) -> None:
        """A paragraph. Lines after the first are set in by the label's width, or by `hang`."""
        lead = _text(" " * indent, label)
        margin = lead.cell_len + hang
        for number, line in enumerate(_text(*parts).wrap(self.screen, max(10, self.width - margin))):
            whole = Text.assemble(" " * margin if number else lead, line)
            whole.rstrip()
            self.screen.print(whole, soft_wrap=True)

    def table(self, head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """A name, cut to fit if need be, and then figures."""
        lines = [[printable(cell) for cell in row] for row in ([head, *rows] if head else rows)]
        first, *others = (max(map(cell_len, column)) for column in zip(*lines, strict=True))
        first = min(first, max(self.width - sum(others) - 2 * len(others), _NARROWEST_NAME))
        for number, (name, *figures) in enumerate(lines):
            cells = [
                set_cell_size(name, first),
                *(cell.rjust(width) for cell, width in zip(figures, others, strict=True)),
            ]
            self.row(("  ".join(cells), "dim" if head and not number else ""))


def _text(*parts: Part) -> Text:
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((printable(words), style) for words, style in styled))
