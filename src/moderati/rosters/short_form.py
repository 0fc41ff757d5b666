"""Our own short form of a list: a plain dict, kept as TOML. `docs/players/forces.md` has its keys."""

import json
from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar

from moderati.armoury import catalogue, muster
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.legality import rank_of
from moderati.armoury.traits import PERSONAL_TRAITS, RANKS, STRATAGEMS
from moderati.errors import ModeratiError, UnknownIdError
from moderati.inputs.ids import plain_id
from moderati.rosters.draft import ForceDraft, UnitDraft
from moderati.rosters.normalise import label, words
from moderati.rosters.roster import MAX_POINTS, MAX_UNITS, RosterError, too_many_units
from moderati.rosters.vocabulary import data, weapon_phrases

_FORCE_KEYS = ("name", "kind", "points", "legio", "legio_rules", "stratagems", "reminders", "units")
_UNIT_KEYS = ("chassis", "name", "count", "weapons", "points", "reminders", "upgrade_points")
_TITAN_KEYS = (*_UNIT_KEYS, "maniple", "maniple_number", "seniores", "trait", "squadron", "corrupted", "mutated")
_BANNER_KEYS = (*_UNIT_KEYS, "knights", "rank", "lance", "battle_standard")
_FLAGS = ("seniores", "corrupted", "mutated", "battle_standard")
_MOST_ITEMS = 100

_T = TypeVar("_T")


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
    head = _Fields(table, place)
    head.allow(_FORCE_KEYS)
    force = ForceDraft(
        place,
        name=head.text("name"),
        kind=head.choice("kind", ("legio", "household"), "kind of force"),
        total=head.number("points", MAX_POINTS),
        legio_rules=head.number("legio_rules", 20),
        stratagems=[_one_of(name, STRATAGEMS, "Stratagem", place) for name in head.texts("stratagems")],
        reminders=head.texts("reminders"),
    )
    for name in head.texts("legio"):
        legios = {words(legio): legio for legio in data("reminders")["legios"]}
        legio = legios.get(tuple(word for word in words(name) if word != "legio"), name.removeprefix("Legio "))
        force.legios.add(legio)
        force.reminders.append(f"Legio {legio} rules")
    units = head.get("units", list, "a list of units") or []
    if len(units) > MAX_UNITS:
        raise too_many_units(place)
    for number, unit in enumerate(units, 1):
        fields = _Fields(unit, f"{place}, unit {number}")
        if copies := fields.number("count", MAX_POINTS, default=1):
            force.add(_unit(fields), copies)
    return force


class _Fields:
    """A table whose keys may be in any case, and whose every fault is told with its place."""

    def __init__(self, table: Any, place: str) -> None:
        self.place = place
        if not isinstance(table, Mapping):
            self.refuse(f"expected a table of keys and values, not {label(repr(table), 40)}")
        self.table = {str(key).strip().lower().replace("-", "_"): value for key, value in table.items()}
        if len(self.table) < len(table):
            self.refuse("a key is given twice, in different spellings")

    def refuse(self, cause: str) -> NoReturn:
        raise RosterError(f"{self.place}: {cause}.")

    def allow(self, keys: tuple[str, ...]) -> None:
        for key in self.table:
            if key not in keys:
                raise UnknownIdError("key", key, keys, self.place)

    def get(self, key: str, kind: type[_T], expected: str) -> _T | None:
        value = self.table.get(key)
        if value is not None and not isinstance(value, kind):
            self.refuse(f"{key!r} must be {expected}, not {label(repr(value), 40)}")
        return value

    def text(self, key: str) -> str:
        value = self.table.get(key)
        return label(str(value) if type(value) is int else self.get(key, str, "text") or "")

    def texts(self, key: str) -> list[str]:
        return self.names(key, self.table.get(key) or [])

    def names(self, key: str, value: Any) -> list[str]:
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
            self.refuse(f"{key!r} must be a list of names, not {label(repr(value), 40)}")
        if len(items) > _MOST_ITEMS:
            self.refuse(f"{key!r} has more than the limit of {_MOST_ITEMS} items")
        return [label(item) for item in items]

    def number(self, key: str, most: int, default: int | None = None) -> int | None:
        value = self.table.get(key)
        if isinstance(value, str) and (digits := value.lower().rstrip("points ").replace(",", "")).isdecimal():
            value = int(digits[:20])
        if value is None:
            return default
        if type(value) not in (int, float) or not 0 <= value <= most or value != int(value):
            self.refuse(f"{key!r} must be a whole number from 0 to {most:,}, not {label(repr(value), 40)}")
        return int(value)

    def choice(self, key: str, known: Any, kind: str) -> str:
        return _one_of(given, known, kind, self.place) if (given := self.text(key)) else ""


def _one_of(given: str, known: Any, kind: str, place: str) -> str:
    """An id, typed as it is or as its name, in any case."""
    for name in known:
        if words(given) in (words(name), words(known[name]) if isinstance(known, dict) else None):
            return str(name)
    raise UnknownIdError(kind, given, known, place)


def _unit(fields: _Fields) -> UnitDraft:
    if not fields.text("chassis"):
        fields.refuse("a unit needs a 'chassis'")
    chassis_id = fields.text("chassis").lower()
    if chassis_id not in catalogue.CHASSIS_IDS:
        names = {name: catalogue.chassis(name).name for name in catalogue.CHASSIS_IDS}
        chassis_id = fields.choice("chassis", names, "chassis")
    unit = UnitDraft(chassis_id)
    fields.allow(_TITAN_KEYS if unit.is_titan else _BANNER_KEYS)
    unit.name, unit.squadron, unit.lance = (fields.text(key) for key in ("name", "squadron", "lance"))
    unit.points = fields.number("points", MAX_POINTS)
    unit.reminders = fields.texts("reminders")
    unit.upgrade_points = fields.number("upgrade_points", MAX_POINTS) or 0
    unit.flags = {flag for flag in _FLAGS if fields.get(flag, bool, "true or false")}
    unit.trait = fields.choice("trait", PERSONAL_TRAITS, "Personal Trait")
    unit.rank = fields.choice("rank", RANKS, "rank") or unit.rank
    maniple_id = fields.choice("maniple", {maniple.id: maniple.name for maniple in catalogue.maniples()}, "maniple")
    unit.maniple = (maniple_id, fields.number("maniple_number", MAX_UNITS) or 0)
    unit.kits = _kits(fields, unit)
    try:
        unit.entry()
    except ModeratiError as error:
        raise RosterError(f"{fields.place}: {error}") from None
    return unit


def _kits(fields: _Fields, unit: UnitDraft) -> list[list[str]]:
    weapons = fields.table.get("weapons")
    if weapons is None:
        weapons = catalogue.datasheet(unit.chassis).default_weapons
    knights = fields.number("knights", muster.MAX_KNIGHTS)
    if knights == 0:
        fields.refuse("a Banner needs at least one Knight")
    if not unit.is_titan and isinstance(weapons, list) and weapons and all(isinstance(kit, list) for kit in weapons):
        if knights not in (None, len(weapons)):
            fields.refuse(f"'knights' is {knights}, but 'weapons' has a list for each of {len(weapons)}")
        kits = weapons[: muster.MAX_KNIGHTS + 1]
    else:
        kits = [weapons] * (1 if unit.is_titan else knights or catalogue.banner_sheet(unit.chassis).min_models)
    return [[_option(name, unit.chassis) for name in fields.names("weapons", kit)] for kit in kits]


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
