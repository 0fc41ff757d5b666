import pytest

from moderati.errors import IllegalAnswerError, StaleAskError
from moderati.games.errors import NotYoursError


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
