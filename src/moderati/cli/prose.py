"""Wrapped paragraphs and headings for a terminal, with no padding to spoil what is piped or pasted."""

from rich.text import Text

from moderati.cli.output import console
from moderati.render.text import printable

SIDE_STYLES = {"blue": "bold bright_blue", "green": "bold green"}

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


def _text(*parts: Part) -> Text:
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((printable(words), style) for words, style in styled))
