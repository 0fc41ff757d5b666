"""The Odds forms. All that they hold is in the address, so a link shares a question."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any
from urllib.parse import parse_qsl, urlencode

from moderati.armoury import catalogue
from moderati.engine.situations import Attack
from moderati.engine.units import Banner, Unit
from moderati.odds.forces import weapon_word
from moderati.ui.odds import fields
from moderati.ui.odds.fields import DEPENDENT, FIRST, KEYS, LATER, PER_WEAPON, PREFIXES, SLOTS, UNITS, VERSUS

_LONGEST = 200
_LONGEST_QUERY = 8000


class Form:
    """Fields by name. One that is left out has its usual value.

    Besides its fields a page sends `was_attacker` and the like, the chassis that it was drawn for; `changed`, the
    fields changed since then, in order; `other_tab`, the question that was left on the other tab; and
    `attacker_force` and the like, the force whose units it offers. None of those is part of a link.
    """

    def __init__(self, pairs: Iterable[tuple[str, str]], **usual: str) -> None:
        given = defaultdict[str, list[str]](list)
        for name, value in pairs:
            given[name] += [value] if value else []
        last = {name: values[-1] for name, values in given.items() if values}
        self.other_tab = last.get("other_tab", "")[:_LONGEST_QUERY]
        self.forces = {unit: last[f"{unit}_force"][:_LONGEST] for unit in UNITS if f"{unit}_force" in last}
        self.values = {key: [value] for key, value in usual.items()}
        for key in filter(last.__contains__, KEYS):
            found = [value[:_LONGEST] for value in given[key]]
            many = key in fields.SETS or key in fields.LISTS
            self.values[key] = [*dict.fromkeys(found)] if key in fields.SETS else found if many else found[-1:]
        # What went with another chassis is forgotten, but for what the player has set since choosing the new one.
        changed = given["changed"]
        for unit, (general, particular) in DEPENDENT.items():
            if last.get(f"was_{unit}", self[unit]) != self[unit]:
                since = changed[changed.index(unit) :] if unit in changed else []
                self.forget(*particular, *(key for key in general if key not in since))
        # An address with no weapons means the usual ones. A page with none has had them all taken off.
        bare = [prefix for prefix in PREFIXES if not any(self[f"{prefix}weapon{slot}"] for slot in SLOTS)]
        disarmed = [prefix for prefix in bare if last.get(f"was_{prefix}attacker") == self[f"{prefix}attacker"]]
        self.unarmed = FIRST in disarmed
        self._settle_attackers(disarmed)
        for unit in UNITS:
            if self[unit] in catalogue.BANNER_IDS:
                usual_size = len(self.all(f"{unit}_weapon")) or catalogue.banner_sheet(self[unit]).min_models
                self.values.setdefault(_size_key(unit), [str(usual_size)])

    def _settle_attackers(self, disarmed: Sequence[str]) -> None:
        """A further unit with no chassis or no weapon is gone. A second loadout starts as a copy of the first."""
        if VERSUS in disarmed:
            self.forget("compare")
        for prefix in (*LATER, VERSUS):
            if prefix in disarmed or not self[f"{prefix}attacker"] or (prefix == VERSUS and not self["compare"]):
                self.forget(*fields.of_attacker(prefix))
        if self["compare"] and not self[f"{VERSUS}attacker"]:
            self.values |= {VERSUS + key: self.all(key) for key in fields.of_attacker(FIRST) if self[key]}
        if len(self.firing) < 2:
            self.forget("strike")

    @property
    def firing(self) -> list[str]:
        """The prefixes of the units that fire, in order."""
        return [prefix for prefix in (FIRST, *LATER) if self[f"{prefix}attacker"]]

    def __getitem__(self, key: str) -> str:
        return next(iter(self.all(key)), "")

    def all(self, key: str) -> list[str]:
        return self.values.get(key, [])

    def forget(self, *keys: str) -> None:
        for key in keys:
            self.values.pop(key, None)

    def address(self, path: str) -> str:
        return f"{path}?{self.query()}"

    def query(self) -> str:
        return urlencode(
            [
                (key, value)
                for key in KEYS
                for value in self.all(key)
                if value != "0" or key.endswith(("range", "disabled", "_obscured"))
            ]
        )

    def page_fields(self) -> list[tuple[str, str]]:
        """What this browser's page remembers besides the question."""
        return [*[(f"{unit}_force", force) for unit, force in self.forces.items()], ("other_tab", self.other_tab)]

    def switched(self, leaving: str, entering: str) -> list[tuple[str, str]]:
        """The other tab's fields as they were left, but about this tab's Titan, heat and cards.

        The tabs call that Titan `leaving` and `entering`. A Banner has no reactor, so it stays on its own tab.
        """
        other = Form(parse_qsl(self.other_tab))
        if self[leaving] not in catalogue.BANNER_IDS and other[entering] not in catalogue.BANNER_IDS:
            pairs = zip(fields.description(entering), fields.description(leaving), strict=True)
            shared = {entering: [self[leaving]], "heat": self.all("heat"), **{to: self.all(of) for to, of in pairs}}
            if any(other.all(key) != shared[key] for key in (entering, f"{entering}_weapon")):
                other.forget(*[key for keys in DEPENDENT[entering] for key in keys])
            other.values |= shared
        other.values["effect"] = self.all("effect")
        return [*parse_qsl(other.query()), ("other_tab", self.query())]

    def with_plan(self, attacks: Sequence[Attack], prefix: str = FIRST) -> "Form":
        """This form with these weapons for one unit, fired in this order and in this way."""
        planned = copy(self)
        planned.values = self.values.copy()
        planned.forget(*fields.plan(prefix))
        for slot, attack in zip(SLOTS, attacks, strict=False):
            unit = attack.attacker
            assert isinstance(unit, Unit)
            copies = str(attack.copies) if isinstance(unit, Banner) and attack.copies != len(unit.models) else ""
            weapon = weapon_word(attack.weapon, unit.entry.rules)
            values = (weapon, attack.location, "on" * attack.drain, "on" * attack.maximal, copies)
            named = zip(PER_WEAPON, values, strict=True)
            planned.values |= {f"{prefix}{key}{slot}": [each] for key, each in named if each}
        return planned

    def load(self, unit: str, spelt_out: Mapping[str, Any]) -> None:
        """Put a force's unit, as a query spells it out, in place of one of the form's. It is undamaged and cold."""
        self.forget(*[key for keys in DEPENDENT[unit] for key in keys])
        kits = [kit if isinstance(kit, str) else ",".join(kit) or "," for kit in spelt_out["weapons"]]
        values = {
            unit: [spelt_out["chassis"]],
            _size_key(unit): [str(spelt_out["knights"])] if "knights" in spelt_out else [],
            **{f"{unit}_{key}": [spelt_out[key]] for key in ("name", "legio") if key in spelt_out},
            f"{unit}_mutated": ["on"] * ("mutated" in spelt_out),
            f"{unit}_weapon": kits,
            f"{unit}_rule": spelt_out.get("rules", []),
            f"{unit}_reminder": spelt_out.get("reminders", []),
        }
        self.values |= {key: each for key, each in values.items() if each}


def _size_key(unit: str) -> str:
    return "knights" if unit == "target" else f"{unit}_knights"
