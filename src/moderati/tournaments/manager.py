"""All the tournaments of one server."""

import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

from moderati.games.errors import NoSuchGameError, NotYoursError, TooManyError
from moderati.games.seats import digest
from moderati.games.storage.manager import GameManager
from moderati.tournaments import table_games
from moderati.tournaments.model import NoSuchTournamentError, Pairing, Round, Tournament
from moderati.tournaments.store import TournamentStore, rows_of
from moderati.tournaments.table_games import Progress

MOST_TOURNAMENTS = 1000
MOST_LISTED = 50


def check_key(tournament: Tournament, key: str) -> None:
    if digest(key) != digest(tournament.organiser_key):
        raise NoSuchTournamentError


def check_organiser(tournament: Tournament, browser: str) -> None:
    if browser not in tournament.organisers:
        raise NotYoursError("That is for the organiser. If that is you, open your organiser's link in this browser.")


class TournamentManager:
    """A change is made to a fresh copy, so what `get` has returned never changes."""

    def __init__(self, games: GameManager) -> None:
        self.games = games
        self.store = TournamentStore(games.database)
        self.listeners: list[Callable[[str], None]] = []  # told a tournament's id when it or one of its games moves on
        self._lock = threading.RLock()  # taken before any game's lock, never after
        self._cached = lru_cache(maxsize=16)(self.store.load)
        self._progress: dict[str, Progress] = {}  # by game
        games.listeners.append(self._game_changed)

    def get(self, tournament_id: str) -> Tournament:
        with self._lock:
            return self._cached(tournament_id)

    def latest(self, browser: str | None = None, most: int = MOST_LISTED) -> list[Tournament]:
        with self._lock:
            return [self.get(each) for each in self.store.latest(most, browser)]

    def add(self, tournament_id: str, make: Callable[[], Tournament]) -> Tournament:
        """Make a tournament and save it, unless there is one with this id already."""
        with self._lock:
            if not self.store.has(tournament_id):
                if self.store.count() >= MOST_TOURNAMENTS:
                    raise TooManyError(f"This server holds its limit of {MOST_TOURNAMENTS:,} tournaments.")
                tournament = make()
                tournament.updated = time.time()
                self.store.save(tournament, {})
            return self.get(tournament_id)

    @contextmanager
    def changing(self, tournament_id: str, action_id: str = "") -> Iterator[Tournament]:
        """A tournament to change. It is on disk when the block ends; after any error it is as it was."""
        with self._lock:
            old, tournament = self.get(tournament_id), self.store.load(tournament_id)
            yield tournament
            if tournament == old and not action_id:
                return
            tournament.version, tournament.updated = old.version + 1, time.time()
            self.store.save(tournament, rows_of(old), action_id)
            self._changed(tournament_id, old.game_ids() - tournament.game_ids())

    def once(self, tournament_id: str, action_id: str, change: Callable[[Tournament], object]) -> int:
        """Make a change, unless one had this id. Returns how many rounds were paired when it was made."""
        with self._lock:
            if action_id and (paired := self.store.round_after(tournament_id, action_id)) is not None:
                return paired
            with self.changing(tournament_id, action_id) as tournament:
                change(tournament)
            return len(tournament.paired)

    def delete(self, tournament_id: str) -> None:
        with self._lock:
            games = self.get(tournament_id).game_ids()
            self.store.delete(tournament_id)
            self._changed(tournament_id, games)

    def _changed(self, tournament_id: str, unwanted_games: Iterable[str]) -> None:
        self._cached.cache_clear()
        for game_id in unwanted_games:
            table_games.release(self.games, game_id)
        for listener in self.listeners:
            listener(tournament_id)

    # Its games

    def progress(self, pairing: Pairing) -> Progress | None:
        """None if the pairing has no game, or that has been deleted."""
        if pairing.game and pairing.game not in self._progress:
            with suppress(NoSuchGameError), self.games.reading(pairing.game) as game:
                self._progress[game.id] = table_games.progress_of(game)
        return self._progress.get(pairing.game)

    def has_begun(self, round_: Round) -> bool:
        """Whether its clock has started, or any table has a result or has finished its set-up."""
        started = (progress.round for each in round_.tables if (progress := self.progress(each)))
        return round_.clock_started or any(each.result for each in round_.tables) or any(started)

    def version(self, tournament: Tournament, tables: Iterable[Pairing]) -> int:
        """A number that changes with the tournament, and as the games at these tables move on."""
        return zlib.crc32(repr([tournament.version, *map(self.progress, tables)]).encode())

    def _game_changed(self, game_id: str, version: int) -> None:
        """Most taps change nothing that a tournament's pages show, and those pages are then left alone."""
        if not version:  # it has been deleted
            self._progress.pop(game_id, None)
            return
        with self.games.reading(game_id) as game:
            if tournament_id := game.record.tournament:
                before, now = self._progress.get(game_id), table_games.progress_of(game)
                self._progress[game_id] = now
                for listener in self.listeners if now != before else ():
                    listener(tournament_id)
