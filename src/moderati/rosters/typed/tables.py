"""Rows pasted from a spreadsheet, under a row of headings, as the lines that a player would type."""

import csv
import re

from moderati.rosters.normalise import words

_HEADINGS = {
    "unit": "unit, unit type, titan, titan class, chassis, class, type, model, item",
    "count": "qty, quantity, count, number, amount, copie, how many",
    "points": "point, pts, cost, total, total point, total cost, subtotal, price",
    "each": "each, point each, pts each, cost each, unit cost",
    "name": "name, titan name, unit name",
    "gear": "weapon, loadout, wargear, equipment, arm, left arm, right arm, carapace, upgrade, rule, maniple, note",
}
_COLUMNS = {words(phrase): column for column, phrases in _HEADINGS.items() for phrase in phrases.split(",")}


class Table:
    def __init__(self, delimiter: str, columns: list[str]) -> None:
        self.delimiter = delimiter
        # With no other column for it, the name is that of the unit's class.
        self.columns = columns if "unit" in columns else ["unit" if each == "name" else each for each in columns]

    @classmethod
    def under(cls, line: str) -> "Table | None":
        """The table that this line heads, if it is a row of headings."""
        for delimiter in "\t;|,":
            if delimiter in line and len(line) < 300:
                columns = [_COLUMNS.get(words(cell), "") for cell in _cells(line, delimiter)]
                if {"unit", "name"} & set(columns) and len(set(columns) - {""}) > 1 and not re.search(r"\d\d", line):
                    return cls(delimiter, columns)
        return None

    def typed(self, line: str) -> str:
        """A line that is no row of this table stays as it is."""
        if self.delimiter not in line:
            return line
        cells = _cells(line, self.delimiter)
        given = [(column, cell) for column, cell in zip(self.columns, cells, strict=False) if cell]
        first = dict(reversed(given))
        count = first.get("count", "").strip("x× ")
        unit = f"{count}x {first.get('unit', '')}" if count.isdecimal() and count != "1" else first.get("unit", "")
        name = f' "{first["name"]}"' if "name" in first else ""
        gear = [cell for column, cell in given if column in ("gear", "")] + cells[len(self.columns) :]
        price = first.get("points") or first.get("each", "")
        if price[-1:].isdigit():
            price += " points" if "points" in first else " points each"
        if "total" in unit.lower():
            unit = "Total"
        return " - ".join(filter(None, (unit + name, price, ", ".join(filter(None, gear)))))


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line.replace("\r", " ")], delimiter=delimiter))]
