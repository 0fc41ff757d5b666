"""The games that a browser has a seat in: listing them, and leaving one."""

from dataclasses import dataclass

from moderati.games import joining
from moderati.games.errors import NotYoursError
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.games.storage.manager import GameManager
from moderati.games.storage.store import Store, Summary

PER_PAGE = 25


@dataclass(frozen=True, slots=True)
class GameList:
    """One page of games, the latest first."""

    games: list[Summary]
    page: int  # from 1
    has_more: bool


def game_list(store: Store, browser: str, *, finished: bool, page: int = 1) -> GameList:
    games = store.held_by(browser, finished=finished, most=PER_PAGE + 1, skip=(page - 1) * PER_PAGE)
    return GameList(games[:PER_PAGE], page, has_more=len(games) > PER_PAGE)


def check_over(game: Game) -> None:
    """A report shows what were secrets."""
    if not game.over:
        raise NotYoursError("The report is written once the battle is over.")


def leaving_deletes(game: Game) -> bool:
    """The last device to leave deletes the game, unless it has an organiser."""
    return len(game.record.keys) == 1 and not game.record.host


def leave(manager: GameManager, game: Game, viewer: Viewer) -> None:
    """From within `manager.reading`."""
    if leaving_deletes(game):
        manager.delete(game.id)
    else:
        with manager.changing(game.id):
            joining.leave(game, viewer)
