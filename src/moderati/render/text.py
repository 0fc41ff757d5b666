"""Text on its way to a screen or a page."""

import re

OWN_MAP = "This map is that of your house rules."
RECONSTRUCTED = "This map is reconstructed from the published measures, and may differ from the printed one."

# Control codes, lone surrogates, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufffe\uffff]")


def printable(text: str) -> str:
    """One line that cannot steer a terminal or break an XML file."""
    return _UNPRINTABLE.sub(" ", text)


def inches(length: float) -> str:
    return f'{round(length, 1):g}"'
