"""Warhammer 40,000 units from a saved roster, and their places on the force chart that Clash of Titans deploys by."""

from moderati.rosters.normalise import words
from moderati.rosters.roster import MAX_UNITS, Roster, RosterError, Squad, too_many_units, total_warnings
from moderati.rosters.selections import Selection

SLOTS = ("war-machine", "heavy-support", "troops", "elites", "hq", "fast-attack")
"""In the order of deployment."""

_OWN = {
    "HQ": "hq",
    "Troops": "troops",
    "Elites": "elites",
    "Fast Attack": "fast-attack",
    "Heavy Support": "heavy-support",
}
# Later editions' categories, each with the slot that is most like it.
_NEAREST = {
    "war-machine": ("Lord of War", "War Machine", "Super-heavy", "Titanic"),
    "heavy-support": ("Vehicle", "Monster", "Fortification", "Armour", "War-engine", "Support", "Heavy"),
    "troops": ("Battleline", "Dedicated Transport", "Transport", "Heavy Transport"),
    "elites": ("Infantry", "Retinue", "Heavy Assault", "Other Datasheets", "Allied Units", "No Force Org Slot"),
    "hq": ("Character", "Epic Hero", "Command", "High Command", "Primarch", "Supreme Commander", "Headquarters"),
    "fast-attack": ("Flyer", "Aircraft", "Mounted", "Beast", "Swarm", "Recon", "Fast"),
}
_CATEGORIES = {words(name): (name, slot) for slot, names in _NEAREST.items() for name in names} | {
    words(name): (name, slot) for name, slot in _OWN.items()
}
_OTHERWISE = "troops"


def category_named(text: str) -> str:
    """The category that a heading names, in its usual spelling; empty if it names none."""
    return _CATEGORIES.get(words(text), ("", ""))[0]


def squad(name: str, points: int, models: int, category: str) -> Squad:
    slot = _CATEGORIES.get(words(category), ("", _OTHERWISE))[1]
    return Squad(name=name, points=points, models=models, category=category, slot=slot)


def read_squads(roster: Selection, place: str) -> list[Squad]:
    """A unit is a force's own selection; a free one that is no model is only a setting."""
    squads = []
    for force in roster.walk():
        for part in force.children if force.tag == "force" else ():
            if part.tag == "selection" and part.number and (part.points or _is_free_unit(part)):
                squads.append(squad(part.custom_name or part.name, part.points, _models(part) or 1, part.category))
    if len(squads) > MAX_UNITS:
        raise too_many_units(place)
    return squads


def as_roster(
    squads: list[Squad], name: str, form: str, place: str, total: int | None, notes: tuple[str, ...] = ()
) -> Roster:
    if not squads:
        raise RosterError(f"{place}: no units were found in this list.")
    placed = {
        f"{squad.category.rstrip(':') or 'units with no category'} as {squad.slot.replace('-', ' ').title()}": None
        for squad in squads
        if category_named(squad.category) not in (*_OWN, *_NEAREST["war-machine"])
    }
    warnings = [*notes, *total_warnings(total, sum(squad.points for squad in squads))]
    if placed:
        warnings.append(
            f"Clash of Titans uses the old force chart, so it counts {', '.join(placed)}.".replace("Hq", "HQ")
        )
    return Roster(name=name, format=form, squads=tuple(squads), stated_points=total, warnings=tuple(warnings))


def _is_free_unit(part: Selection) -> bool:
    return bool(_models(part)) and bool(category_named(part.category))


def _models(part: Selection) -> int:
    """Catalogues mark a model by its type, or else only by giving it a unit's profile."""
    inside = sum(_models(child) for child in part.children)
    if part.type == "model":
        return max(part.number, inside)
    return inside or (part.number if part.has_unit_profile else 0)
