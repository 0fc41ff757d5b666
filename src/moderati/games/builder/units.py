"""Arming a unit, and saying who leads it."""

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.lists.eligibility import changes_of
from moderati.abilities.lists.fitting import suits
from moderati.abilities.lists.formations import formation_of
from moderati.armoury import catalogue, muster
from moderati.armoury.force import BannerEntry, TitanEntry
from moderati.armoury.legality import LANCE_LEADERS, rank_of
from moderati.armoury.list_rules import KNIGHTLY_QUALITY
from moderati.games.arguments import argument
from moderati.games.builder.editing import Edit, drop
from moderati.games.drafts import Table
from moderati.games.new_game import MOST_UNITS
from moderati.games.seats import tidy_name

_TITAN_FIELDS: Table = {"name": "", "maniple": "", "maniple_number": 0, "seniores": False, "trait": "", "squadron": ""}
_BANNER_FIELDS: Table = {"name": "", "rank": "", "lance": "", "battle_standard": False}


def arm(edit: Edit) -> None:
    """`kits` has the options of each model; a Banner that grows repeats its last Knight."""
    unit, entry = edit.unit, edit.entry
    kits = [[option for option in kit if option] for kit in argument(edit.args, "kits", list[list[str]], [])]
    if isinstance(entry, BannerEntry):
        kits = kits or [muster.options_of(catalogue.banner_sheet(entry.chassis.id), each) for each in entry.knights]
        knights = max(min(edit.optional("knights", len(entry.knights)), MOST_UNITS), 1)
        unit |= {"knights": knights, "weapons": (kits + kits[-1:] * knights)[:knights]}
    elif kits:
        armed = muster.titan(entry.chassis.id, kits[0])
        unit |= {"weapons": kits[0], "weapon_rules": _wargear_kept(entry, armed)}


def _wargear_kept(before: TitanEntry, after: TitanEntry) -> list[list[str]]:
    """A weapon keeps its wargear, and a new one takes that of the weapon it replaces, if it can."""
    pairs = [(old, new) for old in enumerate(before.weapons) for new in enumerate(after.weapons)]
    pairs.sort(key=lambda pair: (pair[0][1].id != pair[1][1].id, pair[0][0] != pair[1][0]))
    kept: dict[int, list[str]] = {}
    used = set()
    for (was_at, old), (now_at, new) in pairs:
        if old.mount == new.mount and was_at not in used and now_at not in kept:
            kept[now_at] = [each for each in old.rules if old.id == new.id or suits(ARMY_RULES[each], new, before)]
            used.add(was_at)
    return [kept.get(place, []) for place in range(len(after.weapons))]


def equip(edit: Edit) -> None:
    """A unit's whole form at once: a field that is left out is cleared."""
    arm(edit)
    _take(edit, _TITAN_FIELDS if isinstance(edit.entry, TitanEntry) else _BANNER_FIELDS)


def set_fields(edit: Edit) -> None:
    """Only the fields that are given, with what follows from each."""
    entry = edit.entry
    known = _TITAN_FIELDS | {"corrupted": False, "legio": ""} if isinstance(entry, TitanEntry) else _BANNER_FIELDS
    _take(edit, {name: blank for name, blank in known.items() if name in edit.args})
    if isinstance(entry, TitanEntry):
        _settle_titan(edit, entry)
    elif "rank" in edit.args:
        _settle_ranks(edit, entry)


def _take(edit: Edit, fields: Table) -> None:
    for name, blank in fields.items():
        value = edit.optional(name, blank)
        edit.unit[name] = tidy_name(value) if isinstance(value, str) else value


def _settle_titan(edit: Edit, titan: TitanEntry) -> None:
    unit, others = edit.unit, edit.members(formation_of(titan)) if titan.maniple else {}
    mates = {key: mate for key, mate in others.items() if isinstance(mate, TitanEntry) and key != edit.key}
    if titan.seniores and not unit["seniores"]:
        drop(unit, "trait")
    elif unit.get("seniores") and not titan.seniores:
        leaders = [edit.draft.units[key] for key, mate in mates.items() if mate.seniores]
        if len(leaders) >= max([1, *(each.seniores for each in changes_of(titan))]):
            unit["trait"] = leaders[0].get("trait", "")
            drop(leaders[0], "seniores", "trait")
    if titan.corrupted and not unit["corrupted"]:
        unit["rules"] = [each for each in unit.get("rules", ()) if ARMY_RULES[each].category != "mutation"]
        drop(unit, "mutated")
    if "legio" in edit.args:  # a maniple is all of one Legio
        for key in mates:
            edit.draft.units[key]["legio"] = unit["legio"]


def _settle_ranks(edit: Edit, banner: BannerEntry) -> None:
    """A Lance has one leader, and a Household one Seneschal, whose Knightly Quality goes with the rank."""
    rank, units = edit.unit["rank"], edit.draft.units
    for key, other in edit.entries.items():
        if key == edit.key or not isinstance(other, BannerEntry) or rank not in LANCE_LEADERS:
            continue
        if rank_of(other) in LANCE_LEADERS and other.lance == banner.lance:
            units[key]["rank"] = ""
        elif rank_of(other) == rank == "seneschal":
            units[key]["rank"] = "high-scion"
        if rank_of(other) == rank == "seneschal":
            qualities = [each for each in other.rules if ARMY_RULES[each].slot == KNIGHTLY_QUALITY]
            units[key]["rules"] = [each for each in other.rules if each not in qualities]
            edit.unit["rules"] = [*banner.rules, *qualities]
            drop(units[key], "battle_standard")
