import json
import pickle
import re

import pytest

from moderati.armoury.catalogue import CHASSIS_IDS
from moderati.cli.main import run
from moderati.errors import ModeratiError
from moderati.scenarios.house_rules import parse_house_rules, read_house_rules
from moderati.scenarios.house_rules.starter import starting_file

WRONG = [
    ("[figurs]", "unknown key 'figurs'", "'figures'"),
    ("figures.wild-fire-skil = 4", "figures: unknown key 'wild-fire-skil'", "'wild-fire-skill'"),
    ("figures.wild-fire-skill = 7", "figures.wild-fire-skill: give a whole number from 2 to 6, not 7", ""),
    ("figures.wild-fire-skill = true", "give a whole number from 2 to 6, not true", ""),
    ("figures.wild-fire-skill = 4.5", "give a whole number", ""),
    ('switches.random-length = "maybe"', "switches.random-length: give true or false", ""),
    ("switches = 3", "switches: give a table", ""),
    ("stratagem_costs.sabotaje = 1", "stratagem_costs: unknown key", "'sabotage'"),
    ("rounds.stronghold = 0", "rounds.stronghold: give a whole number from 1 to 12", ""),
    ("rounds.strongold = 4", "rounds: unknown key 'strongold'", "'stronghold'"),
    ("[rounds]\nhell-forge = 4\nHell_Forge = 3", "rounds: the key 'hell-forge' is given twice", ""),
    ("machine_spirit = []", "machine_spirit: give a list of 1 to 6 rows", ""),
    ('machine_spirit = [{roll = 1, result = "wrathfull"}]', "[0].result: unknown result", "'wrathful'"),
    ('machine_spirit = [{roll = 2, result = "wrathful"}]', "give a row for a roll of 1", ""),
    ("machine_spirit = [{roll = 1}]", "[0].result: this is missing", ""),
    ('reactor_overload = [{roll = 1, result = "silenced"}, {roll = 1, result = "silenced"}]', "two for 1", ""),
    ('reactor_overload = [{roll = 1, result = "flare"}]', "needs the key hits", ""),
    ('catastrophic_damage = [{roll = 1, result = "magazine-detonation", hits = 2}]', "needs the key reach", ""),
    ('fall.hits = "99D10"', "fall.hits: give a number, or D3, D6 or D10 dice", ""),
    ("units.reever.bs = 2", "units: unknown key 'reever'", "'reaver'"),
    ("units.reaver.sped = [6, 9]", "units.reaver: unknown key 'sped'", "'speed'"),
    ("units.reaver.speed = 6", "units.reaver.speed: give a list of 2 numbers, default and boosted", ""),
    ("units.reaver.speed = [9, 6]", "the smaller first", ""),
    ("units.reaver.void_shields = [3, 0, 4]", "with 0 only in the last hole", ""),
    ('units.reaver.reactor = ["green", "ornage"]', "units.reaver.reactor[1]", "'orange'"),
    ("units.reaver.locations.head.direct = 20", "units.reaver.locations.head: give direct, devastating", ""),
    ("units.questoris.base_mm = [60, 40]", "a round base", ""),
    ("weapons.gatling-blaster.dice = 2", "weapons: unknown key", "/gatling-blaster'"),
    ("weapons = 3", "weapons: give a table", ""),
    ('weapons."reaver/gatling-blaster".traits = {rappid = true}', "traits: unknown key 'rappid'", "'rapid'"),
    ('weapons."reaver/gatling-blaster".traits = {blast = true}', "traits.blast: give a whole number", ""),
    ('weapons."reaver/gatling-blaster".traits = {blast = 3, beam = 1}', "one at most of beam, blast", ""),
    ('weapons."reaver/laser-blaster".traits = {}', "needs_draining: give only the weapon's own traits", ""),
    ("maps.spearhed.blue = [[0, 0, 48, 8]]", "maps: unknown key", "'spearhead'"),
    ("maps.spearhead.bleu = [[0, 0, 48, 8]]", "maps.spearhead: unknown key 'bleu'", "'blue'"),
    ("maps.spearhead.blue = [[0, 0, 49, 8]]", "give a number from 0 to 48, not 49", ""),
    ("maps.spearhead.blue = []", "give a list of 1 to 8 shapes", ""),
    ("maps.spearhead.blue = [[0, 0, 48, 25]]", "the zones must not overlap", ""),
    ("maps.spearhead.blue = [[0, 0, 48, 0]]", "a square inch or more", ""),
    ("maps.spearhead.blue = [[[0, 0], [9, 9], [9, 0], [0, 5]]]", "in order round it", ""),
    ("maps.spearhead.blue_edge = [[[0, 5], [48, 5]]]", "along one side of the table", ""),
    ("maps.precipice.chasm = [[0, 0, 48, 13]]", "maps.precipice: the chasm must lie outside blue's zone", ""),
    ("maps.stronghold.moat = [[0, 12, 40, 18]]", "expected the moat to be one box", ""),
    ("maps.convoy-assault.road = [[20, 0, 28, 40]]", "from blue's edge to green's", ""),
    ("maps.hell-forge.blue = [[0, 0, 48, 5]]", "expected room in blue's zone for the forge", ""),
    ("maps.tunnel-war.blue = [[0, 0, 48, 22]]", "no room for tunnels", ""),
    ("[rounds\n", "line 1", ""),
]


@pytest.mark.parametrize(("text", "cause", "nearest"), WRONG)
def test_a_wrong_file_gets_its_key_what_was_expected_and_the_nearest_name(text, cause, nearest):
    with pytest.raises(ModeratiError) as refusal:
        parse_house_rules(text, "club.toml")
    message = str(refusal.value)
    assert message.startswith("club.toml")
    assert cause in message
    assert message.endswith(f"{nearest}?") if nearest else "Did you mean" not in message


def test_the_starting_file_loads_and_shows_our_own_values():
    text = starting_file(CHASSIS_IDS)
    switched_on = re.sub(r"^#(?=\S)", "", text, flags=re.MULTILINE)
    assert switched_on.count("\n#") < 30 < text.count("\n#")
    assert parse_house_rules(text).changes == parse_house_rules(switched_on).changes == ()


def test_figures_may_be_typed_as_the_books_show_them():
    clean = "[units.reaver]\nbs = 2\nvoid_shields = [3, 4, 0]\n[maps.spearhead]\nblue = [[0, 0, 48, 9]]"
    typed = '[Units.Reaver]\nBS = "2+"\n"Void Shields" = ["3+", "4+", "X"]\n[maps.Spearhead]\nblue = [48, 9.0, 0, 0]'
    assert parse_house_rules(typed) == parse_house_rules(clean) == pickle.loads(pickle.dumps(parse_house_rules(clean)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(tmp_path, encoding):
    path = tmp_path / "club.toml"
    path.write_bytes("# Règles\r\n[rounds]\r\nprecipice = 4\r\n".encode(encoding))
    assert read_house_rules(path).lengths == {"precipice": 4}


def test_the_command_writes_a_starting_file_and_checks_an_edited_one(tmp_path, capsys):
    path = tmp_path / "club.toml"
    assert run(["house-rules", "--unit", "Reaver", "--out", str(path)]) == 0
    path.write_text(path.read_text().replace("#stronghold = 6", "stronghold = 7").replace("#bs = 3", "bs = 2"))
    capsys.readouterr()
    assert run(["house-rules", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"changes": ["rounds.stronghold", "units.reaver.bs"]}
    assert run(["house-rules", "--out", str(path)]) == 2
    assert "stronghold = 7" in path.read_text()


def test_the_command_refuses_a_wrong_file_with_one_message(tmp_path, capsys):
    path = tmp_path / "club.toml"
    path.write_text("[switchs]")
    assert run(["house-rules", str(path)]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert "Did you mean 'switches'?" in printed.err
