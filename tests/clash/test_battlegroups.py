import json
from dataclasses import replace

import pytest

from moderati.armoury.presets import preset
from moderati.battlefield.scene import scene_of
from moderati.bots.registry import make_bot
from moderati.cli.main import run
from moderati.engine.step import Step, World
from moderati.engine.units import Titan
from moderati.errors import IllegalAnswerError
from moderati.rules.losses import lose_model
from moderati.rules.sequence import SCORING
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.clash.battlegroups import controls
from moderati.scenarios.rulebook import RULEBOOK
from moderati.scenarios.start import new_battle, opening_state
from tests.support.clash import SEATS, Script, holding
from tests.support.serving import ApiGame

CLASH = Briefing(mission="clash-of-titans")
TITAN = replace(preset("axiom"), units=preset("axiom").units[1:2])
KNIGHTS = replace(preset("household"), units=preset("household").units[:2])


def fight(script, blue=TITAN, until=lambda state: state.round == 1):
    script.answers.setdefault("terrain", [()])
    return script.battle(opening_state(CLASH, {"blue": blue, "green": TITAN})).run(until=until)


def test_a_titan_deploys_only_in_the_zone_of_its_detachment():
    script = Script(answers={"clash-zones": ["blue-2,blue-3,blue-1"]})
    state = fight(script).state
    assert [int((state.table.poses[unit][0] - 24) // 48) + 1 for unit in state.units] == [3, 1, 2, 1, 2, 3]
    place = next(ask for ask in script.asked["deploy"] if ask.thing == "b1")
    for x in (12, 96, 180):
        with pytest.raises(IllegalAnswerError):
            place.check(((x, 6, 90),))


def test_titans_deploy_before_banners_and_a_lance_is_one_choice():
    script = Script({"clash-order-roll": [1, 6]})
    fight(script, [KNIGHTS, TITAN, TITAN])
    assert [ask.thing for ask in script.asked["deploy"]] == ["b3", "b4", "g1", "g2", "g3", "b1", "b2"]
    assert len(script.asked["clash-deploy"]) == 6


def test_the_roll_to_go_first_settles_round_one_only():
    script = Script({"clash-first-roll": [6, 1]}, {"clash-first-turn": ["last"]})
    battle = fight(script, until=lambda state: state.phase == "movement")
    assert (battle.state.first_player, script.asked["initiative"]) == ("green", [])
    battle.run(until=lambda state: (state.round, state.phase) == (2, "movement"))
    assert script.asked["initiative"]


def test_reserves_roll_in_the_strategy_phase_and_stand_on_their_own_edge():
    script = Script({"clash-reserve": [4, 3]}, {"clash-deploy": holding("b1", "g2")})
    battle = fight(script, KNIGHTS, until=lambda state: (state.round, state.phase) == (2, "movement"))
    rolled = [event for event in battle.events() if event.kind == "deploy" and event.round]
    assert {(event.round, event.phase) for event in rolled} == {(2, "strategy")}
    came, stayed = (battle.state.units[roll.unit] for roll in script.asked["clash-reserve"])
    assert (came.status, stayed.status) == ("fielded", "reserve")
    bases = scene_of(battle.state.table, battle.state.units).bases
    edge = 0 if came.side == "blue" else 48
    assert min(abs(y - edge) for model in came.models for _, y in bases[model].shape.polygon()) < 0.3


def test_the_markers_keep_their_numbers_when_the_sides_change_places():
    table = fight(Script(answers={"clash-edge": ["swap"]})).state.table
    assert [table.poses[f"marker-{number}"][:2] for number in (1, 2, 3)] == [(48, 24), (96, 24), (144, 24)]


def test_an_immobilised_titan_and_a_banner_under_half_strength_cannot_control():
    state = fight(Script(), KNIGHTS).state
    titan, banner = state.units["g1"], state.units["b1"]
    assert isinstance(titan, Titan)
    titan.critical["legs"] = 2
    assert controls(titan)
    titan.critical["legs"] = 3
    assert not controls(titan)
    for model in banner.models:
        assert controls(banner) == (2 * len(banner.standing) >= len(banner.models))
        lose_model(Step(RULEBOOK, World(seed=0), state), banner, model)
    assert not controls(banner)


def test_titans_score_by_their_bases_at_markers_and_their_centres_in_quarters():
    battle = fight(Script())
    spots = {"b1": (48, 31), "b2": (93, 19), "b3": (150, 5), "g1": (99, 27), "g2": (160, 40), "g3": (170, 40)}
    battle.state.table.poses |= {unit: (*spot, 90) for unit, spot in spots.items()}
    battle.state.agenda = [SCORING]
    held = {award.reason.partition(",")[0]: award.side for award in battle.run().state.awards}
    assert held == {
        "Marker 1": "blue",
        "Marker 2": "green",
        "Quarter 2": "blue",
        "Quarter 3": "green",
        "Quarter 4": "green",
    }


@pytest.mark.parametrize("seed", range(2))
def test_six_random_bots_finish_whatever_they_choose(seed):
    bots = {side: make_bot("random", seed) for side in ("blue", "green")}
    battle = new_battle(CLASH, {"blue": [KNIGHTS, TITAN], "green": TITAN}, seed=seed, bots=bots, recording=False).run()
    assert battle.over
    assert 6 <= battle.state.round <= 11


def test_the_command_plays_six_bots_and_thirty_titans(capsys):
    state = new_battle(CLASH).state
    assert [seat for army in state.armies.values() for seat in army.seats] == SEATS
    assert sum(isinstance(unit, Titan) for unit in state.units.values()) == 30
    words = "battle --mission clash-of-titans --seed 1 --rounds 1 --blue-bot random --green-bot random --json"
    assert run([*words.split(), "--blue", "axiom", "--blue", "household"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert any(event["text"].startswith("Fast Attack deploy") for event in result["events"])
    assert all("clash-of-titans" in event["rules"] for event in result["events"] if "reveals" in event["text"])


@pytest.mark.parametrize(
    ("mission", "count", "message"), [("clash-of-titans", 4, "4 were given"), ("precipice", 2, "2 times")]
)
def test_too_many_forces_are_refused(capsys, mission, count, message):
    assert run(["draw", "--mission", mission, *["--green", "venator"] * count]) == 2
    assert message in capsys.readouterr().err


def test_a_table_game_has_six_seats_a_talk_timer_and_a_result(client, clock):
    small = {"units": [{"chassis": "warhound"}]}
    game = ApiGame.create(
        client, "table", mission="clash-of-titans", seed=1, rounds=1, forces={"blue": small, "green": small}
    )
    assert list(game.tokens) == SEATS
    view = game.play(until=lambda view: any(ask["topic"] == "clash-edge-roll" for ask in view["asks"]))
    for ask in view["asks"]:
        game.act(ask["seat"], "answer", ask=ask["id"], answer=[6 if ask["side"] == "blue" else 1])
    view = game.view("blue-1")
    assert game.post("blue-2", "answers", ask=view["ask"]["id"], answer="keep").status_code == 403
    assert game.play(until=lambda view: view["phase"] == "strategy")["talk"] == {"blue": 0, "green": 0}
    assert game.play(until=lambda view: view["phase"] == "movement")["talk"] == {"blue": 120, "green": 120}
    clock[0] += 45
    assert "1:15" in game.page("green-3")
    assert "measured when the battle ends" in client.get(game.watch).text
    assert game.play()["over"]
    assert "The final score" in client.get(game.watch).text


def test_any_seat_of_a_screen_game_can_be_a_bot(client):
    small = {"units": [{"chassis": "warhound"}]}
    bots = {seat: "random" for seat in SEATS if seat != "green-2"}
    game = ApiGame.create(
        client, "screen", mission="clash-of-titans", seed=1, rounds=1, bots=bots, forces={"blue": small, "green": small}
    )
    view = game.view("green-2")
    assert view["waiting_for"] == ["green-2"]
    assert "talk-green" in game.page("green-2")
    assert "If it ended now" in client.get(game.watch).text
    assert game.play()["over"]
