"""Knightly Qualities that bear on who the Seneschal is, and on what they bring to the force."""

from dataclasses import replace

from moderati.abilities.base import WHOLE, Entry
from moderati.abilities.households.quality import Quality, bears_standard, is_court, led, quality
from moderati.abilities.rows.case import Case
from moderati.abilities.rows.choices import pick_unit
from moderati.abilities.stratagems.traits import Reusing
from moderati.armoury.force import BannerEntry
from moderati.armoury.list_rules import ListRule
from moderati.armoury.profiles import Weapon
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import SUCCEEDED, Banner, Unit
from moderati.rules.scenario import scenario_of

_STANDARD_POINTS = 50
_SENESCHAL_STRATAGEM_POINTS = 2

FREEBLADE_KING = quality(
    "freeblade-king",
    "Freeblade King",
    "Any Banner in the Household's Lances may mix its weapons. One that does cannot take Coordinated Strike.",
    needs=("questoris-oblitus",),
    in_lists=ListRule(mixed_lances=True),
)
SIDUS_FAVOURED_SCION = quality(
    "sidus-favoured-scion",
    "Favoured Scion",
    "The Seneschal's Banner may carry the Mark of the Omnissiah, a Battle Standard in your book, for free. Once the "
    "Banner has been Shaken, the Standard and Noble Sacrifice stop working.",
    needs=("questoris-mechanicus",),
    unenforced=WHOLE,
)


class FaithfulServant(Quality, Reusing):
    id, name = "faithful-servant", "Faithful Servant"
    summary = "Once a battle, while the Seneschal lives, play again a used Stratagem that cost 2 points or less."
    needs, most = ("questoris-mechanicus",), 2

    def present(self, unit: Unit) -> bool:
        return led.holds(Case(self, unit))


def _refund(entry: Entry, _: Weapon | None) -> int:
    return -_STANDARD_POINTS if isinstance(entry, BannerEntry) and entry.battle_standard else 0


class BannerOfTheHighKing(Quality):
    id, name = "banner-of-the-high-king", "Banner of the High King"
    summary = "The Seneschal's Battle Standard is free. If the Banner that has it is destroyed, the enemy gains D3 VP."
    price = _refund

    def score(self, step: Step) -> None:
        for unit in step.state.units.values() if scenario_of(step.hooks).won_on_vp else ():
            if self.owned_by(unit) and bears_standard(unit) and unit.destroyed:
                enemy = opponent(unit.side)
                vp = step.dice.total(enemy, self.id, f"{self.name}: VP for the captured Standard", "D3")
                step.award(enemy, "secondary", vp, f"the Standard of {unit.name} is captured")


def _promote(banner: Banner, model: str, rank: str) -> None:
    """No other Knight of the Banner keeps a rank."""
    knights = [replace(banner.knight(each), rank=rank if each == model else "") for each in banner.models]
    banner.entry = replace(banner.entry, knights=tuple(knights))


class Elusive(Quality):
    id, name = "elusive", "Elusive"
    summary = (
        "If the Seneschal dies, a Knight of another Banner of that type may become the Seneschal, with no quality. The "
        "Seneschal gives no Stratagem points."
    )
    rulings = (
        "The heir is that Banner's leader, or else its first Knight. The dead one then counts as a High Scion. "
        "Objectives follow the new Seneschal's Banner, and the old Seneschal's Lance.",
    )

    def stratagem_points(self, state: State, side: Side) -> int:
        courts = [unit for unit in state.units_of(side) if self.owned_by(unit) and isinstance(unit, Banner)]
        return -_SENESCHAL_STRATAGEM_POINTS * sum(unit.rank == "seneschal" for unit in courts)

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        if isinstance(unit, Banner) and is_court(unit) and model == unit.leader:
            step.later(lambda: self._name_heir(step, unit))

    def _name_heir(self, step: Step, fallen: Banner) -> None:
        friends = [each for each in step.state.fielded(fallen.side) if each.seat == fallen.seat and each is not fallen]
        alike = [each for each in friends if isinstance(each, Banner) and each.chassis.id == fallen.chassis.id]
        alike.sort(key=lambda each: -len(each.standing))
        if heir := pick_unit(step, self, fallen, "which Banner has the true Seneschal?", alike):
            _promote(fallen, fallen.leader, "high-scion")
            _promote(heir, heir.leader if heir.rank else heir.standing[0], "seneschal")
            fallen.marks[SUCCEEDED] = 1
