"""Ids as people type them."""

import re
import unicodedata


def plain_id(typed: str) -> str:
    """An id from the way that people type it: "Hive World" is hive-world."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", typed) if not unicodedata.combining(each))
    return "-".join(re.split(r"[\s_\-\u2010-\u2015]+", letters.lower().strip().rstrip(".")))
