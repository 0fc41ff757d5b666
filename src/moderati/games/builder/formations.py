"""Adding and removing units, maniples and Lances."""

from copy import deepcopy
from itertools import count

from moderati.abilities.lists.formations import Formation, first_titans, formation_of, vacancies
from moderati.armoury import catalogue
from moderati.armoury.force import BannerEntry, TitanEntry
from moderati.armoury.legality import LANCE_LEADERS, LANCE_SIZE, rank_of
from moderati.armoury.legends import LEGENDS
from moderati.armoury.maniple_places import places_of
from moderati.errors import ModeratiError
from moderati.games.builder.editing import Edit, drop
from moderati.games.drafts import Table

_LEADERS_ONLY = ("seniores", "trait", "rank", "battle_standard")


def add(edit: Edit) -> None:
    unit = {"chassis": edit.given("chassis", str)[:80]}
    _enrol(edit, unit, edit.formation)
    edit.draft.append(unit)


def copy(edit: Edit) -> None:
    """Another like it, in the same maniple or Lance if that has room."""
    unit, entry, formation = deepcopy(edit.unit), edit.entry, formation_of(edit.entry)
    drop(unit, "name", "squadron", *_LEADERS_ONLY)
    if isinstance(entry, BannerEntry) or not LEGENDS.keys().isdisjoint(entry.rules):
        drop(unit, "rules", "points")
    if formation.maniple:
        has_room = any(entry.chassis.id in each.classes for each in vacancies(edit.force, formation))
    else:
        has_room = len(edit.members(formation)) < LANCE_SIZE
    if not has_room:
        drop(unit, "maniple", "maniple_number", "lance")
    edit.draft.append(unit)


def remove(edit: Edit) -> None:
    del edit.draft.units[edit.key]


def move(edit: Edit) -> None:
    if edit.formation != formation_of(edit.entry):
        drop(edit.unit, "maniple", "maniple_number", "lance", "squadron", "seniores", "trait", "rank")
        _enrol(edit, edit.unit, edit.formation)


def _enrol(edit: Edit, unit: Table, formation: Formation) -> None:
    """It takes the formation's Legio, and leads it if no one does."""
    mates = edit.members(formation)
    if formation.lance:
        unit["lance"] = formation.lance
        if not any(isinstance(mate, BannerEntry) and rank_of(mate) in LANCE_LEADERS for mate in mates.values()):
            unit["rank"] = _new_leader(edit)
    elif formation.maniple:
        unit |= {"maniple": formation.maniple, "maniple_number": formation.number}
        titans = {key: mate for key, mate in mates.items() if isinstance(mate, TitanEntry)}
        if titans and unit["chassis"] in catalogue.TITAN_IDS:
            unit["legio"] = edit.draft.units[next(iter(titans))].get("legio", "")
            unit["seniores"] = not any(titan.seniores for titan in titans.values())
        elif "weapons" not in unit:
            unit |= _escort(formation.maniple, unit["chassis"])


def _new_leader(edit: Edit) -> str:
    has_seneschal = any(isinstance(each, BannerEntry) and rank_of(each) == "seneschal" for each in edit.force.units)
    return "high-scion" if has_seneschal else "seneschal"


def _escort(maniple_id: str, chassis_id: str) -> Table:
    escort = catalogue.maniple(maniple_id).banners
    return {"chassis": chassis_id} | ({"weapons": [escort.loadout]} if escort and escort.loadout else {})


def _new_maniple(edit: Edit) -> Table:
    maniple_id = catalogue.maniple(edit.given("maniple", str)).id
    taken = set(map(formation_of, edit.force.units))
    return {"maniple": maniple_id, "maniple_number": next(n for n in count() if Formation(maniple_id, n) not in taken)}


def add_maniple(edit: Edit) -> None:
    """Reinforcements that suit its places take them, and new Titans fill the mandatory ones that are left."""
    fields, units = _new_maniple(edit), edit.draft.units
    maniple = catalogue.maniple(fields["maniple"])
    if not (classes := first_titans(maniple.id, edit.force.legio if edit.force.kind == "legio" else "")):
        raise ModeratiError(f"This Legio cannot field the {maniple.name}.")
    free = [key for key in edit.members(Formation()) if not units[key].get("legio")]
    members = []
    for at, chassis_id in enumerate(
        [*classes, *(each.chassis for each in places_of(maniple.id) if not each.mandatory)]
    ):
        if key := next((key for key in free if units[key]["chassis"] == chassis_id and key not in members), ""):
            members.append(key)
        elif at < len(classes):
            members.append(edit.draft.append({"chassis": chassis_id}))
    if not any(units[key].get("seniores") for key in members):
        units[members[0]]["seniores"] = True
    if maniple.banners:
        suited = [key for key in free if units[key]["chassis"] in maniple.banners.types]
        members += suited[:1] or [edit.draft.append(_escort(maniple.id, maniple.banners.types[0]))]
    for key in members:
        units[key] |= fields


def change_maniple(edit: Edit) -> None:
    """The same units, as a maniple of another kind."""
    if edit.formation.maniple not in ("", edit.given("maniple", str)):
        fields = _new_maniple(edit)
        for key in edit.members(edit.formation):
            edit.draft.units[key] |= fields


def add_lance(edit: Edit) -> None:
    """Three Banners of one type. The first Lance is the Seneschal's."""
    taken = {formation.lance for formation in map(formation_of, edit.force.units)}
    lance = next(name for number in count(1) if (name := f"Lance {number}") not in taken)
    for rank in (_new_leader(edit), *[""] * (LANCE_SIZE - 1)):
        edit.draft.append({"chassis": edit.given("chassis", str)[:80], "lance": lance, "rank": rank})


def remove_formation(edit: Edit) -> None:
    for key in edit.members(edit.formation):
        del edit.draft.units[key]
