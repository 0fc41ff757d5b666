"""One SQLite file, whose every commit is on the disk before it returns."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from moderati.errors import SaveError
from moderati.games.errors import NotSavedError

FILE_NAME = "moderati.sqlite3"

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
)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.RLock()
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            # With an exclusive lock, a second server cannot open the file and overwrite the games that this one holds.
            self._connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False, timeout=1)
            for pragma in ("locking_mode=EXCLUSIVE", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
                self._connection.execute(f"PRAGMA {pragma}")
            self._migrate()
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            if cause == "database is locked":
                cause = "another Moderati is using it; stop that one, or give this one its own --data folder"
            raise SaveError(f"{self.path}: the games cannot be opened: {cause}.") from error

    def _migrate(self) -> None:
        ((version,),) = self.read("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise SaveError(f"{self.path}: a newer Moderati wrote this file. Upgrade, or use another --data folder.")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._connection.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT;")

    def read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's writes are kept, or none."""
        with self._lock:
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                self._connection.execute("COMMIT")
            except sqlite3.OperationalError as error:
                raise NotSavedError(f"That was not saved: {error}. Free some disk space, then try again.") from error
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    def close(self) -> None:
        with self._lock:
            self._connection.close()
