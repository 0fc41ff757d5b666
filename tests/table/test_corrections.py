"""What the players put right, skip or enter twice must leave the rules whole."""

from dataclasses import replace

import pytest

from moderati.armoury import muster
from moderati.games import joining
from tests.support.companion import TableGame
from tests.support.staging import Stage

OPEN_WAR = "open-engine-war"


def finish_steps(game):
    """Do all that is due, short of leaving the phase."""
    return game.play(until=lambda view: not view["asks"] and len(view["due"]) == 1)


@pytest.mark.parametrize(("die", "heat"), [(1, 1), (6, 2)])
def test_going_back_a_phase_does_not_repeat_the_end_phase(stage, die, heat):
    game = stage(["reaver"], ["warhound"], "arid-world")
    game.edit("b1", set={"critical.body": 1})
    game.act("blue", "begin", due=game.next_phase()["due"][0]["id"])
    game.reply("arid-world", [die])
    game.reply("arid-world", [1])
    once = finish_steps(game)["units"]
    assert once[0]["heat"] == heat
    game.edit(set={"phase": "combat"})
    game.next_phase()
    assert "Arid World: done earlier in this round" in game.page("blue")
    assert not game.play(until=lambda view: view["asks"] or len(view["due"]) == 1)["asks"]
    assert game.view()["units"] == once


def test_a_leak_entered_after_going_back_still_takes_effect_and_again_in_the_next_round(stage):
    game = stage(["reaver"], ["warhound"])
    game.next_phase()
    game.edit(set={"phase": "combat"})
    game.edit("b1", set={"critical.body": 1})
    game.next_phase()
    assert finish_steps(game)["units"][0]["heat"] == 1
    game.play(until=lambda view: (view["round"], view["phase"]) == (2, "end"))
    assert finish_steps(game)["units"][0]["heat"] == 2


def test_another_round_gives_units_their_activations_again(stage):
    game = stage(["reaver"], ["warhound"])
    game.edit("b1", set={"activated": True})
    game.edit(set={"round": 1})
    assert game.post("blue", "actions/start", step="activate", unit="b1").status_code == 422
    game.edit(add={"round": 1})
    assert game.start("activate", "b1")["asks"]


@pytest.fixture
def against_cardboard(client, stage):
    game = stage(["reaver"], ["warhound"], OPEN_WAR, stratagems=True)
    with client.app.state.site.manager.changing(game.id) as stored:
        stored.seats["green"].cardboard = True
    return game


def show(game, card):
    return game.post("blue", "actions/stratagem", card=card, side="green", unit="b1")


def test_a_scoring_stratagem_shown_twice_scores_once(against_cardboard):
    game = against_cardboard
    show(game, "a-score-to-settle")
    assert "already shown A Score to Settle" in show(game, "a-score-to-settle").json()["error"]
    game.edit("b1", set={"status": "destroyed"})
    game.edit(set={"ended": True})
    assert game.next_phase()["vp"]["green"] == 1


def test_a_shown_stratagem_is_kept_until_it_works_and_is_then_spent(against_cardboard):
    game = against_cardboard
    show(game, "thermal-mines")
    game.reply("thermal-mines", [1])
    assert "kept for a later one" in show(game, "thermal-mines").json()["error"]
    game.edit(add={"round": 1})
    show(game, "thermal-mines")
    game.reply("thermal-mines", [6])
    finish_steps(game)
    assert "already played Thermal Mines" in show(game, "thermal-mines").json()["error"]


def skipping_terrain(client, mission):
    game = TableGame.create(client, mission=mission)
    view = game.play(until=lambda view: view["asks"])
    game.act("blue", "skip", due=view["due"][0]["id"])
    return game


def test_the_hell_forge_keeps_its_aura_when_the_terrain_is_skipped(client):
    game = skipping_terrain(client, "hell-forge")
    game.play(until=lambda view: view["round"])
    finish_steps(game)
    game.start("order", "g1")
    game.reply("unit-order", "charge")
    assert "Hell Forge" in game.asked()["prompt"]


@pytest.mark.parametrize(("mission", "style"), [("stronghold", "bridge"), ("frozen-wasteland", "chasm")])
def test_other_missions_keep_their_own_pieces_too(client, mission, style):
    terrain = skipping_terrain(client, mission).view()["table"]["terrain"]
    assert style in [piece["style"] for piece in terrain]
    assert len({piece["id"] for piece in terrain}) == len(terrain)


@pytest.fixture
def knights(stage):
    return stage(["reaver"], [muster.banner("questoris", 4)])


@pytest.mark.parametrize(("die", "shaken"), [(1, True), (10, False)])
def test_knights_lost_by_hand_bring_one_check_for_shaken(knights, die, shaken):
    knights.edit("g1", set={"lost.2": True})
    check, _ = knights.edit("g1", set={"lost.3": True})["due"]
    assert check["label"] in knights.page("green")
    knights.act("green", "begin", due=check["id"])
    assert len(knights.reply("command", [die])["due"]) == 1
    assert knights.unit("g1")["shaken"] == shaken


def test_a_knight_lost_by_mistake_brings_no_check(knights):
    knights.edit("g1", set={"lost.2": True})
    assert len(knights.edit("g1", set={"lost.2": False})["due"]) == 1


def test_bringing_a_banner_back_returns_the_knights_that_fell_last(knights):
    assert len(knights.edit("g1", set={"lost.3": True, "lost.4": True, "shaken": False})["due"]) == 1
    knights.edit("g1", set={"status": "destroyed"})
    knights.edit("g1", set={"status": "fielded"})
    assert knights.unit("g1")["standing"] == ["g1.1", "g1.2"]


@pytest.mark.parametrize("keep_forces", [True, False])
def test_swapping_roles_warns_if_it_breaks_the_points_gap(client, keep_forces):
    game, gap = TableGame.create(client, mission="stronghold"), "gives the attacker 1,000 points more than the defender"
    page = game.page("blue")
    assert f'data-confirm="Stronghold {gap}, but the attacker would have' in page
    assert "but the attacker has" not in page
    game.act("blue", "swap-roles", keep_forces=keep_forces)
    assert (f"{gap}, but the attacker has" in game.page("blue")) == keep_forces


def test_honour_duels_three_secrets_say_what_each_is():
    leader = replace(muster.titan("reaver"), seniores=True)
    battle = Stage([leader], [leader, "warhound"], effects=[OPEN_WAR, ("honour-duel", "blue")])
    told = battle.moment("after_deployment").text
    for choice in ("Blue Reaver as champion", "Green Reaver as the first target", "Green Warhound as the second"):
        assert choice in told


def test_a_shared_phone_has_the_app_roll_for_either_side(client, stage):
    game = stage(["reaver"], ["warhound"])
    assert game.post("blue", "actions/settings", seat="green", set={"app-rolls": True}).status_code == 403
    with client.app.state.site.manager.changing(game.id) as stored:
        stored.record.keys.clear()
        joining.give_key(stored, ["blue", "green"], game.tokens["blue"])
    assert "The app rolls Green’s dice" in game.page("blue", "?tab=hand")
    game.act("blue", "settings", seat="green", set={"app-rolls": True})
    assert not game.start("push", "g1")["asks"]
    assert game.start("push", "b1")["asks"]
