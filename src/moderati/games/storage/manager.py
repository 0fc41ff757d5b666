"""All the games of one server. Each has its own lock, so a bot that thinks holds up no other game."""

import hmac
import threading
from base64 import urlsafe_b64encode
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from moderati.games.actions import action_named
from moderati.games.errors import NoSuchGameError, TooManyError
from moderati.games.game import Game
from moderati.games.seats import Viewer, digest
from moderati.games.storage.database import Database
from moderati.games.storage.saved_items import SavedItems
from moderati.games.storage.store import Saved, Store

MOST_GAMES = 10_000
MOST_IN_MEMORY = 128
MOST_BYTES_IN_MEMORY = 16 * 2**20  # of the games' JSON. As objects they take about seven times as much
MOST_BYTES_WHILE_PLAYED = 32 * 2**20  # a hall's games are used in turn, so if one did not fit, every tap would load one


@dataclass(slots=True)
class _Place:
    lock: threading.RLock = field(default_factory=threading.RLock)
    game: Game | None = None
    saved: Saved = field(default_factory=Saved)
    users: int = 0


def seated(game: Game, token: str, browser: str = "") -> Viewer:
    """Whoever holds this token or, failing that, uses this browser."""
    by_browser = (each for each, key in game.record.keys.items() if browser and key.browser == browser)
    if viewer := game.viewer(digest(token)) or game.viewer(next(by_browser, "")):
        return viewer
    raise NoSuchGameError


class GameManager:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.store = Store(self.database)
        self.listeners: list[Callable[[str, int], None]] = []  # told a game's id and version, once it is on disk
        self._secret: bytes = self.database.read("SELECT secret FROM secret")[0][0]
        self._places: OrderedDict[str, _Place] = OrderedDict()
        self._lock = threading.Lock()

    def close(self) -> None:
        self.database.close()

    def saved_items(self, browser: str, kind: str) -> SavedItems:
        return SavedItems(self.database, browser, kind)

    def derive(self, *words: str) -> str:
        """A token that only this server can make from these words, so that a repeated request gets the same one."""
        mixed = hmac.digest(self._secret, repr(words).encode(), "sha256")
        return urlsafe_b64encode(mixed[:18]).decode()

    def new_id(self, *words: str) -> str:
        """An id for a game or a saved item, derived likewise."""
        return digest(self.derive(*words))[:12]

    def add(self, game_id: str, make: Callable[[], Game]) -> None:
        """Make a game, play it up to its first ask and save it, unless there is one with this id already."""
        with self._place(game_id) as place:
            if self.store.has(game_id):
                return
            if self.store.count() >= MOST_GAMES:
                raise TooManyError(f"This server holds its limit of {MOST_GAMES:,} games. Delete some first.")
            game = make()
            game.play_on()
            place.saved, place.game = self.store.save(game, Saved()), game

    def delete(self, game_id: str) -> None:
        with self._place(game_id) as place:
            self.store.delete(game_id)
            place.game = None
        for listener in self.listeners:
            listener(game_id, 0)

    @contextmanager
    def reading(self, game_id: str) -> Iterator[Game]:
        """A game, which nothing else changes until the block ends. The block must not change it either."""
        with self._place(game_id) as place:
            yield self._loaded(place, game_id)

    @contextmanager
    def changing(self, game_id: str, action_id: str = "") -> Iterator[Game]:
        """A game to change. When the block ends it plays on and is saved; after any error it is as it was."""
        with self._place(game_id) as place:
            game = self._loaded(place, game_id)
            try:
                game.record.notices, game.action_id = [], action_id
                yield game
                game.play_on()
                game.record.version += 1
                place.saved = self.store.save(game, place.saved, action_id)
            except BaseException:
                place.game = None  # should even this fail, the next use reads the disk
                place.saved.restore(game)
                place.game = game
                raise
            finally:
                game.memo.clear()
            for listener in self.listeners:
                listener(game_id, game.version)

    def act(self, game: Game, viewer: Viewer, name: str, args: dict[str, Any]) -> None:
        """Do a named action, from within `reading`. If this device has used its `action_id`, nothing changes."""
        action, args = action_named(game, name), dict(args)
        action_id = args.pop("action_id", None)
        once = "" if action_id in (None, "") else viewer.action_digest(action_id)
        if not (once and self.store.has_done(game.id, once)):
            with self.changing(game.id, once):
                action(game, viewer, args)

    def _loaded(self, place: _Place, game_id: str) -> Game:
        if place.game is None:
            place.game, place.saved = self.store.load(game_id)
        return place.game

    @contextmanager
    def _place(self, game_id: str) -> Iterator[_Place]:
        with self._lock:
            place = self._places.setdefault(game_id, _Place())
            self._places.move_to_end(game_id)
            place.users += 1
        try:
            with place.lock:
                yield place
        finally:
            with self._lock:
                place.users -= 1
                if place.game is None and not place.users:
                    del self._places[game_id]
                else:
                    self._evict()

    def _evict(self) -> None:
        """Drop the games that were used longest ago until the rest are within the limits. The latest always stays."""
        size = sum(place.saved.size for place in self._places.values())
        for game_id, place in list(self._places.items())[:-1]:
            most_bytes = MOST_BYTES_WHILE_PLAYED if place.game and not place.game.over else MOST_BYTES_IN_MEMORY
            if not place.users and (len(self._places) > MOST_IN_MEMORY or size > most_bytes):
                size -= self._places.pop(game_id).saved.size
