"""One unit in the builder: what it has, and all that it could legally be given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import Entry
from moderati.abilities.descriptions import GROUPS, KINDS, force_rules, owner_name, unit_rules
from moderati.abilities.equipping import granted_by
from moderati.abilities.lists.eligibility import changes_of, chosen_rules, facts_of, may_join, refusal
from moderati.abilities.lists.fitting import Rule, has_room, is_for_a_weapon, likeliest, price, suits
from moderati.abilities.lists.formations import formation_of, formations
from moderati.abilities.lists.legality import picks_of
from moderati.abilities.lists.offers import offers
from moderati.armoury import catalogue, muster
from moderati.armoury.datasheets import short_id
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.legality import rank_of, unit_label
from moderati.armoury.legends import LEGENDS
from moderati.armoury.list_rules import ADDITIONAL_MUTATION, BASE_MUTATION, KNIGHTLY_QUALITY, REACTOR_SYSTEM
from moderati.armoury.traits import RANKS, trait_names
from moderati.rosters import wording
from moderati.rosters.builder_options import chassis_choices
from moderati.rosters.short_form import NO_LEGIO
from moderati.ui.terminals import weapon_figures

Options = list[tuple[Any, str]]
"""The values and texts of a drop-down list."""

_HEADINGS = {
    BASE_MUTATION: "Base Mutations",
    ADDITIONAL_MUTATION: "Additional Mutations",
    KNIGHTLY_QUALITY: "Knightly Qualities",
    REACTOR_SYSTEM: "Reactor systems",
}
_chassis_choices = cache(chassis_choices)


class Slot(NamedTuple):
    """One drop-down list of a model's weapons."""

    name: str
    options: Options
    chosen: str
    profile: str = ""  # of the chosen weapon


class Pick(NamedTuple):
    """A rule that the unit has, or could have."""

    rule: Rule
    points: int
    weapon: int | None = None
    weapons: Sequence[tuple[int, str]] = ()  # those that it could go on


@dataclass(frozen=True)
class UnitCard:
    key: str
    force: Force
    place: int

    @property
    def entry(self) -> Entry:
        return self.force.units[self.place]

    @property
    def is_titan(self) -> bool:
        return isinstance(self.entry, TitanEntry)

    @property
    def chassis(self) -> dict[str, Any]:
        return _chassis_choices(self.entry.chassis.id)

    @cached_property
    def faults(self) -> list[str]:
        return faults_of(unit_label(self.entry, self.place + 1), self.force)

    @cached_property
    def kits(self) -> list[list[Slot]]:
        """The weapons of each model."""
        entry = self.entry
        if isinstance(entry, TitanEntry):
            return [self._slots([short_id(weapon.id) for weapon in entry.weapons], entry.legio.removeprefix("legio-"))]
        sheet = catalogue.banner_sheet(entry.chassis.id)
        return [self._slots(muster.options_of(sheet, knight), "") for knight in entry.knights]

    def _slots(self, kit: Sequence[str], legio: str) -> list[Slot]:
        def listed(options: list[dict[str, Any]], chosen: str) -> Options:
            legal = [each for each in options if each["legio"] in ("", legio) or each["id"] == chosen]
            return [(each["id"], f"{each['name']}, {each['points']}") for each in legal]

        left, slots = list(kit), []
        for slot in self.chassis["slots"]:
            fitting = [option["id"] for option in slot["options"]]
            for number in range(1, slot["max"] + 1):
                if chosen := next((option for option in left if option in fitting), ""):
                    left.remove(chosen)
                name = slot["name"].removesuffix("s").capitalize() + (f" {number}" if slot["max"] > 1 else "")
                none = [("", "None")] * (number > slot["min"] or not chosen)
                slots.append(Slot(name, none + listed(slot["options"], chosen), chosen, self._profile(chosen)))
        # What a list gave it beyond its mounts stays in sight, to be taken off.
        everything = [option for slot in self.chassis["slots"] for option in slot["options"]]
        return slots + [Slot("Extra", [("", "None"), *listed(everything, option)], option) for option in left]

    def _profile(self, option: str) -> str:
        if not (weapon := catalogue.datasheet(self.entry.chassis.id).weapons.get(option)):
            return ""
        return ", ".join((weapon_figures(weapon), *trait_names(weapon.traits, weapon.needs_draining)))

    @property
    def is_mixed(self) -> bool:
        return any(kit != self.kits[0] for kit in self.kits)

    @property
    def sizes(self) -> Options:
        now = len(self.kits)
        return [
            (size, str(size))
            for size in sorted({now, *range(self.chassis["knights"][0], self.chassis["knights"][1] + 1)})
        ]

    @property
    def rank(self) -> str:
        return rank_of(self.entry) if isinstance(self.entry, BannerEntry) else ""

    @property
    def ranks(self) -> Options:
        """Empty where there is no choice."""
        in_lance = formation_of(self.entry).lance
        return list(RANKS.items()) if self.rank and (in_lance or self.rank != "lord-scion") else []

    @property
    def formation(self) -> str:
        return formation_of(self.entry).key

    @property
    def formations(self) -> Options:
        """Those that take its kind of unit."""
        found: Options = [("", "Reinforcements")]
        for each in filter(any, formations(self.force)):
            takes = (self.is_titan or catalogue.maniple(each.maniple).banners) if each.maniple else not self.is_titan
            found += [(each.key, wording.formation_name(each))] * bool(takes)
        return found

    @property
    def legios(self) -> Options:
        """Empty where it can be of none."""
        legios = [each for each in GROUPS.values() if each.kind == "legio" and may_join(each.id, self.entry.chassis.id)]
        return [(NO_LEGIO, "None"), *sorted((each.id, each.name) for each in legios)] if legios else []

    @property
    def squadrons(self) -> Options:
        """Empty if it cannot be in one."""
        entry = self.entry
        assert isinstance(entry, TitanEntry)
        if not (
            entry.squadron or "squadron" in entry.chassis.special or any(it.any_squadron for it in changes_of(entry))
        ):
            return []
        taken = [unit.squadron for unit in self.force.units if isinstance(unit, TitanEntry) and unit.squadron]
        return [("", "Decide later"), *((each, each) for each in sorted({*taken, "A", "B", "C"}))]

    @property
    def traits(self) -> Options:
        entry = self.entry
        assert isinstance(entry, TitanEntry)
        traits = [
            rule for rule in chosen_rules() if rule.category == "personal-trait" and rule.owner in ("", entry.legio)
        ]
        legal = [rule for rule in traits if not refusal(rule, entry, self.force)]
        legal = sorted({*legal, *filter(None, [self.trait])}, key=lambda rule: (not rule.owner, rule.name))
        return [("", "Roll for it"), *((rule.id, rule.name) for rule in legal)]

    @property
    def trait(self) -> Rule | None:
        return ARMY_RULES.get(self.entry.trait) if isinstance(self.entry, TitanEntry) else None

    @property
    def may_be_corrupted(self) -> bool:
        return bool(catalogue.titan_sheet(self.entry.chassis.id).mutations) and "traitor" in facts_of(self.force)

    @cached_property
    def picks(self) -> list[Pick]:
        """Its wargear, mutations and the like."""
        entry = self.entry
        found = [Pick(rule, price(rule, entry)) for rule in picks_of(entry) if rule.id in entry.rules]
        return [*self._on_weapons(), *(each for each in found if each.rule.category != "crusade-trait")]

    def _on_weapons(self) -> Iterator[Pick]:
        if not isinstance(titan := self.entry, TitanEntry):
            return
        for place, weapon in enumerate(titan.weapons):
            for at, rule in enumerate(ARMY_RULES[each] for each in weapon.rules):
                options: Options = [
                    (other, f"{each.name} ({each.mount})")
                    for other, each in enumerate(titan.weapons)
                    if other == place or (suits(rule, each, titan) and has_room(rule, each))
                ]
                yield Pick(rule, price(rule, titan, replace(weapon, rules=weapon.rules[:at])), place, options)

    @cached_property
    def offers(self) -> dict[str, list[Pick]]:
        """By heading, its Legio's or House's own first."""
        entry, found = self.entry, dict[str, list[Pick]]()
        among = tuple(rule for rule in chosen_rules() if rule.category not in ("personal-trait", "crusade-trait"))
        legal = dict.fromkeys(rule for rule, _ in offers(self.force, self.place, among))
        for rule in sorted(
            legal, key=lambda rule: (rule.slot != BASE_MUTATION, rule.id in LEGENDS, not rule.owner, rule.name)
        ):
            weapon = None
            if isinstance(entry, TitanEntry) and is_for_a_weapon(rule):
                weapon = entry.weapons[likeliest(rule, entry)[0]]
            found.setdefault(_heading(rule), []).append(Pick(rule, price(rule, entry, weapon)))
        return found

    @property
    def innate(self) -> list[Rule]:
        """The rules that come with what it is, and are not shown with its force or its maniple."""
        elsewhere = {*picks_of(self.entry), *force_rules(self.force)}
        maniple = granted_by(self.entry.maniple)
        return [rule for rule in unit_rules(self.entry) if rule not in elsewhere and rule.id not in maniple]


def faults_of(label: str, force: Force) -> list[str]:
    """The warnings about the unit, maniple or Lance of that label."""
    rests = [each.removeprefix(f"{label} ") for each in force.warnings if each.startswith(f"{label} ")]
    return [f"It {rest}" for rest in rests if rest[0].isalpha()]


def _heading(rule: Rule) -> str:
    if rule.id in LEGENDS:
        return "Titans of Legend"
    return owner_name(rule) or _HEADINGS.get(rule.slot) or KINDS[rule.category]
