"""A tournament's routes for scripts."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Path
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt
from starlette.responses import Response

from moderati.errors import UnknownIdError
from moderati.games.seats import new_token
from moderati.scenarios.house_rules import parse_house_rules
from moderati.scenarios.house_rules.links import to_link
from moderati.tournaments import entrants, exports, results, rounds
from moderati.tournaments.actions import action_digest
from moderati.tournaments.entry_list import Entry
from moderati.tournaments.manager import TournamentManager, check_key
from moderati.tournaments.missions import MissionChoice
from moderati.tournaments.model import MOST_PLAYERS, MOST_ROUNDS, Outcome, Score, Scoring, Settings, Tournament
from moderati.tournaments.settings import new_tournament
from moderati.web.context import Context, as_json
from moderati.web.schemas import Id, Open, Request, problems
from moderati.web.tournament_context import Tournaments

router = APIRouter(
    prefix="/api/tournaments",
    tags=["tournaments"],
    responses=problems(400, 413, 422, 429),
    generate_unique_id_function=lambda route: route.name,
)

_BEARER = HTTPBearer(auto_error=False, scheme_name="Organiser", description="From the reply that made the tournament.")
_WRITES = problems(401, 403, 404, 409, 507)
_USUAL = Settings(name="")


class Player(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    club: str = ""


Players = Annotated[list[str | Player], Field(max_length=MOST_PLAYERS)]


def _entries(players: Players) -> list[Entry]:
    given = [Player(name=each) if isinstance(each, str) else each for each in players]
    return [Entry(each.name, each.club, f"players.{place}") for place, each in enumerate(given)]


class NewTournament(Request):
    model_config = ConfigDict(extra="forbid")

    name: str
    rounds: StrictInt
    players: Players = Field([])
    points: StrictInt = Field(_USUAL.points, description="The limit on a list.")
    minutes: StrictInt = Field(_USUAL.minutes, description="The length of a round.")
    scoring: Scoring = _USUAL.scoring
    bye_vp: StrictInt = _USUAL.bye_vp
    clubs_apart: StrictBool = Field(_USUAL.clubs_apart, description="Keep clubmates apart in round 1.")
    sign_up: StrictBool = Field(_USUAL.sign_up, description="Players may enter themselves, on the public page.")
    codes: list[Id] = Field([], max_length=MOST_ROUNDS, description="Mission codes, by round. The rest are drawn.")
    repeats: StrictBool = Field(False, description="Cards may come up in several rounds.")
    options: list[Id] = Field([], max_length=20)
    bans: list[Id] = Field([], max_length=60)
    house_rules: str | None = Field(None, description="The text of a house rules file.")

    def tournament(self, tournament_id: str) -> Tournament:
        terms = self.model_dump(include={"name", "points", "minutes", "scoring", "bye_vp", "clubs_apart", "sign_up"})
        rules = to_link(parse_house_rules(self.house_rules)) if self.house_rules else ""
        return new_tournament(
            tournament_id,
            Settings(**terms, bans=tuple(self.bans)),
            self.rounds,
            players=_entries(self.players),
            codes=self.codes,
            every_round=MissionChoice(options=tuple(self.options), rules=rules, repeats=self.repeats),
        )


class TournamentCreated(BaseModel):
    id: str
    token: str = Field(description="The organiser's.")
    organiser: str = Field(description="The address of the organiser's link, which holds the token.")
    page: str = Field(description="The address at which players sign in.")


class TableResult(Request):
    model_config = ConfigDict(extra="forbid")

    round: StrictInt
    table: StrictInt
    vp: list[StrictInt] = Field(min_length=2, max_length=2, description="In the order of the table's `players`.")
    outcome: Outcome | None = Field(None, description="Who won, if not whoever has more VP.")


class PlayerChanges(Request):
    model_config = ConfigDict(extra="forbid")

    enter: Players = Field([])
    drop: list[str] = Field([], max_length=MOST_PLAYERS, description="Names to leave out of later rounds.")


class PairedTable(BaseModel):
    table: int
    players: list[str] = Field(description="Blue, who is the defender in a mission with roles, and then Green.")
    vp: list[int] | None
    outcome: Outcome | None


class RoundView(Open):
    round: int
    code: str = Field(description="Its mission's.")
    tables: list[PairedTable]
    bye: str | None


class StandingView(Open):
    place: int
    player: str
    wins: int
    draws: int
    losses: int
    vp: int
    points: int
    schedule: float = Field(description="Strength of schedule: the mean of the opponents' shares of their games.")


class TournamentView(Open):
    id: str
    name: str
    round: int = Field(description="The latest to be paired; 0 before the first.")
    over: bool
    standings: list[StandingView] = Field(description="Best first.")
    rounds: list[RoundView]


def _organised(
    tournaments: Tournaments,
    tournament_id: Annotated[str, Path(alias="id")],
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> Tournament:
    if given is None:
        message = "Send the organiser's token as 'Authorization: Bearer TOKEN'."
        raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
    check_key(tournament := tournaments.get(tournament_id), given.credentials)
    return tournament


Organised = Annotated[Tournament, Depends(_organised)]


def _change(
    tournaments: TournamentManager, tournament: Tournament, body: Request | None, change: Callable[[Tournament], Any]
) -> tuple[Tournament, int]:
    """The tournament afterwards, and the latest round when the change was first made."""
    once = action_digest(type(body).__name__, body.action_id if body else None)
    paired = tournaments.once(tournament.id, once, change)
    return tournaments.get(tournament.id), paired


@router.post("", status_code=201, response_model=TournamentCreated, responses=problems(507))
def create_tournament(context: Context, tournaments: Tournaments, wish: NewTournament) -> Response:
    """Make a tournament, and draw its missions."""
    context.spend("games")
    unique = new_token() if wish.action_id is None else ""
    new_id = context.manager.new_id("tournament", context.address, wish.model_dump_json(), unique)
    made = tournaments.add(new_id, lambda: wish.tournament(new_id))
    reply = {"id": made.id, "token": made.organiser_key, "organiser": made.organiser_address, "page": made.address}
    return as_json(reply, 201)


@router.get("/{id}", response_model=TournamentView, responses=problems(401, 404))
def get_tournament(tournament: Organised) -> Response:
    """The standings, every round, and the record of changes."""
    return as_json(exports.tournament_view(tournament))


@router.post("/{id}/rounds", status_code=201, response_model=RoundView, responses=_WRITES)
def pair_round(tournaments: Tournaments, tournament: Organised, body: Request | None = None) -> Response:
    """Pair the next round. Every table of the last must have its result."""
    tournament, number = _change(tournaments, tournament, body, rounds.pair_next)
    return as_json(exports.round_view(tournament, tournament.round(number)), 201)


@router.post("/{id}/results", response_model=TournamentView, responses=_WRITES)
def record_result(tournaments: Tournaments, tournament: Organised, body: TableResult) -> Response:
    """Give a table's result, or correct it."""

    def record(changed: Tournament) -> None:
        round_, (first, second) = changed.paired_round(body.round), body.vp
        results.record(changed, round_, round_.table(body.table), Score.of(first, second, body.outcome))

    return as_json(exports.tournament_view(_change(tournaments, tournament, body, record)[0]))


@router.post("/{id}/players", response_model=TournamentView, responses=_WRITES)
def change_players(tournaments: Tournaments, tournament: Organised, body: PlayerChanges) -> Response:
    """Late entries and drops. They count from the next round to be paired."""

    def change(changed: Tournament) -> None:
        entrants.enter(changed, _entries(body.enter))
        for name in body.drop:
            if (entrant := entrants.named(changed, name)) is None:
                raise UnknownIdError("player", name, [each.name for each in changed.entrants.values()], "drop")
            entrants.set_dropped(changed, entrant, True)

    return as_json(exports.tournament_view(_change(tournaments, tournament, body, change)[0]))
