import json
from contextlib import nullcontext

import pytest

from moderati.armoury.presets import preset
from moderati.errors import ModeratiError, SaveError, StaleAskError
from moderati.games import exports, joining
from moderati.games.errors import NoSuchGameError, NotYoursError
from moderati.games.new_game import bring_force
from moderati.games.seats import SPECTATOR
from moderati.games.views import seat_view
from moderati.scenarios.draw import draw

ONE_PHONE = [["blue", "green"]]


def answer(sitting, token="blue"):
    ask = sitting.view(token)["ask"]
    return sitting.act(token, "answer", ask=ask["id"], answer=ask["suggestion"])


def test_a_shared_phone_shows_a_secret_only_between_hand_over_and_answer(sit):
    sitting = sit(phones=ONE_PHONE)
    assert (sitting.view()["asks"], sitting.view()["waiting_for"]) == ([], ["blue", "green"])
    assert [ask["seat"] for ask in sitting.act("blue", "hand-over", seat="green")["asks"]] == ["green"]
    after = answer(sitting)
    assert (after["asks"], after["secrets"], after["waiting_for"]) == ([], {}, ["blue"])


def test_a_phone_cannot_be_handed_to_a_seat_that_it_lacks(sit):
    with pytest.raises(NotYoursError):
        sit().act("blue", "hand-over", seat="green")


def test_an_opponent_on_cardboard_is_not_asked_to_buy_stratagems(sit):
    sitting = sit(cardboard="green")
    sitting.play_to("stratagems")
    assert [ask.seat for ask in sitting.game.battle.asks] == ["blue"]


@pytest.mark.parametrize("bots", [{}, {"green": "random"}])
def test_a_secret_ask_with_one_answer_is_never_put_on_screen(sit, bots):
    sitting, forced = sit("screen", bots=bots), False
    ask = sitting.play_to("stratagems")
    sitting.act("blue", "answer", ask=ask.id, answer=[])
    while sitting.game.battle.state.phase in ("set-up", "strategy") and not forced:
        forced = any(ask.secret and ask.seat == "blue" and ask.is_forced() for ask in sitting.game.battle.asks)
        sitting.step()
    assert not forced


def test_a_join_link_works_once(sit):
    sitting = sit(phones=[["blue"]])
    with sitting.manager.changing(sitting.id) as game:
        joining.invite(game, "green")
        code = game.seats["green"].invitation
        joining.join(game, code, "first", "a browser", " Ana\n\tB ")
    assert sitting.view("first")["seats"][1]["player"] == "Ana B"
    with pytest.raises(NoSuchGameError, match="used already"):
        joining.join(sitting.game, code, "second", "another browser")


def test_a_rejoin_request_opens_nothing_until_it_is_approved_and_then_shuts_the_lost_phone_out(sit):
    sitting = sit()
    with sitting.manager.changing(sitting.id) as game:
        joining.request_rejoin(game, "green", "new", "a browser")
    with pytest.raises(NoSuchGameError):
        sitting.view("new")
    sitting.act("blue", "admit", number=sitting.game.record.knocks[0].number, agree=True)
    assert sitting.view("new")["seat"] == "green"
    with pytest.raises(NoSuchGameError):
        sitting.view("green")


@pytest.mark.parametrize(("organiser", "allowed"), [("a third", False), ("blue's", True), ("green's", True)])
def test_an_opponent_lets_a_phone_in_only_if_no_organiser_could(sit, organiser, allowed):
    sitting = sit()
    with sitting.manager.changing(sitting.id) as game:
        game.record.host = organiser
        for key in game.record.keys.values():
            key.browser = f"{key.seats[0]}'s"
        joining.request_rejoin(game, "green", "new", "a browser")
    with nullcontext() if allowed else pytest.raises(NotYoursError, match="organiser"):
        sitting.act("blue", "admit", number=sitting.game.record.knocks[0].number, agree=True)
    assert bool(joining.ousted_from(sitting.game, "green's")) == allowed


def test_a_force_brought_on_joining_restarts_the_set_up_and_keeps_the_other(sit):
    sitting = sit(forces={"blue": preset("legio-1500")})
    old = sitting.view()["ask"]["id"]
    answer(sitting)
    with sitting.manager.changing(sitting.id) as game:
        bring_force(game, "green", preset("legio-1750"))
    sitting.restart()
    armies = sitting.game.battle.state.armies
    assert (armies["blue"].points, armies["green"].name) == (preset("legio-1500").points, "Legio spearhead")
    assert old not in [ask.id for ask in sitting.game.battle.asks]
    assert sitting.view()["undo"] is None


def test_a_bot_cannot_play_at_a_table(sit):
    with pytest.raises(ModeratiError, match="real table"):
        sit(bots={"green": "random"})


def test_a_spectator_may_answer_nothing_and_sees_no_secret(sit):
    sitting = sit()
    sitting.play_to("stratagems")
    view = seat_view(sitting.game, SPECTATOR)
    assert (view["asks"], view["secrets"], view["undo"]) == ([], {}, None)


def test_a_full_save_needs_everyone_and_never_holds_the_seed(sit):
    sitting = sit(seed=987654321987)
    sitting.act("blue", "agree-to-export")
    with pytest.raises(NotYoursError, match="Green"):
        exports.full_save(sitting.game)
    sitting.act("green", "agree-to-export")
    text = json.dumps(exports.full_save(sitting.game))
    assert "987654321987" not in text
    copy = exports.import_game("copy", json.loads(text), "save.json")
    assert copy.battle.state == sitting.game.battle.state
    assert [ask.options for ask in copy.battle.asks] == [ask.options for ask in sitting.game.battle.asks]
    assert copy.battle.world.seed != int(json.loads(text)["seed"])


def test_a_seats_own_export_cannot_be_imported(sit):
    with pytest.raises(SaveError, match="one seat's view"):
        exports.import_game("copy", exports.own_export(sit().game, SPECTATOR), "view.json")


@pytest.mark.parametrize("keep", [True, False])
def test_players_swap_roles_with_their_forces_or_without(sit, keep):
    forces = {"blue": preset("axiom"), "green": preset("legio-2500")}
    sitting = sit(briefing=draw(1, mission="stronghold"), forces=forces, players={"blue": "Ana"})
    sitting.act("blue", "swap-roles", seat="blue", keep_forces=keep)
    with pytest.raises(StaleAskError):
        sitting.act("green", "swap-roles", seat="green")
    sitting.restart()
    assert (sitting.view("blue")["seat"], sitting.view("green")["seat"]) == ("green", "blue")
    assert sitting.game.seats["green"].name == "Ana (Green)"
    assert sitting.game.battle.state.armies["green"].name == forces["blue" if keep else "green"].name


def test_roles_are_not_swapped_later_or_where_there_are_none(sit):
    later = sit(briefing=draw(1, mission="stronghold"))
    later.step()
    for sitting in (later, sit()):
        with pytest.raises(ModeratiError, match="first step"):
            sitting.act("blue", "swap-roles")
