"""A seat's secrets are shown only with its word, or else the log says so for good."""

import pytest

from moderati.games import exports, joining
from moderati.games.errors import NotYoursError
from moderati.games.storage.manager import seated
from moderati.rosters import read_roster
from moderati.ui.game_pages import game_page
from moderati.ui.past_games import briefing_page, review_page
from moderati.ui.watching import watch_page

ONE_PHONE = [["blue", "green"]]


def told(sitting, token="blue"):
    return " ".join(event["text"] for event in sitting.view(token)["events"])


def in_round_one(sit, **options):
    sitting = sit(**options)
    while sitting.game.battle.state.round == 0:
        sitting.step()
    return sitting


def score_alone(sitting, changes):
    """Blue goes as far towards the result as one phone can. Returns the mark to undo it all."""
    mark = sitting.act("blue", "edit", set=changes)["undo"]["mark"]
    while not (view := sitting.view())["over"] and (view["asks"] or not view["waiting_for"]):
        if view["asks"]:
            sitting.act("blue", "answer", ask=view["asks"][0]["id"], answer=view["asks"][0]["suggestion"])
        else:
            sitting.act("blue", "begin", due=view["due"][-1]["id"])
    return mark


@pytest.mark.parametrize("changes", [{"ended": True}, {"rounds": 1, "phase": "end"}])
def test_one_phone_cannot_score_its_way_to_the_other_sides_secrets(sit, changes):
    sitting = in_round_one(sit)
    score_alone(sitting, changes)
    assert (sitting.view()["over"], sitting.view()["waiting_for"]) == (False, ["green"])
    ask = sitting.view("green")["ask"]["id"]
    with pytest.raises(NotYoursError):
        sitting.act("blue", "answer", ask=ask, answer="show")
    with pytest.raises(NotYoursError):
        exports.full_save(sitting.game)
    sitting.act("green", "edit", unit="g1", add={"heat": 1})  # another tap is not Green's word
    assert sitting.view()["waiting_for"] == ["green"]
    assert sitting.act("green", "answer", ask=sitting.view("green")["ask"]["id"], answer="wait")["phase"] != "scoring"
    assert "are shown" not in told(sitting)


def test_going_back_past_the_reveal_needs_the_other_side_and_stays_in_the_log(sit):
    sitting = in_round_one(sit)
    mark = score_alone(sitting, {"ended": True})
    while not sitting.game.over:
        sitting.step()
    assert sitting.act("blue", "undo", mark=mark)["over"]
    assert not sitting.act("green", "undo-reply", agree=True)["over"]
    assert "Secrets had been shown" in told(sitting, "green")


def test_a_seat_with_no_device_is_not_asked_and_the_log_keeps_that_its_secrets_were_shown(sit):
    sitting = in_round_one(sit)
    with sitting.manager.changing(sitting.id) as game:
        joining.invite(game, "green")
    mark = score_alone(sitting, {"ended": True})
    assert sitting.game.over
    assert not sitting.act("blue", "undo", mark=mark)["over"]
    assert "Secrets had been shown" in told(sitting)


@pytest.mark.parametrize("mode", ["table", "screen"])
def test_the_second_to_choose_a_secondary_cannot_choose_again_unasked(sit, mode):
    sitting = sit(mode)
    sitting.play_to("secondary")
    sitting.step()
    sitting.step()
    view = sitting.act("green", "undo")
    assert view["undo_request"]["reason"] == "Secrets have been shown"
    assert all(ask["topic"] != "secondary" for ask in view["asks"])


def test_on_one_phone_the_log_keeps_that_the_secondaries_were_seen(sit):
    sitting = sit(phones=ONE_PHONE)
    for seat in ("blue", "green"):
        ask = sitting.act("blue", "hand-over", seat=seat)["ask"]
        sitting.act("blue", "answer", ask=ask["id"], answer=ask["suggestion"])
    assert "shared device" not in told(sitting)
    sitting.act("blue", "hand-over", seat="green")
    sitting.act("blue", "undo")
    assert "Secrets had been shown" in told(sitting)
    assert "The secrets of Green are shown on the shared device" in told(sitting)


@pytest.mark.parametrize("mode", ["table", "screen"])
def test_a_listed_stratagem_that_we_do_not_enforce_is_hidden_from_the_opponent(sit, mode):
    force = read_roster("Reaver: gatling, laser, apoc\nStratagems: Zorbo Gambit", "a list").force
    game = sit(mode, forces={"green": force}).game

    def shown_to(token):
        viewer = seated(game, token)
        pages = [game_page(game, viewer, {"tab": "cards"}), review_page(game, viewer), briefing_page(game, viewer)]
        return f"{pages} {exports.own_export(game, viewer)} {game.view(viewer).state.armies}"

    assert ("Zorbo" in shown_to("green"), "Zorbo" in shown_to("blue")) == (True, False)
    assert "Zorbo" not in watch_page(game)
