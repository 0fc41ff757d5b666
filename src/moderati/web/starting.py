"""Starts a game from a page."""

from collections.abc import Callable, Sequence

from starlette.responses import Response

from moderati.games import joining
from moderati.games.game import Game
from moderati.web.context import Visit, take_seat


def start(
    visit: Visit,
    action_id: str,
    make: Callable[[str], Game],
    *,
    own: Sequence[str] | None,
    then: str | Callable[[Game], str] = "",
) -> Response:
    """Make a game with `make(game_id)`, seat this browser in `own` (None: every person's seat), and invite the rest."""
    visit.spend("games")
    game_id = visit.new_id(action_id, "game")
    token = visit.hall.derive(game_id, visit.browser)

    def seated() -> Game:
        game = make(game_id)
        people = [seat.id for seat in game.seats.values() if not seat.bot]
        for seat in people:
            if own is not None and seat not in own:
                joining.invite(game, seat)
        joining.give_key(game, list(own or people or game.seats), token, visit.browser)
        return game

    visit.hall.add(game_id, seated)
    with visit.hall.reading(game_id) as game:
        return take_seat(game_id, token, then if isinstance(then, str) else then(game))
