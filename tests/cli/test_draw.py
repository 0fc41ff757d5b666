import json
import re
from pathlib import Path
from xml.etree import ElementTree

from moderati.scenarios.options.confined_tunnels import LIMITS


def drawn(moderati, line):
    return json.loads(moderati(f"draw --json {line}").out)


def test_a_seed_and_its_code_give_the_same_draw(moderati):
    first = drawn(moderati, "--seed 7")
    assert {"code", "map", "primary", "planetary", "battlefield", "secondaries"} <= set(first)
    assert len({*first["secondaries"]["blue"], *first["secondaries"]["green"]}) == 4
    assert first == drawn(moderati, "--seed 7") == drawn(moderati, f"--code {first['code'].lower()}")
    assert first != drawn(moderati, "--seed 8")


def test_a_chosen_seed_is_shown_and_repeats_the_draw(moderati):
    shown = moderati("draw").out
    assert moderati("draw --seed", re.search(r"seed (\d+)", shown)[1]).out == shown


def test_locked_cards_are_kept(moderati):
    draw = drawn(moderati, "--seed 1 --map spearhead --primary conquest --planetary war-world --battlefield mist")
    assert [draw[key] for key in ("map", "primary", "planetary", "battlefield")] == [
        "spearhead",
        "conquest",
        "war-world",
        "mist",
    ]


def test_a_code_keeps_the_hands_dealt_to_named_forces(moderati):
    for seed in range(6):
        draw = drawn(moderati, f"--seed {seed} --blue household --green axiom")
        assert "honour-duel" not in str(draw["secondaries"])
        assert drawn(moderati, f"--code {draw['code']}")["secondaries"] == draw["secondaries"]


def test_the_terminal_shows_the_map_and_fits_80_columns(moderati):
    shown = moderati("draw --seed 1 --map spearhead").out
    assert all(words in shown for words in (" BLUE ", " GREEN ", "## Blocking", "reconstructed", "Spearhead"))
    assert max(map(len, shown.splitlines())) <= 80


def test_a_rating_gives_each_role_its_points(moderati):
    shown = moderati("draw --mission forge-fane --rating 1250").out
    assert "Blue, defender: up to 1,250 points" in shown
    assert "Green, attacker: up to 1,750 points" in shown


def test_the_confined_tunnels_limit_is_shown_and_enforced(moderati, refusal):
    line = "--mission tunnel-war --option confined-tunnels --rating 1500 --seed"
    seed = next(seed for seed in range(20) if drawn(moderati, f"{line} {seed}")["scale_limit"] == min(LIMITS))
    assert "no unit of more than Scale 6" in moderati(f"draw {line} {seed}").out
    assert "Scale 6 or less" in refusal(f"draw {line} {seed} --blue axiom")


def test_sheets_are_one_page_with_the_code(moderati):
    code = drawn(moderati, "--seed 1 --pdf sheet.pdf --svg sheet.svg")["code"]
    assert len(re.findall(rb"/Type /Page\b", Path("sheet.pdf").read_bytes())) == 1
    words = " ".join(ElementTree.parse("sheet.svg").getroot().itertext())
    assert code in words
    assert "reconstructed" in words


def test_a_map_from_house_rules_is_not_called_reconstructed(moderati):
    Path("ours.toml").write_text("[maps.spearhead]\nblue = [[0, 0, 48, 6]]\n")
    shown = " ".join(moderati("draw --seed 1 --map spearhead --house-rules ours.toml").out.split())
    assert "that of your house rules" in shown
    assert "reconstructed" not in shown
