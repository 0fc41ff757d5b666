"""What the routes of a tournament need."""

from typing import Annotated

from fastapi import Depends, Request

from moderati.tournaments.forms import Form
from moderati.tournaments.manager import TournamentManager, check_organiser
from moderati.tournaments.model import Tournament
from moderati.web.context import Context


async def _manager(context: Context) -> TournamentManager:
    """It is made on first use, and again if the games are opened anew, as they are on a phone alone."""
    state = context.request.app.state
    manager: TournamentManager | None = getattr(state, "tournaments", None)
    if manager is None or manager.games is not context.manager:
        manager = state.tournaments = TournamentManager(context.manager)
        manager.listeners.append(context.site.streams.announce)
    return manager


Tournaments = Annotated[TournamentManager, Depends(_manager)]


def _tournament(tournaments: Tournaments, tournament_id: str) -> Tournament:
    return tournaments.get(tournament_id)


Public = Annotated[Tournament, Depends(_tournament)]
"""The tournament of the address, for anyone who has that."""


async def _organised(context: Context, tournament: Public) -> Tournament:
    check_organiser(tournament, context.browser)
    return tournament


Organised = Annotated[Tournament, Depends(_organised)]
"""The same, for its organisers alone."""


async def _posted(request: Request) -> Form:
    return Form([(name, value) for name, value in (await request.form()).multi_items() if isinstance(value, str)])


Posted = Annotated[Form, Depends(_posted)]
