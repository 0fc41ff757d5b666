"""From an Odds form to the query that it asks."""

from typing import Any

from moderati.abilities.by_hand import CORRECTIONS
from moderati.armoury import catalogue
from moderati.engine.units import LOCATIONS
from moderati.odds.fixture_reader import FIXTURES, TERRAIN, USUAL_SIZE
from moderati.ui.odds.fields import FIRST, SHOT, SLOTS, VERSUS
from moderati.ui.odds.form import Form

Values = dict[str, Any]


def volley_query(form: Form) -> Values:
    first, *later = [_volley(form, prefix) for prefix in form.firing]
    return {
        **first,
        "then": later,
        "versus": _volley(form, VERSUS) if form["compare"] else None,
        "target": _fixture(form) if form["target"] in FIXTURES else _unit(form, "target") | _damage(form, "target"),
        **_given(form, "defence", "darkness", "rounds"),
        "repairs": bool(form["repairs"]),
        "effects": form.all("effect"),
        "facts": form.all("fact"),
    }


def terminal_query(form: Form) -> Values:
    return {
        "titan": _unit(form, "titan") | _damage(form, "titan") | _given(form, "heat"),
        **_given(form, "pushes", "maximal_dice"),
        "emergency_repairs": bool(form["emergency"]),
        "effects": form.all("effect"),
        "facts": form.all("fact"),
    }


def _given(form: Form, *keys: str, prefix: str = FIRST) -> Values:
    return {key: form[prefix + key] for key in keys if form[prefix + key]}


def _unit(form: Form, unit: str) -> Values:
    weapons = form.all(f"{unit}_weapon")
    values = {
        "chassis": form[unit],
        "name": form[f"{unit}_name"],
        "rules": form.all(f"{unit}_rule"),
        "reminders": form.all(f"{unit}_reminder"),
        "by_hand": _given(form, *CORRECTIONS, prefix=f"{unit}_"),
    }
    if form[unit] in catalogue.BANNER_IDS:
        return values | {"weapons": [[*filter(None, kit.split(","))] for kit in weapons]}
    return values | {"weapons": weapons or None} | _given(form, "legio", "mutated", prefix=f"{unit}_")


def _damage(form: Form, unit: str) -> Values:
    if form[unit] in catalogue.BANNER_IDS:
        return {"knights": form["knights"], "structure_lost": form["banner_lost"]}
    return {
        "shields_lost": form["shields"],
        "structure_lost": _given(form, *LOCATIONS),
        "critical": {location: form[f"{location}_critical"] for location in LOCATIONS},
        "disabled": form.all("disabled"),
    }


def _fixture(form: Form) -> Values:
    if form["target"] not in TERRAIN:
        return {"fixture": form["target"], "structure_lost": form["banner_lost"]}
    size = [form[side] or USUAL_SIZE for side in ("width", "depth")]
    return {"fixture": form["target"], "armour": form["armour"], "size": size}


def _volley(form: Form, prefix: str) -> Values:
    unit = f"{prefix}attacker"
    banner = form[unit] in catalogue.BANNER_IDS
    weapons = [
        {
            "id": words[0],
            "rules": words[1:],
            "targeted": form[f"{prefix}aim{slot}"],
            "drain": bool(form[f"{prefix}drain{slot}"]),
            "maximal": bool(form[f"{prefix}maximal{slot}"]),
            "copies": _copies(form[f"{prefix}copies{slot}"], form[f"{unit}_knights"]) if banner else None,
        }
        for slot in SLOTS
        if (words := form[f"{prefix}weapon{slot}"].split("+"))[0]
    ]
    state = {"knights": form[f"{unit}_knights"]} if banner else _given(form, "heat", prefix=prefix)
    return {
        "attacker": _unit(form, unit) | state,
        "weapons": weapons or None,
        "coordinated_strike": bool(form["strike"]) and not banner,
        **_given(form, *SHOT, prefix=prefix),
    }


def _copies(copies: str, knights: str) -> str | int:
    """A Banner that is made smaller has fewer arms."""
    return min(int(copies), 2 * int(knights)) if copies.isdecimal() and knights.isdecimal() else copies
