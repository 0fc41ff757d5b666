"""The routes for scripts. They go through the same actions as the pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, HTTPException, Path
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.responses import Response

from moderati.engine.codec import encode
from moderati.games import exports, joining
from moderati.games.game import Game
from moderati.games.new_game import new_game
from moderati.games.seats import Viewer, new_token
from moderati.games.storage.manager import seated
from moderati.games.views import seat_view
from moderati.web import schemas
from moderati.web.context import Context, RequestContext, as_json

router = APIRouter(
    prefix="/api/games",
    tags=["games"],
    responses=schemas.problems(400, 413, 422, 429),
    generate_unique_id_function=lambda route: route.name,
)

_BEARER = HTTPBearer(auto_error=False, description="A seat's token, from the reply that made the game.")
_READS = schemas.problems(401, 404)
_WRITES = schemas.problems(401, 403, 404, 409, 507)


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]) -> str:
    if given is None:
        raise HTTPException(
            401, "Send a seat's token as 'Authorization: Bearer TOKEN'.", {"WWW-Authenticate": "Bearer"}
        )
    return given.credentials


Token = Annotated[str, Depends(_token)]
GameId = Annotated[str, Path(alias="id")]


@contextmanager
def _seat(context: RequestContext, game_id: str, token: str) -> Iterator[tuple[Game, Viewer]]:
    with context.manager.reading(game_id) as game:
        yield game, seated(game, token)


def _act(context: RequestContext, game_id: str, token: str, name: str, args: dict[str, Any]) -> Response:
    with _seat(context, game_id, token) as (game, viewer):
        context.manager.act(game, viewer, name, args)
        return as_json(seat_view(game, game.viewer(viewer.key) or Viewer()))


@router.post("", status_code=201, response_model=schemas.Created, responses=schemas.problems(507))
def create_game(context: Context, wish: schemas.NewGame) -> Response:
    """Make a game, and play it up to the first thing that a person must answer."""
    context.spend("games")
    manager = context.manager
    request = context.address, wish.model_dump_json(), new_token() if wish.action_id is None else ""
    game_id = manager.new_id(*request)

    def make() -> Game:
        game = new_game(game_id, wish.opening())
        for seat in game.seats:
            joining.give_key(game, [seat], manager.derive(*request, seat))
        return game

    manager.add(game_id, make)
    with manager.reading(game_id) as game:
        seats = {seat: manager.derive(*request, seat) for seat in game.seats}
        return as_json({"id": game_id, "seats": seats, "watch": f"/games/{game_id}/watch/{game.record.watch_key}"}, 201)


@router.get("/{id}", response_model=schemas.SeatView, responses=_READS)
def get_view(context: Context, game_id: GameId, token: Token) -> Response:
    """The game as this seat may see it."""
    with _seat(context, game_id, token) as (game, viewer):
        return as_json(seat_view(game, viewer))


@router.post("/{id}/answers", response_model=schemas.SeatView, responses=_WRITES)
def answer(context: Context, game_id: GameId, token: Token, body: schemas.Answer) -> Response:
    """Answer an open ask. The reply comes once the bots have played and it is all on disk."""
    return _act(context, game_id, token, "answer", dict(body))


@router.post("/{id}/edits", response_model=schemas.SeatView, responses=_WRITES)
def edit(context: Context, game_id: GameId, token: Token, body: schemas.Edit) -> Response:
    """Change a table game by hand. Two `add`s sent at once both count."""
    return _act(context, game_id, token, "edit", {name: value for name, value in body if value is not None})


@router.post("/{id}/actions/{name}", response_model=schemas.SeatView, responses=_WRITES)
def act(
    context: Context, game_id: GameId, name: str, token: Token, args: Annotated[dict[str, Any] | None, Body()] = None
) -> Response:
    """Do anything that a page can, such as `begin` with `{"due": ID}`, or `undo`."""
    return _act(context, game_id, token, name, args or {})


@router.get("/{id}/log", responses=_READS)
def get_log(context: Context, game_id: GameId, token: Token) -> Response:
    """Every event that this seat has been told, oldest first."""
    with _seat(context, game_id, token) as (game, viewer):
        return as_json(encode(game.events(viewer)))


@router.get("/{id}/save", responses=schemas.problems(401, 403, 404))
def get_save(context: Context, game_id: GameId, token: Token) -> Response:
    """The full save, secrets included: only after the battle, or when every seat has sent `agree-to-export`."""
    with _seat(context, game_id, token) as (game, _):
        return as_json(exports.full_save(game))


@router.get("/{id}/events", responses=_READS, response_class=Response)
def get_events(context: Context, game_id: GameId, token: Token) -> Response:
    """Server-sent events: `{"version": N}` after every change. `Last-Event-ID` skips a version already seen."""

    def version() -> int:
        with _seat(context, game_id, token) as (game, _):
            return game.version

    return context.stream([game_id], version)
