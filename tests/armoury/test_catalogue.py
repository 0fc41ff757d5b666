from pathlib import Path

import pytest

from moderati.armoury import catalogue
from moderati.armoury.muster import banner, titan
from moderati.armoury.traits import LANCER_SHIELD
from moderati.errors import ModeratiError, UnknownIdError


def test_the_armoury_is_whole():
    counts = [
        len(listing()) for listing in (catalogue.titans, catalogue.banners, catalogue.weapons, catalogue.maniples)
    ]
    assert counts == [8, 13, 144, 19]
    files = Path(catalogue.__file__).parent.glob("data/*/*.toml")
    assert sorted(file.stem for file in files) == sorted(catalogue.CHASSIS_IDS)


def test_a_chassis_has_its_tracks_and_its_estimates_marked():
    warbringer = catalogue.chassis("warbringer")
    assert (warbringer.points, warbringer.speed, warbringer.void_shields) == (325, (5, 7), (3, 3, 4, 4, 4, 0))
    assert "void_shields" in warbringer.estimated
    assert [(gun.hits, gun.arcs) for gun in warbringer.built_in] == [("D3", ("front", "rear"))]


def test_a_weapon_has_its_range_bands():
    beam = catalogue.weapon("warhound/conversion-beam-dissolutor")
    assert (beam.strength, beam.short_range, beam.long_range) == (9, 20, 40)
    assert (beam.at_long.strength, beam.at_long.traits) == (11, {"draining": 1})


@pytest.mark.parametrize(
    ("look_up", "given", "meant"),
    [
        (catalogue.chassis, "warhond", "warhound"),
        (catalogue.weapon, "reaver/lazer-blaster", "reaver/laser-blaster"),
        (catalogue.weapon, "natrix-shock-lance", "warhound/natrix-shock-lance"),
        (catalogue.maniple, "axium", "axiom"),
        (lambda name: titan("warhound", [name]), "plasma", "plasma-blastgun"),
    ],
)
def test_an_unknown_id_suggests_the_nearest(look_up, given, meant):
    with pytest.raises(UnknownIdError, match=f"Did you mean '{meant}'"):
        look_up(given)


def test_a_titan_costs_its_chassis_and_weapons():
    assert titan("reaver", ["reaver/melta-cannon", "chainfist", "vulcan-mega-bolter"]).points == 250 + 35 + 20 + 10
    assert titan("reaver", [], upgrade_points=10).points == 260
    assert titan("reaver", points=123).points == 123


@pytest.mark.parametrize(
    ("entry", "points"),
    [
        (lambda: banner("questoris", 4, ["errant", "meltagun"]), 50 + 3 * 35 + 4 * 30),
        (lambda: banner("questoris", weapons=["warden"], battle_standard=True), 150 + 50),
        (lambda: banner("cerastus", weapons=[["acheron"], ["lancer"]]), 70 + 25 + 60 + 20),
        (lambda: banner("acastus", 2, ["asterius", "acastus-twin-lascannon"]), 150 + 130 + 2 * 60),
        (lambda: banner("scintillax", 2, ["storm-laser"]), 10 + 2 * 35),
    ],
)
def test_a_banner_costs_its_knights_and_their_options(entry, points):
    assert entry().points == points


def test_only_the_first_knight_has_a_rank_and_stalkers_have_none():
    assert [knight.rank for knight in banner("questoris", rank="seneschal").knights] == ["seneschal", "", ""]
    assert not any(model.rank for model in banner("errax").knights)


def test_only_a_banner_with_a_lancer_has_its_shield():
    assert LANCER_SHIELD in banner("cerastus", weapons=[["acheron"], ["lancer"]]).chassis.special
    assert LANCER_SHIELD not in banner("cerastus", weapons=["acheron"]).chassis.special


def test_a_unit_keeps_each_reminder_once():
    assert titan("dire-wolf", maniple="ferrox", reminders=("Lucky bolt", "Lucky bolt")).reminders == ("Lucky bolt",)


@pytest.mark.parametrize("knights", [0, 10**9])
def test_a_banner_of_absurd_size_is_refused(knights):
    with pytest.raises(ModeratiError, match="1 to 30 models"):
        banner("questoris", knights)
