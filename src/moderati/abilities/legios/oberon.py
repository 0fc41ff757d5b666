"""Legio Oberon."""

from collections.abc import Iterable

from moderati.abilities.rows.case import Case
from moderati.abilities.rows.categories import LegioTrait
from moderati.abilities.rows.clauses import ARMOUR, COMMAND, add, aura, passes, theirs, when
from moderati.abilities.rows.conditions import ORDER, checking, near, owner
from moderati.abilities.rows.recurring import Strategist, Unwavering
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, same_as
from moderati.engine.questions import Aura
from moderati.engine.state import State
from moderati.engine.units import Fixture, Unit

_in_phalanx = near(2, "another Legio Oberon Titan", owner)


class ArmouredPhalanx(LegioTrait):
    id, name = "armoured-phalanx", "Armoured Phalanx"
    summary = 'Armour rolls against the Titan are at -1 while another of the Legio is within 2".'
    clauses = (theirs(when(_in_phalanx, add(ARMOUR, -1))),)

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        """For hits that come from no weapon, as no shot has measured it."""
        if occasion != "hull" or not self.owns(unit):
            return ()
        (fact,) = _in_phalanx.facts
        mates = tuple(each.id for each in fact.sources(Case(self, unit), state))
        return [Aura(fact.tag(self), fact.label, mates, fact.inches)]


def _like_orders(case: Case) -> int:
    titans = case.rule.owners(case.state, case.unit.side) if case.state and case.order else []
    return min(sum(each.order == case.order for each in titans), 3)


LEGIO = Group(
    "legio-oberon",
    "Legio Oberon",
    (
        ArmouredPhalanx,
        legio_trait(
            "efficient-planners",
            "Efficient Planners",
            "+1 on a check for an order for each Titan of the Legio that already has that order, up to +3.",
            when(ORDER, add(COMMAND, _like_orders)),
        ),
        same_as(Strategist, "oberon-tactical-genius", "Tactical Genius"),
        same_as(Unwavering, "oberon-unwavering", "Unwavering"),
        personal_trait(
            "peerless-commander",
            "Peerless Commander",
            'Friendly Banners within 6" pass their checks to avoid being Shaken, and to rally.',
            aura(6, "the Peerless Commander", when(checking("casualties", "recover"), passes())),
        ),
    ),
)
