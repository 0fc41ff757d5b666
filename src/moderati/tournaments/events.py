"""An organiser's event: one mission dealt to several real tables."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from moderati.engine.table import SIDES
from moderati.games import joining
from moderati.games.errors import NoSuchGameError
from moderati.games.game import Game
from moderati.games.new_game import GameOptions, new_game
from moderati.games.storage.manager import GameManager
from moderati.games.storage.store import Summary, summary_of
from moderati.spreadsheets import to_csv

MOST_TABLES = 32


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """One table, as its organiser sees it."""

    number: int
    version: int
    summary: Summary
    winner: str
    watch: str
    invitations: dict[str, str]  # the address of each seat's link that is still unused
    rejoin_requests: list[tuple[str, str]]


def deal_tables(manager: GameManager, event_id: str, organiser: str, opening: GameOptions, tables: int) -> list[str]:
    """The ids of the new games. Each deals its own Secondaries, in secret."""
    opening = replace(opening, briefing=replace(opening.briefing, hands=None))

    def make(game_id: str, number: int) -> Game:
        game = new_game(game_id, opening)
        game.record.host, game.record.title = organiser, f"Table {number}: {game.record.title}"
        for seat in game.seats:
            joining.invite(game, seat)
        return game

    game_ids = [manager.new_id(event_id, str(number)) for number in range(tables)]
    for number, game_id in enumerate(game_ids, 1):
        manager.add(game_id, partial(make, game_id, number))
    return game_ids


def standings(manager: GameManager, game_ids: Sequence[str]) -> list[Standing]:
    found = []
    for number, game_id in enumerate(game_ids, 1):
        with suppress(NoSuchGameError), manager.reading(game_id) as game:
            base, verdict = f"/games/{game_id}", game.battle.state.verdict
            standing = Standing(
                number=number,
                version=game.version,
                summary=summary_of(game),
                winner=(verdict.winner or "draw") if verdict else "",
                watch=game.watch_address,
                invitations={s.id: f"{base}/join/{s.invitation}" for s in game.seats.values() if s.invitation},
                rejoin_requests=joining.rejoin_requests(game),
            )
            found.append(standing)
    return found


def disband(manager: GameManager, game_ids: Sequence[str]) -> None:
    """Delete the games that no one has joined, and leave the others to their players."""
    for game_id in game_ids:
        with suppress(NoSuchGameError), manager.reading(game_id) as game:
            if game.record.keys:
                with manager.changing(game_id):
                    game.record.host = ""
            else:
                manager.delete(game_id)


def results_csv(tables: Sequence[Standing]) -> str:
    rows: list[Sequence[str | int]] = [["table", *SIDES, "blue_vp", "green_vp", "round", "winner", "result"]]
    for table in tables:
        game = table.summary
        rows.append([table.number, *game.players.values(), *game.vp.values(), game.round, table.winner, game.result])
    return to_csv(rows)
