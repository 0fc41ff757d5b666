"""The presets, and forces built to order."""

import pytest

from moderati.abilities.lists import legality
from moderati.abilities.lists.fitting import rules_points
from moderati.armoury.builder import KINDS, build_force
from moderati.armoury.force import TitanEntry
from moderati.armoury.legality import check
from moderati.armoury.legio_presets import LEGIO_PRESETS
from moderati.armoury.presets import PRESETS, preset
from moderati.errors import ModeratiError


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_legal(name):
    assert legality.check(preset(name)) == ()
    assert all(unit.upgrade_points == rules_points(unit) for unit in preset(name).units)


@pytest.mark.parametrize("name", LEGIO_PRESETS)
def test_a_legio_preset_is_for_1750_points(name):
    assert (preset(name).legio, 1700 <= preset(name).points <= 1750) == (name, True)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rating", [1000, 1500, 1750, 2250, 2500])
def test_a_preset_is_near_its_rating_and_not_over(kind, rating):
    force = preset(f"{kind}-{rating}")
    assert force.kind == kind
    assert rating - 25 <= force.points <= rating


@pytest.mark.parametrize("name", ["axiom", "venator"])
def test_the_named_legios_have_five_titans(name):
    force = preset(name)
    assert [isinstance(unit, TitanEntry) for unit in force.units] == [True] * 5
    assert 1250 <= force.points <= 1750


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("max_scale", [None, 8, 6])
def test_a_built_force_is_legal_and_spends_its_points(kind, max_scale):
    for seed, rating in enumerate([*range(600, 4000, 83), 10_000]):
        force = build_force(rating, kind, max_scale, seed)
        assert check(force, rating, max_scale) == force.warnings == ()
        assert force.kind == kind
        assert force.points >= rating - 15


def test_the_seed_decides_the_force():
    assert build_force(1750, seed=1) == build_force(1750, seed=1) != build_force(1750, seed=2)


def test_a_rating_too_low_for_a_maniple_gives_reinforcements_and_says_so():
    force = build_force(500)
    assert 480 <= force.points <= 500
    assert "at least one maniple" in force.warnings[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((50,), "buys no unit"),
        ((10**9,), "limit of 50,000"),
        ((1000, "legion"), "'legio'"),
        ((1000, "legio", 1), "Scale 1"),
    ],
)
def test_an_impossible_order_is_refused(arguments, message):
    with pytest.raises(ModeratiError, match=message):
        build_force(*arguments)
