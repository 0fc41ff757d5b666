"""Rotating copies of the database, in a folder beside it."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from moderati.errors import SaveError
from moderati.games.errors import DamagedError
from moderati.games.storage.salvage import is_sound

FOLDER = "backups"
LATEST_KEPT = 3
DAYS_KEPT = 5  # the last backup of each of the latest days that have one

_STAMP = "%Y-%m-%d_%H-%M-%S"
_PAGES_AT_A_TIME = 256  # a tap waits for no more than this many to be copied


def listed(database: Path) -> list[Path]:
    """A database's backups, the newest first."""
    return sorted(database.with_name(FOLDER).glob("????-??-??_??-??-??.sqlite3"), reverse=True)


def newest_sound(database: Path) -> Path | None:
    return next(filter(_is_sound, listed(database)), None)


def make(connection: sqlite3.Connection, database: Path) -> Path:
    """Copy an open database, which may be written meanwhile. Older copies go only once this one has passed a check."""
    backup = database.with_name(FOLDER) / f"{datetime.now():{_STAMP}}.sqlite3"
    unfinished = backup.with_name("unfinished")
    backup.parent.mkdir(exist_ok=True)
    unfinished.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(unfinished)) as copy:
            connection.backup(copy, pages=_PAGES_AT_A_TIME, sleep=0.01)
            if not is_sound(copy):
                raise DamagedError
            copy.execute("PRAGMA journal_mode=DELETE")  # so that the backup is one file
        unfinished.replace(backup)
    finally:
        unfinished.unlink(missing_ok=True)
    _rotate(listed(database))
    return backup


def _rotate(backups: list[Path]) -> None:
    last_of_day = {backup.stem.partition("_")[0]: backup for backup in reversed(backups)}
    kept = backups[:LATEST_KEPT] + list(last_of_day.values())[-DAYS_KEPT:]
    for backup in set(backups) - set(kept):
        backup.unlink()


def named(database: Path, name: str) -> Path:
    """A sound backup, given by its name, its path or the word "latest"."""
    backups = listed(database)
    places = backups[:1] if name == "latest" else [each for each in backups if name in (each.name, each.stem)]
    backup = places[0] if places else Path(name).expanduser()
    if not backup.is_file():
        there = ", ".join(each.stem for each in backups) or "none"
        raise SaveError(f"There is no backup {name!r}. Those in {database.with_name(FOLDER)} are: {there}.")
    if not _is_sound(backup):
        raise SaveError(f"{backup}: this is damaged, or is not a backup of Moderati's. Choose another.")
    return backup


def restore(database: Path, backup: Path) -> Path:
    """Put a copy of a backup in the place of a closed database. Returns where the old file now is."""
    return replace(database, shutil.copyfile(backup, database.with_suffix(".new")))


def replace(database: Path, new: Path) -> Path:
    """Put a file in the place of a closed database, which is kept in a folder of its own. Returns that folder."""
    aside = database.with_name(f"replaced-{datetime.now():{_STAMP}-%f}")
    aside.mkdir()
    for part in list(database.parent.glob(f"{database.name}*")):  # with its write-ahead log
        part.replace(aside / part.name)
    new.replace(database)
    return aside


def _is_sound(backup: Path) -> bool:
    with closing(sqlite3.connect(backup)) as connection:
        return is_sound(connection) and connection.execute("PRAGMA user_version").fetchone()[0] > 0
