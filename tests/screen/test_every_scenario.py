"""Every card and mission, played to its score through the routes, with the page drawn for each new sort of ask."""

import pytest

from moderati.scenarios.briefing import BATTLEFIELDS, MAPS, MISSIONS, OPTIONS, PLANETS, PRIMARIES, SECONDARIES, Briefing
from moderati.scenarios.code import to_code
from tests.screen.staged import Sketcher, controls
from tests.support.serving import ApiGame

DRAWS = range(max(map(len, (MAPS, PRIMARIES, PLANETS, BATTLEFIELDS, SECONDARIES))))


def play_to_the_score(game, keep=""):
    """Blue follows the hints: by the map's own button where there is one, and else as the hint's button does."""
    view, seen = game.view(), set()
    while not view["over"]:
        ask = view["ask"]
        sort = view["phase"], ask["kind"], ask["topic"]
        page = "" if sort in seen else game.page("blue", f"?ask={ask['id']}&hint=1&unit=g1")
        seen.add(sort)
        if ask["topic"] == "secondary":
            view = game.act("blue", "answer", ask=ask["id"], answer=keep)
        elif "data-sketch" in page:
            view = Sketcher(game).do("hint").confirm()
        else:
            assert not page or ("answer", {"ask": ask["id"], "answer": ask["suggestion"]}) in controls(page).values()
            view = game.step(view)
    assert view["verdict"]["reason"]
    assert 'id="verdict"' in game.page("blue")
    assert 'data-kind="verdict"' in game.page("blue", "/replay?step=9999")
    return view


@pytest.mark.slow
@pytest.mark.parametrize("number", DRAWS)
def test_every_card(client, number):
    def nth(deck, ahead=0):
        return deck[(number + ahead) % len(deck)]

    hands = (nth(SECONDARIES), nth(SECONDARIES, 1)), (nth(SECONDARIES, 2), nth(SECONDARIES, 3))
    cards = {"primary": nth(PRIMARIES), "planetary": nth(PLANETS), "battlefield": nth(BATTLEFIELDS)}
    code = to_code(Briefing(map=nth(MAPS), hands=hands, layout=number, **cards))
    forces = {"blue": "household"} if number % 4 == 2 else {}
    game = ApiGame.create(client, "screen", seed=number, code=code, forces=forces, bots={"green": "standard"})
    view = play_to_the_score(game, keep=nth(SECONDARIES))
    assert {*cards.values(), nth(SECONDARIES)} <= set(view["rules"])
    assert {award["column"] for award in view["awards"]} >= {"primary", "secondary"}


@pytest.mark.slow
@pytest.mark.parametrize("mission", [each for each in MISSIONS if each != "clash-of-titans"])
def test_every_mission(client, mission):
    game = ApiGame.create(client, "screen", seed=1, mission=mission, bots={"green": "standard"})
    assert mission in play_to_the_score(game)["rules"]


@pytest.mark.slow
def test_the_optional_rules_of_an_open_table(client):
    game = ApiGame.create(client, "screen", seed=1, options=OPTIONS[:4], bots={"green": "standard"})
    keep = game.view()["ask"]["suggestion"]
    assert set(OPTIONS[:4]) <= set(play_to_the_score(game, keep)["rules"])
