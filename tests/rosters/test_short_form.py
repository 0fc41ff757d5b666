"""Our own TOML, the force builder's data, and the command."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from moderati.armoury import catalogue
from moderati.armoury.builder import build_force
from moderati.armoury.force import OwnRule
from moderati.armoury.muster import banner, titan
from moderati.armoury.presets import PRESETS, preset
from moderati.cli.roster import roster
from moderati.errors import ModeratiError
from moderati.rosters import force_from_dict, force_to_dict, read_roster, write_toml
from moderati.rosters.builder_options import chassis_choices, choices

ODD = replace(
    preset("venator"),
    name='A "quoted" \\ name',
    legio_rules=1,
    stratagems=("sabotage",),
    reminders=("Legio Ferrata rules",),
    own_rules=(OwnRule(name="Club = rule", text='Say "boo".', moment="end"),),
    own_stratagems=(OwnRule(name="Feint", cost=2),),
    units=(
        titan("reaver", [], points=240, corrupted=True, mutated=True, maniple="ferrox", maniple_number=1),
        titan("warhound", reminders=("Lucky bolt",), upgrade_points=5, squadron="A"),
        banner("acastus", weapons=[["porphyrion", "acastus-twin-lascannon"], ["asterius", "acastus-twin-autocannon"]]),
        *map(banner, catalogue.BANNER_IDS),
    ),
)


@pytest.mark.parametrize("force", [*map(preset, PRESETS), build_force(3000, "household"), ODD], ids=lambda it: it.name)
def test_a_force_survives_being_written_and_read(force):
    assert replace(read_roster(write_toml(force)).force, warnings=()) == force
    assert replace(read_roster(json.dumps(force_to_dict(force))).force, warnings=()) == force


def test_keys_and_ids_may_be_in_any_case_or_be_names():
    text = """POINTS = "1,750 pts"
Legio = "mortis"
[[Units]]
Chassis = "Warhound Titan"
Count = 2
Weapons = ["Plasma Blastgun", "WARHOUND/VULCAN-MEGA-BOLTER"]
Maniple = "Venator"
"""
    found = read_roster(text)
    assert found.force.units == (titan("warhound", maniple="venator", legio="legio-mortis"),) * 2
    assert (found.stated_points, found.force.legio_rules, found.force.legio) == (1750, 1, "legio-mortis")


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ({}, "needs a 'chassis'"),
        ("reaver", "give a table"),
        ({"chassis": "reever"}, "Did you mean 'reaver'"),
        ({"chassis": "reaver", "wepons": []}, "Did you mean 'weapons'"),
        ({"chassis": "reaver", "knights": 3}, "unknown key 'knights'"),
        ({"chassis": "reaver", "weapons": ["chainfst"]}, "Did you mean 'chainfist'"),
        ({"chassis": "reaver", "weapons": [3.5]}, r"weapons\[0\]: give a name"),
        ({"chassis": "reaver", "seniores": "maybe"}, "true or false"),
        ({"chassis": "reaver", "points": -5}, "whole number"),
        ({"chassis": "reaver", "trait": "swift"}, "Did you mean 'swift-killer'"),
        ({"chassis": "cerastus", "knights": 3, "weapons": [["lancer"]] * 2}, "a list for each of 2"),
    ],
)
def test_a_fault_names_the_unit_and_the_cause(unit, message):
    with pytest.raises(ModeratiError, match=f"^mine, unit 2[:,] .*{message}"):
        force_from_dict({"units": [{"chassis": "warlord"}, unit]}, "mine")


def test_a_force_being_built_may_be_empty():
    force = force_from_dict({"kind": "household", "units": []})
    assert (force.points, force.warnings) == (0, ("A Household needs at least one Lance.",))


@pytest.mark.parametrize("chassis_id", catalogue.CHASSIS_IDS)
def test_filling_the_offered_slots_makes_a_legal_unit_at_the_offered_cost(chassis_id):
    offer = chassis_choices(chassis_id)
    taken = [option for slot in offer["slots"] for option in [slot["options"][0]] * slot["min"]]
    force = force_from_dict({"units": [{"chassis": chassis_id, "weapons": [option["id"] for option in taken]}]})
    models = offer.get("knights", [1])[0]
    assert force.points == offer["points"] + models * sum(option["points"] for option in taken)
    assert not [warning for warning in force.warnings if "(unit 1)" in warning]


def test_the_choices_are_plain_data():
    assert len(json.loads(json.dumps(choices()))["maniples"]) == 19


def test_the_lists_in_the_manual_are_legal():
    manual = (Path(__file__).parents[2] / "docs" / "players" / "forces.md").read_text(encoding="utf-8")
    lists = re.findall(r"```(?:toml|text)\n(.*?)```", manual, re.DOTALL)
    assert [read_roster(text).warnings for text in lists] == [(), (), ()]


def run(*arguments, typed=None):
    app = typer.Typer()
    app.command()(roster)
    return CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False).stdout


def test_the_command_prints_json():
    printed = json.loads(run("-", "--json", typed="Warhound: plasma, vulcan"))
    unit = {key: printed["units"][0][key] for key in ("name", "points", "chassis", "weapons")}
    weapons = ["warhound/plasma-blastgun", "warhound/vulcan-mega-bolter"]
    assert unit == {"name": "Warhound Titan", "points": 220, "chassis": "warhound", "weapons": weapons}
    assert (printed["points"], len(printed["warnings"])) == (220, 1)


def test_the_command_shows_names_as_text_and_marks_reminders():
    printed = run(
        "-", typed='[[units]]\nchassis = "dire-wolf"\nreminders = ["Lucky bolt"]\nname = "[/b] :smile: \\u001b[2J"'
    )
    assert "[/b] :smile: [2J" in printed
    assert "\x1b" not in printed
    assert re.search(r"(?s)not enforced.+- Lucky bolt \(unit 1\)", printed)


def test_the_command_builds_a_force_that_it_can_read_again():
    assert read_roster(run("--build", "1500", "--kind", "household", "--toml")).force == build_force(1500, "household")
