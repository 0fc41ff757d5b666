"""The games that a browser has a seat in."""

from dataclasses import dataclass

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
