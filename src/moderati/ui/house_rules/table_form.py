"""The part of the house rules form that replaces one table of results."""

from dataclasses import asdict, dataclass
from typing import Self

from moderati.engine.rule_tables import Row
from moderati.errors import ModeratiError
from moderati.inputs.fields import Field
from moderati.scenarios.house_rules.tables import (
    EFFECT_CHECKS,
    RESULT_TABLES,
    effects_of,
    our_tables,
    results_of,
    rows_of,
    table_checks,
)
from moderati.scenarios.house_rules.values import whole
from moderati.ui.house_rules.map_form import Typed

LABELS = {
    "roll": "From a roll of",
    "hits": "Hits",
    "strength": "Strength",
    "distance": "Inches moved",
    "reach": "Reach",
}


@dataclass(slots=True)
class RowForm:
    result: str
    figures: dict[str, str]  # its roll, and those effects that its result has
    error: str = ""


@dataclass(slots=True)
class TableForm:
    """The fall of a Titan is a table of one row, with no roll."""

    name: str
    rows: list[RowForm]
    error: str = ""

    @classmethod
    def of(cls, name: str, rules: tuple[Row, ...]) -> Self:
        return cls(name, [_row_form(name, row.result, _typed(row)) for row in rules])

    @classmethod
    def read(cls, name: str, typed: Typed) -> Self:
        rows = []
        for place in range(RESULT_TABLES.get(name, 1)):
            given = {key: typed[field][0] for key in ("result", *LABELS) if (field := f"{name}.{place}.{key}") in typed}
            if (result := given.get("result", "")) in results_of(name):
                rows.append(_row_form(name, result, given))
        return cls(name, rows) if rows else cls.of(name, rows_of(our_tables(), name))

    @property
    def highest(self) -> int:
        return RESULT_TABLES.get(self.name, 0)

    @property
    def errors(self) -> list[str]:
        return list(filter(None, [self.error, *(row.error for row in self.rows)]))

    def edit(self, verb: str, place: int) -> None:
        """Do what one of the table's buttons asks."""
        if verb == "remove-row" and place < len(self.rows) > 1:
            del self.rows[place]
        elif verb == "add-row" and len(self.rows) < self.highest:
            taken = {row.figures["roll"] for row in self.rows}
            free = next(str(roll) for roll in range(self.highest, 0, -1) if str(roll) not in taken)
            self.rows.append(_row_form(self.name, self.rows[-1].result, {"roll": free}))

    def check(self) -> tuple[Row, ...] | Row | None:
        """The table's value. None if something is wrong: the errors then say what."""
        checks, written = EFFECT_CHECKS | {"roll": whole(1, self.highest)}, []
        for row in self.rows:
            try:
                figures = {key: checks[key](Field(typed, LABELS[key])) for key, typed in row.figures.items()}
                written.append({"result": row.result, **figures})
            except ModeratiError as error:
                row.error = str(error)
        if self.errors:
            return None
        try:
            table: tuple[Row, ...] | Row = table_checks()[self.name](
                Field(written if self.highest else written[0], "This table")
            )
        except ModeratiError as error:
            self.error = str(error)
            return None
        return table


def _typed(row: Row) -> dict[str, str]:
    return {key: f"{value:g}" if isinstance(value, float) else str(value) for key, value in asdict(row).items()}


def _row_form(table: str, result: str, given: dict[str, str]) -> RowForm:
    """A result that has just been chosen starts with our figures for it."""
    ours = next((_typed(row) for row in rows_of(our_tables(), table) if row.result == result), {})
    keys = ("roll",) * (table in RESULT_TABLES) + effects_of(table, result)
    return RowForm(result, {key: given.get(key, ours.get(key, "")) for key in keys})
