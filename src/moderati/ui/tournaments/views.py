"""What the templates show of a tournament's rounds, tables and lists."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from moderati.armoury.force import Force
from moderati.engine.table import SIDES
from moderati.render.tournament_text import mission_title, seat_terms, terms_of
from moderati.tournaments import clock, lists, missions, results
from moderati.tournaments.manager import TournamentManager
from moderati.tournaments.model import MOST_LETTERS, Allowance, Entrant, Pairing, Round, Tournament
from moderati.tournaments.standings import SYSTEMS, standings
from moderati.tournaments.table_games import Progress
from moderati.ui.templating import render


@dataclass(frozen=True, slots=True, kw_only=True)
class TableView:
    pairing: Pairing
    players: list[Entrant]
    progress: Progress | None
    status: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ListView:
    """One of the lists that a player needs."""

    allowance: Allowance
    limit: str
    rounds: list[int]
    force: Force | None
    borrowed: bool  # it was handed in for another allowance, and is within this one too
    fault: str
    notes: list[str]
    stratagems: list[str]
    locked: bool


def table_view(manager: TournamentManager, tournament: Tournament, pairing: Pairing) -> TableView:
    progress = manager.progress(pairing)
    if pairing.score:
        status = "Finished"
    elif pairing.result or (progress and progress.score):
        status = "To confirm"
    elif progress:
        status = f"Round {progress.round} of {progress.rounds}" if progress.round else "Setting up"
    else:
        status = ""
    players = [tournament.entrants[each] for each in pairing.players]
    return TableView(pairing=pairing, players=players, progress=progress, status=status)


def table_views(manager: TournamentManager, tournament: Tournament, round_: Round | None) -> list[TableView]:
    return [table_view(manager, tournament, each) for each in round_.tables] if round_ else []


def list_views(tournament: Tournament, entrant: Entrant) -> list[ListView]:
    """They hold Stratagems, so they are for that player and the organiser alone."""
    views = []
    for allowance, rounds in lists.allowances(tournament).items():
        army = lists.list_for(tournament, entrant, allowance)
        force = lists.force_in(army) if army else None
        scale = f", Scale {allowance.scale} or less" if allowance.scale else ""
        view = ListView(
            allowance=allowance,
            limit=f"{tournament.settings.points - allowance.fewer:,} points{scale}",
            rounds=[each.number for each in rounds],
            force=force,
            borrowed=force is not None and allowance not in entrant.lists,
            fault=lists.fault_of(tournament, allowance, force) if force else "",
            notes=lists.warnings_of(army) if army else [],
            stratagems=lists.stratagems_in(force) if force else [],
            locked=lists.is_locked(tournament, entrant, allowance),
        )
        views.append(view)
    return views


def render_tournament(template: str, tournament: Tournament, **values: Any) -> str:
    """The macros of tournaments/parts.html read these values."""
    shared = {
        "tournament": tournament,
        "base": tournament.address,
        "sides": SIDES,
        "most_letters": MOST_LETTERS,
        "system": SYSTEMS[tournament.settings.scoring],
        "standings": partial(standings, tournament),
        "clock_reading": partial(clock.reading, tournament),
        "in_words": partial(results.in_words, tournament),
        "mission_title": mission_title,
        "seat_terms": partial(seat_terms, tournament),
        "terms_of": partial(terms_of, tournament),
        "is_won_on_vp": missions.is_won_on_vp,
    }
    return render(f"tournaments/{template}", **shared | values)
