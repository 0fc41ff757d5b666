"""Games on disk. An action writes only what it changed, so a long game saves as quickly as a new one."""

import json
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from moderati.engine.battle import Battle
from moderati.engine.codec import decode, encode
from moderati.engine.log import Entry, OpenStep
from moderati.engine.saves import dump_battle, load_battle
from moderati.engine.state import State
from moderati.engine.table import SIDES
from moderati.games.errors import DamagedError, NoSuchGameError
from moderati.games.game import Game, GameRecord, UndoPoint, bots_for, copy_of
from moderati.games.mode import mode_named
from moderati.games.storage.database import Database


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """What a list of games shows of one. None of it is secret."""

    id: str
    mode: str
    title: str
    players: dict[str, str]  # by side
    vp: dict[str, int]
    round: int
    rounds: int
    phase: str
    result: str  # empty until it is over
    updated: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Saved:
    """A game as the disk has it: what the next write is compared with, and what a failed action goes back to."""

    record: str = ""
    state: State | None = None
    serial: int = 0
    log: list[Entry] = field(default_factory=list)
    open: list[OpenStep] = field(default_factory=list)
    marks: list[UndoPoint] = field(default_factory=list)
    holders: frozenset[str] = frozenset()
    size: int = 0  # of its JSON, in bytes, which is a measure of the memory that it takes

    @classmethod
    def of(cls, game: Game, size: int = 0) -> "Saved":
        battle = game.battle
        return cls(
            record=_text(encode(game.record)),
            state=battle.state,
            serial=battle.serial,
            log=list(battle.log),
            open=copy_of(battle.open),
            marks=list(game.marks),
            holders=frozenset(key.browser for key in game.record.keys.values() if key.browser),
            size=size,
        )

    def restore(self, game: Game) -> None:
        assert self.state is not None
        battle = Battle(game.battle.rulebook, self.state, game.battle.world)
        battle.serial, battle.log, battle.open = self.serial, list(self.log), copy_of(self.open)
        game.record, game.marks = decode(json.loads(self.record), GameRecord), list(self.marks)
        battle.world.bots = bots_for(game.seats, battle.world.seed)
        game.battle = battle.run(until=lambda _: True)


def summary_of(game: Game) -> Summary:
    state, seats = game.battle.state, game.seats.values()
    names = {
        side: dict.fromkeys(seat.player or (seat.bot and f"{seat.bot} bot") for seat in seats if seat.side == side)
        for side in SIDES
    }
    return Summary(
        id=game.id,
        mode=game.record.mode,
        title=game.record.title,
        players={side: ", ".join(filter(None, names[side])) or state.armies[side].name for side in SIDES},
        vp={side: state.vp(side) for side in SIDES},
        round=state.round,
        rounds=state.rounds,
        phase=state.phase,
        result=state.verdict.reason if state.verdict else "",
        updated=time.time(),
    )


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, game: Game, before: Saved, action_id: str = "") -> Saved:
        """Write what has changed since `before`, as one transaction."""
        now, summary = Saved.of(game), summary_of(game)
        document = dump_battle(game.battle, with_log=False)
        state = document.pop("state")
        row = game.id, now.record, _text(document), _text(encode(summary)), len(game.record.knocks), summary.updated
        state_text = _text(state) if now.state is not before.state else ""
        tails = {"entries": _tail(before.log, now.log), "marks": _tail(before.marks, now.marks)}
        with self._database.writing() as connection:
            connection.execute(
                "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id)"
                " DO UPDATE SET record = ?2, battle = ?3, summary = ?4, knocks = ?5, updated = ?6",
                row,
            )
            if state_text:
                connection.execute("INSERT OR REPLACE INTO states VALUES (?, ?)", (game.id, state_text))
            for table, (kept, bodies) in tails.items():
                _append(connection, table, game.id, kept, bodies)
            if action_id:
                connection.execute("INSERT INTO actions VALUES (?, ?)", (game.id, action_id))
            if now.holders != before.holders:
                connection.execute("DELETE FROM holders WHERE game = ?", (game.id,))
                connection.executemany("INSERT INTO holders VALUES (?, ?)", [(game.id, each) for each in now.holders])
        written = sum(len(body) for _, bodies in tails.values() for body in bodies)
        return replace(now, size=(before.size or len(state_text)) + written)

    def load(self, game_id: str) -> tuple[Game, Saved]:
        read = self._database.read
        rows = read("SELECT record, battle, state FROM games JOIN states ON game = id WHERE id = ?", game_id)
        if not rows:
            raise NoSuchGameError
        texts = [rows[0]] + [
            [body for (body,) in read(f"SELECT body FROM {table} WHERE game = ? ORDER BY place", game_id)]
            for table in ("entries", "marks")
        ]
        (kept, document, state), log, marks = (list(map(self._database.parse, each)) for each in texts)
        record: GameRecord = decode(kept, GameRecord)
        bots = bots_for(record.seats, int(document["seed"]))
        document |= {"state": state, "log": log}
        battle = load_battle(document, mode_named(record.mode).rulebook, bots, f"game {game_id}")
        game = Game(record, battle, decode(marks, list[UndoPoint]))
        return game, Saved.of(game, size=sum(len(text) for each in texts for text in each))

    def has(self, game_id: str) -> bool:
        return bool(self._database.read("SELECT 1 FROM games WHERE id = ?", game_id))

    def has_done(self, game_id: str, action_id: str) -> bool:
        return bool(self._database.read("SELECT 1 FROM actions WHERE game = ? AND id = ?", game_id, action_id))

    def count(self) -> int:
        return int(self._database.read("SELECT count(*) FROM games")[0][0])

    def delete(self, game_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def held_by(self, browser: str, *, finished: bool, most: int, skip: int = 0) -> list[Summary]:
        """Some of a browser's finished or unfinished games, the latest first."""
        which = "browser = ? AND (json_extract(summary, '$.result') != '') = ?"
        clause = f"JOIN holders ON game = id WHERE {which} ORDER BY updated DESC, id LIMIT ? OFFSET ?"
        return self._summaries(clause, browser, finished, most, skip)

    def under_way(self, most: int) -> list[Summary]:
        """The unfinished games of every browser, the latest first."""
        return self._summaries("WHERE json_extract(summary, '$.result') = '' ORDER BY updated DESC LIMIT ?", most)

    def with_rejoin_requests(self) -> list[Summary]:
        """The games in which a phone is asking for a seat."""
        return self._summaries("WHERE knocks ORDER BY updated DESC LIMIT 20")

    def _summaries(self, clause: str, *values: object) -> list[Summary]:
        """Damage empties a list, and does not take down the page that shows it. The database's warning tells of it."""
        try:
            rows = self._database.read(f"SELECT summary FROM games {clause}", *values)
            return [decode(self._database.parse(text), Summary) for (text,) in rows]
        except DamagedError:
            return []


def _text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _tail(before: Sequence[object], now: Sequence[object]) -> tuple[int, list[str]]:
    """How many items are unchanged, and the rest as JSON. These lists only ever change at their end."""
    kept = min(len(before), len(now))
    while kept and before[kept - 1] is not now[kept - 1]:
        kept -= 1
    return kept, [_text(encode(item)) for item in now[kept:]]


def _append(connection: sqlite3.Connection, table: str, game_id: str, kept: int, bodies: list[str]) -> None:
    connection.execute(f"DELETE FROM {table} WHERE game = ? AND place >= ?", (game_id, kept))
    rows = [(game_id, place, body) for place, body in enumerate(bodies, kept)]
    connection.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)
