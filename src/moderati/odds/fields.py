"""The values of a query, in which nearly everything may be left out."""

from moderati.inputs import fields
from moderati.inputs.files import FileError


class QueryError(FileError):
    """An odds query that is not what it should be."""


class Field(fields.Field):
    fault = QueryError

    def count(self, least: int, most: int, usual: int | None = None, why: str = "") -> int:
        """Left out, it is the usual number, or else the least."""
        if self:
            return self.whole(least, most, why)
        return least if usual is None else usual
