"""The rules that interrupt an attack, as players meet them on a table's sheets."""

from dataclasses import replace

import pytest

from moderati.armoury import muster
from tests.support.army import having
from tests.support.companion import TableGame
from tests.support.serving import in_process


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    with in_process(tmp_path_factory.mktemp("data")) as client:
        yield lambda *units, **options: TableGame.stage(client, *units, **options)


def tap(game, **args):
    return game.act("blue", "sheet", unit="b1", **args)


def topics(game, seat="blue"):
    return [ask["topic"] for ask in game.view(seat)["asks"]]


def drop_shields(state):
    state.units["g1"].shields_lost = 4


def test_firmus_asks_nothing_and_its_tick_holds_the_attacker_to_its_target(stage):
    game = stage(["reaver"], [having("", each, maniple="firmus") for each in ("reaver", "warhound")])
    tap(game, target="g2", show=True)
    assert topics(game) == ["sheet"]
    tap(game, tick="firmus")
    tap(game, gun="1", shields=1)
    game.act("blue", "finish-sheet", unit="b1")
    assert "uses Defensive Engagement" in game.told()
    assert game.unit("g2")["shields_lost"] == 1


def test_noble_sacrifice_waits_for_its_tick(stage):
    green = [having("", maniple="dominus"), replace(muster.banner("questoris"), maniple="dominus")]
    game = stage(["reaver"], green, arrange=drop_shields)
    tap(game, target="g1", show=True)
    tap(game, gun="1", location="body", grade=1)
    assert topics(game, "green") == ["sheet"]
    tap(game, gun="1", clear=True)
    tap(game, tick="dominus-noble-sacrifice")
    tap(game, gun="1", location="body", grade=1)
    assert topics(game, "green") == ["save"]  # the Knights' ion shields


def test_a_warp_conduit_may_be_ticked_after_the_weapons(stage):
    game = stage([having("warp-conduit", corrupted=True)], ["reaver"])
    tap(game, target="g1", show=True)
    tap(game, gun="1", shields=1)
    tap(game, tick="warp-conduit")
    game.act("blue", "finish-sheet", unit="b1")
    assert topics(game) == ["tempest"]


def test_construct_shields_ask_how_many_saves_failed(stage):
    game = stage(["reaver"], [muster.banner("errax", 4)])
    tap(game, target="g1", show=True)
    tap(game, gun="1", grade=1)
    game.reply("failed-saves", "3", "green")
    game.act("blue", "finish-sheet", unit="b1")
    assert "1 shield level left" in game.told()
