"""Why typed JSON or TOML does not parse, in plainer words than its parser's."""

import re

_CURLY = 'a word processor has curled its quotes; type straight ones, ", in a plain text editor'
_CURLED = re.compile("[“”„\u2018]")
_TRUTH = "true and false are written in small letters"

# Each is matched where the parser stopped.
_JSON = {
    r"\s*\Z": "it ends too soon, with a bracket still open",
    r",\s*[}\]]": "the last item must have no comma after it",
    r"<": "it is XML, or a web page",
    r"'": 'text goes in double quotes, "',
    r"//|/\*|#": "JSON has no comments",
    r"True|False|TRUE|FALSE": _TRUTH,
    r'(?<=\d)["″]': "leave out the inch mark",
    r"[^\W\d]": 'a word must be in double quotes, "',
}
_TOML = {
    r"True|False|TRUE|FALSE": _TRUTH,
    r'(?<=\d)["″]': "leave out the inch mark",
    r"(?<=\d)[+D]": 'a roll must be in quotes, as in "3+" or "2D6"',
    r"/": 'an id with a / must be in quotes, as in [weapons."reaver/laser-blaster"]',
    r":": "a key is followed by =, not by :",
}


def in_json(text: str, offset: int, said: str) -> str:
    """The likely cause of what the parser `said` at this offset."""
    before = text[:offset].rstrip()
    if before.endswith(",") and text[offset : offset + 1] in ("}", "]"):
        offset = len(before) - 1  # where Python 3.13 stops
    if said.startswith("Unterminated string"):
        return _curled(text, offset) or "a quote is never closed"
    usual = "a comma is missing before this" if said.startswith("Expecting ','") else said.removesuffix(" at")
    return _curled(text, offset) or _first(_JSON, text, offset) or usual


def in_toml(text: str, where: str, said: str) -> str:
    """The likely cause of what the parser `said`, and of `where` it stopped: "line 2, column 5"."""
    if not (stop := re.fullmatch(r"line (\d+), column (\d+)", where)):
        return said
    line, offset = text.split("\n")[int(stop[1]) - 1], int(stop[2]) - 1
    if said == "Invalid value" and line[offset : offset + 1].isalpha():
        said = 'a word must be in quotes, "'
    elif said.startswith(("Cannot overwrite", "Cannot declare")):
        return "this is given twice"
    return _curled(line, offset) or _first(_TOML, line, offset) or said


def _curled(text: str, offset: int) -> str:
    """A closing quote that is curled goes unnoticed until the next quote, or the end of the line."""
    return _CURLY if _CURLED.search(text, max(text.rfind("\n", 0, offset), offset - 40, 0), offset + 1) else ""


def _first(causes: dict[str, str], text: str, offset: int) -> str:
    return next((cause for pattern, cause in causes.items() if re.compile(pattern).match(text, offset)), "")
