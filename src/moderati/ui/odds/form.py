"""The Odds forms. All that they hold is in the address, so a link shares a question."""

from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from moderati.armoury import catalogue
from moderati.engine.situations import Attack
from moderati.engine.units import LOCATIONS

SLOTS = range(1, 7)
MOST_ROUNDS = 5

_CRITICALS = tuple(f"{location}_critical" for location in LOCATIONS)
_DAMAGE = ("shields", *LOCATIONS, *_CRITICALS, "knights", "banner_lost")
_PER_WEAPON = ("weapon", "aim", "drain", "maximal")
_PLAN = tuple(f"{name}{slot}" for slot in SLOTS for name in _PER_WEAPON)
_LISTS = ("effect", "fact", "disabled")
_SHOT = ("range", "arc", "obscured", "defence", "darkness", "rounds", "repairs")
_KEYS = ("attacker", "attacker_knights", "heat", *_PLAN, "target", *_DAMAGE, *_SHOT)
_KEYS += ("titan", "pushes", "maximal_dice", "emergency", *_LISTS)
_LONGEST = 80
_LONGEST_QUERY = 2000

# For each choice of chassis: the fields that any chassis has, and those that name the old one's weapons.
_DEPENDENT = {
    "attacker": (("attacker_knights", "heat"), _PLAN),
    "target": (_DAMAGE, ("disabled", *[f"aim{slot}" for slot in SLOTS])),
    "titan": (("heat", *_DAMAGE), ("disabled",)),
}


class Form:
    """Fields by name. One that is left out has its usual value.

    Besides its fields a page sends `was_attacker` and the like, the chassis that it was drawn for; `changed`, the
    fields changed since then, in order; and `other_tab`, the question that was left on the other tab.
    """

    def __init__(self, pairs: Iterable[tuple[str, str]], **usual: str) -> None:
        pairs = list(pairs)
        given = dict(pairs)
        self.other_tab = given.get("other_tab", "")[:_LONGEST_QUERY]
        self.values = {key: [value] for key, value in usual.items()}
        for key in _KEYS:
            found = list(dict.fromkeys(value[:_LONGEST] for name, value in pairs if name == key and value))
            if found:
                self.values[key] = found if key in _LISTS else found[-1:]
        # What went with another chassis is forgotten, but for what the player has set since choosing the new one.
        changed = [value for name, value in pairs if name == "changed"]
        for unit, (general, particular) in _DEPENDENT.items():
            if given.get(f"was_{unit}", self[unit]) != self[unit]:
                since = changed[changed.index(unit) :] if unit in changed else []
                self.forget(*particular, *(key for key in general if key not in since))
        # An address with no weapons means the usual ones. A page with none has had them all taken off.
        armed = any(self[f"weapon{slot}"] for slot in SLOTS)
        self.unarmed = not armed and given.get("was_attacker") == self["attacker"]
        for unit, key in (("attacker", "attacker_knights"), ("target", "knights")):
            if self[unit] in catalogue.BANNER_IDS:
                self.values.setdefault(key, [str(catalogue.banner_sheet(self[unit]).min_models)])

    def __getitem__(self, key: str) -> str:
        return self.values.get(key, [""])[0]

    def all(self, key: str) -> list[str]:
        return self.values.get(key, [])

    def forget(self, *keys: str) -> None:
        for key in keys:
            self.values.pop(key, None)

    def address(self, path: str) -> str:
        return f"{path}?{self.query()}"

    def query(self) -> str:
        pairs = [
            (key, value) for key in _KEYS for value in self.all(key) if value != "0" or key in ("range", "disabled")
        ]
        return urlencode(pairs)

    def switched(self, leaving: str, entering: str) -> list[tuple[str, str]]:
        """The other tab's fields as they were left, but about this tab's Titan, heat and cards.

        The tabs call that Titan `leaving` and `entering`. A Banner has no reactor, so it stays on its own tab.
        """
        other = Form(parse_qsl(self.other_tab))
        if self[leaving] not in catalogue.BANNER_IDS and other[entering] not in catalogue.BANNER_IDS:
            if other[entering] != self[leaving]:
                other.forget(*[key for keys in _DEPENDENT[entering] for key in keys])
            other.values |= {entering: [self[leaving]], "heat": self.all("heat")}
        other.values["effect"] = self.all("effect")
        return [*parse_qsl(other.query()), ("other_tab", self.query())]

    def with_plan(self, attacks: Sequence[Attack]) -> "Form":
        """This form with these weapons, fired in this order and in this way."""
        planned = Form([("other_tab", self.other_tab)])
        planned.values = {key: values for key, values in self.values.items() if key not in _PLAN}
        for slot, attack in zip(SLOTS, attacks, strict=False):
            values = (attack.weapon.id.rpartition("/")[2], attack.location, "on" * attack.drain, "on" * attack.maximal)
            planned.values |= {f"{key}{slot}": [each] for key, each in zip(_PER_WEAPON, values, strict=True) if each}
        return planned

    def _given(self, key: str) -> str | None:
        return self[key] or None

    def _unit(self, key: str) -> dict[str, Any]:
        if self[key] in catalogue.BANNER_IDS:
            return {
                "chassis": self[key],
                "knights": self._given("knights"),
                "structure_lost": self._given("banner_lost"),
            }
        return {
            "chassis": self[key],
            "shields_lost": self._given("shields"),
            "structure_lost": {location: self._given(location) for location in LOCATIONS},
            "critical": {location: self._given(f"{location}_critical") for location in LOCATIONS},
            "disabled": self.all("disabled"),
        }

    def _attacker(self) -> dict[str, Any]:
        if (chassis := self["attacker"]) not in catalogue.BANNER_IDS:
            return {"chassis": chassis, "heat": self._given("heat")}
        return {"chassis": chassis, "knights": self["attacker_knights"]}

    def volley_query(self) -> dict[str, Any]:
        weapons = [
            {
                "id": self[f"weapon{slot}"],
                "targeted": self[f"aim{slot}"],
                "drain": bool(self[f"drain{slot}"]),
                "maximal": bool(self[f"maximal{slot}"]),
            }
            for slot in SLOTS
            if self[f"weapon{slot}"]
        ]
        return {
            "attacker": self._attacker(),
            "weapons": weapons or None,
            "target": self._unit("target"),
            **{key: self._given(key) for key in _SHOT},
            "repairs": bool(self["repairs"]),
            "effects": self.all("effect"),
            "facts": self.all("fact"),
        }

    def terminal_query(self) -> dict[str, Any]:
        return {
            "titan": self._unit("titan") | {"heat": self._given("heat")},
            **{key: self._given(key) for key in ("pushes", "maximal_dice")},
            "emergency_repairs": bool(self["emergency"]),
            "effects": self.all("effect"),
            "facts": self.all("fact"),
        }
