"""Changes by hand."""

from dataclasses import replace

import pytest

from moderati.armoury import muster
from moderati.engine.table import Marker
from moderati.engine.units import Loss
from moderati.games.table.kills import counting
from moderati.scenarios.briefing import SECONDARIES
from moderati.scenarios.cards.tokens import token
from tests.support.companion import TableGame
from tests.support.staging import Stage

OPEN_WAR = "open-engine-war"


def test_every_track_of_a_titan_can_be_set_and_both_sides_see_it_logged(stage):
    game = stage(["reaver"], ["warhound"])
    changes = {"heat": 4, "shields_lost": 2, "structure_lost": {"head": 3}, "critical.legs": 2, "disabled.1": True}
    assert game.post("green", "edits", unit="b1", set=changes | {"order": "charge"}).status_code == 200
    reaver = game.unit("b1")
    assert (reaver["heat"], reaver["shields_lost"], reaver["structure_lost"]["head"]) == (4, 2, 3)
    assert (reaver["critical"]["legs"], reaver["disabled"], reaver["order"]) == (2, [1], "charge")
    for seat in ("blue", "green"):
        assert "By hand: Blue Reaver is at 4 heat (orange)." in game.told(seat)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"unit": "b1", "set": {"heat": 6}}, "heat runs from 0 to 5"),
        ({"unit": "b1", "add": {"heat": -1}}, "would make it -1"),
        ({"unit": "b1", "set": {"heat": "two"}}, "whole number"),
        ({"unit": "b1", "set": {"heat": True}}, "whole number"),
        ({"unit": "b1", "set": {"heat": 10**400}}, "longer than 80"),
        ({"unit": "b1", "set": {"haet": 1}}, "Did you mean 'heat'"),
        ({"unit": "b1", "set": {"heat": 1, "order": "chrage"}}, "Did you mean 'charge'"),
        ({"unit": "b1", "add": {"order": "charge"}}, "can only be set"),
        ({"unit": "b1", "set": {"disabled.7": True}}, "unknown track"),
        ({"unit": "b1", "set": {"credit": True}}, "only a destroyed unit"),
        ({"unit": "b9", "set": {"heat": 1}}, "unknown unit"),
        ({"unit": "g1", "set": {"heat": 1}}, "unknown track"),
        ({"set": {"heat": 1}}, "names no unit"),
        ({"set": {"round": 13}}, "from 1 to 12"),
        ({"set": {"new_marker": " "}}, "to a name"),
        ({"unit": "b1"}, "from 1 to 40 changes"),
    ],
)
def test_a_bad_edit_is_refused_whole_with_its_reason(stage, body, message):
    game = stage(["reaver"], ["questoris"])
    before = game.view()
    reply = game.post("blue", "edits", **body)
    assert reply.status_code == 422
    assert message in reply.json()["error"]
    assert game.view() == before


def test_critical_damage_by_hand_has_its_effects(stage):
    game = stage(["reaver"], ["warhound"])
    game.edit("b1", set={"critical.body": 2})
    assert game.unit("b1")["shields_lost"] == 4
    assert "Its shields are down, and cannot be restored" in game.page("green", "?unit=b1")


def test_a_banner_loses_a_knight_when_its_structure_runs_out(stage):
    game = stage(["reaver"], [muster.banner("questoris", 3)])
    game.edit("g1", set={"structure_lost": 3})
    game.edit("g1", add={"structure_lost": 1})
    game.reply("casualty", "g1.2")
    assert (game.unit("g1")["standing"], game.unit("g1")["structure_lost"]) == (["g1.1", "g1.3"], 0)
    game.edit("g1", add={"knights_lost": -1})
    assert len(game.unit("g1")["standing"]) == 3


def test_a_kill_asks_nothing_if_no_enemy_card_cares(stage):
    game = stage(["reaver"], ["warhound"], ("hold-the-line", "blue"), ("martial-pride", "green"))
    view = game.edit("g1", set={"status": "destroyed"})
    assert (view["asks"], game.unit("g1")["status"]) == ([], "destroyed")
    game.edit("g1", set={"status": "fielded"})
    assert game.unit("g1")["standing"] == ["g1"]


@pytest.mark.parametrize(("manner", "vp"), [("melee", 3), ("shot", 0)])
def test_a_kill_asks_who_and_how_for_a_card_that_scores_it(stage, manner, vp):
    game = stage(["reaver"], ["warhound", "warhound"], OPEN_WAR, ("martial-pride", "blue"))
    game.edit("g1", set={"status": "destroyed"})
    assert "Martial Pride" in game.asked()["prompt"]
    game.reply("killer", "b1")
    game.reply("kill-manner", manner)
    game.edit(set={"ended": True})
    assert game.next_phase()["vp"]["blue"] == vp


@pytest.mark.parametrize("card", SECONDARIES)
def test_the_cards_that_ask_about_kills_are_those_whose_score_depends_on_them(card):
    def vp(loss):
        leader = replace(muster.titan("reaver"), seniores=True)
        battle = Stage([leader], [leader, "warhound"], effects=[(card, "blue")])
        battle.state.secrets["blue"] |= {f"{card}/own": ("b1",), f"{card}/targets": ("g1", "g2")}
        battle.g1.status, battle.g1.losses = "destroyed", {"g1": loss}
        battle.moment("score")
        return battle.state.vp("blue")

    ways = [Loss(round=1), Loss(round=1, by="b1", melee=True), Loss(round=1, by="b1", targeted=True)]
    asked = Stage(["reaver"], ["reaver"], effects=[(card, "blue")])
    assert (len(set(map(vp, ways))) > 1) == bool(counting(asked.state, asked.battle().view(None).hooks, asked.g1))


def test_a_carrier_destroyed_by_hand_drops_its_token(stage):
    game = stage(["reaver"], ["warhound"], "acquisition")
    game.edit(set={"new_marker": "objective"})
    game.edit(set={"markers": {"objective-1": {"carried_by": "g1"}}})
    assert "Carries Objective 1" in game.page("blue")
    assert game.edit("g1", set={"status": "destroyed"})["table"]["markers"]["objective-1"]["carried_by"] == ""


def test_markers_removed_by_hand_count_for_what_scores_them(stage):
    def arrange(state):
        state.table.markers["green-objective-1"] = token(1, "green")
        state.table.markers["relay"] = Marker(
            id="relay", kind="asset", name="Relay", owner="green", state="void-shield-relay"
        )
        state.memory["wrath-and-ruin/green"] = 1
        state.secrets["blue"]["stratagems"] = ("cripple-the-foe",)

    effects = OPEN_WAR, "wrath-and-ruin", "void-shield-relay"
    game = stage(["reaver"], ["warhound"], *effects, arrange=arrange, stratagems=True)
    game.edit(set={"markers.green-objective-1.removed": True, "markers.relay.removed": True, "ended": True})
    assert game.next_phase()["vp"] == {"blue": 12, "green": 0}


def test_the_round_and_the_phase_can_be_set(stage):
    game = stage(["reaver"], ["warhound"], "arid-world")
    view = game.edit(set={"round": 4, "phase": "end", "first_player": "green"})
    assert (view["round"], view["phase"], view["first_player"]) == (4, "end", "green")
    assert view["due"][0]["label"] == "Arid World"


def test_vp_entered_after_the_end_change_the_verdict_and_nothing_else_can(stage):
    game = stage(["reaver"], ["warhound"], OPEN_WAR)
    game.edit(set={"ended": True})
    assert game.next_phase()["verdict"]["winner"] is None
    game.edit(add={"vp.green": 1})
    view = game.edit(add={"vp.green": 1})
    assert (view["verdict"]["reason"], len(view["awards"])) == ("Green wins by 2 VP to 0.", 1)
    assert game.post("blue", "edits", unit="b1", set={"heat": 1}).status_code == 422


@pytest.mark.parametrize("marked_out", [True, False])
def test_the_hell_forge_falls_to_damage_entered_by_hand(client, marked_out):
    game = TableGame.create(client, mission="hell-forge")
    view = game.play(until=lambda view: view["asks"])
    if not marked_out:
        game.act("blue", "skip", due=view["due"][0]["id"])
    game.play(until=lambda view: view["round"])
    game.edit(add={"forge_lost": 9})
    assert "1 of 10" in game.page("blue")
    game.edit(add={"forge_lost": 1})
    assert game.play()["verdict"]["winner"] == "green"


def test_an_edit_to_a_unit_in_an_open_step_waits_for_it_and_says_so(stage):
    game = stage(["reaver"], ["warhound"])
    game.start("push", "b1")
    game.edit("b1", add={"heat": 1})
    game.edit("g1", add={"heat": 1})
    assert (game.unit("b1")["heat"], game.unit("g1")["heat"]) == (0, 1)
    assert "1 change waits" in game.page("green")
    game.reply("reactor", [5])
    assert game.unit("b1")["heat"] == 3
