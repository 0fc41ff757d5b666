"""The values of a query, in which nearly everything may be left out."""

from moderati.inputs import fields
from moderati.inputs.files import FileError


class QueryError(FileError):
    """An odds query that is not what it should be."""


class Field(fields.Field):
    fault = QueryError
