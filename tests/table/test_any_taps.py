"""Whatever players tap, in whatever order, a game refuses it in words or takes it, and can still be scored."""

import random
from contextlib import suppress

import pytest

from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.errors import ModeratiError
from moderati.games import views
from moderati.games.storage.manager import seated
from moderati.games.table import battle_edits, unit_edits
from moderati.games.table.actions import HELP
from moderati.games.table.sheets.draft import SHEET
from moderati.rules.sequence import PHASES
from moderati.scenarios.briefing import MISSIONS, OPTIONS
from moderati.ui.game_pages import game_page
from tests.support.companion import TableGame, any_answer
from tests.support.following.hands import keys_on

VALUES = (
    0,
    1,
    2,
    True,
    True,
    False,
    "",
    "destroyed",
    "fielded",
    "reserve",
    "shutdown",
    "charge",
    "guns",
    "b1",
    *PHASES,
)
QUERIES = ({}, {"unit": "b1"}, {"unit": "g2"}, {"tab": "cards"}, {"tab": "hand"}, {"tab": "log"})


def onward(game, viewer, luck):
    if asks := game.asks(viewer):
        ask = views.ask_view(asks[0]) | {"suggestion": views.suggestion(game, asks[0])}
        return "answer", {"ask": ask["id"], "answer": any_answer(ask, luck)}
    return "begin", {"due": views.task_id(game.battle.state.agenda[0])}


def stray(game, luck):
    state = game.battle.state
    unit = luck.choice(list(state.units.values()))
    how, value = luck.choice([("add", 1), *[("set", luck.choice(VALUES))] * 3])
    key = luck.choice([key for key in battle_edits.editors_of(state) if key != "ended" or luck.random() < 0.1])
    taps = [
        *[("edit", {"unit": unit.id, how: {luck.choice(list(unit_edits.editors_of(unit))): value}})] * 4,
        *[("start", {"step": luck.choice(list(HELP)), "unit": unit.id, "unaided": luck.random() < 0.5})] * 2,
        ("start", {"step": "activate", "unit": unit.id}),
        ("edit", {"unit": unit.id, "set": {"status": luck.choice(["destroyed", "fielded"])}}),
        ("edit", {how: {key: value}}),
        ("stratagem", {"card": luck.choice(list(STRATAGEMS)), "unit": luck.choice(["", unit.id]), "side": "green"}),
        (luck.choice(["skip", "begin"]), {"due": views.task_id(luck.choice(state.agenda[:2]))}),
        ("undo", {}),
    ]
    return luck.choice(taps + [("abandon", {"ask": ask.id}) for ask in game.battle.asks[:1]])


@pytest.mark.parametrize("seed", [0, *[pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 40)]])
def test_stray_taps_never_break_a_game(client, seed):
    wish = (
        {"mission": MISSIONS[seed // 2 % 10]}
        if seed % 2
        else {"forces": {"green": ("venator", "household")[seed % 4 // 2]}}
    )
    table = TableGame.create(client, seed=seed, rounds=2, options=list(OPTIONS[: seed % 5]), **wish)
    manager, luck = client.app.state.site.manager, random.Random(seed)
    with manager.changing(table.id) as game:
        game.seats["green"].cardboard = seed % 3 == 0
    for tap in range(3000):
        with manager.reading(table.id) as game:
            if game.over:
                return
            viewer = seated(game, table.tokens[luck.choice(["blue", "green"])])
            name, args = stray(game, luck) if tap < 250 and luck.random() < 0.5 else onward(game, viewer, luck)
            with suppress(ModeratiError):
                manager.act(game, viewer, name, args)
            if tap % 4 == 0:
                assert 'id="dock"' in game_page(game, viewer, luck.choice(QUERIES))
    pytest.fail("The game cannot be finished.")


FORCES = (("axiom", "venator"), ("legio-fureans", "house-vyronii"), ("legio-audax", "legio-mortis"))


@pytest.mark.parametrize("seed", [0, *[pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12)]])
def test_any_key_of_a_sheet_is_taken_or_refused_in_words(client, seed):
    forces = dict(zip(("blue", "green"), FORCES[seed % 3], strict=True))
    table = TableGame.create(client, seed=seed, forces=forces, options=list(OPTIONS[: seed % 5]))
    table.play(until=lambda view: view["round"] == 1)
    manager, luck, on_sheets = client.app.state.site.manager, random.Random(seed), 0
    for _ in range(300 if seed else 60):
        with manager.reading(table.id) as game:
            if game.over:
                break
            viewer = seated(game, table.tokens[luck.choice(["blue", "green"])])
            keys = keys_on(game_page(game, viewer, {}))
            asked = [ask for ask in game.asks(viewer) if ask.topic != SHEET]
            fills = [key for key in keys if key[0] == "sheet"]
            if asked:
                ask = views.ask_view(asked[0]) | {"suggestion": views.suggestion(game, asked[0])}
                name, args = "answer", {"ask": ask["id"], "answer": any_answer(ask, luck)}
            elif fills and luck.random() < (0.97 if game.battle.state.phase == "combat" else 0.85):
                name, args = luck.choice(fills if luck.random() < 0.9 else keys)
            else:
                name, args = "checklist", {"part": "closing"}
            with suppress(ModeratiError):
                manager.act(game, viewer, name, args)
                on_sheets += name == "sheet"
    assert on_sheets > 10
