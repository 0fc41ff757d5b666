"""The dice, the exact odds and the bots agree on the rules that the general contract's staging cannot show."""

from dataclasses import replace

import pytest

from moderati.armoury import catalogue, muster
from moderati.bots.estimates import cache
from moderati.scenarios.rulebook import RULEBOOK
from tests.support import contract
from tests.support.army import bare, having, kill
from tests.support.legios import abreast
from tests.support.staging import terrain


def staged(weapon, own="", theirs="", apart=7, strength=5, **options):
    """b1 has one die of this weapon, and has destroyed a Titan."""
    gun = replace(catalogue.weapon(weapon), dice=1, strength=strength)
    gun = replace(gun, traits={name: value for name, value in gun.traits.items() if name != "blast"})
    attacker = having(own, replace(muster.titan("reaver"), weapons=(gun,)))
    battle = abreast([attacker], [having(theirs, "warhound"), "warhound"], apart=apart, **options)
    kill(battle, "g2")
    battle.b1.critical["legs"] = 1
    return battle


LOW_WALL = [terrain("blocking", 10, 11.5, 40, 12, 1.2)]


@pytest.mark.parametrize(
    ("weapon", "rule", "shielded", "options"),
    [
        ("warhound/vulcan-mega-bolter", {"own": "static-rounds"}, True, {}),
        ("reaver/laser-blaster", {"own": "reapers-tally"}, True, {}),
        ("reaver/laser-blaster", {"own": "plasma-rifling"}, True, {"apart": 20}),
        ("reaver/chainfist", {"own": "bloodied-but-unbroken"}, False, {"apart": 1}),
        ("reaver/laser-blaster", {"theirs": "stalk-unseen"}, True, {"pieces": LOW_WALL}),
        ("reaver/melta-cannon", {"theirs": "bastion-armor"}, False, {}),
        ("reaver/chainfist", {"theirs": "bastion-armor"}, False, {"apart": 1}),
    ],
)
def test_the_three_readings_agree(weapon, rule, shielded, options):
    readings = []
    for rules in (rule, {}):
        battle = staged(weapon, **rules, **options)
        readings.append(contract.attack(battle if shielded else bare(battle), RULEBOOK))
        cache.forget()
    assert contract.agree(*readings)


@pytest.mark.parametrize("spent", [False, True])
def test_secondary_plating_saves_a_titan_from_one_last_critical_hit(spent):
    battle = bare(staged("reaver/volcano-cannon", theirs="secondary-plating", strength=10))
    battle.g1.critical |= {"head": 3, "body": 3, "legs": 3}
    if spent:
        RULEBOOK.effects["secondary-plating"]().spend(battle.g1, battle.state)
    readings = contract.attack(battle, RULEBOOK)
    assert readings.odds == pytest.approx(readings.dice)
    assert (readings.dice[1] > 2) == spent  # only its death costs it more than 2 Structure
