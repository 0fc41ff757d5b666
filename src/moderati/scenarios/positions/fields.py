"""The values that only a position file has: sides and places."""

from collections.abc import Collection
from difflib import get_close_matches

from moderati.engine.table import SIDES, Point, Side
from moderati.inputs import fields, files

FARTHEST = 1000  # inches


class PositionError(files.FileError):
    """A position that cannot be scored as it is written."""


class Field(fields.Field):
    fault = PositionError

    def stray_key(self, typed: str, keys: Collection[str]) -> None:
        """A key like a known one is a slip. Any other may be a player's own note."""
        if get_close_matches(typed.lower(), keys, cutoff=0.7) or len(self.value) > 100:
            super().stray_key(typed, keys)
        self.warn(f"the key {typed[:40]!r} means nothing here, and is ignored.")

    def side(self) -> Side:
        return "blue" if self.one_of("side", SIDES) == "blue" else "green"

    def bearing(self) -> float:
        return self.number(-FARTHEST, FARTHEST) % 360

    def numbers(self, *names: str) -> list[float]:
        given = self.listed(len(names), len(names), f"numbers, [{', '.join(names)}]")
        return [each.number(-FARTHEST, FARTHEST) for each in given]

    def point(self, width: float, depth: float) -> Point:
        x, y = self.numbers("x", "y")
        if not (0 <= x <= width and 0 <= y <= depth):
            self.warn(f'[{x:g}, {y:g}] is off the table of {width:g}" by {depth:g}", and is scored where it is.')
        return x, y
