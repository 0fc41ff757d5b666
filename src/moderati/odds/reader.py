"""Reads a query from a file, or from the same JSON as Python values."""

import re
from dataclasses import replace
from functools import partial
from os import PathLike

from moderati.armoury.force import Force
from moderati.engine.questions import Shot, Sight
from moderati.engine.situations import Attack, Defence
from moderati.engine.units import LOCATIONS, Banner, Fixture, Titan, Unit
from moderati.inputs import files
from moderati.inputs.ids import plain_id
from moderati.odds.facts import OVERLOAD, Setting, read_setting
from moderati.odds.fields import Field
from moderati.odds.forces import Forces, with_forces
from moderati.odds.query import Query, TerminalQuery, Volley
from moderati.odds.targets import Target
from moderati.odds.units import (
    MOST_RULES,
    MOST_WEAPONS,
    House,
    Reading,
    read_gun,
    read_target,
    read_unit,
    read_weapon_index,
    unit_fields,
)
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
_QUERY_KEYS = (*_VOLLEY_KEYS, *_SETTING_KEYS, "target", "merged_with", "defence", "then", "versus", "rounds", "repairs")
_TERMINAL_KEYS = (*_SETTING_KEYS, "titan", "pushes", "maximal_dice", "emergency_repairs", "needs")
_OPTIONS = ("drain", "maximal")
_WEAPON_KEYS = ("id", "targeted", "drain", "maximal", "copies", "extra_dice", "rules")


def _preset(name: str) -> Force:
    from moderati.armoury.presets import preset

    return preset(plain_id(name))


def read_query(path: str | PathLike[str], house: House = None, forces: Forces = _preset) -> Query | TerminalQuery:
    """`forces` finds any that the file names; unless it is given, they must be presets."""
    data = files.parse_pasted_json(files.read_text(path, MAX_BYTES), str(path))
    data = with_forces(Field(data, str(path)), forces)
    if isinstance(data, dict) and "titan" in map(str.lower, data):
        return parse_terminal_query(data, str(path), house)
    return parse_query(data, str(path), house)


def parse_query(data: object, source: str = "", house: House = None) -> Query:
    """An attack query. `source` is how errors name it."""
    root = Field(with_forces(Field(data, source), _preset), source).table(_QUERY_KEYS)
    query = _query(root, root, house)
    return replace(query, versus=_query(root, root["versus"].table(_VOLLEY_KEYS), house)) if root["versus"] else query


def _query(root: Field, first: Field, house: House, omitted: frozenset[str] = frozenset()) -> Query:
    reading = Reading(house, omitted)
    target = read_target(root["target"], reading)
    defence = root["defence"].one_of("defence", DEFENCES, DEFENCES[0])
    setting = read_setting(root, target, overloads=defence == OVERLOAD)
    later = [each.table(_VOLLEY_KEYS) for each in root["then"].each(MOST_ATTACKS, "volleys")]
    # A second loadout is the first unit's, and fires as that does, unless it says otherwise.
    shared = {key: root.value.get(key) for key in ("attacker", "coordinated_strike") if not first[key]}
    parts = [replace(first, value=first.value | shared), *later]
    volleys = tuple(_volley(part, root, target, setting, reading) for part in parts)
    mates = _mates(root["merged_with"], target, reading)
    units = [each for each in (target, *mates, *[volley[0].attacker for volley in volleys]) if isinstance(each, Unit)]
    setting = setting.with_rules_of(units, reading.notes, omitted)
    volleys = tuple(tuple(modes_of(attack, setting.hooks)[-1] for attack in volley) for volley in volleys)
    rounds = root["rounds"].count(1, MOST_ROUNDS)
    if (attacks := rounds * sum(map(len, volleys))) > MOST_ATTACKS:
        raise root.error(f"that is {attacks} attacks in all, and the limit is {MOST_ATTACKS}.")
    return Query(
        target=target,
        mates=mates,
        volleys=volleys,
        hooks=setting.hooks,
        tables=reading.tables,
        defence=_defence(defence, target, setting, reading),
        rounds=rounds,
        repairs=root["repairs"].flag(),
        push_tags=setting.tags["push"],
        repair_tags=setting.tags["repair"],
        transfer=setting.transfer,
        notes=tuple(reading.notes),
        without=partial(_query, root, first, house),
    )


def parse_terminal_query(data: object, source: str = "", house: House = None) -> TerminalQuery:
    """A query about one Titan's reactor and repairs."""
    return _terminal_query(Field(with_forces(Field(data, source), _preset), source).table(_TERMINAL_KEYS), house)


def _terminal_query(root: Field, house: House, omitted: frozenset[str] = frozenset()) -> TerminalQuery:
    reading = Reading(house, omitted)
    titan = read_unit(root["titan"], "blue", reading)
    if not isinstance(titan, Titan):
        raise root["titan"].error("a Banner has no reactor, and makes no Repair roll.")
    setting = read_setting(root, titan).with_rules_of([titan], reading.notes, omitted)
    actions = ["vent", "raise", "reignite", *[f"critical:{location}" for location in LOCATIONS]]
    actions += [f"weapon:{index}" for index in range(len(titan.weapons))]
    return TerminalQuery(
        titan=titan,
        hooks=setting.hooks,
        tables=reading.tables,
        pushes=root["pushes"].count(0, MOST_PUSHES),
        maximal_dice=root["maximal_dice"].count(0, MOST_DICE),
        emergency_repairs=root["emergency_repairs"].flag(),
        needs=tuple(each.one_of("repair", actions) for each in root["needs"].each(MOST_PUSHES, "repairs")),
        push_tags=setting.tags["push"],
        repair_tags=setting.tags["repair"],
        transfer=setting.transfer,
        notes=tuple(reading.notes),
        without=partial(_terminal_query, root, house),
    )


def _mates(field: Field, target: Target, reading: Reading) -> tuple[Titan, ...]:
    mates = [read_unit(each, "green", reading) for each in field.each(MOST_MATES, "Titans")]
    if mates and not all(isinstance(each, Titan) for each in (target, *mates)):
        raise field.error("only Titans merge their shields.")
    return tuple(each for each in mates if isinstance(each, Titan))


def _defence(name: str, target: Target, setting: Setting, reading: Reading) -> Defence:
    if not isinstance(target, Titan):
        return shields.NO_DEFENCE
    tables = reading.tables
    if name == shields.VOIDS_TO_FULL.id and not can_push(target, tables):
        reading.notes.append(f"{target.name} saves as usual: {NO_PUSH}.")
    # Shields that are down now may be up again in a later round.
    open_to_it = shields.defences(replace(target, shields_lost=0), setting.hooks, tables)
    return next((defence for defence in open_to_it if defence.id == name), shields.NO_DEFENCE)


def _volley(part: Field, root: Field, target: Target, setting: Setting, reading: Reading) -> Volley:
    """A later volley keeps the range, arc and cover of the first, unless it has its own."""

    def own_or_first(key: str) -> Field:
        return part[key] if part[key] else root[key]

    attacker = read_unit(part["attacker"], "blue", reading)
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
    named = [_attack(each, blank, reading) for each in part["weapons"].each(MOST_WEAPONS, "weapons")]
    if not (attacks := named if part["weapons"] else usual):
        raise part["weapons"].error("name at least one weapon.")
    tables = reading.tables
    return tuple(replace(attack, armour_bonus=int(strike), memory=setting.memory, tables=tables) for attack in attacks)


def _spelt_out(field: Field) -> Field:
    """`laser-blaster+drain@body` as the object that it stands for. Wargear is added as an option is."""
    if not isinstance(field.value, str):
        return field.table(_WEAPON_KEYS)
    name, *rest = re.split(r"([+@])", field.value[:200])
    wargear: list[str] = []
    value: dict[str, object] = {"id": name, "rules": wargear}
    for sign, word in zip(rest[::2], rest[1::2], strict=True):
        if sign == "@":
            value["targeted"] = word
        elif (option := _weapon_option(replace(field, value=word))) in _OPTIONS:
            value[option] = True
        else:
            wargear.append(option)
    return replace(field, value=value)


def _weapon_option(field: Field) -> str:
    if (word := field.word("weapon option")) in _OPTIONS:
        return word
    from moderati.abilities.army_rules import ARMY_RULES  # loading them takes longer than the odds do

    wargear = [name for name, rule in ARMY_RULES.items() if getattr(rule, "fits", None)]
    return field.one_of("weapon option", [*_OPTIONS, *wargear])


def _attack(field: Field, blank: Attack, reading: Reading) -> Attack:
    field, attacker = _spelt_out(field), blank.attacker
    assert isinstance(attacker, Titan | Banner)
    most = 2 * len(attacker.models) if isinstance(attacker, Banner) else 1
    return replace(
        blank,
        weapon=read_gun(field["id"], field["rules"].each(MOST_RULES, "rules"), attacker, reading),
        location=_location(field["targeted"], blank.target),
        drain=field["drain"].flag(),
        maximal=field["maximal"].flag(),
        copies=field["copies"].count(1, most, blank.copies, "only a Banner's Knights fire as one, two arms each"),
        extra_dice=field["extra_dice"].count(0, MOST_DICE),
    )


def _location(field: Field, target: Unit | Fixture) -> str:
    if field.value is None or field.value is False or field.value == "":
        return ""
    if isinstance(target, Fixture):
        raise field.error(f"{target.name} has no locations to aim at.")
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
