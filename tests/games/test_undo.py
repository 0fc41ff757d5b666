import pytest

from moderati.errors import IllegalAnswerError, StaleAskError
from moderati.games.errors import NotYoursError
from tests.support.companion import TableGame
from tests.support.serving import client  # noqa: F401


def texts(view):
    return [event["text"] for event in view["events"]]


def past_the_roll_off(sit, **opening):
    """A screen game in which Blue's last answer was followed by dice."""
    sitting = sit("screen", **opening)
    ask = sitting.play_to("terrain")
    sitting.step()
    return sitting, ask


def test_at_a_table_anyone_undoes_anything_and_both_read_of_it(sit):
    sitting = sit()
    sitting.act("blue", "edit", unit="b1", set={"heat": 2})
    sitting.act("blue", "edit", unit="b1", set={"heat": 3})
    assert sitting.act("green", "undo")["units"][0]["heat"] == 2
    sitting.restart()
    assert sitting.act("green", "undo")["units"][0]["heat"] == 0
    for seat in ("blue", "green"):
        assert sum(text.startswith("Green takes back") for text in texts(sitting.view(seat))) == 2
    with pytest.raises(IllegalAnswerError, match="nothing to undo"):
        sitting.act("blue", "undo")


def test_two_phones_that_undo_the_same_thing_undo_it_once(sit):
    sitting = sit()
    sitting.act("blue", "edit", unit="b1", set={"heat": 1})
    mark = sitting.act("blue", "edit", unit="b1", set={"heat": 2})["undo"]["mark"]
    sitting.act("blue", "undo", mark=mark)
    with pytest.raises(StaleAskError):
        sitting.act("green", "undo", mark=mark)
    assert sitting.view()["units"][0]["heat"] == 1


def test_a_sealed_choice_comes_back_freely_with_the_same_hand_and_a_new_id(sit):
    sitting = sit("screen")
    first = sitting.view()["ask"]
    answered = sitting.act("blue", "answer", ask=first["id"], answer=first["suggestion"])
    assert answered["undo"]["free"]
    again = sitting.act("blue", "undo")["ask"]
    assert again["options"] == first["options"]
    assert again["id"] != first["id"]
    assert not any(option["label"] in str(sitting.view("green")) for option in first["options"])


def test_once_a_secret_has_shown_the_opponent_is_asked(sit):
    sitting = sit("screen")
    while not any("Secondary Objective is" in text for text in texts(sitting.view())):
        sitting.step()
    assert not sitting.view("green")["undo"]["free"]
    assert not sitting.view("blue")["undo"]["free"]


def test_once_a_die_has_shown_only_the_opponent_can_allow_it(sit):
    sitting, ask = past_the_roll_off(sit)
    assert sitting.act("blue", "undo")["undo_request"]["seat"] == "blue"
    assert sitting.view()["table"]["terrain"]
    with pytest.raises(NotYoursError):
        sitting.act("blue", "undo-reply", agree=True)
    view = sitting.act("green", "undo-reply", agree=True)
    assert (view["table"]["terrain"], view["undo_request"]) == ([], None)
    assert sitting.view()["ask"]["topic"] == ask.topic


def test_a_refused_undo_changes_nothing_but_the_log(sit):
    sitting, _ = past_the_roll_off(sit)
    state = sitting.game.battle.state
    sitting.act("blue", "undo")
    view = sitting.act("green", "undo-reply", agree=False)
    assert sitting.game.battle.state is state
    assert any("does not let Blue" in text for text in texts(view))


def test_playing_on_withdraws_a_request(sit):
    sitting, _ = past_the_roll_off(sit)
    sitting.act("blue", "undo")
    sitting.step()
    with pytest.raises(StaleAskError):
        sitting.act("green", "undo-reply", agree=True)


def test_on_screen_no_one_takes_back_the_opponents_move(sit):
    sitting, _ = past_the_roll_off(sit)
    with pytest.raises(NotYoursError):
        sitting.act("green", "undo", mark=sitting.view("blue")["undo"]["mark"])


def test_a_bot_always_agrees_and_the_dice_are_rolled_anew(sit):
    sitting, _ = past_the_roll_off(sit, bots={"green": "random"})
    rolls = set()
    for _ in range(3):
        rolls.add(str([event["dice"] for event in sitting.view()["events"] if event["dice"]]))
        assert sitting.act("blue", "undo")["ask"]["topic"] == "terrain"
        sitting.step()
    assert len(rolls) == 3


def heats(sitting):
    return {unit["id"]: unit["heat"] for unit in sitting.view()["units"] if unit["heat"]}


def heat_up(sitting, seat, unit, **args):
    return sitting.act(seat, "edit", unit=unit, add={"heat": 1}, **args)


def test_undo_of_a_tap_takes_that_tap_alone(sit):
    sitting = sit()
    heat_up(sitting, "blue", "b1", action_id="good")
    heat_up(sitting, "green", "g1", action_id="wrong")
    heat_up(sitting, "blue", "b2", action_id="wrong")
    sitting.restart()
    sitting.act("blue", "undo", tap="wrong")
    assert heats(sitting) == {"b1": 1, "g1": 1}
    assert sitting.act("blue", "undo", tap="good")["undo_to_confirm"]
    assert heats(sitting) == {"b1": 1, "g1": 1}


def test_undo_of_a_refused_tap_takes_nothing(sit):
    sitting = sit()
    heat_up(sitting, "blue", "b1")
    with pytest.raises(StaleAskError, match="Nothing was undone"):
        sitting.act("blue", "undo", tap="refused")
    assert heats(sitting) == {"b1": 1}


def test_undo_asks_before_it_takes_a_later_tap(sit):
    sitting = sit()
    mark = heat_up(sitting, "blue", "b1")["undo"]["mark"]
    heat_up(sitting, "green", "g1")
    asked = sitting.act("blue", "undo", mark=mark, through=mark)["undo_to_confirm"]
    assert [each["seat"] for each in asked] == ["blue", "green"]
    assert not sitting.view("green")["undo_to_confirm"]
    heat_up(sitting, "green", "g2")
    asked = sitting.act("blue", "undo", mark=mark, through=asked[-1]["mark"])["undo_to_confirm"]
    assert (len(asked), len(heats(sitting))) == (3, 3)
    assert not sitting.act("blue", "undo", mark=mark, through=asked[-1]["mark"])["undo_to_confirm"]
    assert heats(sitting) == {}


@pytest.mark.parametrize("mode", ["table", "screen"])
def test_redo_brings_back_each_undo_with_the_same_dice(sit, mode):
    sitting = sit(mode, **{"bots": {"green": "random"}} if mode == "screen" else {})
    sitting.play_to("terrain")

    def position():
        battle = sitting.game.battle
        told = [(event.text, event.dice) for event in battle.events("blue") if event.kind != "undo"]
        return battle.state, [ask.fingerprint() for ask in battle.asks], told, sitting.view()["undo"]

    positions = [position()]
    for _ in range(3):
        sitting.step()
        positions.append(position())
    for _ in range(2):
        for _ in range(3):
            sitting.act("blue", "undo")
        assert position() == positions[0]
        for expected in positions[1:]:
            sitting.restart()
            sitting.act("blue", "redo")
            assert position() == expected
    assert sum(event.kind == "undo" for event in sitting.game.battle.events()) == 12
    assert sitting.view()["redo"] is None


def test_playing_on_ends_the_chance_to_redo(sit):
    sitting = sit()
    heat_up(sitting, "blue", "b1")
    assert sitting.act("blue", "undo")["redo"]["label"].startswith("a change")
    heat_up(sitting, "green", "g1")
    with pytest.raises(StaleAskError):
        sitting.act("blue", "redo")


def test_on_screen_no_one_redoes_the_opponents_move(sit):
    sitting = sit("screen")
    sitting.step()
    assert sitting.act("blue", "undo")["redo"]
    with pytest.raises(StaleAskError):
        sitting.act("green", "redo")


def test_a_request_gives_its_true_reason(sit):
    sitting, _ = past_the_roll_off(sit)
    assert sitting.act("blue", "undo")["undo_request"]["reason"] == "Dice have been rolled"
    sitting.play_to("deploy")
    first = sitting.game.waiting_for()[0].id
    while sitting.game.marks[-1].seat != first or sitting.game.waiting_for()[0].id == first:
        sitting.step()
    sitting.step()
    assert sitting.act(first, "undo")["undo_request"]["reason"] == "An opponent has made a choice"


def test_a_player_is_told_when_the_opponent_plays_on_past_a_request(sit):
    sitting, _ = past_the_roll_off(sit)
    while [seat.id for seat in sitting.game.waiting_for()] != ["green"]:
        sitting.step()
    sitting.act("blue", "undo")
    sitting.step()
    assert "Green played on, so Blue has not taken back" in sitting.view()["notices"][0]
    assert any("Green played on" in text for text in texts(sitting.view()))


@pytest.mark.parametrize("earlier_tap", [False, True])
def test_undo_takes_back_a_set_up_that_was_left_to_the_app(sit, earlier_tap):
    sitting = sit("screen", bots={"green": "random"})
    if earlier_tap:
        sitting.step()
    topic = sitting.view()["ask"]["topic"]
    assert sitting.act("blue", "stand", id="set-up")["round"] == 1
    view = sitting.act("blue", "undo")
    assert (view["round"], view["ask"]["topic"], view["settings"]) == (0, topic, {})
    view = sitting.act("blue", "redo")
    assert (view["round"], view["settings"]) == (1, {"set-up": True})


@pytest.mark.parametrize(("redone", "to_hit"), [(False, 3), (True, 5)])
def test_a_tap_that_was_undone_does_not_come_back_on_the_next_sheet(client, redone, to_hit):  # noqa: F811
    game = TableGame.stage(client, ["reaver"], ["warhound"])
    game.act("blue", "sheet", unit="b1", target="g1", show=True)
    game.act("blue", "sheet", unit="b1", shot={"sight": {"obscured": 2}})
    for action in ("undo", "redo")[: 1 + redone]:
        game.act("blue", action)
    game.act("blue", "finish-sheet", unit="b1")
    game.edit(set={"round": 2})
    game.act("blue", "sheet", unit="b1", show=True)
    assert f"hit <b>{to_hit}+</b>" in game.page("blue").partition('aria-label="Gatling Blaster"')[2][:600]
