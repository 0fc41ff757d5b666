"""Our own short form of a list: a plain dict, kept as TOML. `docs/players/forces.md` has its keys."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.descriptions import GROUPS, MOMENTS, unit_rules
from moderati.abilities.lists.allegiance import ALLEGIANCES
from moderati.armoury import catalogue, muster
from moderati.armoury.force import Force, OwnRule
from moderati.armoury.legends import LEGENDS
from moderati.armoury.traits import RANKS
from moderati.errors import ModeratiError, UnknownIdError, offer
from moderati.inputs.fields import Field
from moderati.inputs.ids import plain_id
from moderati.rosters import reminders
from moderati.rosters.draft import ForceDraft
from moderati.rosters.normalise import label, words
from moderati.rosters.roster import MAX_POINTS, MAX_UNITS, RosterError
from moderati.rosters.rule_names import group_named, rules_named
from moderati.rosters.unit_draft import Named, UnitDraft
from moderati.rosters.vocabulary import Term, weapon_phrases

NO_LEGIO = "none"
MAX_TEXT = 600  # letters in a rule that a player wrote

_FORCE_KEYS = (
    *("name", "kind", "points", "rating", "legio", "house", "legio_rules", "allegiance", "rules", "stratagems"),
    *("own_rules", "own_stratagems", "reminders", "units"),
)
_UNIT_KEYS = ("chassis", "name", "count", "weapons", "points", "rules", "own_rules", "reminders", "upgrade_points")
_TITAN_KEYS = (
    *_UNIT_KEYS,
    *("maniple", "maniple_number", "seniores", "trait", "squadron", "corrupted", "mutated", "legio", "weapon_rules"),
)
_BANNER_KEYS = (*_UNIT_KEYS, "knights", "rank", "lance", "battle_standard", "maniple", "maniple_number")
_FLAGS = ("seniores", "corrupted", "mutated", "battle_standard")
_MOST_ITEMS = 100
_MOST_ON_A_WEAPON = 10


def force_from_dict(table: Mapping[str, Any], place: str = "the list") -> Force:
    """The force that a dict in the short form describes, with its points and warnings. It may have no units yet."""
    return read_draft(table, place).force()


def read_draft(table: Mapping[str, Any], place: str) -> ForceDraft:
    head = _Field(table, place).table(_FORCE_KEYS)
    force = ForceDraft(
        place,
        name=head["name"].label(),
        kind=head["kind"].choice("kind of force", ("legio", "household")),
        total=head["points"].stated(MAX_POINTS),
        rating=head["rating"].stated(MAX_POINTS),
        legio_rules=head["legio_rules"].count(0, 20),
        own_rules=head["own_rules"].own_rules(),
        own_stratagems=head["own_stratagems"].own_rules(),
        reminders=head["reminders"].labels(),
    )
    _read_legios(head, force)
    if allegiance := head["allegiance"].choice("allegiance", ALLEGIANCES):
        force.take(Term("allegiance", allegiance), None)
    force.named += [each.rule("Stratagem", "stratagem") for each in head["stratagems"].each(_MOST_ITEMS, "names")]
    force.named += [each.rule("army rule") for each in head["rules"].each(_MOST_ITEMS, "names")]
    reminders.promote_for_force(force)
    for number, unit in enumerate(head["units"].each(MAX_UNITS, "units"), 1):
        field = _Field(unit.value, f"{place}, unit {number}").table({*_TITAN_KEYS, *_BANNER_KEYS})
        if copies := field["count"].count(0, MAX_POINTS, 1):
            force.add(_unit(field, force), copies)
    return force


class _Field(Field):
    """The values of a list, any of which may be left out."""

    fault = RosterError

    def label(self, limit: int = 120) -> str:
        if self and type(self.value) not in (str, int):
            raise self.wants("a name")
        return label(str(self.value), limit) if self else ""

    def labels(self) -> list[str]:
        return [each.label() for each in self.each(_MOST_ITEMS, "names")]

    def stated(self, most: int) -> int | None:
        return self.whole(0, most) if self else None

    def choice(self, kind: str, known: Collection[str]) -> str:
        """An id, typed as it is or as its name, in any case."""
        if not (given := self.label()):
            return ""
        for name in known:
            shown = known[name] if isinstance(known, dict) else name
            if words(given) in (words(name), words(shown) if isinstance(shown, str) else None):
                return name
        raise UnknownIdError(kind, given, known, self.place)

    def rule(self, kind: str, category: str = "") -> tuple[str, ...]:
        """The ids of the army rules that an id or a name may mean."""
        if ids := tuple(each for each in rules_named(self.label()) if category in ("", ARMY_RULES[each].category)):
            return ids
        known = [rule.id for rule in ARMY_RULES.values() if category in ("", rule.category)]
        raise UnknownIdError(kind, self.label(), known, self.place)

    def own_rules(self) -> list[OwnRule]:
        tables = [each.table(("name", "text", "moment", "cost")) for each in self.each(_MOST_ITEMS, "rules")]
        return [
            OwnRule(
                name=each["name"].text(),
                text=each["text"].label(MAX_TEXT),
                moment=each["moment"].choice("moment", MOMENTS) or "orders",
                cost=each["cost"].count(0, 1000),
            )
            for each in tables
        ]


def _read_legios(head: _Field, force: ForceDraft) -> None:
    names = dict.fromkeys((*head["house"].labels(), *head["legio"].labels()))
    unknown = [name for name in names if not group_named(name) and name.lower() != NO_LEGIO]
    force.legios = list(dict.fromkeys(filter(None, map(group_named, names))))
    for name in unknown:
        force.reminders.append(f"Legio {name.removeprefix('Legio ')} rules")
        force.warnings.append(f"{name!r} is no Legio that we know, so it is a reminder.{offer(name, GROUPS)}")
    if unknown and not head["legio_rules"]:
        force.legio_rules = len(unknown) + sum(each.startswith("legio-") for each in force.legios)


def _unit(field: _Field, force: ForceDraft) -> UnitDraft:
    if not (chassis_id := field["chassis"].label().lower()):
        raise field.error("a unit needs a 'chassis'.")
    if chassis_id not in catalogue.CHASSIS_IDS:
        names = {name: catalogue.chassis(name).name for name in catalogue.CHASSIS_IDS}
        chassis_id = field["chassis"].choice("chassis", names)
    unit = UnitDraft(chassis_id)
    field = field.table(_TITAN_KEYS if unit.is_titan else _BANNER_KEYS)
    unit.name, unit.squadron, unit.lance = (field[key].label() for key in ("name", "squadron", "lance"))
    unit.points = field["points"].stated(MAX_POINTS)
    unit.reminders = field["reminders"].labels()
    unit.reminder_points = field["upgrade_points"].count(0, MAX_POINTS)
    unit.own_rules = field["own_rules"].own_rules()
    unit.flags = {flag for flag in _FLAGS if field[flag].flag()}
    unit.trait = field["trait"].rule("Personal Trait", "personal-trait") if field["trait"] else ()
    unit.rank = field["rank"].choice("rank", RANKS) or unit.rank
    maniple_id = field["maniple"].choice("maniple", {maniple.id: maniple.name for maniple in catalogue.maniples()})
    unit.maniple = (maniple_id, field["maniple_number"].count(0, MAX_UNITS))
    unit.kits = _kits(field, unit)
    try:
        if unit.is_titan:
            muster.titan(chassis_id, unit.kits[0])
        else:
            muster.banner(chassis_id, None, unit.kits)
    except ModeratiError as error:
        raise field.error(str(error)) from None
    _read_rules(field, unit, force)
    reminders.promote_for_unit(force, unit)
    return unit


def _read_rules(field: _Field, unit: UnitDraft, force: ForceDraft) -> None:
    for place, on_weapon in enumerate(field["weapon_rules"].each(len(unit.kits[0]), "weapons")):
        for each in on_weapon.each(_MOST_ON_A_WEAPON, "names"):
            unit.rules.append(Named(each.rule("wargear", "wargear"), weapons=(place,), exact=True))
    for each in field["rules"].each(_MOST_ITEMS, "names"):
        ids = each.rule("army rule")
        if ids[0] in LEGENDS and unit.is_titan:
            unit.make_legend(ids[0])
        elif unit.is_titan and ARMY_RULES[ids[0]].category == "crusade-trait" and not ids[1:]:
            unit.rules.append(Named(ids))
        elif not force.take(Term("rule", ids=ids), unit) and not _has_anyway(unit, ids):
            raise each.error(f"a {catalogue.chassis(unit.chassis).name} cannot be given {each.label()!r}.")
    if name := field["legio"].label():
        unit.legio = group_named(name)
        if not unit.legio.startswith("legio-") and name.lower() != NO_LEGIO:
            raise UnknownIdError("Legio", name, [each for each in GROUPS if "legio-" in each], field["legio"].place)


def _has_anyway(unit: UnitDraft, ids: tuple[str, ...]) -> bool:
    """A list may restate a rule that comes with a unit's class, rank or maniple."""
    return any(rule.id in ids for rule in unit_rules(unit.entry()))


def _kits(field: _Field, unit: UnitDraft) -> list[list[str]]:
    weapons = field["weapons"]
    if not weapons:
        weapons = replace(weapons, value=catalogue.datasheet(unit.chassis).default_weapons)
    knights = field["knights"].count(1, muster.MAX_KNIGHTS, 0)
    kits = weapons.each(_MOST_ITEMS, "names")
    if unit.is_titan or not kits or not all(isinstance(kit.value, list) for kit in kits):
        kits = [weapons] * (1 if unit.is_titan else knights or catalogue.banner_sheet(unit.chassis).min_models)
    elif knights not in (0, len(kits)):
        raise field.error(f"'knights' is {knights}, but 'weapons' has a list for each of {len(kits)}.")
    return [[_option(name, unit.chassis) for name in kit.labels()] for kit in kits]


def _option(given: str, chassis_id: str) -> str:
    """An option's id, from its id in any case or from a name that can mean only one thing."""
    option = given.lower().removeprefix(f"{chassis_id}/")
    if option in catalogue.datasheet(chassis_id).weapons or "/" in option:
        return option
    option = plain_id(option)
    readings = weapon_phrases(chassis_id).get(words(option), ())
    likeliest = [reading.option for reading in readings if reading.doubt == readings[0].doubt]
    return likeliest[0] if len(likeliest) == 1 else option
