"""Give a unit what a line says of it: weapons, Knights, rules, points and a name."""

import re
from dataclasses import replace

from moderati.abilities.army_rules import ARMY_RULES
from moderati.armoury import catalogue
from moderati.armoury.muster import MAX_KNIGHTS
from moderati.rosters.draft import ForceDraft
from moderati.rosters.normalise import label, words
from moderati.rosters.roster import RosterError
from moderati.rosters.rule_names import rules_named
from moderati.rosters.typed.arming import Group, Mention
from moderati.rosters.typed.listed import Listed
from moderati.rosters.typed.sentence import Sentence, text_of
from moderati.rosters.typed.tokens import RULES, Token, is_weapon_word
from moderati.rosters.unit_draft import Named
from moderati.rosters.vocabulary import Term, weapon_phrases

MAX_WEAPONS = 200
"""Mentioned under one unit."""

_RULES = ("flag", "legio", "allegiance", *RULES)
_AND_MORE = re.compile(r"(?:seneschal|high scion)\W*(?:\(.*?\))?\s*(?:\+|&|and|plus)\s*\d", re.IGNORECASE)


class Details:
    """Reads one line's tokens for one unit."""

    def __init__(self, force: ForceDraft, unit: Listed, said: Sentence) -> None:
        self.force, self.unit, self.said = force, unit, said
        self.own_line = unit.line is said.line
        self.mount = ""
        self.items = 0  # weapons and rules so far on this line
        self.unknown: list[Token] = []
        self.upgraded = bool(
            unit.last_weapon and said.line.depth > unit.last_weapon.depth
        )  # wargear is the last weapon's
        if said.has("weapon"):
            alone = sum(token.kind == "weapon" for token in said.tokens) == 1 and not self.own_line
            unit.last_weapon = said.line if alone else None
        if said.line not in unit.lines[-1:]:
            unit.lines.append(said.line)

    def read(self, indexes: list[int]) -> None:
        for index in indexes:
            token = self.said.tokens[index]
            joins_a_name = token.term.value == "filler" and self.said.beside(index, 1).kind == "word"
            if self.unknown and token.part != self.unknown[-1].part:
                self._flush(index)
            if token.kind == "weapon":
                token = self._as_own(token)
            if token.kind == "word" or (joins_a_name and self.unknown):
                self.unknown.append(token)
                continue
            self._flush(index)
            if token.guessed:
                meant = token.readings[0].option if token.readings else token.chassis or token.term.value
                self._warn(f"{token.text!r} was read as {meant!r}")
            self._token(token, index)
        self._flush(len(self.said.tokens))

    def _as_own(self, weapon: Token) -> Token:
        """A line that names two chassis may have had this weapon read as the other's."""
        phrases = weapon_phrases(self.unit.draft.chassis)
        if weapon.readings in phrases.values():
            return weapon
        readings = phrases.get(words(weapon.text), ())
        return replace(weapon, kind="weapon" if readings else "word", readings=readings)

    def _token(self, token: Token, index: int) -> None:
        if token.kind == "weapon":
            self._weapon(token, index)
        elif token.kind == "unit":
            self._knights(token, index)
        elif token.kind in ("times", "number", "count"):
            self._number(token, index)
        elif token.kind == "points":
            self._points(token.number)
        elif token.kind == "name":
            self.unit.draft.name = self.unit.draft.name or label(token.text)
        elif token.kind == "mount":
            self._mount(token, index)
        elif token.kind == "rank" and not self.unit.draft.is_titan:
            self._rank(token, index)
        elif token.kind in (*_RULES, "rank"):
            self._rule(token, index)
        elif token.term.value == "each":
            self._each(token, index)

    def _weapon(self, token: Token, index: int) -> None:
        count = self.said.count_before(index)
        if self.said.beside(index, -1).chassis == "reaver" and not (self.own_line and index - 1 == self.unit.head):
            count = self.said.count_before(index - 1)  # "2x Reaver Titan Chainfist"
        if count == 0:
            return
        if count == 1 and self.said.at(index - 1).kind == "number" and self.said.beside(index - 1, -1).kind == "unit":
            count = None  # "Warhound 1 plasma": a label
        if self.said.at(index - 1).text.lower() == "both" and 2 in (self.unit.copies, self.unit.size):
            count = None  # "2 Warhounds, both plasma and vulcan"
        if count and self._counts_knights(index):
            self._open(Group(count, "some"))
            count = None
        self.upgraded = self.unit.last_weapon is self.said.line
        mentions = self.unit.group.mentions
        mentions.append(Mention(token.text, token.readings, count, self.mount))
        self.items += 1
        self._bound(sum(mention.count or 1 for mention in mentions), MAX_WEAPONS, "weapons")

    def _counts_knights(self, index: int) -> bool:
        """In "one thermal/melee, two avenger/melee" a slash joins a Knight's arms, and the numbers count Knights."""
        said = self.said
        pairs = [at - 1 for at, each in enumerate(said.tokens) if each.after == "/" and each.kind == "weapon"]
        counted = [at for at in pairs if said.at(at).kind == "weapon" and said.count_before(at)]
        return not self.unit.draft.is_titan and index in counted and len(counted) > 1

    def _mount(self, token: Token, index: int) -> None:
        """The mount is for what follows in "Carapace: turbo laser", and for what went before in "laser (carapace)"."""
        mentions = self.unit.group.mentions
        before = self.said.at(index - 2 if self.said.at(index - 1).term.value == "filler" else index - 1)
        leads = self.said.beside(index, 1).kind in ("weapon", "count", "number")
        leads = leads or bool(re.search(rf"{re.escape(token.text)}\s*:", self.said.line.text))
        if before.kind == "weapon" and mentions and not leads:
            mentions[-1].mount = token.term.value
        else:
            self.mount = token.term.value

    def _knights(self, token: Token, index: int) -> None:
        """Some of a Banner's Knights: "2x Scion Martial", "1 Lancer", "3 Knights"."""
        unit, count = self.unit, self.said.count_before(index)
        if unit.draft.is_titan or (token.banner and not token.chassis):
            return
        heads_a_line = not self.own_line and index <= bool(count)
        if not (token.role or token.pattern or count) and (not heads_a_line or token.text.lower().endswith("s")):
            return
        self._bound(count or 0, MAX_KNIGHTS, "models")
        role = token.role
        if role == "martial":
            role = "leader" if unit.draft.chassis in ("armiger", "moirax") and count in (None, 1) else "trooper"
        group = unit.open_group
        fresh = group and not group.pattern and not (heads_a_line and group.mentions)
        if group and fresh and not role and token.chassis and count in (None, group.count or 1):
            group.pattern = token.pattern
        elif self.own_line and index < unit.head:  # "Lord Scion + 2 Errants"
            unit.groups.insert(0, Group(count, role))
        elif not group and not role and count is None and self.own_line and not unit.shared.pattern and unit.size:
            unit.shared.pattern = token.pattern
        else:
            self._open(Group(count, role, token.pattern))

    def _open(self, group: Group) -> None:
        self.unit.groups.append(group)
        self.unit.open_group = group
        self._bound(sum(group.count or 1 for group in self.unit.groups), MAX_KNIGHTS, "models")

    def _rank(self, token: Token, index: int) -> None:
        self.unit.draft.rank = token.term.value
        if any(group.role in ("leader", "rank") for group in self.unit.groups) or self.unit.shared.armed:
            return
        if _AND_MORE.search(self.said.line.text) and self.own_line and index < self.unit.head:
            self.unit.groups.insert(0, Group(role="leader"))
        elif _AND_MORE.search(self.said.line.text):
            self._open(Group(role="leader"))
        elif index == 0 and not self.own_line and not self.unit.armed:
            self._open(Group(role="rank"))
        elif index == 0 and not self.own_line and self.said.has("weapon"):
            self._open(Group(role="leader"))

    def _number(self, token: Token, index: int) -> None:
        """A number that is not simply before what it counts."""
        unit, before, after = self.unit, self.said.at(index - 1), self.said.beside(index, 1)
        if token.kind != "times" and after.term.value == "with":
            if not unit.draft.is_titan:
                self._open(Group(token.number, "some"))
        elif (token.kind != "times" and after.kind) or before.kind in RULES:
            return
        elif before.kind == "weapon" and unit.group.mentions and token.number <= (9 if token.kind == "times" else 4):
            unit.group.mentions[-1].count = token.number
        elif before.kind == "unit" and unit.open_group and unit.open_group.count is None and token.kind == "times":
            unit.open_group.count = token.number
            self._bound(token.number, MAX_KNIGHTS, "models")
        elif unit.draft.is_titan:
            if self.own_line and (token.kind == "times" or (unit.plural and before.kind == "unit")):
                unit.copies, unit.plural = token.number, False
        elif token.kind == "times" or not self._is_label(token, before):
            self._bound(token.number, MAX_KNIGHTS, "models")
            unit.size = unit.size or token.number or None

    def _is_label(self, number: Token, before: Token) -> bool:
        """As in "Banner 2" and "Knight 3: thermal cannon"."""
        return before.part == number.part and before.kind == "unit" and (before.banner or not self.own_line)

    def _points(self, points: int) -> None:
        unit = self.unit
        if self.own_line and (not self.items or points >= min(unit.base_points, 150) * 0.8):
            unit.points = max(points, unit.points or 0)
        elif self.items:
            unit.itemised = True

    def _each(self, token: Token, index: int) -> None:
        if self.said.at(index - 1).kind == "points":
            self.unit.each = self.unit.each or self.own_line
        elif token.text.lower() == "all" and (index == 0 or self.unit.group.mentions or len(self.unit.groups) > 1):
            self.unit.open_group = None

    def _rule(self, token: Token, index: int) -> None:
        if self._is_the_name(token, index):
            self.unit.draft.name = label(token.text)
            return
        own = tuple(each for each in rules_named(token.text) if ARMY_RULES[each].owner in self.force.legios)
        if token.kind == "legio" and own:  # Dauntless is a House's rule, and a Legio's nickname
            token = replace(token, kind="rule", term=Term("rule", ids=own))
        self.items += token.kind != "flag"
        after = self.said.beside(index, 1)
        count = self.said.count_before(index) or (after.number if after.kind == "times" else 1)
        named = Named((), min(count, MAX_WEAPONS), self._price_at(index + 1), self._weapons_with(token, index))
        if not self.force.take(token.term, self.unit.draft, named):
            self.unit.draft.remind(label(token.text))
            self._warn(f"a {self._chassis} cannot have {token.text!r}; it is kept as a reminder, not enforced")

    def _is_the_name(self, token: Token, index: int) -> bool:
        """The Warlord of "Warlord Unyielding" has no Legio trait of that name."""
        follows = self.own_line and index == self.unit.head + 1 and self.said.beside(index, -1).kind == "unit"
        return follows and token.kind in ("force-rule", "stratagem") and not self.unit.draft.name

    def _weapons_with(self, token: Token, index: int) -> tuple[int, ...]:
        """The places of the weapons that wargear is listed with: "2x gatling with X", "gatling (X)", or beneath one."""
        mentions, before = self.unit.shared.mentions, self.said.at(index - 1)
        joined = before.term.value == "with" and self.said.at(index - 2).kind == "weapon"
        self.upgraded |= joined or (before.kind == "weapon" and token.after in ("", "(", "["))
        if not (mentions and self.upgraded and token.term.ids and ARMY_RULES[token.term.ids[0]].category == "wargear"):
            return ()
        last = sum(mention.count or 1 for mention in mentions)
        places = tuple(range(last - (mentions[-1].count or 1), last))
        self.upgraded = self.unit.last_weapon is not None
        return places[: self.said.count_before(index)]

    def _flush(self, index: int) -> None:
        """Words that mean nothing here are the unit's name if they stand where a name would, or else a reminder."""
        if not self.unknown:
            return
        unknown, self.unknown = self.unknown, []
        text, draft = label(text_of(unknown)), self.unit.draft
        weaponish = any(is_weapon_word(token.term.value) for token in unknown)
        if self.own_line and len(text) > 1 and not (draft.name or self.items or weaponish) and not text.islower():
            draft.name = text
        elif len(text) > 1:
            self.items += 1
            draft.remind(text, self._price_at(index) or 0)
            self._warn(f"{text!r} is no weapon or rule known for a {self._chassis}; it is kept as a reminder")

    def _price_at(self, index: int) -> int | None:
        """The cost written just after a piece of wargear."""
        token = self.said.at(index)
        priced = token.kind == "points" or (token.kind == "number" and not self.said.beside(index, 1).kind)
        return token.number if priced and token.number < min(self.unit.base_points, 150) * 0.6 else None

    def _bound(self, count: int, most: int, what: str) -> None:
        if count > most:
            where = f"{self.force.place}, line {self.said.line.number}"
            raise RosterError(f"{where}: more than the limit of {most} {what} in one unit.")

    def _warn(self, note: str) -> None:
        self.force.warnings.append(f"Line {self.said.line.number}: {note}.")

    @property
    def _chassis(self) -> str:
        return catalogue.chassis(self.unit.draft.chassis).name
