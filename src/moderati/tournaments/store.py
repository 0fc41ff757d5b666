"""Tournaments on disk. A save writes only the rows that have changed."""

from dataclasses import astuple
from typing import Any

from moderati.games.storage.database import Database
from moderati.tournaments.model import (
    Allowance,
    ArmyList,
    Entrant,
    LogLine,
    NoSuchTournamentError,
    Pairing,
    PhoneRequest,
    Result,
    Round,
    Score,
    Settings,
    Tournament,
)

Rows = dict[str, set[tuple[Any, ...]]]

# Each table's name after "tournament_", and the columns that follow `tournament` in its key.
_KEYS = {
    "organisers": ("browser",),
    "entrants": ("id",),
    "requests": ("browser",),
    "lists": ("entrant", "fewer", "scale"),
    "rounds": ("number",),
    "pairings": ("round", "first_player"),
    "results": ("round", "first_player"),
    "log": ("place",),
}


def rows_of(tournament: Tournament) -> Rows:
    entrants = tournament.entrants.values()
    pairings = [(each.number, pairing) for each in tournament.rounds for pairing in each.pairings]
    return {
        "organisers": {(browser,) for browser in tournament.organisers},
        "entrants": {(each.id, each.name, each.club, each.dropped, each.browser) for each in entrants},
        "requests": {(browser, *request) for browser, request in tournament.requests.items()},
        "lists": {
            (each.id, *allowance, army.body, "\n".join(army.notes))
            for each in entrants
            for allowance, army in each.lists.items()
        },
        "rounds": {(r.number, r.code, r.rules, r.chosen, r.ends_at, r.paused_with) for r in tournament.rounds},
        "pairings": {(number, each.first, each.second, each.table, each.game) for number, each in pairings},
        "results": {(number, p.first, *p.result.score, p.result.source) for number, p in pairings if p.result},
        "log": {(place, *line) for place, line in enumerate(tournament.log)},
    }


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, tournament: Tournament, before: Rows, action_id: str = "") -> None:
        """Write what has changed since `before`, as one transaction."""
        *settings, bans = astuple(tournament.settings)
        head = tournament.id, tournament.organiser_key, tournament.version, tournament.updated
        with self._database.writing() as connection:
            connection.execute(
                "INSERT INTO tournaments VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12) ON CONFLICT (id)"
                " DO UPDATE SET organiser_key = ?2, version = ?3, updated = ?4, name = ?5, points = ?6, minutes = ?7,"
                " scoring = ?8, bye_vp = ?9, clubs_apart = ?10, sign_up = ?11, bans = ?12",
                (*head, *settings, " ".join(bans)),
            )
            for table, now in rows_of(tournament).items():
                key, old = _KEYS[table], before.get(table, set())
                which = " AND ".join(f"{column} = ?" for column in ("tournament", *key))
                for row in old - now:
                    connection.execute(f"DELETE FROM tournament_{table} WHERE {which}", (head[0], *row[: len(key)]))
                for row in now - old:
                    connection.execute(f"INSERT INTO tournament_{table} VALUES (?{', ?' * len(row)})", (head[0], *row))
            if action_id:
                done = tournament.id, action_id, len(tournament.paired)
                connection.execute("INSERT INTO tournament_actions VALUES (?, ?, ?)", done)

    def load(self, tournament_id: str) -> Tournament:
        def rows(table: str) -> list[tuple[Any, ...]]:
            query = f"SELECT * FROM tournament_{table} WHERE tournament = ? ORDER BY {', '.join(_KEYS[table])}"
            return [row[1:] for row in self._database.read(query, tournament_id)]

        tournament = self._head(tournament_id)
        tournament.organisers = {browser for (browser,) in rows("organisers")}
        tournament.requests = {browser: PhoneRequest(*request) for browser, *request in rows("requests")}
        tournament.log = [LogLine(at, text) for _, at, text in rows("log")]
        for entrant, name, club, dropped, browser in rows("entrants"):
            tournament.entrants[entrant] = Entrant(
                id=entrant, name=name, club=club, dropped=bool(dropped), browser=browser
            )
        for entrant, fewer, scale, body, notes in rows("lists"):
            tournament.entrants[entrant].lists[Allowance(fewer, scale)] = ArmyList(body, tuple(notes.splitlines()))
        tournament.rounds = [
            Round(number=number, code=code, rules=rules, chosen=bool(chosen), ends_at=ends_at, paused_with=paused_with)
            for number, code, rules, chosen, ends_at, paused_with in rows("rounds")
        ]
        results = {(number, first): Result(Score(*score), source) for number, first, *score, source in rows("results")}
        for number, first, second, table, game in rows("pairings"):
            pairing = Pairing(first=first, second=second, table=table, game=game, result=results.get((number, first)))
            tournament.round(number).pairings.append(pairing)
        return tournament

    def _head(self, tournament_id: str) -> Tournament:
        found = self._database.read("SELECT * FROM tournaments WHERE id = ?", tournament_id)
        if not found:
            raise NoSuchTournamentError
        _, key, version, updated, name, points, minutes, scoring, bye_vp, clubs_apart, sign_up, bans = found[0]
        settings = Settings(
            name=name,
            points=points,
            minutes=minutes,
            scoring=scoring,
            bye_vp=bye_vp,
            clubs_apart=bool(clubs_apart),
            sign_up=bool(sign_up),
            bans=tuple(bans.split()),
        )
        return Tournament(id=tournament_id, organiser_key=key, settings=settings, version=version, updated=updated)

    def has(self, tournament_id: str) -> bool:
        return bool(self._database.read("SELECT 1 FROM tournaments WHERE id = ?", tournament_id))

    def round_after(self, tournament_id: str, action_id: str) -> int | None:
        """How many rounds were paired once this action was done; None if it has not been."""
        query = "SELECT round FROM tournament_actions WHERE tournament = ? AND id = ?"
        return next((number for (number,) in self._database.read(query, tournament_id, action_id)), None)

    def count(self) -> int:
        return int(self._database.read("SELECT count(*) FROM tournaments")[0][0])

    def delete(self, tournament_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM tournaments WHERE id = ?", (tournament_id,))

    def latest(self, most: int, browser: str | None = None) -> list[str]:
        """Ids, the last to change first: of every tournament, or of those that a browser organises or plays in."""
        query = """
            SELECT id FROM tournaments WHERE ?1 IS NULL OR id IN (
                SELECT tournament FROM tournament_organisers WHERE browser = ?1
                UNION SELECT tournament FROM tournament_entrants WHERE browser = ?1)
            ORDER BY updated DESC LIMIT ?2"""
        return [each for (each,) in self._database.read(query, browser, most)]
