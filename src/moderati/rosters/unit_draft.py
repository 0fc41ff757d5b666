"""A unit while it is being read."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import Entry
from moderati.abilities.descriptions import WEAPON_RULES
from moderati.abilities.lists.eligibility import is_chosen, wargear_for_knights
from moderati.abilities.lists.fitting import Rule, is_for_a_weapon, likeliest, suits, with_rule
from moderati.armoury import catalogue, muster
from moderati.armoury.datasheets import short_id
from moderati.armoury.force import OwnRule, TitanEntry
from moderati.armoury.legends import LEGENDS
from moderati.armoury.list_rules import KNIGHTLY_QUALITY
from moderati.rosters.normalise import words
from moderati.rosters.rule_names import likeliest_rule


class Named(NamedTuple):
    """An army rule as a list names it. Which of `ids` it means is settled once the Legio is known."""

    ids: tuple[str, ...]
    copies: int = 1
    points: int | None = None  # for all of them, if the list says
    weapons: tuple[int, ...] = ()  # the places of the weapons that it is listed with
    exact: bool = False  # True: it stays on those weapons even if they cannot take it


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
    legio: str | None = None  # None for the force's; a Banner's is its House
    trait: tuple[str, ...] = ()  # the Personal Traits of the name given
    flags: set[str] = field(default_factory=set)  # the entry's true-or-false fields that are true
    rules: list[Named] = field(default_factory=list)
    own_rules: list[OwnRule] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)
    reminder_points: int = 0
    lines: tuple[int, ...] = ()  # of a typed list, the numbers of those that are about it

    @property
    def is_titan(self) -> bool:
        return self.chassis in catalogue.TITAN_IDS

    @property
    def is_legend(self) -> bool:
        return any(named.ids[0] in LEGENDS for named in self.rules)

    @property
    def upgrade_points(self) -> int:
        """Roughly, for guessing its weapons from its points."""
        costs = (
            ARMY_RULES[each.ids[0]].cost * each.copies if each.points is None else each.points for each in self.rules
        )
        return self.reminder_points + sum(costs)

    def remind(self, name: str, points: int = 0) -> None:
        self.reminders.append(name)
        self.reminder_points += points

    def make_legend(self, rule_id: str) -> None:
        legend = LEGENDS[rule_id]
        self.name, self.legio = self.name or legend.name, legend.legio
        self.rules.append(Named((rule_id,), points=legend.points - catalogue.chassis(legend.chassis).points))

    def give(self, named: Named) -> bool:
        """False if no rule of that name is for a unit of this kind."""
        rules = [rule for each in named.ids if self._could_have(rule := ARMY_RULES[each])]
        if not rules:
            return False
        if rules[0].category != "personal-trait":
            self.rules.append(named._replace(ids=_ids(rules)))
        elif self.trait and set(self.trait).isdisjoint(_ids(rules)):
            return False
        else:
            self.trait = _ids(rule for rule in rules if rule.category == "personal-trait")
            self.flags.add("seniores")
        return True

    def _could_have(self, rule: Rule) -> bool:
        if not self.is_titan:
            return rule.slot == KNIGHTLY_QUALITY or rule.id in wargear_for_knights()
        chosen = is_chosen(rule) or rule.id in WEAPON_RULES.values()
        return chosen and rule.slot != KNIGHTLY_QUALITY and rule.category != "crusade-trait"

    def copy(self) -> "UnitDraft":
        lists: dict[str, Any] = {
            name: list(getattr(self, name)) for name in ("kits", "rules", "own_rules", "reminders")
        }
        return replace(self, flags=set(self.flags), **lists)

    def entry(self) -> Entry:
        entry = self._bare()
        for named in self.rules:
            rule = likeliest_rule(named.ids, [self.legio or ""])
            if not isinstance(entry, TitanEntry):
                entry = with_rule(entry, rule)
            elif rule.id in WEAPON_RULES.values():
                entry = _with_legio_weapon(entry, rule, named)
            else:
                for weapon in _weapons_for(rule, entry, named) or (None,):
                    entry = with_rule(entry, rule, weapon)
        return entry if self.points is None else replace(entry, points=self.points)

    def _escorts(self) -> bool:
        """A Banner under the heading of a maniple that has no Banners is a reinforcement."""
        escort = catalogue.maniple(self.maniple[0]).banners if self.maniple[0] else None
        return escort is not None and self.chassis in escort.types

    def _bare(self) -> Entry:
        fields: dict[str, Any] = {"name": self.name, "reminders": self.reminders, "own_rules": tuple(self.own_rules)}
        fields["maniple"], fields["maniple_number"] = self.maniple if self.is_titan or self._escorts() else ("", 0)
        fields["upgrade_points"] = self.reminder_points + sum(own.cost for own in self.own_rules)
        if not self.is_titan:
            fields |= {"lance": self.lance, "battle_standard": "battle_standard" in self.flags}
            return muster.banner(self.chassis, None, self.kits, self.rank, **fields)
        fields |= {flag: flag in self.flags for flag in ("seniores", "corrupted", "mutated")}
        fields["trait"] = likeliest_rule(self.trait, [self.legio or ""]).id if self.trait else ""
        return muster.titan(self.chassis, self.kits[0], legio=self.legio or "", squadron=self.squadron, **fields)


def _ids(rules: Iterable[Rule]) -> tuple[str, ...]:
    return tuple(rule.id for rule in rules)


def _weapons_for(rule: Rule, titan: TitanEntry, named: Named) -> tuple[int, ...]:
    if not is_for_a_weapon(rule):
        return ()
    places = [place for place in named.weapons if place < len(titan.weapons)]
    places = [place for place in places if named.exact or suits(rule, titan.weapons[place], titan)]
    return tuple(places) or likeliest(rule, titan, named.copies, named.points)


def _with_legio_weapon(titan: TitanEntry, rule: Rule, named: Named) -> TitanEntry:
    """Toxin Nodes and their like, listed apart from their weapon, make it the Legio's own pattern."""
    sheet, weapons = catalogue.titan_sheet(titan.chassis.id), list(titan.weapons)
    patterns = [weapon for weapon in sheet.weapons.values() if WEAPON_RULES.get(weapon.legio) == rule.id]
    left = named.copies - sum(bool(weapon.legio) for weapon in weapons)
    for place in dict.fromkeys((*named.weapons, *range(len(weapons)))):
        if place < len(weapons) and left > 0 and not (plain := weapons[place]).legio:
            name = set(words(short_id(plain.id)))
            if same := [each for each in patterns if each.mount == plain.mount and name <= set(words(each.id))]:
                weapons[place], left = replace(same[0], rules=plain.rules), left - 1
    dearer = sum(weapon.points for weapon in weapons) - sum(weapon.points for weapon in titan.weapons)
    unplaced = (rule.name,) * (left > 0)
    return replace(titan, weapons=tuple(weapons), points=titan.points + dearer, reminders=titan.reminders + unplaced)
