"""A force while it is being read. Every format fills one in, and they all finish it the same way."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from moderati.armoury import catalogue, legality, muster
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.rosters.normalise import label
from moderati.rosters.roster import MAX_POINTS, MAX_UNITS, Roster, RosterError, too_many_units, total_warnings
from moderati.rosters.vocabulary import Term

MAX_NOTES = 200
"""Of a reader's own warnings, and of skipped lines, no more than these are kept."""


@dataclass(slots=True)
class UnitDraft:
    chassis: str
    name: str = ""
    points: int | None = None  # as the list gives them
    kits: list[list[str]] = field(default_factory=list)  # the options of each model
    maniple: tuple[str, int] = ("", 0)
    lance: str = ""
    squadron: str = ""
    rank: str = "lord-scion"
    trait: str = ""
    flags: set[str] = field(default_factory=set)  # the entry's true-or-false fields that are true
    reminders: list[str] = field(default_factory=list)
    upgrade_points: int = 0

    @property
    def is_titan(self) -> bool:
        return self.chassis in catalogue.TITAN_IDS

    def remind(self, rule: str, points: int = 0) -> None:
        self.reminders.append(rule)
        self.upgrade_points += points

    def make_legend(self, legend: Term) -> None:
        self.name = self.name or legend.value
        self.remind(f"Titan of Legend: {legend.value}", legend.points - catalogue.chassis(self.chassis).points)

    def copy(self) -> "UnitDraft":
        return replace(self, kits=list(self.kits), flags=set(self.flags), reminders=list(self.reminders))

    def entry(self) -> TitanEntry | BannerEntry:
        fields: dict[str, Any] = {"name": self.name, "reminders": self.reminders, "upgrade_points": self.upgrade_points}
        if self.points is not None:
            fields["points"] = self.points
        if not self.is_titan:
            standard = "battle_standard" in self.flags
            return muster.banner(
                self.chassis, None, self.kits, self.rank, lance=self.lance, battle_standard=standard, **fields
            )
        fields |= {flag: flag in self.flags for flag in ("seniores", "corrupted", "mutated")}
        fields["maniple"], fields["maniple_number"] = self.maniple
        return muster.titan(self.chassis, self.kits[0], trait=self.trait, squadron=self.squadron, **fields)


@dataclass(slots=True)
class ForceDraft:
    place: str  # the file's name, for errors
    name: str = ""
    kind: str = ""  # empty to tell it from the units
    total: int | None = None
    units: list[UnitDraft] = field(default_factory=list)
    stratagems: list[str] = field(default_factory=list)
    legios: set[str] = field(default_factory=set)
    legio_rules: int | None = None  # None to count the Legios
    reminders: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    _maniples: Counter[str] = field(default_factory=Counter)

    def add(self, unit: UnitDraft, copies: int = 1) -> None:
        if len(self.units) + copies > MAX_UNITS:
            raise too_many_units(self.place)
        if (unit.points or 0) > MAX_POINTS:
            raise RosterError(f"{self.place}: a unit of {unit.points:,} points is over the limit of {MAX_POINTS:,}.")
        self.units += [unit, *(unit.copy() for _ in range(copies - 1))]

    def new_maniple(self, maniple_id: str) -> tuple[str, int]:
        self._maniples[maniple_id] += 1
        return maniple_id, self._maniples[maniple_id] - 1

    def take(self, term: Term, unit: UnitDraft | None, points: int | None = None) -> bool:
        """Give a rule to the force or to the unit, whichever it belongs to. False if it fits neither."""
        if term.kind == "stratagem":
            self.stratagems.append(term.value)
        elif term.kind == "legio":
            self.legios.add(term.value)
            self.reminders.append(f"Legio {term.value} rules")
        elif term.kind == "force-rule" or (term.kind == "rule" and unit is None):
            self.reminders.append(term.value)
        else:
            return unit is not None and _give(unit, term, term.points if points is None else points)
        return True

    def force(self) -> Force:
        """The force, with the reader's warnings, then the total's, then those of legality."""
        units = tuple(unit.entry() for unit in self.units)
        force = Force(
            name=self.name,
            kind=self.kind or self._kind(),
            units=units,
            legio_rules=len(self.legios) if self.legio_rules is None else self.legio_rules,
            stratagems=tuple(dict.fromkeys(self.stratagems)),
            reminders=tuple(dict.fromkeys(self.reminders)),
        )
        notes = list(dict.fromkeys(self.warnings))
        if len(notes) > MAX_NOTES + 1:
            notes[MAX_NOTES:] = [f"{len(notes) - MAX_NOTES:,} more warnings like these are left out."]
        return replace(force, warnings=(*notes, *total_warnings(self.total, force.points), *legality.check(force)))

    def roster(self, form: str) -> Roster:
        if not self.units:
            why = (
                f" {self.warnings[0]}" if self.warnings else " A list names each, as in 'Reaver: gatling, laser, apoc'."
            )
            raise RosterError(f"{self.place}: no units were found in this list.{why}")
        force = self.force()
        return Roster(
            name=force.name,
            format=form,
            force=force,
            stated_points=self.total,
            warnings=force.warnings,
            skipped=tuple(map(label, self.skipped[:MAX_NOTES])),
        )

    def _kind(self) -> str:
        if any(unit.maniple[0] for unit in self.units):
            return "legio"
        knightly = any(unit.lance or unit.rank == "seneschal" for unit in self.units)
        return "household" if knightly or (self.units and not any(unit.is_titan for unit in self.units)) else "legio"


def _give(unit: UnitDraft, term: Term, points: int) -> bool:
    if term.kind == "rule":
        unit.remind(term.value, points)
    elif not unit.is_titan:
        if term.kind == "rank":
            unit.rank = term.value
        elif term.value == "battle_standard":
            unit.flags.add(term.value)
        else:
            return False
    elif term.kind == "trait":
        unit.trait = term.value
        unit.flags.add("seniores")
    elif term.kind in ("corruption", "mutation"):
        unit.remind(term.value, points)
        unit.flags |= {"corrupted", "mutated"} if term.kind == "mutation" else {"corrupted"}
    elif term.kind == "flag" and term.value != "battle_standard":
        unit.flags.add(term.value)
    else:
        return False
    return True
