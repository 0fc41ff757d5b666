"""Read a typed Adeptus Titanicus list, a line at a time. Whatever is guessed at, or passed over, is reported."""

import re
from dataclasses import replace
from itertools import groupby

from moderati.abilities.lists.eligibility import CRUSADE
from moderati.armoury.legality import LANCE_SIZE
from moderati.armoury.muster import MAX_KNIGHTS
from moderati.armoury.traits import UNENFORCED_STRATAGEM
from moderati.rosters.draft import ForceDraft
from moderati.rosters.normalise import label
from moderati.rosters.roster import MAX_UNITS, RosterError, too_many_units
from moderati.rosters.typed.audit import Passed, is_worth_auditing, unaccounted
from moderati.rosters.typed.details import Details
from moderati.rosters.typed.labelled import read_labelled
from moderati.rosters.typed.lines import Line, lines, without_points
from moderati.rosters.typed.listed import Listed
from moderati.rosters.typed.mentions import (
    DETAILS,
    LEAST_UNIT,
    continues,
    count_knights,
    is_doubtful,
    is_plural,
    is_title,
    starts_a_unit,
)
from moderati.rosters.typed.sentence import Sentence, sentence, text_of
from moderati.rosters.typed.tokens import is_chatter, is_weapon_word, with_knights_named
from moderati.rosters.unit_draft import UnitDraft

# What list builders print around the list itself.
_BOILERPLATE = re.compile(
    r"(?:categories|rules|profiles|created with|exported with|battle level)\b|(?:\d\. )?\D+\(.*battle rating\)", re.I
)


def read(text: str, place: str) -> ForceDraft:
    reader = _Reader(ForceDraft(place))
    for line in lines(text, place):
        reader.read(line)
    return reader.finish()


class _Reader:
    def __init__(self, force: ForceDraft) -> None:
        self.force = force
        self.units: list[Listed] = []
        self.current: Listed | None = None
        self.counted = 0
        self.first_line: Line | None = None
        self.title_points: int | None = None
        self.title_is_a_maniple = False
        self.household = False
        self.setting = UnitDraft("")  # the maniple, Lance, squadron and rank that the next unit gets
        self.maniple_line: Line | None = None
        self.lances = self.squadrons = 0
        self.banner_declared = False
        self.legio: str | None = None  # of the Titans that follow
        self.passed: list[Passed] = []

    def read(self, line: Line) -> None:
        if line.struck:
            self.force.warnings.append(
                f"Line {line.number}: {label(line.struck, 60)!r} is struck out, so it is left out."
            )
        if not line.text:
            self.current = None
            return
        self.first_line = self.first_line or line
        if _BOILERPLATE.match(line.text) or self._labelled(line):
            return
        line = self._with_knights_named(line)
        if re.match(r"(?:legio trait|replace)\b.* with (?:a )?(?:war|reaver|dire)", line.text, re.IGNORECASE):
            return  # the Legio's own rules allow it
        if line is not self.first_line and is_chatter(line.text):
            self.force.skipped.append(line.text)
            return
        said = sentence(line, self.current.draft.chassis if self.current else "")
        heads = [index for index, token in enumerate(said.tokens) if token.chassis]
        if heads and not is_title(said, heads[0], not self.units) and starts_a_unit(said, heads[0], self.current):
            self._unit_line(said, heads[0])
        elif self.current and continues(said, self.current):
            self._details(said, list(range(len(said.tokens))))
        else:
            self._other_line(said)
            said = replace(said, tokens=(*said.tokens, *said.cut), cut=())
        if is_worth_auditing(said) and len(self.passed) < MAX_UNITS * 10:
            self.passed.append(Passed(said, self.setting.maniple))
        if any(token.kind == "weapon" or token.chassis for token in said.cut):
            self.force.warnings.append(f"Line {line.number}: {label(text_of(said.cut), 60)!r} was taken as a remark.")

    def _labelled(self, line: Line) -> bool:
        unit = self.current
        within = bool(unit and line.depth > unit.line.depth)
        if not read_labelled(line.text, self.force, unit.draft if unit else None, within):
            return False
        if unit and line.text.lower().startswith("strat") and not within:
            self.current = None
        elif unit and (within or not line.after_gap):
            unit.lines.append(line)
        return True

    def _with_knights_named(self, line: Line) -> Line:
        unit = self.current
        if unit and not unit.draft.is_titan and (line.depth > unit.line.depth or not unit.whole):
            return line
        text, chassis = with_knights_named(line.text)
        if not chassis:
            return line
        self.force.warnings.append(f"{line}: by their weapons, these Knights were taken to be {chassis.title()}.")
        if line is self.first_line:
            self.first_line = None
        return replace(line, text=text)

    def _unit_line(self, said: Sentence, head: int) -> None:
        before = list(range(head))
        self.current = None
        self._settings(said, before)
        self._open(said, head)
        if self.units[1:] == [] or self.maniple_line is said.line:  # "Legio Mortis Axiom: Warlord, Reaver..."
            self._enter_legio(said, before)
        self._details(said, before + list(range(head + 1, len(said.tokens))), head)
        self.units[-1].whole = self.units[-1].armed

    def _details(self, said: Sentence, indexes: list[int], head: int = -1) -> None:
        """Read the tokens for the current unit, moving on to a new one wherever the line names one."""
        assert self.current
        details, waiting = Details(self.force, self.current, said), list[int]()
        for index in indexes:
            token = said.tokens[index]
            if index > head and token.chassis:
                details.read(waiting)
                waiting = []
                if starts_a_unit(said, index, self.current):
                    details = Details(self.force, self._open(said, index), said)
                    continue
            if index > head and token.kind in ("heading", "maniple"):
                self._inline_setting(said, index)
            waiting.append(index)
        details.read(waiting)

    def _open(self, said: Sentence, head: int) -> Listed:
        token, line, count = said.tokens[head], said.line, said.count_before(head)
        self._leave_formations(line, token.chassis)
        draft = self.setting.copy()
        draft.chassis, draft.legio = token.chassis, self.legio
        self.current = unit = Listed(draft, line, head, declared=said.says_banner or self.banner_declared)
        unit.summary = self.maniple_line is line
        unit.doubtful = is_doubtful(said, head)
        if token.guessed:
            self.force.warnings.append(f"Line {line.number}: {token.text!r} was read as {token.chassis!r}.")
        if token.term.kind == "legend":
            draft.make_legend(token.term.value)
        if draft.is_titan:
            unit.copies, unit.plural = count or 1, count is None and is_plural(token)
        else:
            count_knights(unit, said, head)
            if (count or 0) > MAX_KNIGHTS and not token.banner:
                place = f"{self.force.place}, line {line.number}"
                raise RosterError(f"{place}: more than the limit of {MAX_KNIGHTS} models in one unit.")
            self.setting.rank, self.banner_declared = "lord-scion", False
        self.setting.name = ""
        self.counted += 0 if unit.doubtful else unit.copies
        if self.counted > MAX_UNITS or len(self.units) > MAX_UNITS * 2:
            raise too_many_units(self.force.place)
        self.units.append(unit)
        return unit

    def _leave_formations(self, line: Line, chassis: str) -> None:
        """A maniple whose Titans are set in beneath it ends where they stop being; a squadron, with its Warhounds."""
        last, heading = self.units[-1] if self.units else None, self.maniple_line
        inside = last and heading and last.draft.maniple == self.setting.maniple and last.line is not heading
        if inside and last and heading and line.depth <= heading.depth < last.line.depth:
            self.setting.maniple = ("", 0)
        mates = sum(unit.copies for unit in self.units[-4:] if unit.draft.squadron == self.setting.squadron)
        if chassis != "warhound" or mates >= 3 or (line.after_gap and mates >= 2):
            self.setting.squadron = ""

    def _other_line(self, said: Sentence) -> None:
        """A title, a heading, a total, a rule of the whole force, or a remark."""
        line, unit = said.line, self.current
        self._totals(said)
        opening = not self.units
        if opening:  # "Here is my Axiom maniple" still names the maniple
            said = Sentence(line, (*said.tokens, *said.cut), said.cut)
        understood = self._settings(said, list(range(len(said.tokens))))
        self._enter_legio(said, list(range(len(said.tokens))), unit)
        lists_rules = said.heading("stratagems") or any(token.term.value == CRUSADE for token in said.tokens)
        is_title = line is self.first_line and not lists_rules
        for token in said.tokens:
            if token.kind != "unit" and not (is_title and token.term.ids):  # a title is no list of rules
                understood |= self.force.take(token.term, None)
        if any(token.kind == "unit" for token in said.tokens) and not said.has("word", "prose"):
            self.current, understood = None, not said.has("weapon") and not any(token.role for token in said.tokens)
            self.banner_declared = said.says_banner and not line.is_banner_heading and not line.text.endswith("s")
        if line.is_banner_heading and not said.heading("maniple"):
            self.setting.maniple = ("", 0)
        if line is self.first_line and said.cut and line.text.endswith((":", ".", "!")) and not understood:
            self.first_line = None  # an introduction: the title may be still to come
            self._unread(said, understood, unit)
        elif line is self.first_line and not line.text.endswith("?"):
            self.force.name = self.force.name or without_points(line.text)
        elif said.has("word", "prose", "name", *DETAILS) or said.cut:
            self._unread(said, understood, unit)

    def _unread(self, said: Sentence, understood: bool, unit: Listed | None) -> None:
        line, everything = said.line, (*said.tokens, *said.cut)
        if understood and not said.cut:
            secret = said.heading("stratagems") or said.has("stratagem")
            if secret or said.has("force-rule"):
                for _, part in groupby(said.tokens, lambda token: token.part):
                    if unknown := [token for token in part if token.kind == "word"]:
                        self.force.reminders.append(UNENFORCED_STRATAGEM * secret + label(text_of(unknown)))
            return
        self.force.skipped.append(line.text)
        priced = bool(self.units) and (said.points or 0) >= LEAST_UNIT and not said.heading("total")
        telling = any(
            token.kind in ("unit", "maniple", *DETAILS) or (token.kind == "word" and is_weapon_word(token.term.value))
            for token in everything
        )
        if said.cut and (telling or priced):
            self.force.warnings.append(f"{line} was taken as a remark, not as part of the list.")
        elif telling or priced or (said.has("points") and said.points != self.title_points):
            self.force.warnings.append(f"{line} names no unit that the armoury has, so it is left out.")
            self.current = None
        elif not said.cut and len(said.tokens) <= 5 and not line.text.islower() and not line.text.endswith(":"):
            self.setting.name = label(line.text.strip("\"“”'\u2018’")) if unit or self.maniple_line else ""

    def _totals(self, said: Sentence) -> None:
        unit, points = self.current, said.points
        if points is None or (said.has("maniple") and self.units) or said.heading("lance"):
            return
        bare = not said.has("word", "prose", "unit", "legio") and not said.cut
        headed = said.line.is_banner_heading or (said.has("heading") and not said.heading("total"))
        if unit and bare and not headed and unit.awaits(points):
            unit.points = points
        elif said.heading("total") or (self.units and bare and not said.has("heading")):
            if "subtotal" not in said.line.text.lower():
                self.force.total = max(points, self.force.total or 0)
        elif not self.units and self.title_points is None:
            self.title_points, self.title_is_a_maniple = (
                points,
                said.has("maniple") and said.line is not self.first_line,
            )

    def _settings(self, said: Sentence, indexes: list[int]) -> bool:
        """Act on the headings among the tokens. True if there were any."""
        found = False
        for index in indexes:
            token, setting = said.tokens[index], self.setting
            kind = token.term.value if token.kind == "heading" else token.kind
            if kind == "maniple" and token.kind == "maniple":
                self._enter_maniple(token.term.value, said.line)
            elif kind == "lance" and not said.beside(index, 1).chassis:
                self._enter_lance()
            elif kind in ("reinforcements", "household"):
                setting.maniple, setting.lance, setting.squadron = ("", 0), "", ""
                self.household |= kind == "household"
            elif kind == "squadron":
                self._enter_squadron()
            elif kind in ("seneschal", "high-scion", "rank"):
                setting.rank = token.term.value
            elif token.kind != "heading":
                continue
            found, self.current = True, self.current if kind == "total" else None
        return found

    def _inline_setting(self, said: Sentence, index: int) -> None:
        """A heading within a unit's line, as in "Warlord (Axiom)" or "2 Warhounds in a squadron"."""
        assert self.current
        token, draft = said.tokens[index], self.current.draft
        if token.kind == "maniple":
            if self.setting.maniple[0] != token.term.value:
                self._enter_maniple(token.term.value, None)
            draft.maniple = self.setting.maniple
        elif token.term.value == "squadron":
            if not self.setting.squadron:
                self._enter_squadron()
            draft.squadron = self.setting.squadron
        elif token.term.value == "reinforcements":
            draft.maniple, draft.lance = ("", 0), ""
        elif token.term.value == "lance" and draft.chassis == "cerastus" and not said.beside(index, 1).number:
            self.current.group.pattern = self.current.group.pattern or "lancer"
        elif token.term.value == "lance":
            draft.lance = f"Lance {said.beside(index, 1).number or 1}"

    def _enter_maniple(self, maniple_id: str, line: Line | None) -> None:
        """A title may name the maniple that a heading then names again, so it is numbered by those with Titans."""
        taken = {unit.draft.maniple for unit in self.units if unit.draft.is_titan and not unit.doubtful}
        self.setting = UnitDraft("", maniple=(maniple_id, sum(name == maniple_id for name, _ in taken)))
        self.maniple_line = line

    def _enter_legio(self, said: Sentence, indexes: list[int], unit: Listed | None = None) -> None:
        """A Legio is that of the Titans which follow, unless it is set in under a Titan or a maniple."""
        named = [token.term.value for at in indexes if (token := said.tokens[at]).kind == "legio"]
        if not (legio := next((each for each in named if each.startswith("legio-")), "")):
            return
        depth, heading = said.line.depth, self.maniple_line
        if unit and depth > unit.line.depth:
            unit.draft.legio = legio
        elif heading and depth > heading.depth and self.units and self.units[-1].line.number > heading.number:
            for member in self.units:
                if member.draft.maniple == self.setting.maniple:
                    member.draft.legio = legio
        else:  # the first that is named is every Titan's, unless the list says otherwise
            self.legio = (
                legio if any(each != legio and each.startswith("legio-") for each in self.force.legios) else None
            )

    def _enter_lance(self) -> None:
        self.lances += not self.setting.lance or any(unit.draft.lance == self.setting.lance for unit in self.units)
        self.setting = UnitDraft("", lance=f"Lance {self.lances}", rank=self.setting.rank)

    def _enter_squadron(self) -> None:
        self.squadrons += 1
        self.setting.squadron = f"Squadron {self.squadrons}"

    def finish(self) -> ForceDraft:
        force = self.force
        real = self._real_units()
        for unit in real:
            force.settle_legio(unit.draft)
            if len(force.units) + unit.copies > MAX_UNITS:
                raise too_many_units(force.place)
            drafts, notes = unit.drafts()
            for draft in drafts:
                force.add(draft)
            force.warnings += [f"{unit.line}: {note}." for note in notes]
        self._place_strays()
        titans = [unit for unit in force.units if unit.is_titan and unit.maniple[0]]
        if self.household and not titans and not force.kind:
            force.kind = "household"
        if force.total is None and self.title_points is not None:
            # A maniple's heading gives the maniple's own points.
            first = [unit.entry().points for unit in titans if unit.maniple == titans[0].maniple]
            is_subtotal = self.title_is_a_maniple or sum(first) == self.title_points
            force.total = None if is_subtotal and len(first) < len(force.units) else self.title_points
        force.warnings += unaccounted(self.passed, real, force, self.first_line)
        return force

    def _real_units(self) -> list[Listed]:
        """Without the mentions that turned out to be titles, summaries or remarks."""
        detailed = {unit.draft.maniple for unit in self.units if not unit.summary and unit.draft.is_titan}
        real: list[Listed] = []
        for unit in self.units:
            proven = unit.armed or unit.size or unit.groups or (unit.points and unit.could_cost(unit.points))
            if unit.summary and not unit.armed and unit.draft.maniple in detailed:
                continue
            if (proven or not unit.doubtful) and unit.copies:
                real.append(unit)
            else:
                self._not_a_unit(unit)
        lines = {unit.line.number for unit in self.units} - {line.number for unit in real for line in unit.lines}
        idle = {f"Line {number}" for number in lines}  # what was said of their words no longer matters
        self.force.warnings = [each for each in self.force.warnings if each.partition(":")[0] not in idle]
        return real

    def _not_a_unit(self, unit: Listed) -> None:
        draft = unit.draft
        others = [other for other in self.units if other.draft.chassis == draft.chassis and other.armed]
        if draft.flags and len(others) == 1:  # "Princeps Seniores: Warlord"
            others[0].draft.flags |= draft.flags
            others[0].draft.trait = others[0].draft.trait or draft.trait
        elif unit.line is self.first_line and not any(other.line is unit.line for other in others):
            self.force.name = self.force.name or without_points(unit.line.text)
            self.title_points = unit.points
        elif not any(other.line is unit.line or len(unit.line.text.split()) <= 2 for other in others):
            # Nothing need be said of "Warhounds:" above its Warhounds.
            self.force.skipped.append(unit.line.text)
            self.force.warnings.append(f"{unit.line} was taken as a remark, not as a unit.")

    def _place_strays(self) -> None:
        """Form the maniple that was named only after its Titans, or the Lances that were not named at all."""
        titans = [unit for unit in self.force.units if unit.is_titan]
        banners = [unit for unit in self.force.units if not unit.is_titan]
        if self.setting.maniple[0] and not any(titan.maniple[0] for titan in titans):
            for titan in titans:
                titan.maniple = self.setting.maniple
        led = self.household or any(banner.rank == "seneschal" for banner in banners)
        if led and len(banners) >= LANCE_SIZE and not any(unit.lance or unit.maniple[0] for unit in self.force.units):
            for index, banner in enumerate(banners[: len(banners) - len(banners) % LANCE_SIZE]):
                banner.lance = f"Lance {index // LANCE_SIZE + 1}"
            self.force.warnings.append("The list names no Lances, so its Banners were put in threes, in order.")
