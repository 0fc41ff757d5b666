"""One SQLite file, whose every commit is on the disk before it returns."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from moderati.errors import SaveError
from moderati.games.errors import DamagedError, NotSavedError
from moderati.games.storage import backups
from moderati.games.storage.salvage import Losses, is_sound, salvage
from moderati.rules.log_text import counted

FILE_NAME = "moderati.sqlite3"

_PRAGMAS = (
    "locking_mode=EXCLUSIVE",  # or a second server could open the file, and overwrite the games that this one holds
    "fullfsync=ON",  # on macOS a plain fsync leaves the data in the drive's cache
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
)

# Never change one of these once released: add the next. `user_version` counts those that a file has had.
MIGRATIONS = (
    """
    CREATE TABLE games (id TEXT PRIMARY KEY, record TEXT NOT NULL, battle TEXT NOT NULL, summary TEXT NOT NULL,
                        knocks INTEGER NOT NULL, updated REAL NOT NULL);
    CREATE TABLE states (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, state TEXT NOT NULL);
    CREATE TABLE entries (game TEXT REFERENCES games ON DELETE CASCADE, place INTEGER, body TEXT NOT NULL,
                          PRIMARY KEY (game, place));
    CREATE TABLE marks (game TEXT REFERENCES games ON DELETE CASCADE, place INTEGER, body TEXT NOT NULL,
                        PRIMARY KEY (game, place));
    CREATE TABLE actions (game TEXT REFERENCES games ON DELETE CASCADE, id TEXT, PRIMARY KEY (game, id)) WITHOUT ROWID;
    CREATE TABLE holders (game TEXT REFERENCES games ON DELETE CASCADE, browser TEXT, PRIMARY KEY (game, browser));
    CREATE INDEX games_of_a_browser ON holders (browser);
    CREATE TABLE shelf (browser TEXT, kind TEXT, id TEXT, name TEXT NOT NULL, body TEXT NOT NULL, updated REAL NOT NULL,
                        PRIMARY KEY (browser, kind, id));
    CREATE TABLE secret (secret BLOB NOT NULL);
    INSERT INTO secret VALUES (randomblob(32));
    """,
    """
    CREATE TABLE tournaments (
        id TEXT PRIMARY KEY, organiser_key TEXT NOT NULL, version INTEGER NOT NULL, updated REAL NOT NULL,
        name TEXT NOT NULL, points INTEGER NOT NULL, minutes INTEGER NOT NULL, scoring TEXT NOT NULL,
        bye_vp INTEGER NOT NULL, clubs_apart INTEGER NOT NULL, sign_up INTEGER NOT NULL, bans TEXT NOT NULL);
    CREATE TABLE tournament_organisers (
        tournament TEXT REFERENCES tournaments ON DELETE CASCADE, browser TEXT, PRIMARY KEY (tournament, browser));
    CREATE TABLE tournament_entrants (
        tournament TEXT REFERENCES tournaments ON DELETE CASCADE, id INTEGER, name TEXT NOT NULL, club TEXT NOT NULL,
        dropped INTEGER NOT NULL, browser TEXT NOT NULL, PRIMARY KEY (tournament, id));
    CREATE TABLE tournament_requests (
        tournament TEXT REFERENCES tournaments ON DELETE CASCADE, browser TEXT, entrant INTEGER NOT NULL,
        number TEXT NOT NULL, PRIMARY KEY (tournament, browser));
    CREATE TABLE tournament_lists (
        tournament TEXT REFERENCES tournaments ON DELETE CASCADE, entrant INTEGER, fewer INTEGER, scale INTEGER,
        body TEXT NOT NULL, notes TEXT NOT NULL, PRIMARY KEY (tournament, entrant, fewer, scale));
    CREATE TABLE tournament_rounds (
        tournament TEXT REFERENCES tournaments ON DELETE CASCADE, number INTEGER, code TEXT NOT NULL,
        house_rules TEXT NOT NULL, chosen INTEGER NOT NULL, ends_at REAL, paused_with REAL,
        PRIMARY KEY (tournament, number));
    CREATE TABLE tournament_pairings (
        tournament TEXT REFERENCES tournaments ON DELETE CASCADE, round INTEGER, first_player INTEGER,
        second_player INTEGER, table_number INTEGER NOT NULL, game TEXT NOT NULL,
        PRIMARY KEY (tournament, round, first_player));
    CREATE TABLE tournament_results (
        tournament TEXT REFERENCES tournaments ON DELETE CASCADE, round INTEGER, first_player INTEGER,
        first_vp INTEGER NOT NULL, second_vp INTEGER NOT NULL, outcome TEXT NOT NULL, source TEXT NOT NULL,
        PRIMARY KEY (tournament, round, first_player));
    CREATE TABLE tournament_log (
        tournament TEXT REFERENCES tournaments ON DELETE CASCADE, place INTEGER, at REAL NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (tournament, place));
    CREATE TABLE tournament_actions (
        tournament TEXT REFERENCES tournaments ON DELETE CASCADE, id TEXT, round INTEGER NOT NULL,
        PRIMARY KEY (tournament, id)) WITHOUT ROWID;
    CREATE INDEX tournaments_of_an_organiser ON tournament_organisers (browser);
    CREATE INDEX tournaments_of_an_entrant ON tournament_entrants (browser);
    """,
)


def _connect(path: Path) -> sqlite3.Connection:
    # SQLite would take an empty file for a new database, and delete the write-ahead log beside it.
    if path.exists() and not path.stat().st_size:
        raise sqlite3.DatabaseError("it is empty")
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=1)
    try:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        connection.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _is_damage(error: Exception) -> bool:
    # The sqlite3 module raises the base class for a corrupt file alone: a lock or a full disk has a subclass.
    return type(error) is sqlite3.DatabaseError or str(error) == "malformed JSON"


def _told(losses: Losses, backup: Path | None) -> str:
    told = ["The file of saved games was damaged, and has been repaired."]
    for noun, older in losses.older.items():
        if older and backup:
            told.append(f"{counted(older, noun)} went back to the backup {backup.stem}.")
        if losses.lost[noun]:
            told.append(f"{counted(losses.lost[noun], noun)} could not be recovered.")
    if losses.items:
        told.append("Check your saved forces, house rules and events.")
    return " ".join(told if len(told) > 1 else [*told, "Every game was kept."])


class Database:
    def __init__(self, folder: Path, restore: str | None = None) -> None:
        """Open the file, and repair it if it is damaged. With `restore`, that backup first takes its place."""
        self.path = folder / FILE_NAME
        self.warning = ""  # what the players should know of any damage
        self.replaced: Path | None = None  # where the old file is, after a repair or a restore
        self._lock, self._backup_lock = threading.RLock(), threading.Lock()
        self._changes_backed_up = 0
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            if restore:
                self._restore(backups.named(self.path, restore))
            self._connection = self._open()
            self._migrate()
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            if cause == "database is locked":
                cause = "another Moderati is using it; stop that one, or give this one its own --data folder"
            elif _is_damage(error):
                cause = f"the file is damaged ({cause}) and has no backup; to start afresh, move it away"
            raise SaveError(f"{self.path}: the games cannot be opened: {cause}.") from error

    def _restore(self, backup: Path) -> None:
        try:
            _connect(self.path).close()  # this fails if another server has the file
        except sqlite3.DatabaseError as error:
            if not _is_damage(error):
                raise
        self.replaced = backups.restore(self.path, backup)

    def _open(self) -> sqlite3.Connection:
        try:
            connection = _connect(self.path)
            if is_sound(connection):
                return connection
            # Writing to a damaged file fails, or spreads the damage, so the games move to a new one.
            backup, new = backups.newest_sound(self.path), self.path.with_suffix(".new")
            with closing(connection):
                self.warning = _told(salvage(connection, backup, new), backup)
            self.replaced = backups.replace(self.path, new)
        except sqlite3.DatabaseError as error:
            if not (_is_damage(error) and (backup := backups.newest_sound(self.path))):
                raise
            self.warning = f"The file of saved games was damaged, so every game went back to the backup {backup.stem}."
            self.replaced = backups.restore(self.path, backup)
        return _connect(self.path)

    def _migrate(self) -> None:
        ((version,),) = self.read("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise SaveError(f"{self.path}: a newer Moderati wrote this file. Upgrade, or use another --data folder.")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._connection.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT;")

    def read(self, query: str, *values: object) -> list[Any]:
        with self._lock, self._reporting_damage():
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's writes are kept, or none."""
        with self._lock, self._reporting_damage():
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                self._connection.execute("COMMIT")
            except sqlite3.OperationalError as error:
                raise NotSavedError(f"That was not saved: {error}. Free some disk space, then try again.") from error
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    def parse(self, text: str) -> Any:
        """The value of a column that holds JSON."""
        try:
            return json.loads(text)
        except ValueError as error:
            raise self._damaged() from error

    def _damaged(self) -> DamagedError:
        """Note that damage was found while the file was open, and return the error to raise."""
        error = DamagedError()
        self.warning = str(error)
        return error

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if _is_damage(error):
                raise self._damaged() from error
            raise

    def back_up(self) -> None:
        """Make a backup, unless the newest is up to date. Games can be played meanwhile."""
        with self._backup_lock:
            changes = self._connection.total_changes
            if changes == self._changes_backed_up and backups.listed(self.path):
                return
            try:
                backups.make(self._connection, self.path)
            except DamagedError:
                raise self._damaged() from None
            except (OSError, sqlite3.Error) as error:
                raise NotSavedError(f"No backup was made: {error}.") from error
            self._changes_backed_up = changes

    def close(self) -> None:
        with self._backup_lock, self._lock:
            self._connection.close()
