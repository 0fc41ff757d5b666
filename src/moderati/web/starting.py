"""Starts a game from a page."""

from collections.abc import Callable, Sequence

from starlette.responses import Response

from moderati.games import joining
from moderati.games.game import Game
from moderati.web.context import RequestContext, take_seat


def start(
    context: RequestContext,
    action_id: str,
    make: Callable[[str], Game],
    *,
    own: Sequence[str] | None,
    then: str | Callable[[Game], str] = "",
) -> Response:
    """Make a game with `make(game_id)`, seat this browser in `own` (None: every person's seat), and invite the rest."""
    context.spend("games")
    game_id = context.new_id(action_id, "game")
    token = context.manager.derive(game_id, context.browser)

    def seated() -> Game:
        game = make(game_id)
        people = [seat.id for seat in game.seats.values() if not seat.bot]
        for seat in people:
            if own is not None and seat not in own:
                joining.invite(game, seat)
        joining.give_key(game, list(own or people or game.seats), token, context.browser)
        return game

    context.manager.add(game_id, seated)
    with context.manager.reading(game_id) as game:
        return take_seat(game_id, token, then if isinstance(then, str) else then(game))
