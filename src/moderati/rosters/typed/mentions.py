"""Judge what a mention of a unit is: a new unit, more about the last one, or only a title."""

import re

from moderati.armoury import catalogue
from moderati.rosters.typed.arming import Group
from moderati.rosters.typed.listed import Listed
from moderati.rosters.typed.sentence import Sentence
from moderati.rosters.typed.tokens import FAMILY, Token

DETAILS = ("weapon", "flag", "trait", "rule", "rank", "mount")
"""The kinds of token that can only be about a unit."""

LEAST_UNIT = 60  # points; a line that costs this much is no piece of wargear


def is_title(said: Sentence, head: int, opening: bool) -> bool:
    """A title like "Reaver Rush, 1,500 points" costs too much for a Reaver, and a "Questoris Lance" is no Banner."""
    token = said.tokens[head]
    if said.beside(head, 1).term.value in ("lance", "household", "maniple") and not said.count_before(head):
        return True
    most = catalogue.chassis(token.chassis).points * 2 or 900
    plain = said.has("weapon", "times", "count", "number") or said.heading("squadron")
    return opening and not plain and (said.points or 0) > most and said.has("word", "maniple", "noise")


def starts_a_unit(said: Sentence, index: int, unit: Listed | None) -> bool:
    """Whether this mention begins a new unit, rather than saying more of the one being read."""
    token = said.tokens[index]
    if not token.chassis or not unit or unit.draft.chassis not in (token.chassis, *_kin(token, unit)):
        return bool(token.chassis)
    same_line, count = unit.line is said.line, said.count_before(index)
    if unit.draft.is_titan:
        return not _restates_titan(said, index, unit)
    if token.banner or (said.says_banner and not same_line):
        return not same_line or (bool(unit.armed or unit.size or unit.groups) and token.banner)
    if token.role:
        leads = token.role == "leader" and any(group.role == "leader" for group in unit.groups)
        return leads and not same_line
    if same_line:
        least = catalogue.banner_sheet(unit.draft.chassis).min_models
        have = unit.size or sum(group.count or 0 for group in unit.groups)
        return not unit.declared and unit.armed and min(have, count or 0) >= least
    filled = unit.armed and (said.line.after_gap or unit.whole)
    return said.line.depth <= unit.line.depth and (not unit.declared or filled)


def continues(said: Sentence, unit: Listed) -> bool:
    """Whether a line with no new unit in it is about the current one."""
    line = said.line
    within = line.depth > unit.line.depth or not line.after_gap
    if line.is_banner_heading or said.has("maniple") or said.heading("total") or said.heading("lance"):
        return False
    if said.has("heading"):
        return line.depth > unit.line.depth and not said.heading("stratagems") and not line.text.endswith(":")
    if said.says_banner and not said.has("weapon"):
        return line.depth > unit.line.depth and not unit.draft.is_titan
    if said.cut and not said.has("weapon", "flag", "trait"):
        return False
    if said.has("rank") and not said.has("weapon", "unit"):
        return within and not unit.draft.is_titan and not line.text.endswith(":")
    if said.has(*DETAILS) or any(token.role or token.pattern or token.chassis for token in said.tokens):
        return True
    if said.has("word", "name"):
        return within and (said.points or 0) < LEAST_UNIT and len(said.tokens) <= 6
    return within and not unit.draft.is_titan and said.has("count", "number", "times")


def is_plural(token: Token) -> bool:
    return token.text.lower().endswith(("hounds", "lords", "reavers", "bringers", "wolves", "titans", "knights"))


def is_doubtful(said: Sentence, head: int) -> bool:
    token = said.tokens[head]
    crowded = any(other.kind == "word" and other.part == token.part for other in said.tokens)
    introduced = any(other.kind in ("flag", "trait", "stratagem") for other in said.tokens[:head])
    counted = said.count_before(head) or said.has("times")
    heading = not counted and is_plural(token)
    caption = said.has("word") and not counted and re.search(r"[^\W\d]{3}\. +\w", said.line.text)
    return bool(said.cut or caption or crowded or introduced or heading or (said.heading("squadron") and not counted))


def count_knights(unit: Listed, said: Sentence, head: int) -> None:
    """The number counts Banners in "2 Questoris Banners", and Knights in "3 Questoris Knights"."""
    token, count = said.tokens[head], said.count_before(head)
    for index, other in enumerate(said.tokens[:head]):
        if other.banner:
            unit.copies = other.number or said.count_before(index) or 1
    if token.banner:
        unit.copies, unit.shared.pattern = count or 1, token.pattern
    elif token.role or token.pattern:
        role = {"martial": "leader" if count in (None, 1) else "trooper"}.get(token.role, token.role)
        ranked = said.at(head - 1).kind == "rank" and count is None
        unit.open_group = Group(count or None, "leader" if ranked else role, token.pattern)
        unit.groups.append(unit.open_group)
        unit.declared |= bool(token.role)
    else:
        unit.size = count or None


def _kin(token: Token, unit: Listed) -> list[str]:
    """The chassis that this mention may stand for within the unit: an Asterius can ride in an Acastus Banner."""
    chassis = unit.draft.chassis
    if unit.draft.is_titan or token.banner:
        return []
    within = FAMILY.get(chassis) == token.chassis and not token.pattern and not unit.armed
    return [chassis] if within or token.role or (chassis, token.pattern) == ("acastus", "asterius") else []


def _restates_titan(said: Sentence, index: int, unit: Listed) -> bool:
    """Both "Reaver Titan Chainfist" and "Inferno Gun (Warhound)" name weapons; "Iracundos (Reaver)" is one Titan."""
    before, after = said.at(index - 1), said.beside(index, 1)
    if unit.line is said.line and not unit.armed and unit.draft.is_legend:
        return True
    if said.tokens[index].term.kind == "legend":
        if not unit.armed and (unit.line is said.line or said.line.depth > unit.line.depth):
            unit.draft.make_legend(said.tokens[index].term.value)
            return True
        return False
    if after.kind == "weapon" and after.readings[0].option in ("chainfist", "power-fist"):
        return sum(mention.count or 1 for mention in unit.shared.mentions) < 3
    return before.kind == "weapon" and f"({said.tokens[index].text})" in said.line.text
