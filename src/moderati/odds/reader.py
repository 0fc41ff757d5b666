"""Reads a query from a file, or from the same JSON as Python values."""

import re
from dataclasses import replace
from os import PathLike

from moderati.engine.questions import Shot, Sight
from moderati.engine.situations import Attack, Defence
from moderati.engine.units import LOCATIONS, Banner, Titan, Unit
from moderati.inputs import files
from moderati.odds.facts import OVERLOAD, Setting, read_setting
from moderati.odds.fields import Field
from moderati.odds.query import Query, TerminalQuery, Volley
from moderati.odds.units import MOST_WEAPONS, House, read_gun, read_unit, read_weapon_index, unit_fields
from moderati.rules import shields
from moderati.rules.attack_modes import modes_of
from moderati.rules.attack_profile import NO_PUSH, can_push
from moderati.rules.guns import guns_of, smash_of

__all__ = [
    "ARCS",
    "DEFENCES",
    "FARTHEST",
    "MAX_BYTES",
    "MOST_ATTACKS",
    "MOST_DICE",
    "MOST_MATES",
    "MOST_PUSHES",
    "MOST_ROUNDS",
    "parse_query",
    "parse_terminal_query",
    "read_query",
]

MAX_BYTES = 100_000
MOST_ATTACKS = 60  # in all volleys and rounds together
MOST_ROUNDS = 10
MOST_MATES = 3
MOST_PUSHES = 12
MOST_DICE = 24  # on Maximal Fire, or from a charge
FARTHEST = 1000
ARCS = ("front", "flank", "rear")
DEFENCES = (shields.NO_DEFENCE.id, shields.VOIDS_TO_FULL.id, OVERLOAD)

_SETTING_KEYS = ("effects", "facts", "darkness")
_VOLLEY_KEYS = ("attacker", "weapons", "range", "arc", "obscured", "coordinated_strike")
_QUERY_KEYS = (*_VOLLEY_KEYS, *_SETTING_KEYS, "target", "merged_with", "defence", "then", "rounds", "repairs")
_TERMINAL_KEYS = (*_SETTING_KEYS, "titan", "pushes", "maximal_dice", "emergency_repairs", "needs")
_WEAPON_KEYS = ("id", "targeted", "drain", "maximal", "copies", "extra_dice")


def read_query(path: str | PathLike[str], house: House = None) -> Query | TerminalQuery:
    data = files.parse_pasted_json(files.read_text(path, MAX_BYTES), str(path))
    if isinstance(data, dict) and "titan" in map(str.lower, data):
        return parse_terminal_query(data, str(path), house)
    return parse_query(data, str(path), house)


def parse_query(data: object, source: str = "", house: House = None) -> Query:
    """An attack query. `source` is how errors name it."""
    root, notes = Field(data, source).table(_QUERY_KEYS), list[str]()
    target = read_unit(root["target"], "green", house, notes)
    defence = root["defence"].one_of("defence", DEFENCES, DEFENCES[0])
    setting = read_setting(root, target, overloads=defence == OVERLOAD)
    parts = [root, *[each.table(_VOLLEY_KEYS) for each in root["then"].each(MOST_ATTACKS, "volleys")]]
    volleys = tuple(_volley(part, root, target, setting, house, notes) for part in parts)
    attackers = [unit for volley in volleys if isinstance(unit := volley[0].attacker, Titan | Banner)]
    setting = setting.with_rules_of([target, *attackers], notes)
    volleys = tuple(tuple(modes_of(attack, setting.hooks)[-1] for attack in volley) for volley in volleys)
    rounds = root["rounds"].count(1, MOST_ROUNDS)
    if (attacks := rounds * sum(map(len, volleys))) > MOST_ATTACKS:
        raise root.error(f"that is {attacks} attacks in all, and the limit is {MOST_ATTACKS}.")
    return Query(
        target=target,
        mates=_mates(root["merged_with"], target, house, notes),
        volleys=volleys,
        hooks=setting.hooks,
        tables=house.tables if house else None,
        defence=_defence(defence, target, setting, house, notes),
        rounds=rounds,
        repairs=root["repairs"].flag(),
        push_tags=setting.tags["push"],
        repair_tags=setting.tags["repair"],
        transfer=setting.transfer,
        notes=tuple(notes),
    )


def parse_terminal_query(data: object, source: str = "", house: House = None) -> TerminalQuery:
    """A query about one Titan's reactor and repairs."""
    root, notes = Field(data, source).table(_TERMINAL_KEYS), list[str]()
    titan = read_unit(root["titan"], "blue", house, notes)
    if not isinstance(titan, Titan):
        raise root["titan"].error("a Banner has no reactor, and makes no Repair roll.")
    setting = read_setting(root, titan).with_rules_of([titan], notes)
    actions = ["vent", "raise", "reignite", *[f"critical:{location}" for location in LOCATIONS]]
    actions += [f"weapon:{index}" for index in range(len(titan.weapons))]
    return TerminalQuery(
        titan=titan,
        hooks=setting.hooks,
        tables=house.tables if house else None,
        pushes=root["pushes"].count(0, MOST_PUSHES),
        maximal_dice=root["maximal_dice"].count(0, MOST_DICE),
        emergency_repairs=root["emergency_repairs"].flag(),
        needs=tuple(each.one_of("repair", actions) for each in root["needs"].each(MOST_PUSHES, "repairs")),
        push_tags=setting.tags["push"],
        repair_tags=setting.tags["repair"],
        transfer=setting.transfer,
        notes=tuple(notes),
    )


def _mates(field: Field, target: Unit, house: House, notes: list[str]) -> tuple[Titan, ...]:
    mates = [read_unit(each, "green", house, notes) for each in field.each(MOST_MATES, "Titans")]
    if mates and any(isinstance(each, Banner) for each in (target, *mates)):
        raise field.error("only Titans merge their shields.")
    return tuple(each for each in mates if isinstance(each, Titan))


def _defence(name: str, target: Unit, setting: Setting, house: House, notes: list[str]) -> Defence:
    if not isinstance(target, Titan):
        return shields.NO_DEFENCE
    tables = house.tables if house else None
    if name == shields.VOIDS_TO_FULL.id and not can_push(target, tables):
        notes.append(f"{target.name} saves as usual: {NO_PUSH}.")
    # Shields that are down now may be up again in a later round.
    open_to_it = shields.defences(replace(target, shields_lost=0), setting.hooks, tables)
    return next((defence for defence in open_to_it if defence.id == name), shields.NO_DEFENCE)


def _volley(part: Field, root: Field, target: Unit, setting: Setting, house: House, notes: list[str]) -> Volley:
    """A later volley keeps the range, arc and cover of the first, unless it has its own."""

    def own_or_first(key: str) -> Field:
        return part[key] if part[key] else root[key]

    attacker = read_unit(part["attacker"], "blue", house, notes)
    shot = Shot(
        distance=own_or_first("range").number(0, FARTHEST, "a number of inches"),
        arc=own_or_first("arc").one_of("arc", ARCS, ARCS[0]),
        sight=Sight(own_or_first("obscured").count(0, 3, why="3 is out of sight")),
        tags=setting.tags["shot"],
    )
    strike = part["coordinated_strike"].flag()
    if strike and not isinstance(attacker, Titan):
        raise part["coordinated_strike"].error("this is a squadron's Coordinated Strike, so it needs a Titan.")
    guns = guns_of(attacker, with_smash=False)
    usual = [Attack(attacker, target, gun.weapon, shot, copies=len(gun.models)) for gun in guns]
    # A Banner's Knights fire together only when the query counts them.
    copies = len(attacker.models) if unit_fields(part["attacker"])["knights"] else 1
    blank = Attack(attacker, target, smash_of(attacker), shot, copies=copies)
    named = [_attack(each, blank, house) for each in part["weapons"].each(MOST_WEAPONS, "weapons")]
    if not (attacks := named if part["weapons"] else usual):
        raise part["weapons"].error("name at least one weapon.")
    tables = house.tables if house else None
    return tuple(replace(attack, armour_bonus=int(strike), memory=setting.memory, tables=tables) for attack in attacks)


def _spelt_out(field: Field) -> Field:
    """`laser-blaster+drain@body` as the object that it stands for."""
    if not isinstance(field.value, str):
        return field.table(_WEAPON_KEYS)
    name, *rest = re.split(r"([+@])", field.value[:200])
    value: dict[str, object] = {"id": name}
    for sign, word in zip(rest[::2], rest[1::2], strict=True):
        if sign == "@":
            value["targeted"] = word
        else:
            value[replace(field, value=word).one_of("weapon option", ("drain", "maximal"))] = True
    return replace(field, value=value)


def _attack(field: Field, blank: Attack, house: House) -> Attack:
    field, attacker = _spelt_out(field), blank.attacker
    assert isinstance(attacker, Titan | Banner)
    assert isinstance(blank.target, Titan | Banner)
    most = 2 * len(attacker.models) if isinstance(attacker, Banner) else 1
    return replace(
        blank,
        weapon=read_gun(field["id"], attacker, house),
        location=_location(field["targeted"], blank.target),
        drain=field["drain"].flag(),
        maximal=field["maximal"].flag(),
        copies=field["copies"].count(1, most, blank.copies, "only a Banner's Knights fire as one, two arms each"),
        extra_dice=field["extra_dice"].count(0, MOST_DICE),
    )


def _location(field: Field, target: Unit) -> str:
    if field.value is None or field.value is False or field.value == "":
        return ""
    if isinstance(target, Banner):
        # Against a Banner, whatever is named, the attacker picks the casualties.
        field.one_of("location", ("knight", *LOCATIONS))
        return "knight"
    word = field.word("location")
    names = [weapon.id.partition("/")[2] for weapon in target.weapons]
    if word == "weapon" and names:
        return "weapon:0"
    if word.startswith("weapon:") or word.rpartition("/")[2] in names:
        return f"weapon:{read_weapon_index(replace(field, value=word.removeprefix('weapon:')), target)}"
    return field.one_of("location", (*LOCATIONS, *names))
