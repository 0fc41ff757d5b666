"""Standings and results, as JSON values and as CSV."""

from collections.abc import Iterator
from typing import Any

from moderati.games.new_game import title_of
from moderati.spreadsheets import to_csv
from moderati.tournaments.model import Pairing, Round, Tournament
from moderati.tournaments.standings import standings

_TALLIES = ("played", "wins", "draws", "losses", "byes", "vp", "vp_against", "points")
_STANDINGS = ("place", "player", "club", *_TALLIES, "schedule", "dropped")
_RESULTS = ("round", "table", "mission", "blue", "green", "blue_vp", "green_vp", "result", "winner", "source")


def standing_rows(tournament: Tournament) -> list[dict[str, Any]]:
    return [
        {
            "place": row.place,
            "player": row.entrant.name,
            "club": row.entrant.club,
            **{name: getattr(row, name) for name in _TALLIES},
            "schedule": round(float(row.schedule), 4),
            "dropped": row.entrant.dropped,
        }
        for row in standings(tournament)
    ]


def round_view(tournament: Tournament, round_: Round) -> dict[str, Any]:
    byes = [tournament.entrants[each].name for each in round_.byes]
    return {
        "round": round_.number,
        "code": round_.code,
        "tables": [_table_view(tournament, each) for each in round_.tables],
        "bye": byes[0] if byes else None,
        "byes": byes,
    }


def _table_view(tournament: Tournament, pairing: Pairing) -> dict[str, Any]:
    score = pairing.score
    return {
        "table": pairing.table,
        "players": tournament.names(pairing),
        "vp": [score.first, score.second] if score else None,
        "outcome": score.outcome if score else None,
    }


def tournament_view(tournament: Tournament) -> dict[str, Any]:
    """For the organiser."""
    return {
        "id": tournament.id,
        "name": tournament.name,
        "version": tournament.version,
        "round": len(tournament.paired),
        "over": tournament.over,
        "standings": standing_rows(tournament),
        "rounds": [round_view(tournament, each) for each in tournament.rounds],
        "log": [line._asdict() for line in tournament.log],
    }


def standings_csv(tournament: Tournament) -> str:
    rows = [row | {"dropped": "yes" * row["dropped"]} for row in standing_rows(tournament)]
    return to_csv([_STANDINGS, *([row[name] for name in _STANDINGS] for row in rows)])


def results_csv(tournament: Tournament) -> str:
    return to_csv([_RESULTS, *(row for each in tournament.paired for row in _result_rows(tournament, each))])


def _result_rows(tournament: Tournament, round_: Round) -> Iterator[list[str | int]]:
    mission = title_of(round_.briefing)
    for pairing in round_.tables:
        names = tournament.names(pairing)
        ending: list[str | int] = [""] * 5
        if pairing.result and (score := pairing.score):
            winner = {"first": names[0], "second": names[1]}.get(score.outcome, "")
            ending = [score.first, score.second, "win" if winner else "draw", winner, pairing.result.source]
        yield [round_.number, pairing.table, mission, *names, *ending]
    for name in (tournament.entrants[each].name for each in round_.byes):
        yield [round_.number, "", mission, name, "", tournament.settings.bye_vp, "", "bye", name, ""]
