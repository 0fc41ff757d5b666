import pytest

from moderati.armoury import legality
from moderati.armoury.builder import build_force
from moderati.lab.job import Job
from moderati.lab.role_lists import force_for_role
from moderati.scenarios.draw import draw


def heavy_guns(force):
    """Those that can reach the forge's 15 on a D6 without Maximal Fire."""
    weapons = [weapon for unit in force.units for weapon in getattr(unit, "weapons", ())]
    return sum(weapon.strength >= 9 or weapon.at_long is not None for weapon in weapons if "melee" not in weapon.traits)


def test_the_lab_arms_the_attacker_of_the_hell_forge_to_hurt_it():
    job = Job(mission="hell-forge", spread=1000, seed=3)
    (attacker,) = job.lineup(0).forces["green"]
    assert legality.check(attacker, 1750) == ()
    assert heavy_guns(attacker) >= 8 > max(heavy_guns(build_force(1750, seed=seed)) for seed in range(5))


def test_an_escort_is_given_units_that_keep_up_with_the_convoy():
    force = force_for_role(draw(1, mission="convoy-assault"), "blue", 1500, seed=2)
    assert all(unit.chassis.id != "warlord" for unit in force.units)


@pytest.mark.parametrize("kind", ["legio", "household"])
@pytest.mark.parametrize("mission", ["stronghold", "research-station", "blistering-sands"])
def test_a_list_for_a_role_is_legal_and_within_its_limits(mission, kind):
    force = force_for_role(draw(1, mission=mission), "green", 2000, kind, max_scale=8, seed=1)
    assert (force.kind, legality.check(force, 2000, 8)) == (kind, ())
    assert force.points > 1900
