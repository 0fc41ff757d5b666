"""Tables as CSV, in which what people typed stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
# A formula or a number starts with no letter. The rest are words that would become a truth value or a date.
_NOT_TEXT = re.compile(rf"[\W\d]|(?:true|false)\s*$|(?:{_MONTH})[\s./-]*\d[\d\s,./-]*$", re.IGNORECASE)


def as_text(cell: str) -> str:
    """A spreadsheet leaves alone what follows an apostrophe."""
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def to_csv(rows: Iterable[Sequence[str | int]]) -> str:
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return f"\ufeff{file.getvalue()}"  # without the mark, Excel guesses the encoding
