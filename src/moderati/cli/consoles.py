"""Makes up for what a console or a shell lacks, as those of Windows do."""

import codecs
import glob
import os
import sys
import unicodedata
from collections.abc import Sequence
from io import TextIOWrapper

_STAND_INS = {"–": "-", "—": "-", "−": "-", "’": "'", "“": '"', "”": '"', "×": "x", "·": "-", "°": " deg", "½": "1/2"}


def print_nearest_letters() -> None:
    """From now on, a letter that the console's encoding lacks is printed as the nearest that it has."""
    codecs.register_error("moderati-nearest", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="moderati-nearest")


def expanded(arguments: Sequence[str]) -> list[str]:
    """With ~ and * filled in, as a Unix shell would have done. Brackets are common in names, and stay as they are."""
    found = []
    for typed in map(os.path.expanduser, arguments):
        found += sorted(glob.glob(typed.replace("[", "[[]"))) or [typed] if "*" in typed else [typed]  # noqa: PTH207
    return found


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = (
        _STAND_INS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
        for letter in error.object[error.start : error.end]
    )
    return "".join(letters), error.end
