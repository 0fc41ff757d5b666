"""Asks, answers, open steps and edits, over a rulebook of a few lines."""

import json
from dataclasses import replace

import pytest

from moderati.engine.asks import Choose, Option, Pick
from moderati.engine.battle import Battle
from moderati.engine.rolls import Band, Roll, keyed_faces, parse_dice
from moderati.engine.saves import dump_battle, load_battle
from moderati.engine.state import Task
from moderati.engine.step import World
from moderati.errors import IllegalAnswerError, SaveError, StaleAskError
from moderati.scenarios.rulebook import RULEBOOK
from tests.support.battles import between_bots, plain_state

LEFT, RIGHT = Option("left", "Left"), Option("right", "Right")


def warm(step, task):
    """Rolls a die for each point of heat and one more, then asks whether to gain as much heat as hits."""
    titan = step.state.units[task.unit]
    faces = step.dice.roll(titan, "warm", "Warm", titan.heat + 1, bands=(Band(1, "Miss"), Band(4, "Hit")))
    titan.shields_lost += 1
    if step.players.confirm(titan, "keep", "Keep it?"):
        titan.heat += sum(face >= 4 for face in faces)


def set_heat(step, task):
    if task.args["heat"] > 4:
        raise IllegalAnswerError("Too hot.")
    step.state.units[task.args.get("on", task.unit)].heat = task.args["heat"]


def seal(step, _task):
    asks = [
        Choose(topic="seal", prompt="", side=side, secret=True, options=[LEFT, RIGHT]) for side in ("blue", "green")
    ]
    for ask, answer in zip(asks, step.ask_together(asks), strict=True):
        step.state.secrets[ask.side]["way"] = (answer,)
        step.tell(answer, only=ask.side)


def no_choice(step, task):
    step.players.choose("blue", "only", "", [LEFT], secret=task.detail == "secret")


BOOK = replace(RULEBOOK, steps={"warm": warm, "set-heat": set_heat, "seal": seal, "no-choice": no_choice})


@pytest.fixture
def battle():
    state = plain_state(on_screen=False, free_play=True)
    state.agenda = []
    return Battle(BOOK, state, World(seed=1, real_dice=True))


def reply(battle, unit, answer):
    battle.answer(next(ask.id for ask in battle.asks if ask.unit == unit), answer)


def test_an_open_step_shows_in_the_view_but_commits_only_at_its_end(battle):
    battle.begin(Task("warm", unit="b1"))
    reply(battle, "b1", {"counts": [0, 1]})
    assert (battle.view("green").state.units["b1"].shields_lost, battle.state.units["b1"].shields_lost) == (1, 0)
    reply(battle, "b1", "yes")
    assert (battle.state.units["b1"].heat, battle.open) == (1, [])


@pytest.mark.parametrize(
    "answer", [[7], [1, 2], {"counts": [1, 1]}, {"counts": [2, -1]}, {"counts": 1}, "4", [True], [1.5], 4]
)
def test_an_illegal_answer_changes_nothing(battle, answer):
    battle.begin(Task("warm", unit="b1"))
    before = dump_battle(battle)
    with pytest.raises(IllegalAnswerError):
        reply(battle, "b1", answer)
    assert dump_battle(battle) == before


def test_an_answer_counts_once(battle):
    battle.begin(Task("warm", unit="b1"))
    ask_id = battle.asks[0].id
    battle.answer(ask_id, [4])
    with pytest.raises(StaleAskError):
        battle.answer(ask_id, [1])


def test_steps_on_different_units_are_open_at_once_and_both_land(battle):
    battle.begin(Task("warm", unit="b1"))
    battle.begin(Task("warm", unit="g1"))
    reply(battle, "g1", [6])
    green_ask = battle.asks[1].id
    reply(battle, "b1", [6])
    assert [battle.current.units[unit].shields_lost for unit in ("b1", "g1")] == [1, 1]
    reply(battle, "b1", "yes")
    battle.answer(green_ask, "yes")
    assert [battle.state.units[unit].heat for unit in ("b1", "g1")] == [1, 1]


def test_an_edit_to_a_unit_in_an_open_step_applies_when_the_step_commits(battle):
    battle.begin(Task("warm", unit="b1"))
    battle.edit(Task("set-heat", unit="b1", args={"heat": 3}))
    battle.edit(Task("set-heat", unit="b2", args={"heat": 2}))
    with pytest.raises(IllegalAnswerError):
        battle.edit(Task("set-heat", unit="b1", args={"heat": 9}))
    assert (battle.state.units["b1"].heat, battle.state.units["b2"].heat) == (0, 2)
    reply(battle, "b1", [6])
    reply(battle, "b1", "yes")
    assert (battle.state.units["b1"].heat, battle.state.units["b1"].shields_lost) == (3, 1)


def test_answers_that_no_longer_fit_are_dropped_and_the_players_are_told(battle):
    battle.begin(Task("warm", unit="b1"))
    reply(battle, "b1", [6])
    old_ask = battle.asks[0].id
    battle.edit(Task("set-heat", args={"heat": 2, "on": "b1"}))
    assert (battle.asks[0].count, len(battle.notices)) == (3, 1)
    with pytest.raises(StaleAskError):
        battle.answer(old_ask, "yes")


def test_sealed_choices_are_open_together_and_stay_with_their_side(battle):
    battle.begin(Task("seal"))
    blue, green = battle.asks
    battle.answer(green.id, "right")
    assert [ask.id for ask in battle.asks] == [blue.id]
    battle.answer(blue.id, "left")
    assert battle.view("blue").state.secrets == {"blue": {"way": ("left",)}, "green": {}}
    assert battle.view(None).state.secrets == {"blue": {}, "green": {}}
    assert ([event.text for event in battle.events("green")], battle.events()) == (["right"], [])


def test_an_ask_with_one_answer_is_put_only_if_it_is_secret(battle):
    battle.begin(Task("no-choice"))
    assert not battle.asks
    battle.begin(Task("no-choice", detail="secret"))
    assert battle.asks


def test_the_app_rolls_on_request_and_a_reload_keeps_those_dice(battle):
    battle.begin(Task("warm", unit="b1"))
    reply(battle, "b1", None)
    again = load_battle(json.loads(json.dumps(dump_battle(battle))), BOOK)
    assert again.open == battle.open
    assert again.open[0].answers[0].by == "dice"


def test_keyed_dice_are_fair_and_depend_on_seed_and_ask():
    def faces(seed, ask_id, **terms):
        return keyed_faces(seed, Roll(topic="", prompt="", id=ask_id, count=6000, **terms))

    rolled = faces(1, "1-0")
    assert rolled == faces(1, "1-0")
    assert rolled not in (faces(2, "1-0"), faces(1, "1-1"))
    assert all(abs(rolled.count(face) - 1000) < 116 for face in range(1, 7))  # 4 sigma
    assert abs(faces(1, "1-0", reroll_below=2).count(1) - 6000 / 36) < 51


def test_dice_notation():
    assert [parse_dice(text) for text in ("4", "D3+1", "2d6")] == [(0, 0, 4), (1, 3, 1), (2, 6, 0)]
    with pytest.raises(ValueError, match="not a number or dice"):
        parse_dice("D")


def test_a_pick_lists_only_what_it_accepts():
    options = [Option(name, name, cost=cost) for name, cost in (("a", 1), ("b", 2), ("c", 2))]
    ask = Pick(topic="", prompt="", options=options, least=1, budget=3)
    assert ask.candidates() == [("a",), ("b",), ("c",), ("a", "b"), ("a", "c")]
    assert all(ask.fault(answer) for answer in [(), ("b", "c"), ("a", "a"), ("z",)])


@pytest.fixture(scope="module")
def save():
    return json.dumps(dump_battle(between_bots(plain_state(rounds=1), 1).run()))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data.update(version=99), "format 99 by a newer Moderati"),
        (lambda data: data.pop("format"), "not a saved Moderati battle"),
        (lambda data: data.pop("log"), "damaged"),
        (lambda data: data["state"]["units"]["b1"].update(heat=40), "heat is 40"),
        (lambda data: data["state"]["units"]["b1"].update(status="lost"), "its status is 'lost'"),
        (lambda data: data["state"]["table"].update(width=1e9), "table must measure"),
        (lambda data: data["state"]["units"]["b1"].update(heat="hot"), "heat"),
        (lambda data: data["state"]["effects"].append({"id": "mizt", "side": None}), "unknown card or rule 'mizt'"),
        (lambda data: data["log"][-1]["patch"].append({"path": ["no", "such"], "new": 1}), "log does not fit"),
    ],
)
def test_a_damaged_save_is_refused_with_its_cause(save, damage, message):
    data = json.loads(save)
    damage(data)
    with pytest.raises(SaveError, match=f"^battle.json: .*{message}"):
        load_battle(data, RULEBOOK, place="battle.json")
