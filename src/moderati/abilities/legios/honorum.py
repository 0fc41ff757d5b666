"""Legio Honorum."""

from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.clauses import ARMOUR, COMMAND, add, change, for_anyone, lessen, passes, theirs, when
from moderati.abilities.rows.conditions import ORDER, owner, seniores, struck_in, titan
from moderati.abilities.rows.reactions import OnTheMove, moved_far
from moderati.abilities.rows.recurring import Undaunted
from moderati.abilities.rows.rule import Group, legio_trait, personal_trait, same_as, wargear
from moderati.abilities.rows.units import of_one_maniple
from moderati.abilities.stratagems.traits import BuysAgain
from moderati.armoury.list_rules import ListRule, Swap
from moderati.engine.roll_specs import RollSpec
from moderati.engine.units import Unit


class ResoluteAndUnbowed(OnTheMove):
    id, name, category = "resolute-and-unbowed", "Resolute and Unbowed", "legio-trait"
    summary = (
        'After it chooses to move more than 4" in Movement, attacks from its front get 1 less Armour bonus '
        "from damage that round."
    )
    inches, only_by_choice = 4, True
    clauses = (theirs(when(moved_far & struck_in("front"), lessen(ARMOUR, 1, "damage"))),)


def _unbowed(spec: RollSpec, case: Case) -> RollSpec:
    damaged = any(each.source == "damage" for each in spec.modifiers)
    return spec.plus(-1, case.rule) if damaged and ResoluteAndUnbowed.id not in spec.rules else spec


class Stubborn(Undaunted):
    id, name = "stubborn", "Stubborn"
    summary = "The Princeps can always be given an order, even after a failed check or when a Stratagem forbids it."

    def always_orderable(self, unit: Unit) -> bool:
        return self.owns(unit)


def _follows_the_throne(case: Case) -> bool | None:
    owners = case.rule.owners(case.state, case.unit.side) if case.state else None
    return (
        None if owners is None else any(each.order == case.order and of_one_maniple(each, case.unit) for each in owners)
    )


_FOUNDING = ("axiom", "myrmidon", "fortis")


LEGIO = Group(
    "legio-honorum",
    "Legio Honorum",
    (
        legio_trait(
            "founding-tenets",
            "Founding Tenets",
            "In an Axiom, Myrmidon or Fortis, a Reaver or Warlord may replace a mandatory Titan no larger, and "
            "one Warbringer an optional Reaver or Warlord.",
            in_lists=ListRule(
                swaps=(
                    Swap(("reaver",), ("warhound",), maniples=_FOUNDING),
                    Swap(("warlord",), ("warhound", "reaver"), maniples=_FOUNDING),
                    Swap(("warbringer",), ("reaver", "warlord"), "optional", _FOUNDING, most=1),
                )
            ),
        ),
        ResoluteAndUnbowed,
        same_as(
            BuysAgain,
            "ardent-crusader",
            "Ardent Crusader",
            summary="Crusading Spirit may be bought more than once.",
            stratagem="crusading-spirit",
        ),
        personal_trait(
            "honorum-iron-resolve",
            "Iron Resolve",
            "The Titan is Resolute and Unbowed however little it moves.",
            theirs(when(struck_in("front"), change(ARMOUR, _unbowed, last=True))),
        ),
        Stubborn,
        wargear(
            "basilius-throne",
            "Basilius Throne",
            "The Titan takes orders with no check. Others of its maniple have +1 on checks for the order that it has.",
            when(ORDER, passes()),
            for_anyone(when(ORDER & titan & ~owner & Condition(_follows_the_throne), add(COMMAND, 1))),
            cost=25,
            takes=seniores,
        ),
    ),
)
