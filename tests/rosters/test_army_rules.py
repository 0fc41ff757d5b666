"""Lists keep their army rules, in every format."""

from dataclasses import replace

import pytest

from moderati.abilities.descriptions import GROUPS
from moderati.abilities.lists.legality import check
from moderati.armoury.force import OwnRule
from moderati.armoury.presets import PRESETS, preset
from moderati.errors import ModeratiError
from moderati.rosters import force_from_dict, force_to_dict, load_roster, read_roster, write_text, write_toml
from moderati.rosters.dealing import deal_force
from tests.rosters.saved import as_xml, force, pick, roster, venator, warhound


def first(text):
    return read_roster(text).force.units[0]


def fitted(titan):
    return {weapon.id.partition("/")[2]: " ".join(weapon.rules) for weapon in titan.weapons if weapon.rules}


@pytest.mark.parametrize(
    ("text", "expected", "cost"),
    [
        ("Reaver: gatling, melta, apoc, Hardened Casing", {"melta-cannon": "hardened-casing"}, 5),
        ("Reaver: gatling with Hardened Casing, melta, apoc", {"gatling-blaster": "hardened-casing"}, 5),
        ("Reaver: gatling, melta, apoc (Hardened Casing)", {"apocalypse-missile-launcher": "hardened-casing"}, 5),
        ("Reaver\n- gatling\n  - Hardened Casing\n- melta\n- apoc", {"gatling-blaster": "hardened-casing"}, 5),
        ("Reaver: melta, gatling, apoc, Hunter Shells", {"gatling-blaster": "hunter-shells"}, 30),
        ("Reaver: gatling, laser, vortex missile", {"warp-missile-support-rack": "vortex-payload"}, 20),
        (
            "Warhound: plasma, vulcan, 2x Hardened Casing",
            {"plasma-blastgun": "hardened-casing", "vulcan-mega-bolter": "hardened-casing"},
            10,
        ),
    ],
)
def test_wargear_goes_on_the_weapon_that_is_named_or_on_the_likeliest(text, expected, cost):
    titan = first(text)
    assert (fitted(titan), titan.upgrade_points, len(titan.weapons)) == (expected, cost, 3 - ("Warhound" in text))


def test_a_shared_name_is_settled_by_the_legio_and_the_place():
    crusade, plain = (first(f"{head}\nWarhound: plasma, vulcan, Tracking Gyroscopes") for head in ("Crusade Legio", ""))
    assert (crusade.rules, crusade.points) == (("crusade-tracking-gyroscopes",), 230)
    assert (plain.rules, plain.points) == (("tracking-gyroscopes",), 245)
    assert first("Legio Audax\nWarhound: plasma, vulcan, Cull the Weak").trait == "audax-cull-the-weak"


def test_a_crusade_legios_traits_may_follow_its_name():
    assert first("Crusade Legio: Elite Magos, Engines of War\nReaver").rules == ("elite-magos", "engines-of-war")


def test_each_titan_has_the_legio_that_it_is_listed_under():
    found = read_roster("Legio Mortis\nReaver\nWarhound\n\nLegio Vulpa\nWarlord\nWarlord-Sinister Titan\n  Legio: none")
    assert [unit.legio for unit in found.force.units] == ["legio-mortis", "legio-mortis", "legio-vulpa", ""]
    assert (found.force.legio, found.force.legio_rules) == ("legio-mortis", 2)


def test_a_legios_pattern_of_weapon_may_be_listed_as_wargear():
    titan = first("Legio Mordaxis\nWarhound: vulcan, plasma, Toxin Nodes")
    assert (titan.weapons[1].id, titan.points) == ("warhound/plasma-blastgun-with-toxin-nodes", 240)


def test_a_household_keeps_its_house_allegiance_and_quality():
    found = read_roster("House Vyronii\nQuestoris Imperialis\nKnightly Quality: Resolute\nSeneschal: 3 Errants").force
    assert (found.legio, found.legio_rules) == ("house-vyronii", 0)
    assert (found.rules, found.units[0].rules) == (("questoris-imperialis", "valorous-charge"), ("vyronii-resolute",))


def test_a_houses_rule_is_not_taken_for_a_legios_nickname():
    assert first("House Vextrix\nSeneschal: 3 Errants, Dauntless").rules == ("dauntless",)


def test_an_export_is_matched_by_id_and_a_legio_is_its_maniples():
    maniple = venator()
    maniple["selections"] += [pick("Titan Legion", 0, pick("Legio Fureans (Tiger Eyes)"))]
    shells = pick("Renamed", 30, number=6, entryId="a::b::f595-8a61-ffd1-817a")
    reaver = pick("Reaver Titan", 250, pick("Melta Cannon", 35), pick("Gatling Blaster", 15), shells)
    units = read_roster(as_xml(roster(force(maniple, reaver)))).force.units
    assert [unit.legio for unit in units] == ["legio-fureans"] * 3 + [""]
    assert fitted(units[3]) == {"gatling-blaster": "hunter-shells"}


def test_an_exports_crusade_choices_go_to_its_titans():
    choices = (
        pick("Engines of War", 0, pick("Warlord")),
        pick("Armour Spikes"),
        pick("Blind Missiles"),
        pick("Target Lock"),
    )
    spiked = warhound()
    spiked["selections"].append(pick("=Crusade= Armour Spikes", 20))
    maniple = pick(
        "Lupercal Light Maniple", 0, pick("Titan Legion", 0, pick("Crusade Legio (Custom)", 0, *choices)), spiked
    )
    found = read_roster(as_xml(roster(force(maniple)))).force
    assert [(unit.legio, unit.rules) for unit in found.units] == [
        ("legio-crusade", ("engines-of-war", "armour-spikes"))
    ]
    assert (found.stratagems, found.reminders) == (("target-lock",), ("Crusade choice: Blind Missiles",))


OLD = {
    "legio_rules": 1,
    "reminders": ["Legio Fureans rules", "Allegiance: Traitor", "Stratagem: Offensive Surge", "Stratagem: Zorbo"],
    "units": [
        {"chassis": "reaver", "seniores": True, "reminders": ["Hunting Auspex", "Titan Stalker"], "upgrade_points": 20},
        {
            "chassis": "warhound",
            "reminders": ["Titan of Legend: Iben Faruk", "Relic", "Oath Banner"],
            "upgrade_points": 12,
        },
        {"chassis": "warhound", "reminders": ["Hardened Casing"], "upgrade_points": 10},
    ],
}


def test_a_force_that_was_saved_with_reminders_gains_their_rules_at_the_same_points():
    found = force_from_dict(OLD)
    reaver, legend, hound = found.units
    assert (found.legio, found.legio_rules, found.rules) == ("legio-fureans", 1, ("unbridled-hatred",))
    assert (found.stratagems, found.reminders) == (("offensive-surge",), ("Stratagem: Zorbo",))
    assert (reaver.rules, reaver.trait, reaver.reminders) == (("hunting-auspex",), "titan-stalker", ())
    assert (legend.rules, legend.reminders) == (("kingslayer", "oath-banner"), ("Relic",))
    assert [weapon.rules for weapon in hound.weapons] == [("hardened-casing",)] * 2
    assert [unit.points for unit in found.units] == [320, 232, 230]


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ({"chassis": "reaver", "rules": ["hunting-auspx"]}, "Did you mean 'hunting-auspex'"),
        ({"chassis": "questoris", "rules": ["swift-killer"]}, "cannot be given 'swift-killer'"),
        ({"chassis": "questoris", "rules": ["plasmatic-binders"]}, "cannot be given 'plasmatic-binders'"),
        ({"chassis": "questoris", "rules": ["kingslayer"]}, "cannot be given 'kingslayer'"),
        ({"chassis": "reaver", "legio": "legio-mortiss"}, "Did you mean 'legio-mortis'"),
        ({"chassis": "reaver", "own_rules": [{"name": "X", "moment": "lunch"}]}, "unknown moment"),
    ],
)
def test_a_wrong_rule_in_the_short_form_is_named(unit, message):
    with pytest.raises(ModeratiError, match=message):
        force_from_dict({"units": [unit]})


def reads_back(original):
    for write in (write_toml, write_text):
        found = read_roster(write(original))
        assert (replace(found.force, warnings=()), found.skipped) == (replace(original, warnings=()), ())
        assert found.warnings == check(original)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_reads_back_the_same(name):
    reads_back(preset(name))


@pytest.mark.parametrize("legio", GROUPS)
def test_a_dealt_list_is_legal_and_reads_back_the_same(legio):
    dealt = deal_force(legio, 1750, seed=1)
    assert (dealt.legio, check(dealt, 1750)) == (legio, ())
    assert dealt.points > 1400
    reads_back(dealt)


def test_odd_names_and_own_rules_read_back_the_same():
    own = {"name": "Lucky, bolt", "text": "Re-roll 1s: a Warlord (any) gets 2x.", "moment": "attack", "cost": 5}
    table = OLD | {"name": "2 Reavers vs Axiom", "own_rules": [own | {"cost": 0}], "own_stratagems": [own]}
    table["units"] = [*OLD["units"], {"chassis": "reaver", "name": '7th "Reaver", 300 pts', "own_rules": [own]}]
    original = force_from_dict(table)
    assert original.own_stratagems == (OwnRule(**own),)
    reads_back(original)


def test_text_for_an_opponent_has_no_stratagem():
    text = write_text(force_from_dict(OLD | {"own_stratagems": [{"name": "Feint"}]}), stratagems=False)
    assert not any(secret in text for secret in ("Surge", "Zorbo", "Feint"))


def test_a_rule_whose_name_another_has_reads_back_as_itself():
    units = [
        {"chassis": "warhound", "rules": [each]} for each in ("tracking-gyroscopes", "crusade-tracking-gyroscopes")
    ]
    reads_back(force_from_dict({"name": "Twins", "legio": "legio-crusade", "units": units}))


@pytest.mark.parametrize("name", ["legio-fureans", "legio-audax", "house-vyronii"])
def test_the_short_form_may_restate_every_rule_that_a_unit_has(name):
    table, printed = force_to_dict(preset(name)), load_roster(name).as_dict()
    for unit, told in zip(table["units"], printed["units"], strict=True):
        unit["rules"] = told["rules"]
    assert force_from_dict(table) == preset(name)


def test_the_seed_decides_a_dealt_list():
    assert (
        deal_force("legio-mortis", seed=1) == deal_force("legio-mortis", seed=1) != deal_force("legio-mortis", seed=2)
    )
