"""Finding damage in a database, and copying what can still be read into a new one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# These are copied whole or not at all. Each has a second table that names them all, in case its own cannot be read.
_OWNERS = {"games": "SELECT game FROM states", "tournaments": "SELECT tournament FROM tournament_rounds"}
# Without its rows in these a game plays on, though it may lose its undo; and so does a tournament.
_INESSENTIAL = ("marks", "actions", "holders", "tournament_actions", "tournament_organisers")
_JSON_COLUMNS = ("record", "battle", "summary", "state", "body")
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"


@dataclass(frozen=True, slots=True)
class Losses:
    older: dict[str, int]  # by "game" and "tournament": how many were taken from the backup
    lost: dict[str, int]  # and how many it did not have
    items: bool  # whether any saved force, house rules or event could not be read


def is_sound(connection: sqlite3.Connection) -> bool:
    """This reads the whole file."""
    try:
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            return False
        return not any(
            connection.execute(f"SELECT 1 FROM {table} WHERE {_zeroed(connection, table)} LIMIT 1").fetchall()
            for (table,) in connection.execute(_TABLES).fetchall()
        )
    except sqlite3.DatabaseError:
        return False


def salvage(damaged: sqlite3.Connection, backup: Path | None, path: Path) -> Losses:
    """Write a new database at `path`. The backup supplies what is missing."""
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as new, closing(sqlite3.connect(backup or ":memory:")) as old, new:
        for (statement,) in damaged.execute("SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'").fetchall():
            new.execute(statement)
        new.execute(f"PRAGMA user_version={damaged.execute('PRAGMA user_version').fetchone()[0]}")
        tables = [table for (table,) in new.execute(_TABLES).fetchall()]
        faulty = {table for table in tables if not _copy(damaged, new, table, "NOT INDEXED")}
        losses = Losses({}, {}, items="shelf" in faulty)
        for owner, second_list in _OWNERS.items():
            owned = {table: column for table in tables if (column := _owner_column(new, table, owner))}
            ids = _keys(damaged, f"SELECT id FROM {owner}") | _keys(damaged, second_list)
            broken = set()
            for table in faulty & owned.keys():
                unread = {each for each in ids if not _copy_whole(damaged, new, {table: owned[table]}, each)}
                broken |= set() if table in _INESSENTIAL else unread
            for each in broken:
                _copy_whole(old, new, owned, each)
            lost, noun = broken - _keys(new, f"SELECT id FROM {owner}"), owner.removesuffix("s")
            losses.older[noun], losses.lost[noun] = len(broken - lost), len(lost)
            faulty -= owned.keys()
        for table in faulty:
            for row in _keys(damaged, f"SELECT rowid FROM {table}"):
                _copy(damaged, new, table, "WHERE rowid = ?", row)
            _copy(old, new, table, "LIMIT 1" if table == "secret" else "")
        new.execute("INSERT INTO secret SELECT randomblob(32) WHERE NOT EXISTS (SELECT 1 FROM secret)")
        return losses


def _zeroed(connection: sqlite3.Connection, table: str) -> str:
    """An SQL condition. SQLite's own check misses a zeroed page at the end of a long value, but JSON has no NUL."""
    columns = [name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})") if name in _JSON_COLUMNS]
    return " OR ".join(f"instr(CAST({column} AS BLOB), x'00')" for column in columns) or "0"


def _owner_column(connection: sqlite3.Connection, table: str, owner: str) -> str:
    """The column that says which row of `owner` a row belongs to; empty if it belongs to none."""
    query = """SELECT "from" FROM pragma_foreign_key_list(?) WHERE "table" = ? AND on_delete = 'CASCADE'"""
    return "id" if table == owner else next((name for (name,) in connection.execute(query, (table, owner))), "")


def _keys(connection: sqlite3.Connection, query: str) -> set[Any]:
    """As many as can be read. They come from an index, which usually outlives damage to its table."""
    keys = set()
    with suppress(sqlite3.DatabaseError):
        for (key,) in connection.execute(query):
            keys.add(key)
    return keys


def _copy(source: sqlite3.Connection, new: sqlite3.Connection, table: str, clause: str, *values: object) -> bool:
    """Copy rows up to the first that is damaged, and say whether that was all of them."""

    def rows() -> Iterator[list[Any]]:
        for zeroed, *row in source.execute(f"SELECT {_zeroed(source, table)}, * FROM {table} {clause}", values):
            if zeroed:
                raise sqlite3.DatabaseError("a value is cut short")
            yield row

    places = ", ".join("?" for _ in new.execute(f"PRAGMA table_info({table})"))
    try:
        new.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({places})", rows())
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise  # the fault is in the new file
        return False
    return True


def _copy_whole(source: sqlite3.Connection, new: sqlite3.Connection, tables: dict[str, str], key: str) -> bool:
    """Replace a game's or a tournament's rows in these tables. If any cannot be read, it is left with none."""

    def delete() -> None:
        for table, column in tables.items():
            new.execute(f"DELETE FROM {table} WHERE {column} = ?", (key,))

    delete()
    whole = all(_copy(source, new, table, f"WHERE {column} = ?", key) for table, column in tables.items())
    if not whole:
        delete()
    return whole
