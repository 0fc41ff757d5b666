"""Legio Oberon."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.case import Case
from moderati.abilities.rows.clauses import ARMOUR, COMMAND, add, aura, passes, theirs, when
from moderati.abilities.rows.conditions import ORDER, checking, near, owner
from moderati.abilities.rows.recurring import Strategist, Unwavering
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, row, same_as


def _like_orders(case: Case) -> int:
    titans = case.rule.owners(case.state, case.unit.side) if case.state and case.order else []
    return min(sum(each.order == case.order for each in titans), 3)


LEGIO = Group(
    "legio-oberon",
    "Legio Oberon",
    (
        legio_trait(
            "armoured-phalanx",
            "Armoured Phalanx",
            'Armour rolls against the Titan are at -1 while another of the Legio is within 2".',
            theirs(when(near(2, "another Legio Oberon Titan", owner), add(ARMOUR, -1))),
        ),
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
        row("stratagem", "decisive-action", "Decisive Action", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "strategiser", "Strategiser", "See your book.", cost=3, unenforced=WHOLE),
    ),
)
