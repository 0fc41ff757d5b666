"""After a list is read: say where a unit's name or a total was passed over without a word."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moderati.armoury import catalogue
from moderati.rosters.draft import ForceDraft
from moderati.rosters.normalise import words
from moderati.rosters.typed.lines import Line
from moderati.rosters.typed.listed import Listed
from moderati.rosters.typed.sentence import Sentence
from moderati.rosters.typed.tokens import FAMILY

LEAST_TOTAL = 500


class Passed(NamedTuple):
    """A line that had a unit's name or a large figure in it."""

    said: Sentence
    maniple: tuple[str, int]  # that was being read


def is_worth_auditing(said: Sentence) -> bool:
    tokens = (*said.tokens, *said.cut)
    return any(each.chassis or each.kind in ("unit", "name") or each.number >= LEAST_TOTAL for each in tokens)


def unaccounted(
    passed: Sequence[Passed], units: Sequence[Listed], force: ForceDraft, title: Line | None
) -> Iterator[str]:
    """A warning for each line that needs one, unless one already says that it was left out."""
    notes: dict[str, list[str]] = {}
    for note in force.warnings:
        if note.startswith("Line "):
            notes.setdefault(note.split()[1].rstrip(":"), []).append(note)
    about: dict[int, set[str]] = {}
    for unit in units:
        for line in unit.lines:
            about.setdefault(line.number, set()).add(_family(unit.draft.chassis))
    fielded = Counter(_family(unit.chassis) for unit in force.units)
    for said, maniple in passed:
        line, own = said.line, about.get(said.line.number, set())
        said_already = notes.get(str(line.number), [])
        if any(note.startswith(f"{line} ") for note in said_already):  # of the whole line
            continue
        quoted = " ".join(note for note in said_already if not note.startswith(str(line)))
        lost = _lost_units(said, own, fielded, is_title=line is title)
        if name := next((each for each in lost if each.strip("'") not in quoted), ""):
            yield f"{line} mentions {name}, but adds none to the force."
        elif not own and (fault := _lost_total(said, maniple, force)):
            yield f"{line} {fault}."


def _lost_units(said: Sentence, own: set[str], fielded: Counter[str], is_title: bool) -> Iterator[str]:
    """A title, a summary or a heading may name units that the list has."""
    for index, token in enumerate(said.tokens):
        family = _family(token.chassis)
        count = said.count_before(index)
        if token.chassis and family not in own and fielded[family] < (count or 1):
            yield repr(token.text)
        if token.kind == "unit" and not token.chassis and count and not is_title and own <= set(catalogue.TITAN_IDS):
            yield repr(token.text)
        if token.kind == "name" and f'"{token.text}"' not in said.line.text and f"“{token.text}" not in said.line.text:
            for chassis_id in catalogue.CHASSIS_IDS:
                if chassis_id not in own and words(chassis_id)[0] in words(token.text)[1:] and "-" not in chassis_id:
                    yield f"a {catalogue.chassis(chassis_id).name} in what was taken as a name"
    yield from (repr(token.text) for token in said.cut if token.chassis and not is_title)


def _lost_total(said: Sentence, maniple: tuple[str, int], force: ForceDraft) -> str:
    figures = [each.number for each in said.tokens if each.kind == "points" and each.number >= LEAST_TOTAL]
    if not figures or force.total in figures or force.rating in figures:
        return ""
    costs = [(unit, unit.entry().points) for unit in force.units]
    if sum(cost for _, cost in costs) in figures:
        return ""
    if said.has("maniple"):
        points = sum(cost for unit, cost in costs if unit.maniple == maniple)
        return "" if points in figures else f"says {figures[0]:,} points, but that maniple adds up to {points:,}"
    is_subtotal = said.line.is_banner_heading or (said.has("heading", "legio") and not said.heading("total"))
    if is_subtotal and figures[0] < sum(cost for _, cost in costs):
        return ""
    return f"has {figures[0]:,} points, which was not taken as the list's total"


def _family(chassis: str) -> str:
    return FAMILY.get(chassis, chassis)
