"""Our own short form of a list: a plain dict, kept as TOML. `docs/players/forces.md` has its keys."""

import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from moderati.armoury import catalogue, muster
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.legality import rank_of
from moderati.armoury.traits import PERSONAL_TRAITS, RANKS, STRATAGEMS
from moderati.errors import ModeratiError, UnknownIdError
from moderati.inputs.fields import Field
from moderati.inputs.ids import plain_id
from moderati.rosters.draft import ForceDraft, UnitDraft
from moderati.rosters.normalise import label, words
from moderati.rosters.roster import MAX_POINTS, MAX_UNITS, RosterError
from moderati.rosters.vocabulary import data, weapon_phrases

_FORCE_KEYS = ("name", "kind", "points", "legio", "legio_rules", "stratagems", "reminders", "units")
_UNIT_KEYS = ("chassis", "name", "count", "weapons", "points", "reminders", "upgrade_points")
_TITAN_KEYS = (*_UNIT_KEYS, "maniple", "maniple_number", "seniores", "trait", "squadron", "corrupted", "mutated")
_BANNER_KEYS = (*_UNIT_KEYS, "knights", "rank", "lance", "battle_standard")
_FLAGS = ("seniores", "corrupted", "mutated", "battle_standard")
_MOST_ITEMS = 100


def force_from_dict(table: Mapping[str, Any], place: str = "the list") -> Force:
    """The force that a dict in the short form describes, with its points and warnings. It may have no units yet."""
    return read_draft(table, place).force()


def force_to_dict(force: Force) -> dict[str, Any]:
    """The short form of a force, leaving out all that would be filled in again on reading."""
    head = {
        "name": force.name,
        "kind": force.kind,
        "legio_rules": force.legio_rules,
        "stratagems": list(force.stratagems),
        "reminders": list(force.reminders),
    }
    return {key: value for key, value in head.items() if value} | {"units": [_unit_dict(unit) for unit in force.units]}


def write_toml(force: Force) -> str:
    table = force_to_dict(force)
    units = table.pop("units")
    blocks = [_assignments(table), *(f"[[units]]\n{_assignments(unit)}" for unit in units)]
    return "\n\n".join(blocks) + "\n"


def read_draft(table: Mapping[str, Any], place: str) -> ForceDraft:
    head = _Field(table, place).table(_FORCE_KEYS)
    force = ForceDraft(
        place,
        name=head["name"].label(),
        kind=head["kind"].choice("kind of force", ("legio", "household")),
        total=head["points"].stated(MAX_POINTS),
        legio_rules=head["legio_rules"].stated(20),
        stratagems=[each.choice("Stratagem", STRATAGEMS) for each in head["stratagems"].each(_MOST_ITEMS, "names")],
        reminders=head["reminders"].labels(),
    )
    for name in head["legio"].labels():
        legios = {words(legio): legio for legio in data("reminders")["legios"]}
        legio = legios.get(tuple(word for word in words(name) if word != "legio"), name.removeprefix("Legio "))
        force.legios.add(legio)
        force.reminders.append(f"Legio {legio} rules")
    for number, unit in enumerate(head["units"].each(MAX_UNITS, "units"), 1):
        field = _Field(unit.value, f"{place}, unit {number}").table({*_TITAN_KEYS, *_BANNER_KEYS})
        if copies := field["count"].count(0, MAX_POINTS, 1):
            force.add(_unit(field), copies)
    return force


class _Field(Field):
    """The values of a list, any of which may be left out."""

    fault = RosterError

    def label(self) -> str:
        if self and type(self.value) not in (str, int):
            raise self.wants("a name")
        return label(str(self.value)) if self else ""

    def labels(self) -> list[str]:
        return [each.label() for each in self.each(_MOST_ITEMS, "names")]

    def stated(self, most: int) -> int | None:
        return self.whole(0, most) if self else None

    def choice(self, kind: str, known: Collection[str]) -> str:
        """An id, typed as it is or as its name, in any case."""
        if not (given := self.label()):
            return ""
        for name in known:
            if words(given) in (words(name), words(known[name]) if isinstance(known, dict) else None):
                return name
        raise UnknownIdError(kind, given, known, self.place)


def _unit(field: _Field) -> UnitDraft:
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
    unit.upgrade_points = field["upgrade_points"].count(0, MAX_POINTS)
    unit.flags = {flag for flag in _FLAGS if field[flag].flag()}
    unit.trait = field["trait"].choice("Personal Trait", PERSONAL_TRAITS)
    unit.rank = field["rank"].choice("rank", RANKS) or unit.rank
    maniple_id = field["maniple"].choice("maniple", {maniple.id: maniple.name for maniple in catalogue.maniples()})
    unit.maniple = (maniple_id, field["maniple_number"].count(0, MAX_UNITS))
    unit.kits = _kits(field, unit)
    try:
        unit.entry()
    except ModeratiError as error:
        raise field.error(str(error)) from None
    return unit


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


def _unit_dict(unit: TitanEntry | BannerEntry) -> dict[str, Any]:
    fields: dict[str, Any] = {"name": unit.name}
    if isinstance(unit, TitanEntry):
        weapons: list[Any] = [weapon.id.partition("/")[2] for weapon in unit.weapons]
        fields |= {key: getattr(unit, key) for key in _TITAN_KEYS if key not in _UNIT_KEYS}
        implied = muster.titan(unit.chassis.id, maniple=unit.maniple).reminders
    else:
        sheet = catalogue.banner_sheet(unit.chassis.id)
        kits = [muster.options_of(sheet, knight) for knight in unit.knights]
        weapons = kits[0] if all(kit == kits[0] for kit in kits) else kits
        rank = rank_of(unit)
        fields |= {"knights": len(kits), "rank": "" if rank == "lord-scion" else rank}
        fields |= {"lance": unit.lance, "battle_standard": unit.battle_standard}
        implied = muster.banner(unit.chassis.id).reminders
    fields["reminders"] = [reminder for reminder in unit.reminders if reminder not in implied]
    fields["upgrade_points"] = unit.upgrade_points
    points = {} if unit.points == muster.list_points(unit) else {"points": unit.points}
    return {"chassis": unit.chassis.id, "weapons": weapons} | {key: it for key, it in fields.items() if it} | points


def _assignments(table: dict[str, Any]) -> str:
    """JSON's strings, numbers, truth values and arrays are TOML's too, save that TOML also escapes DEL."""
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in table.items())
    return "\n".join(lines).replace("\x7f", "\\u007f")
