"""Articles on the rules that are `Effect` classes: cards, missions, options and Stratagems."""

from collections.abc import Iterator
from functools import cache

from moderati.abilities.base import ArmyRule
from moderati.abilities.descriptions import gap_in
from moderati.abilities.lists.eligibility import requirements
from moderati.abilities.stratagems import assets
from moderati.abilities.stratagems.base import Stratagem
from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.abilities.stratagems.timings import when_played
from moderati.engine.effects import Effect
from moderati.engine.rule_tables import RuleTables
from moderati.rules.log_text import counted, listed
from moderati.scenarios import reference
from moderati.scenarios.clash.detachments import CLASH
from moderati.scenarios.missions.base import Mission
from moderati.scenarios.reference.article import LEFT_TO_YOU, Article, origin, rule
from moderati.scenarios.rulebook import RULEBOOK

_KEPT_ON_A_ONE = {"On a 1": "Nothing happens, and you keep it for a later round."}
_STRATAGEM_DETAILS = {
    "thermal-mines": _KEPT_ON_A_ONE,
    "voidbreaker-field": _KEPT_ON_A_ONE,
    "sabotage": {"An order that it cannot take": "The unit is left with none."},
    "noble-sacrifice": {
        "Result": "Roll a D6, with the reactor's bonus for Catastrophic Damage. Up to 4 is a Magazine Detonation, and "
        "5 or more a Catastrophic Meltdown."
    },
    "outflank": {
        "Cost": "Half the unit's Scale in Stratagem points, rounded up.",
        "Who": "One unit, or several Titans of one squadron, each paid for. In a Household, only a Freeblade Banner.",
        "Entering": "The edge is shown as round 1's Movement phase opens. The unit is placed with its rear on that "
        "edge, and does not move.",
    },
}


def effects(_: RuleTables) -> tuple[Article, ...]:
    """Every effect that has a summary, but for the army rules."""
    return _effects()


@cache
def _effects() -> tuple[Article, ...]:
    told = [each for each in RULEBOOK.effects.values() if each.summary and not issubclass(each, ArmyRule)]
    return tuple(Article(_group(each), reference.entry(each.id), _points(each)) for each in told)


def _group(effect: type[Effect]) -> str:
    return effect.kind if effect.kind in reference.KINDS else "rule"


def _points(effect: type[Effect]) -> dict[str, str]:
    if effect.id == CLASH:
        return {"With Warhammer 40,000 armies": "This page is for Titans. See Clash of Titans in Warhammer 40,000."}
    if issubclass(effect, Mission):
        larger = "attacker" if effect.gap > 0 else "defender"
        forces = f"The {larger} has {abs(effect.gap):,} points more." if effect.gap else "They are of equal points."
        return {"Length": f"{counted(effect.rounds, 'round')}.", "Forces": forces}
    return {}


def stratagems(tables: RuleTables) -> Iterator[Article]:
    gap, points = tables.figures["underdog-gap"], tables.figures["underdog-points"]
    yield rule(
        "stratagem",
        "Stratagems",
        "Each side buys them in secret with Stratagem points (SP), just before deployment. Each is bought once and "
        "works once, unless it says otherwise.",
        {
            "Stratagem points": "2 if the larger force has up to 1,250 points, 3 up to 1,750, and 4 above that. Add 2 "
            "for each Legio whose rules the enemy uses, 1 for each High Scion, and 2 for a Seneschal.",
            "Underdog": f"A force {gap} points or more below its enemy has {points} more "
            f"{origin(tables, 'underdog-gap', 'underdog-points')}, unless the mission sets the gap.",
        },
    )
    yield rule(
        "stratagem",
        "Battlefield Assets",
        "An Asset is bought as a Stratagem, and placed wholly in its owner's zone before that side deploys.",
        {
            "Not a unit": "It has no activation, holds no objective, and does not hinder movement.",
            "Attacking one": "Hit rolls are at -1 at Short range, and -2 at Long. Templates and explosions catch it.",
            "Destroying one": "After an Armour roll of 12-15 it falls on a D6 of 5+, and after 16 or more on 3+.",
            "Crushing one": "A Titan that crosses it rolls a D10, or a D6 if it stops there. A roll below the Titan's "
            "Scale destroys it.",
        },
    )
    for each in STRATAGEMS.values():
        owner = (each.owner,) * bool(each.owner)
        yield Article("stratagem", reference.entry(each.id), _stratagem_points(each, tables), see_also=owner)


def _stratagem_points(stratagem: type[Stratagem], tables: RuleTables) -> dict[str, str]:
    points = {}
    if stratagem.id in tables.stratagem_costs:
        points["Cost"] = f"{counted(tables.stratagem_costs[stratagem.id], 'Stratagem point')}."
    if who := requirements(stratagem):
        points["Who"] = f"Only {listed(who)} may buy it."
    points["When"] = when_played(stratagem)
    if stratagem.repeatable:
        points["Copies"] = "It may be bought more than once."
    if stratagem.unenforced:
        sold = " It is sold only at a real table, where the players apply it." * stratagem.by_hand
        points[LEFT_TO_YOU] = gap_in(stratagem) + sold
    if issubclass(stratagem, assets.Asset):
        points["Kind"] = "It follows the rules for Battlefield Assets."
    if issubclass(stratagem, assets.Battery):
        gun = stratagem.weapon
        points["Range"] = f'In any direction: Short {gun.short_range:g}", Long {gun.long_range:g}" at '
        points["Range"] += f"{gun.long_accuracy:+} to hit."
    return points | _STRATAGEM_DETAILS.get(stratagem.id, {})
