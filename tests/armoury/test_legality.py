from dataclasses import replace

import pytest

from moderati.armoury import catalogue
from moderati.armoury.force import Force
from moderati.armoury.legality import check
from moderati.armoury.muster import banner, titan

REAVER = titan("reaver", maniple="venator", seniores=True)
HOUND = titan("warhound", maniple="venator")
VENATOR = (REAVER, HOUND, HOUND)
COURT = banner("questoris", rank="seneschal", lance="A")
KNIGHTS = banner("questoris", lance="A")
LANCE = (COURT, KNIGHTS, KNIGHTS)
MIXED = [["errant"], ["errant"], ["warden"]]


def legio(*units, **fields):
    return Force(name="", units=units, **fields)


def household(*units):
    return Force(name="", kind="household", units=units)


def maniple(name, *chassis):
    return [titan(each, maniple=name, seniores=not place) for place, each in enumerate(chassis)]


IGNUS = maniple("ignus", *["warhound"] * 3)


@pytest.mark.parametrize("chassis", catalogue.CHASSIS_IDS)
def test_every_chassis_is_a_legal_reinforcement_with_its_usual_weapons(chassis):
    unit = (titan if chassis in catalogue.TITAN_IDS else banner)(chassis)
    assert check(legio(*VENATOR, banner("questoris"), unit)) == ()


@pytest.mark.parametrize(("knights", "armigers", "legal"), [(0, 1, False), (1, 1, True), (1, 2, False), (2, 2, True)])
def test_each_armiger_banner_needs_a_banner_of_other_knights(knights, armigers, legal):
    faults = check(legio(*VENATOR, *[banner("questoris")] * knights, *[banner("armiger")] * armigers))
    assert any("Armiger" in fault for fault in faults) != legal


@pytest.mark.parametrize(
    "force",
    [
        legio(*VENATOR, titan("dire-wolf", maniple="venator")),
        legio(REAVER, *[replace(HOUND, squadron="A")] * 3),
        legio(*VENATOR, titan("warhound", ["ursus-claw-audax"] * 2, legio="legio-audax")),
        household(banner("questoris", None, MIXED, "seneschal", lance="A", battle_standard=True), KNIGHTS, KNIGHTS),
        household(banner("acastus", rank="seneschal", lance="A"), KNIGHTS, KNIGHTS),
        household(*LANCE, banner("questoris", weapons=MIXED), banner("acastus"), titan("reaver")),
    ],
)
def test_what_the_rules_allow_gives_no_warning(force):
    assert check(force) == ()


@pytest.mark.parametrize(
    ("force", "fault"),
    [
        (legio(*VENATOR, titan("warlord", [])), "Warlord Titan (unit 4) is unarmed"),
        (legio(*VENATOR, titan("warhound", ["inferno-gun"] * 3)), "has 3 arm weapons, and must have 2"),
        (legio(*VENATOR, titan("reaver", ["chainfist"] * 2)), "has no carapace weapons"),
        (legio(*VENATOR, titan("warhound", ["ursus-claw-audax"] * 2)), "only Legio Audax"),
        (legio(*VENATOR, titan("reaver", points=290)), "listed at 290 points, which is used, but costs 300"),
        (legio(*VENATOR, titan("reaver", seniores=True)), "is in no maniple"),
        (legio(*VENATOR, titan("reaver", trait="swift-killer")), "no Princeps Seniores"),
        (legio(*VENATOR, titan("reaver", mutated=True)), "is not Corrupted"),
        (legio(titan("reaver")), "at least one maniple"),
        (legio(REAVER, HOUND), "Venator Light Maniple is short of 1 Warhound"),
        (legio(*VENATOR, titan("warlord", maniple="venator")), "has no place for 1 Warlord"),
        (legio(REAVER, *[HOUND] * 5), "has no place for 1 Warhound"),
        (legio(replace(REAVER, seniores=False), HOUND, HOUND), "one Princeps Seniores, and has none"),
        (legio(*maniple("canis", *["warhound"] * 3)), "for Legio Audax only"),
        (legio(*maniple("ignus", *["warhound"] * 3)), "needs 1 Banner of Acheron Knights"),
        (legio(*IGNUS, banner("cerastus", 2, ["lancer"], maniple="ignus")), "may have only 3 Banners, of Acheron"),
        (legio(*IGNUS, *[banner("cerastus", 2, ["acheron"], maniple="ignus")] * 4), "may have only 3 Banners"),
        (legio(REAVER, HOUND, replace(HOUND, legio="legio-mortis")), "all of one Legio"),
        (legio(*VENATOR, titan("warbringer"), titan("dire-wolf")), "2 Auxiliary Titans"),
        (legio(*VENATOR, banner("acastus"), banner("asterius")), "2 Auxiliary Banners"),
        (legio(REAVER, HOUND, replace(HOUND, squadron="A")), "two or three Warhounds"),
        (legio(replace(REAVER, squadron="A"), HOUND, replace(HOUND, squadron="A")), "two or three Warhounds"),
        (legio(*VENATOR, replace(HOUND, squadron="A"), titan("warhound", squadron="A")), "from one maniple"),
        (legio(*VENATOR, banner("questoris", 2)), "has 2 models, and must have 3 to 6"),
        (legio(*VENATOR, banner("questoris", weapons=[])), "3 models with no weapons chosen"),
        (legio(*VENATOR, banner("questoris", weapons=["thermal-cannon"])), "3 models with 1, not 2"),
        (legio(*VENATOR, banner("questoris", weapons=["errant", "meltagun", "meltagun"])), "same option twice"),
        (legio(*VENATOR, banner("cerastus", weapons=["lancer", "acheron-chainfist"])), "not part of a whole loadout"),
        (household(*LANCE, banner("questoris", battle_standard=True)), "Battle Standard"),
        (household(*LANCE, banner("questoris", rank="high-scion")), "is in no Lance"),
        (household(banner("questoris")), "at least one Lance"),
        (household(COURT, KNIGHTS), "Lance A has 2 Banners"),
        (household(COURT, banner("cerastus", lance="A"), banner("styrix", lance="A")), "two Banners of the same type"),
        (household(COURT, KNIGHTS, banner("questoris", None, MIXED, lance="A")), "mixes arm weapons"),
        (household(COURT, KNIGHTS, banner("acastus", lance="A")), "only as the Seneschal's"),
        (household(banner("questoris", rank="high-scion", lance="A"), KNIGHTS, KNIGHTS), "one Seneschal"),
        (household(*LANCE, *[replace(KNIGHTS, lance="B")] * 3), "Lance B must have one High Scion"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_fault_gives_one_warning(force, fault):
    (warning,) = check(force)
    assert fault in warning


def test_a_battle_may_limit_rating_and_scale():
    force = legio(*VENATOR)
    assert check(force, rating=740, max_scale=8) == ()
    assert check(force, rating=735, max_scale=6) == (
        "Reaver Titan (unit 1) is Scale 8, over this battle's limit of 6.",
        "The force has 740 points, over the Battle Rating of 735.",
    )
