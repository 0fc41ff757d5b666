"""The steps that players begin, with the app's help and without it."""

from dataclasses import replace
from html import unescape

import pytest

from moderati.armoury import muster
from moderati.armoury.presets import preset
from moderati.engine.table import Marker, Terrain
from tests.support.companion import TableGame

FAR = [{"distance": 14}]


def weapons_offered(game, unit, target):
    game.start("attack", unit)
    game.reply("target", target)
    ask = game.reply("sighting", FAR)["asks"][0]
    game.act("blue", "abandon", ask=ask["id"])
    return ask["topic"] == "weapon"


def holding(side, *cards, points=3):
    def arrange(state):
        state.secrets[side]["stratagems"] = cards
        state.memory[f"stratagems/unshown/{side}"] = points

    return arrange


def test_an_activation_by_hand_is_one_tap_when_no_card_cares(stage):
    game = stage(["reaver"], ["warhound"], "mist")
    assert game.start("activate", "b1", unaided=True)["asks"] == []
    again = game.post("blue", "actions/start", step="activate", unit="b1")
    assert (again.status_code, again.json()["error"]) == (422, "Blue Reaver has no activation left in this phase.")


@pytest.mark.parametrize(("answer", "lit"), [("guns", True), ("melee", False), ("no", False)])
def test_pitch_black_hears_of_an_attack_made_without_help(stage, answer, lit):
    game = stage(["reaver"], ["warhound"], "pitch-black")
    game.start("activate", "g1", unaided=True)
    game.reply("attacked", answer)
    assert weapons_offered(game, "b1", "g1") == lit


def test_a_target_hidden_in_the_dark_is_not_assumed_to_have_held_its_fire(stage):
    game = stage(["reaver"], ["warhound"], "pitch-black")
    game.start("activate", "b1")
    game.reply("target", "g1")
    assert "hidden in the dark" in game.reply("sighting", FAR)["ask"]["prompt"]
    assert game.reply("out-of-reach", "fired")["ask"]["topic"] == "weapon"


def test_a_target_out_of_range_does_not_cost_the_activation(stage):
    game = stage([preset("axiom").units[4]], ["warhound", "reaver"])
    game.start("activate", "b1")
    game.reply("target", "g1")
    assert "out of range" in game.reply("sighting", [{"distance": 60}])["ask"]["prompt"]
    game.reply("out-of-reach", "again")
    game.reply("target", "g2")
    game.reply("sighting", FAR)
    assert game.reply("weapon", "cease")["asks"] == []


def test_measuring_again_comes_to_an_end(stage):
    game = stage([preset("axiom").units[4]], ["warhound"])
    game.start("activate", "b1")
    answers = {"target": "g1", "sighting": [{"distance": 60}], "out-of-reach": "again"}
    for _ in range(40):
        if ask := game.asked():
            game.reply(ask["topic"], answers[ask["topic"]])
    assert not game.asked()
    assert "out of range" in game.told()


def test_the_hell_forge_has_a_track_and_so_no_question_at_the_end_of_a_round(stage):
    game = stage(["reaver"], ["warhound"], "hell-forge", phase="end")
    assert "Hell Forge" not in [due["label"] for due in game.view()["due"]]


def test_darkness_hears_of_an_attack_made_without_help(stage):
    game = stage(
        ["reaver"], ["warhound"], "tunnel-war", arrange=lambda state: state.memory.update({"tunnel-war/sight": 5})
    )
    assert not weapons_offered(game, "b1", "g1")
    game.edit("g1", set={"attacked": "melee"})
    assert weapons_offered(game, "b1", "g1")


def test_death_world_rolls_after_an_attack_made_without_help(stage):
    game = stage(["reaver"], ["warhound"], "death-world")
    game.start("activate", "b1", unaided=True)
    game.reply("attacked", "guns")
    game.reply("death-world", [1])
    game.reply("hit-count", [2])
    assert "Blue Reaver takes 2 hits at Strength 6" in game.told()


def test_first_fire_without_help_is_heard_of_too(stage):
    game = stage(["reaver"], ["warhound"], "pitch-black", phase="movement")
    assert game.edit("b1", set={"order": "first-fire"})["unheard"] == {"b1": ["Pitch Black"]}
    assert game.start("activate", "b1", unaided=True)["ask"]["topic"] == "attacked"


def test_a_vent_made_without_help_raises_steam(stage):
    game = stage(["reaver"], ["warhound"], "flooded-battlefield", phase="damage-control")
    game.start("activate", "g1", unaided=True)
    game.reply("vented", "yes")
    game.next_phase()
    game.start("activate", "b1")
    game.reply("target", "g1")
    game.reply("sighting", FAR)
    assert "Flooded Battlefield -1" in game.page("blue")


def test_activate_runs_what_a_move_triggers_and_the_phase_asks_before_it_ends(stage):
    def arrange(state):
        state.table.markers["nest-1"] = Marker(id="nest-1", kind="nest", name="Nest 1")

    game = stage(["reaver"], ["warhound"], "beast-nest", phase="movement", arrange=arrange)
    game.start("activate", "b1")
    game.reply("within", [])
    game.act("blue", "answer-both", ask=game.asked()["id"], answer="none", expect="journey", then={"moved": True})
    game.reply("within", ["nest-1"])
    assert list(game.reply("beast", [10])["unheard"]) == ["g1"]
    game.act("blue", "settings", set={"help": "dice"})
    assert 'id="unheard-g1"' in game.page("blue", "?leaving=1-movement")
    assert '<a class="button onward"' in game.page("blue")


def test_a_hot_reactor_is_not_forgotten_in_damage_control(stage):
    game = stage(["reaver"], ["warhound"], phase="damage-control")
    assert game.edit("b1", set={"heat": 4})["unheard"] == {"b1": ["Reactor overload"]}
    assert game.start("activate", "b1")["ask"]["provisional"]
    assert "PROVISIONAL" in game.page("blue")


def test_an_order_shows_its_check_with_the_cards_and_a_failure_ends_the_orders(stage):
    game = stage(["reaver", "reaver"], ["warhound"], "blighted-world", phase="strategy")
    assert "6+ = Command 4+, Blighted World -2" in game.start("order", "b1")["ask"]["prompt"]
    game.reply("unit-order", "charge")
    game.reply("command", [5])
    assert game.unit("b1")["order"] == ""
    assert 'id="go-b2"' not in game.page("blue")
    game.start("order", "b2", unaided=True)
    game.reply("unit-order", "charge")
    assert game.unit("b2")["order"] == "charge"


def test_a_repair_uses_the_numbers_of_the_cards(stage):
    game = stage(["reaver"], ["warhound"], "arctic-world", phase="damage-control")
    game.edit("b1", set={"heat": 1})
    assert "Vent 3+, Arctic World" in game.page("green", "?unit=b1")
    game.start("repair", "b1")
    game.reply("repair", [3, 1, 1])
    game.reply("repair", "vent")
    assert game.unit("b1")["heat"] == 0


def test_a_squadron_may_strike_together_from_one_activation(stage):
    hound = replace(muster.titan("warhound"), squadron="pack")
    game = stage([hound, hound], ["reaver"])
    game.start("activate", "b1")
    game.reply("strike", "g1")
    game.reply("sighting", FAR)
    assert game.reply("weapon", "cease")["ask"]["unit"] == "b2"


def test_two_answers_in_one_tap_land_together_or_not_at_all(stage):
    game = stage(["reaver"], ["warhound"], "blighted-world", phase="end")
    game.act("blue", "begin", due=game.view()["due"][0]["id"])
    both = {"ask": game.reply("hit-count", [2])["ask"]["id"], "answer": "none", "expect": "save"}
    assert game.post("green", "actions/answer-both", **both, then={"counts": [9, 9]}).status_code == 422
    game.act("green", "answer-both", **both, then={"counts": [2, 1]})
    assert game.unit("b1")["shields_lost"] == 2
    game.act("blue", "undo")
    assert (game.asked()["topic"], game.unit("b1")["shields_lost"]) == ("defence", 0)


def test_leaving_a_phase_skips_what_would_ask_and_does_the_rest(stage):
    game = stage(["reaver"], ["warhound"], "arid-world", phase="end")
    game.edit("b1", set={"critical.body": 1})
    view = game.next_phase()
    assert (view["round"], game.unit("b1")["heat"]) == (2, 1)
    assert "the players skip Arid World" in game.told()


def test_a_second_phone_leaving_the_same_phase_changes_nothing(stage):
    game = stage(["reaver"], ["warhound"])
    due = game.view()["due"][-1]["id"]
    game.act("blue", "begin", due=due, round=1)
    assert game.post("green", "actions/begin", due=due, round=1).status_code == 409
    assert game.post("green", "actions/start", step="activate", unit="g1", phase="combat").status_code == 409


def test_a_phase_does_not_end_under_an_open_step(stage):
    game = stage(["reaver"], ["warhound"])
    game.start("activate", "b1")
    reply = game.post("green", "actions/begin", due=game.view()["due"][-1]["id"])
    assert (reply.status_code, game.view()["phase"]) == (422, "combat")


def test_the_app_rolls_for_a_player_who_wants_it_to(stage):
    game = stage(["reaver"], ["warhound"], "vox-screech")
    game.act("green", "settings", set={"app-rolls": True})
    assert game.start("push", "b1")["ask"]["topic"] == "reactor"
    assert any(event["dice"] for event in game.start("push", "g1")["events"])


def test_a_stratagem_is_played_from_its_own_hand_at_its_own_time(stage):
    game = stage(["reaver"], ["warhound"], stratagems=True, arrange=holding("blue", "thermal-mines", "blind-barrage"))
    assert game.post("green", "actions/stratagem", card="thermal-mines", unit="g1", side="blue").status_code == 403
    assert game.post("green", "actions/stratagem", card="thermal-mines", unit="b1").status_code == 422
    assert game.post("blue", "actions/stratagem", card="blind-barrage").status_code == 422
    assert "Thermal Mines" not in game.told("green")
    game.act("blue", "stratagem", card="thermal-mines", unit="g1")
    assert "Blue plays Thermal Mines." in game.told("green")


def test_an_opponent_on_cardboard_shows_real_stratagems(client, stage):
    game = stage(["reaver"], ["warhound"], "open-engine-war", stratagems=True)
    with client.app.state.site.manager.changing(game.id) as stored:
        stored.seats["green"].cardboard = True
    assert "Green shows a Stratagem" in game.page("blue", "?tab=cards")
    game.act("blue", "stratagem", card="thermal-mines", side="green", unit="b1")
    game.reply("thermal-mines", [1])
    game.act("blue", "stratagem", card="a-score-to-settle", side="green")
    game.edit("b1", set={"status": "destroyed"})
    game.edit(set={"ended": True})
    assert game.next_phase()["vp"]["green"] == 1


def test_one_building_stands_for_all_of_its_kind_even_after_it_falls(stage):
    def arrange(state):
        state.table.terrain = (Terrain(id="any-urban", name="A city building", kind="blocking", armour=9),)

    game = stage([preset("axiom").units[1]], ["warhound"], "destroying-terrain", arrange=arrange)
    game.start("attack", "b1")
    shot = {"target": "any-urban", "sighting": FAR, "weapon": "1", "hit": [6, 1, 1], "armour": [2], "collapse": [6]}
    for topic, answer in shot.items():
        game.reply(topic, answer)
    assert "A city building falls" in game.told()
    assert "any-urban" in [option["id"] for option in game.start("attack", "b1")["ask"]["options"]]


def test_an_optional_rule_needs_each_sides_own_consent(client):
    game = TableGame.create(client, options=["stray-shots", "destroying-terrain"], bans=["secure-ground"])
    code = game.view()["code"]
    assert game.reply("consent", [])["asks"] == []
    assert game.post("blue", "answers", ask=game.asked("green")["id"], answer=[]).status_code == 403
    view = game.reply("consent", ["stray-shots"], "green")
    assert ("stray-shots" in view["rules"], "destroying-terrain" in view["rules"]) == (False, True)
    assert view["code"] != code
    game.play(until=lambda view: view["asks"] and view["asks"][0]["topic"] == "terrain")
    game.reply("terrain", [])
    game.play(until=lambda view: view["asks"] and view["asks"][0]["topic"] == "ground")
    game.reply("ground", ["any-urban"])
    game.play(until=lambda view: view["asks"] and view["asks"][0]["topic"] == "terrain-armour")
    game.reply("terrain-armour", "any-urban")
    assert "A city building has Armour 15." in [event["text"] for event in game.reply("armour-value", "15")["events"]]


@pytest.mark.parametrize("kinds", [[], ["dangerous"]])
def test_moves_ask_only_about_the_terrain_that_is_on_the_real_table(client, kinds):
    game = TableGame.create(client, seed=1, primary="conquest", battlefield="mist", bans=["secure-ground"])
    for topic, answer in (("terrain", []), ("ground", kinds)):
        game.play(until=lambda view, topic=topic: view["asks"] and view["asks"][0]["topic"] == topic)
        game.reply(topic, answer)
    game.play(until=lambda view: view["phase"] == "movement")
    game.start("activate", "b2")
    assert game.reply("boost", "none")["ask"]["hazards"] == kinds


def test_a_question_that_opens_by_itself_shows_what_was_told_on_the_way(client):
    game = TableGame.create(client, seed=1, primary="chokepoint", battlefield="mist", bans=["secure-ground"])
    game.play(until=lambda view: view["asks"] and view["asks"][0]["topic"] == "ground")
    assert "goes at the centre of the table" in game.page("blue")


def test_an_outflanking_unit_is_told_where_it_arrives(stage):
    def arrange(state):
        unit = state.units["b1"]
        unit.status, unit.marks["outflank"], unit.this_round["arriving"] = "reserve", 1, 1
        state.notes["outflank/blue"] = ("west",)

    game = stage(["warhound"], ["reaver"], "outflank", phase="movement", arrange=arrange)
    assert "Arrive" in game.page("blue")
    (instruction,) = [e["text"] for e in game.start("activate", "b1")["events"] if e["kind"] == "instruction"]
    assert unescape(game.page("blue")).count(instruction) == 2


def test_set_up_keeps_its_order_and_names_the_roles_first(client):
    game = TableGame.create(client, mission="stronghold")
    assert "Blue is the defender" in game.page("green")
    assert game.post("blue", "actions/begin", due=game.view()["due"][1]["id"]).status_code == 422
