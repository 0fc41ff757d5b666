"""A force while it is being read. Every format fills one in, and they all finish it the same way."""

from collections import Counter
from dataclasses import dataclass, field, replace

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import GROUPS
from moderati.abilities.lists import legality
from moderati.abilities.lists.allegiance import ALLEGIANCES
from moderati.abilities.lists.eligibility import CRUSADE, may_join
from moderati.abilities.lists.fitting import Rule
from moderati.armoury.force import Force, OwnRule
from moderati.armoury.list_rules import KNIGHTLY_QUALITY
from moderati.rosters.normalise import label
from moderati.rosters.roster import MAX_POINTS, MAX_UNITS, Roster, RosterError, too_many_units, total_warnings
from moderati.rosters.rule_names import likeliest_rule
from moderati.rosters.unit_draft import Named, UnitDraft
from moderati.rosters.vocabulary import Term

MAX_NOTES = 200
"""Of a reader's own warnings, and of skipped lines, no more than these are kept."""

CRUSADE_CHOICE = "Crusade choice: "  # begins the reminder of wargear that a Crusade Legio chose, and no Titan has


def usual_legio(legio: str, chassis_id: str, in_maniple: bool) -> str:
    """The Legio of a Titan whose list names only the force's."""
    return legio if legio.startswith("legio-") and (in_maniple or may_join(legio, chassis_id)) else ""


@dataclass(slots=True)
class ForceDraft:
    place: str  # the file's name, for errors
    name: str = ""
    kind: str = ""  # empty to tell it from the units
    total: int | None = None
    rating: int | None = None  # the most that it may cost
    units: list[UnitDraft] = field(default_factory=list)
    legios: list[str] = field(default_factory=list)  # the Legios and Houses that it names
    legio_rules: int = 0  # with those that we do not know
    named: list[tuple[str, ...]] = field(default_factory=list)  # rules that it names outside any unit
    own_rules: list[OwnRule] = field(default_factory=list)
    own_stratagems: list[OwnRule] = field(default_factory=list)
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

    def take(self, term: Term, unit: UnitDraft | None, named: Named | None = None) -> bool:
        """Give a rule to the force or to the unit, whichever it belongs to. False if it fits neither."""
        if term.kind == "legio":
            self.name_legio(term.value, unit)
        elif term.kind == "allegiance":
            self.named += [(each,) for each in ALLEGIANCES[term.value].rules]
        elif term.ids:
            if unit is None:
                self.named.append(term.ids)
            elif not unit.give((named or Named(()))._replace(ids=term.ids)):
                self.named += [ids] if (ids := tuple(each for each in term.ids if _is_the_forces(each))) else []
                return bool(ids)
        else:
            return unit is not None and _mark(unit, term)
        return True

    def name_legio(self, legio: str, unit: UnitDraft | None = None) -> None:
        if legio not in self.legios:
            self.legios.append(legio)
        if unit and unit.is_titan and legio.startswith("legio-"):
            unit.legio = legio

    def settle_legio(self, unit: UnitDraft) -> None:
        if not unit.is_titan:
            unit.legio = self._first("house-")
        elif unit.legio is None:
            unit.legio = usual_legio(self._first("legio-"), unit.chassis, bool(unit.maniple[0]))

    def _first(self, prefix: str) -> str:
        return next((each for each in self.legios if each.startswith(prefix)), "")

    def force(self) -> Force:
        """The force, with the reader's warnings, then the total's, then those of legality."""
        kind, legio = self.kind or self._kind(), self._first("house-") or self._first("legio-")
        for unit in self.units:
            self.settle_legio(unit)
        fielded = {unit.legio for unit in self.units if unit.is_titan and unit.legio}
        if kind == "legio" and not legio:
            legio = next((unit.legio for unit in self.units if unit.legio), "")
        owners = {*self.legios, *fielded}
        rules = [likeliest_rule(self._for_a_force(ids), owners, kind) for ids in self.named]
        reminders = [*self.reminders, *(note for rule in rules for note in self._hand_out(rule, owners))]
        # A list of old may name two Legios, and not say which Titans are of the second.
        idle = [each for each in self.legios if each not in fielded and each != legio]
        reminders += [f"{GROUPS[each].name} rules" for each in idle]
        stratagems = [rule for rule in rules if rule.category == "stratagem"]
        force = Force(
            name=self.name,
            kind=kind,
            units=tuple(unit.entry() for unit in self.units),
            legio_rules=max(self.legio_rules, len(fielded) + sum(each.startswith("legio-") for each in idle)),
            stratagems=tuple(
                rule.id for at, rule in enumerate(stratagems) if rule.in_lists.repeats or rule not in stratagems[:at]
            ),
            reminders=tuple(dict.fromkeys(reminders)),
            legio=legio,
            rules=tuple(dict.fromkeys(rule.id for rule in rules if rule.category == "allegiance")),
            own_rules=tuple(self.own_rules),
            own_stratagems=tuple(self.own_stratagems),
        )
        notes = list(dict.fromkeys(self.warnings))
        if len(notes) > MAX_NOTES + 1:
            notes[MAX_NOTES:] = [f"{len(notes) - MAX_NOTES:,} more warnings like these are left out."]
        faults = legality.check(force, self.rating)
        return replace(force, warnings=(*notes, *total_warnings(self.total, force.points), *faults))

    def _for_a_force(self, ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(_is_the_forces, ids)) or ids

    def _hand_out(self, rule: Rule, owners: set[str]) -> list[str]:
        """Give a rule that stands apart to the units that it must be for, or else return it as a reminder."""
        titans = [unit for unit in self.units if unit.is_titan]
        if rule.category in ("stratagem", "allegiance") or (rule.category == "legio-trait" and rule.owner in owners):
            return []
        if rule.category == "crusade-trait":
            crusaders = [titan for titan in titans if titan.legio == CRUSADE]
            for titan in crusaders:
                titan.rules.insert(sum(_is_the_forces(each.ids[0]) for each in titan.rules), Named((rule.id,)))
            return [] if crusaders else [f"Legio trait: {rule.name}"]
        if rule.category == "wargear" and rule.owner == CRUSADE:
            taken = any(rule.id in named.ids for titan in titans for named in titan.rules)
            return [] if taken else [CRUSADE_CHOICE + rule.name]
        holders = []
        if rule.slot == KNIGHTLY_QUALITY:
            holders = [unit for unit in self.units if not unit.is_titan and unit.rank == "seneschal"]
        elif rule.category == "personal-trait":
            holders = [titan for titan in titans if "seniores" in titan.flags and not titan.trait]
        if len(holders) == 1 and holders[0].give(Named((rule.id,))):
            return []
        self.warnings.append(f"The list does not say which unit has {rule.name}, so it is kept as a reminder.")
        return [rule.name]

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
            rating=self.rating,
            sources=tuple(unit.lines for unit in self.units) if form == "text" else (),
        )

    def _kind(self) -> str:
        if any(unit.maniple[0] for unit in self.units):
            return "legio"
        knightly = any(unit.lance or unit.rank == "seneschal" for unit in self.units)
        return "household" if knightly or (self.units and not any(unit.is_titan for unit in self.units)) else "legio"


def _is_the_forces(rule_id: str) -> bool:
    return ARMY_RULES[rule_id].category in ("stratagem", "allegiance", "legio-trait", "crusade-trait")


def _mark(unit: UnitDraft, term: Term) -> bool:
    if term.kind == "rank" and not unit.is_titan:
        unit.rank = term.value
    elif term.kind == "flag" and unit.is_titan != (term.value == "battle_standard"):
        unit.flags.add(term.value)
    else:
        return False
    return True
