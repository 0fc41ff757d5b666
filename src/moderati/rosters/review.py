"""A typed list beside what was read from it, so that its player can check it before it is used."""

import re
from dataclasses import dataclass, field

from moderati.abilities.base import Entry
from moderati.rosters.normalise import label
from moderati.rosters.roster import Roster

SKIPPED = "Skipped: "  # begins the note of a line that was passed over

_ON_A_LINE = re.compile(r"Line (\d+)(?: \((?:'.*?'|\".*?\")\))?:? (.*)", re.DOTALL)


@dataclass(slots=True)
class Passage:
    """Lines that are about the same units, or one line that is about none."""

    lines: list[str]
    units: list[Entry]
    warnings: list[str] = field(default_factory=list)
    skipped: bool = False


def is_about_a_line(warning: str) -> bool:
    return bool(_ON_A_LINE.match(warning)) or warning.startswith(SKIPPED)


def passages(roster: Roster) -> list[Passage]:
    """Every line of the text is in just one of them, and so is every unit."""
    units = list(zip(roster.force.units, roster.sources, strict=True)) if roster.force and roster.text else []
    found: list[Passage] = []
    about: set[int] = set()  # the lines that the last passage's units were read from
    for number, line in enumerate(roster.text.split("\n"), 1):
        if not line.strip():
            continue
        if number not in about:
            found.append(Passage([], []))
            about = set()
        passage = found[-1]
        passage.lines.append(line.rstrip())
        for unit, lines in units:
            if min(lines) == number:
                passage.units.append(unit)
                about |= set(range(number, max(lines) + 1))
        passage.warnings += _warnings_on(number, roster)
        passage.skipped = not passage.units and any(each in label(line, len(line)) for each in roster.skipped)
    return found


def _warnings_on(number: int, roster: Roster) -> list[str]:
    """Without the line's number and text, as they are shown beside it."""
    matches = [match for each in roster.warnings if (match := _ON_A_LINE.match(each)) and int(match[1]) == number]
    texts = [
        match[2] if match[0].removesuffix(match[2]).endswith(": ") else f"this line {match[2]}" for match in matches
    ]
    return [text[:1].upper() + text[1:] for text in texts]
