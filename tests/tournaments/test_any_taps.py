"""Whatever is tapped, in whatever order, a tournament stays whole and its pages open."""

from contextlib import closing, suppress
from random import Random

import pytest

from moderati.errors import ModeratiError
from moderati.games.storage.manager import GameManager
from moderati.tournaments import actions, exports
from moderati.tournaments.manager import TournamentManager
from moderati.ui.tournaments import organiser, pages
from tests.support.tournaments import made

BROWSERS = ("organiser", "one phone", "another")
ODD = (None, "", -1, 10**30, "²", [], {}, True, 1.5)


def arguments(tournament, luck):
    number = len(tournament.paired) + (luck.random() < 0.3)
    tables = [table.players for each in tournament.paired[-1:] for table in each.tables]
    args = {
        "round": number,
        "players": list(luck.choice(tables or [(1, 2)])),
        "player": luck.randint(1, 8),
        "opponent": luck.randint(0, 8),
        "table": luck.randint(1, 5),
        "first": luck.choice(["", "0", "20"]),
        "second": "20",
        "outcome": luck.choice(["", "first", "draw"]),
        "do": luck.choice(["start", "pause", "reset"]),
        "text": f"P{luck.randint(1, 9)}",
        "name": f"P{luck.randint(1, 9)}",
        "dropped": luck.random() < 0.4,
        "agree": luck.random() < 0.7,
        "number": next((each.number for each in tournament.requests.values()), ""),
    }
    return args | {name: luck.choice(ODD) for name in [*args, "add"] if luck.random() < 0.03}


def check(manager, tournament):
    assert tournament.paired == tournament.rounds[: len(tournament.paired)]
    for round_ in tournament.paired:
        seated = [player for each in round_.pairings for player in each.players]
        assert len(seated) == len(set(seated) & tournament.entrants.keys())
        assert len(round_.tables) == len({each.table for each in round_.tables})
        assert round_ is tournament.current or not round_.unfinished
    for tab in ("round", "players", "standings"):
        organiser.page(manager, tournament, tab, 0, "http://club", unshared=False)
    pages.player_page(manager, tournament, BROWSERS[1], "you")
    pages.tv_page(manager, tournament, "http://club")
    exports.results_csv(tournament)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))])
def test_any_taps_leave_a_tournament_whole(seed, tmp_path):
    luck, start = Random(seed), made(5, 6)
    start.organisers.add(BROWSERS[0])
    names = [*actions.ORGANISERS, *actions.PLAYERS, *["result"] * 6, *["pair"] * 4]
    with closing(GameManager(tmp_path)) as games:
        games.database.read("PRAGMA synchronous=OFF")
        manager = TournamentManager(games)
        manager.add("cup", lambda: start)
        for name in luck.choices(names, k=300):
            browser = BROWSERS[0] if name in actions.ORGANISERS else luck.choice(BROWSERS)
            with suppress(ModeratiError):
                actions.act(manager, "cup", browser, name, arguments(manager.get("cup"), luck))
                check(manager, manager.get("cup"))
        assert manager.get("cup").version > 30
