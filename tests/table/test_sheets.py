"""Sheets, checklists and corrections, through the routes and the pages' HTML."""

import re
from dataclasses import replace
from html import unescape

import pytest

from moderati.armoury import muster
from moderati.armoury.force import OwnRule
from moderati.armoury.presets import preset
from tests.support.army import having

AXIOM, VENATOR = preset("axiom").units, preset("venator").units
GATLING, LASER = "0", "1"  # of a Reaver


def text_of(game, seat="blue", query=""):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", game.page(seat, query))).split())


def tap(game, unit="b1", **args):
    return game.act("blue" if unit.startswith("b") else "green", "sheet", unit=unit, show=True, **args)


def finish(game, unit="b1"):
    return game.act("blue", "finish-sheet", unit=unit)


def questions(game):
    return [ask["topic"] for ask in game.view()["asks"] if ask["topic"] != "sheet"]


def unshielded(state):
    for titan in state.titans("green"):
        titan.shields_lost = len(titan.chassis.void_shields) - 1


@pytest.fixture
def duel(stage):
    def aim(attacker="reaver", *cards, **options):
        game = stage([attacker], ["warhound", "warlord"], *cards, **options)
        tap(game, target="g1")
        return game

    return aim


def test_every_weapon_shows_what_to_roll_and_why(duel):
    page = text_of(duel("reaver", "mist"))
    assert "Gatling Blaster 6 dice hit 4+ S 5 save 3+" in page
    assert "Ballistic Skill 3+, Mist -1" in page


def test_a_miss_needs_no_tap_and_asks_nothing(duel):
    game = duel()
    assert finish(game)["asks"] == []
    assert "Warhound" in game.told()
    assert game.post("blue", "actions/sheet", unit="b1").status_code == 422


def test_a_miss_is_entered_once_a_cards_die_has_come_up_for_the_first_attack(duel):
    game = duel("reaver", "death-world")
    assert "Missed" not in text_of(game)
    tap(game, tick="roll/death-world/b1/1", on=True)
    assert "Missed" in text_of(game)
    tap(game, gun=GATLING, ones=0)
    assert "Death World" in game.asked()["prompt"]


def test_a_titan_whose_first_weapon_is_lost_to_its_spirit_is_taken_to_fire_the_others(stage):
    reaver = muster.titan("reaver", ["volcano-cannon", "gatling-blaster", "apocalypse-missile-launcher"])
    game = stage([reaver], ["warlord"])
    tap(game, target="g1")
    tap(game, gun="0", face="Machine Spirit")
    game.reply("command", [1])
    game.reply(questions(game)[0], [2])
    finish(game)
    assert re.search("is Haughty.*attacks Green Warlord with Gatling Blaster", game.told())


def test_a_blasts_second_victim_is_shown_without_the_shields_that_it_lent_to_the_first(stage):
    game = stage(["warlord"], ["warhound", "warhound"], arrange=lambda state: in_a_squadron(state, "green"))
    tap(game, target="g1")
    tap(game, bearer="g2", on=True)
    tap(game, gun="0", face="Blank")
    tap(game, gun="0", shields=2)
    tap(game, gun="0", victim="g2")
    keys = re.search(r'aria-label="Shield levels lost">.*?</div>', game.page("blue"), re.DOTALL)[0]
    assert re.findall(r"Shields lost: (\d)", keys) == ["1"]


def test_the_rules_run_in_full_on_an_outcome(duel):
    game = duel(arrange=unshielded)
    for _ in range(2):
        tap(game, gun=LASER, location="body", grade=3)
    hound = game.unit("g1")
    assert (hound["structure_lost"]["body"], hound["critical"]["body"]) == (4, 2)
    for _ in range(2):
        tap(game, gun=LASER, location="body", grade=3)
    assert questions(game) == ["catastrophe"]


def test_a_result_that_no_face_gives_can_be_picked(duel):
    game = duel(arrange=unshielded)
    assert re.search(r'never"[^>]*aria-label="Head, Critical"', game.page("blue"))
    tap(game, gun=GATLING, location="head", grade=3)
    assert game.unit("g1")["critical"]["head"] == 1


def test_a_shot_that_was_declared_and_falls_short_still_pushes(duel):
    game = duel()
    tap(game, shot={"distance": 33})
    assert "A Draining shot still pushes." in text_of(game)
    tap(game, gun=LASER, face="2 heat")
    finish(game)
    assert game.unit("b1")["heat"] == 2
    assert "falls short" in game.told()


def test_range_and_cover_are_remembered_for_that_pair_alone(duel):
    game = duel()
    tap(game, shot={"sight": {"obscured": 2, "legs": False}})
    finish(game)
    game.edit(set={"round": 2})
    tap(game)
    assert "6 dice hit 5+" in text_of(game)
    assert re.search(r"<summary>[^/]*Legs hidden", game.page("blue"))
    tap(game, target="g2")
    assert "6 dice hit 3+" in text_of(game)


def test_a_warp_weapon_asks_where_it_was_aimed(stage):
    missile = muster.titan("reaver", ["gatling-blaster", "laser-blaster", "warp-missile-support-rack"])
    game = stage([missile], ["warhound"], arrange=unshielded)
    tap(game, gun="2", mode="aimed")
    tap(game, gun="2", hits=1)
    game.reply("aimed", "legs")
    game.reply("warp", [5])
    assert game.unit("g1")["critical"] == {"head": 0, "body": 0, "legs": 1}


def test_a_squadron_that_struck_together_opens_its_next_sheet_so(stage):
    game = stage([replace(muster.titan("warhound"), squadron="pack")] * 2, ["warlord"], arrange=in_a_squadron)
    tap(game)
    assert "makes a Coordinated Strike" not in text_of(game)
    tap(game, strike=True)
    finish(game)
    game.edit(set={"round": 2})
    tap(game, "b2")
    assert "makes a Coordinated Strike" in text_of(game)


def in_a_squadron(state, side="blue"):
    for titan in state.titans(side):
        titan.squadron = "pack"


def test_a_move_that_is_still_open_happens_before_an_attack_on_the_mover(stage):
    game = stage(["reaver"], ["warhound", "warlord"], phase="movement")
    game.edit("b1", set={"order": "first-fire"})
    tap(game, "g1", push="locomotors", face="2 heat")
    tap(game, target="g1")
    assert "Heat 2" in text_of(game)


def test_a_push_that_wakes_the_spirit_leaves_no_move_to_enter(stage):
    game = stage(["reaver"], ["warhound"], phase="movement")
    tap(game, push="locomotors", face="Machine Spirit")
    assert questions(game) == ["command"]
    assert "Locomotors" in text_of(game)


def test_a_card_asks_once_for_a_whole_phase(stage):
    game = stage(AXIOM, VENATOR, "arid-world", phase="end")
    assert "Tick each that rolled 5–6 on a D6." in text_of(game)
    ticks = re.findall(r'name="ticks\[\]" value="([^"]+)"', game.page("blue"))
    view = game.act("blue", "checklist", part="closing", ticks=ticks[:2])
    assert (len(ticks), view["round"], sum(unit["heat"] for unit in view["units"])) == (10, 2, 2)


def test_what_both_sides_must_do_is_listed_once(stage):
    assert text_of(stage(["reaver"], ["warhound"], "geysers", phase="strategy")).count('Place a 5" geyser') == 1


def test_an_order_shows_as_soon_as_it_is_given(stage):
    game, pressed = stage(["reaver"], ["warhound"], phase="strategy"), r'Charge" data-action[^>]*aria-pressed="true"'
    assert not re.search(pressed, game.page("blue"))
    tap(game, order="charge")
    assert re.search(pressed, game.page("blue"))


def test_the_table_of_corrections_shows_each_as_it_is_made(duel):
    game = duel()
    assert "To hit − 0 + − 0 +" in text_of(game)
    game.edit("b1", add={"kept.hit": 1})
    assert "To hit − 0 + − +1 +" in text_of(game)


def test_a_due_roll_that_was_never_shown_is_asked_and_not_assumed(stage):
    game = stage(["reaver"], ["warhound"], phase="damage-control")
    game.edit("b1", set={"heat": 4})
    game.act("blue", "checklist", part="closing")
    assert (game.view()["phase"], questions(game)) == ("damage-control", ["overload"])


def test_the_end_phase_lists_what_ran_as_it_opened(stage):
    game = stage(["reaver"], ["warhound"])
    game.edit("b1", set={"critical.body": 1})
    game.act("blue", "checklist", part="closing")
    assert re.search(r"Reactor Leaks\. [^.]* gains 1 heat", text_of(game))


@pytest.mark.parametrize(
    ("what", "shows"),
    [("hit", "6 dice hit 2+"), ("dice", "7 dice hit 3+"), ("strength", "hit 3+ S 6"), ("reroll-hit", "Re-roll 1s")],
)
def test_a_roll_is_corrected_by_hand_and_the_log_says_so(duel, what, shows):
    game = duel()
    assert shows not in text_of(game)
    game.edit("b1", set={f"kept.{what}": 1})
    assert shows in text_of(game)
    assert "from now on" in game.told()


def test_a_correction_for_once_is_used_up_by_one_attack(duel):
    game = duel()
    game.edit("b1", set={"once.hit": -1})
    tap(game, gun=GATLING, shields=1)
    assert "Gatling Blaster 6 dice hit 4+" in text_of(game)
    assert "Apocalypse Missile Launcher 5 dice hit 3+" in text_of(game)


def test_the_level_of_help_changes_in_the_middle_of_a_sheet(duel):
    game = duel()
    tap(game, gun=GATLING, shields=1)
    game.act("blue", "settings", set={"help": "terminals"})
    game.act("blue", "checklist", part="closing")
    assert game.unit("g1")["shields_lost"] == 1


def test_an_army_rule_is_counted_in_with_its_name_and_is_summed_up_on_the_terminal(duel):
    game = duel(having("we-loyal-few"))
    tap(game, shot={"distance": 10})
    assert "Re-roll 1s to hit" in text_of(game)
    assert "We Loyal Few" in text_of(game)
    assert re.search(r"We Loyal Few\. \w+", text_of(game, query="?unit=b1"))


@pytest.mark.parametrize(
    ("moment", "phase"),
    [("orders", "strategy"), ("move", "movement"), ("repair", "damage-control"), ("attack", "combat"), ("end", "end")],
)
def test_a_players_own_rule_comes_up_at_its_moment_and_no_other(stage, moment, phase):
    own = [OwnRule(name=f"For {each}", text="Mind it.", moment=each) for each in (moment, "defence")]
    game = stage([replace(muster.titan("reaver"), own_rules=tuple(own))], ["warhound"], phase=phase)
    game.edit("b1", set={"heat": 1})
    if moment in ("move", "repair", "attack"):
        tap(game)
    assert f"For {moment}. Mind it." in text_of(game)
    assert "For defence" not in text_of(game)


@pytest.mark.parametrize(
    ("level", "moment", "phase"), [("sheets", "move", "movement"), ("terminals", "attack", "combat")]
)
def test_it_comes_up_under_the_force_where_no_sheet_need_be_opened(stage, level, moment, phase):
    own = OwnRule(name="Old grudge", text="Mind it.", moment=moment)
    game = stage([replace(muster.titan("reaver"), own_rules=(own,))], ["warhound"], phase=phase)
    game.act("blue", "settings", set={"help": level})
    assert "Old grudge. Mind it. not enforced" in text_of(game)


def test_a_banners_direct_guns_are_offered_to_the_group_after_a_hidden_one(stage):
    game, mortar = stage([muster.banner("asterius", 2)], ["warhound"]), "asterius/asterius-karacnos-mortar-battery"
    tap(game, target="g1")
    tap(game, shot={"sight": {"obscured": 3}, "distance": 20})
    tap(game, gun=mortar, mode="in-groups", on=True)
    tap(game, gun=mortar, shields=1)
    assert 'id="gun-b1-asterius-asterius-twin-conversion' not in game.page("blue")
    tap(game, shot={"sight": {"obscured": 0}})
    tap(game, gun="asterius/asterius-twin-conversion-beam-cannon", shields=1)
    finish(game)
    assert "Conversion Beam" in game.told()


def test_a_banners_coordinated_strike_shows_the_strength_that_it_attacks_with(stage):
    game = stage([replace(muster.banner("questoris", 3), lance="first")], ["warhound"])
    tap(game)
    (alone,) = re.findall(r"Battlecannon \d+ dice hit \d\+ S (\d+)", text_of(game))
    game.act("blue", "abandon", ask=game.asked()["id"])
    game.edit("b1", set={"order": "coordinated-strike"})
    tap(game)
    (together,) = re.findall(r"Battlecannon \d+ dice hit \d\+ S (\d+)", text_of(game))
    assert int(together) > int(alone)
    game.act("blue", "abandon", ask=game.asked()["id"])
    game.start("activate", "b1")
    game.reply("target", "g1")
    game.reply("sighting", [{"distance": 18}])
    assert f"S{together}," in text_of(game)
