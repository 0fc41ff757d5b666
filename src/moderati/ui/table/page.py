"""A seat's page at a real table: four tabs above a dock, where the questions come up."""

from collections.abc import Callable, Mapping
from typing import Any

from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.ui.in_game import render_game
from moderati.ui.table import battle, by_hand, cards, dock

RECENT_EVENTS = 80
RECENT_TAPS = 12


def _log(game: Game, viewer: Viewer, query: Mapping[str, str]) -> dict[str, Any]:
    return {"events": game.events(viewer, RECENT_EVENTS), "taps": game.marks[: -RECENT_TAPS - 1 : -1]}


TABS: Mapping[str, Callable[[Game, Viewer, Mapping[str, str]], dict[str, Any]]] = {
    "battle": battle.values,
    "cards": cards.values,
    "log": _log,
    "hand": by_hand.values,
}


def page(game: Game, viewer: Viewer, query: Mapping[str, str]) -> str:
    tab = query.get("tab", "") if query.get("tab") in TABS else "battle"
    values = dock.values(game, viewer, query) | TABS[tab](game, viewer, query)
    return render_game("table/page.html", game, viewer, tab=tab, **values)
