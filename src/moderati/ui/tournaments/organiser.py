"""The organiser's pages and print-outs."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from moderati.games.redraws import FACE_UP
from moderati.scenarios import reference
from moderati.scenarios.briefing import DECKS, ONLY_WITH
from moderati.scenarios.clash.detachments import CLASH
from moderati.tournaments import rounds
from moderati.tournaments.forms import Form
from moderati.tournaments.manager import TournamentManager
from moderati.tournaments.model import MOST_LETTERS, Round, Tournament
from moderati.tournaments.standings import SYSTEMS
from moderati.ui.mission import decks
from moderati.ui.templating import render
from moderati.ui.tournaments.views import list_views, render_tournament, table_views

_TABS = ("round", "players", "standings", "missions", "more")


def _choices(form: Form, error: str, house_rules: Mapping[str, str] | None = None) -> dict[str, Any]:
    """What the macros of tournaments/fields.html read."""
    return {
        "form": form,
        "error": error,
        "house_rules": house_rules or {},
        "systems": SYSTEMS,
        "decks": decks(),
        "kinds": {kind: reference.KINDS[kind] for kind in DECKS},
        "only_with": ONLY_WITH,
        "most_letters": MOST_LETTERS,
    }


def listing_page(
    own: Sequence[Tournament],
    others: Sequence[Tournament],
    browser: str,
    form: Form,
    house_rules: Mapping[str, str],
    error: str,
) -> str:
    """`others` are the server's latest tournaments, for whoever is at its own computer."""
    lost = [each for each in others if browser not in each.organisers]
    return render("tournaments/new.html", own=own, lost=lost, browser=browser, **_choices(form, error, house_rules))


def invitation_page(tournament: Tournament) -> str:
    return render_tournament("invitation.html", tournament)


def page(
    manager: TournamentManager, tournament: Tournament, tab: str, number: int, origin: str, *, unshared: bool
) -> str:
    """`number` is the round to show; any that is not paired stands for the latest."""
    round_ = next((each for each in tournament.paired if each.number == number), tournament.current)
    return render_tournament(
        "organiser.html",
        tournament,
        tabs=_TABS,
        tab=tab if tab in _TABS else _TABS[0],
        round=round_,
        tables=table_views(manager, tournament, round_),
        has_begun=manager.has_begun,
        unseated=rounds.unseated(tournament, round_) if round_ else [],
        rematches=rounds.rematches(tournament, round_) if round_ else set(),
        lists_of=partial(list_views, tournament),
        time_of=lambda at: f"{datetime.fromtimestamp(at):%H:%M}",
        origin=origin,
        unshared=unshared,
        events=f"{tournament.address}/events",
        actions=f"{tournament.address}/actions",
    )


def settings_page(tournament: Tournament, form: Form, error: str = "") -> str:
    return render_tournament("settings.html", tournament, **_choices(form, error))


def mission_page(
    tournament: Tournament, round_: Round, form: Form, house_rules: Mapping[str, str], error: str = ""
) -> str:
    used = {card: each.number for each in tournament.rounds if each is not round_ for card in each.briefing.cards}
    return render_tournament(
        "choose_mission.html",
        tournament,
        round=round_,
        face_up=FACE_UP,
        missions=[each for each in reference.entries("mission") if each.id != CLASH],
        used=used,
        **_choices(form, error, house_rules),
    )


# ReportLab is slow to load, so these import it when they are called.


def pack_pdf(tournament: Tournament, address: str, paper: str) -> bytes:
    from moderati.render import pdf, tournament_sheets

    return pdf.to_pdf(*tournament_sheets.pack(tournament, address, paper))


def pairings_pdf(tournament: Tournament, number: int, paper: str) -> bytes:
    from moderati.render import pdf, tournament_sheets

    return pdf.to_pdf(*tournament_sheets.pairings(tournament, tournament.paired_round(number), paper))


def slips_pdf(tournament: Tournament, number: int, paper: str) -> bytes:
    from moderati.render import pdf, tournament_sheets

    return pdf.to_pdf(*tournament_sheets.slips(tournament, tournament.paired_round(number), paper))


def standings_pdf(tournament: Tournament, paper: str) -> bytes:
    from moderati.render import pdf, tournament_sheets

    return pdf.to_pdf(*tournament_sheets.standings_sheets(tournament, paper))
