"""Orders that a player leaves, in secret, for choices that only a secret card gives.

The rules put such a question even to a player with nothing to choose, so that the wait tells the opponent nothing.
Between people that wait is the trouble. So it is answered at once for everyone, whatever they hold, from the orders
that they left. A player may have the game stop and ask after all, at the price of a pause that the opponent can see.
Against the bot the game asks, unless an order says otherwise.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from moderati.abilities.stratagems.hand import held
from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.bots.registry import built_in_bot
from moderati.engine.asks import Ask, Choose, Option, Pick
from moderati.engine.codec import encode
from moderati.engine.table import Side
from moderati.errors import UnknownIdError
from moderati.games import actions
from moderati.games.arguments import argument
from moderati.games.errors import NotYoursError
from moderati.games.game import Game
from moderati.games.mode import UNANSWERED
from moderati.games.seats import Viewer

ORDERS = {"bot": "When the bot would", "first": "At the first chance", "hold": "Not yet", "ask": "Stop and ask me"}
_PLANT = "plant-the-standard"


class Card(NamedTuple):
    id: str
    name: str
    order: str


def _in_force(game: Game) -> bool:
    """A game of the first edition goes on asking as it always has."""
    return game.battle.state.tables.edition > 1


def _order(game: Game, seat: str, card: str) -> str:
    order = game.seats[seat].settings.get(f"order/{card}")
    return order if isinstance(order, str) and order in ORDERS else "bot" if game.opponents(seat) else "ask"


def _speaker(game: Game, side: Side) -> str:
    return game.battle.state.armies[side].seats[0]


def cards_of(game: Game, viewer: Viewer) -> list[Card]:
    """What this viewer can leave orders for."""
    side, state = viewer.sees, game.battle.current
    if side is None or game.over or (seat := _speaker(game, side)) not in viewer.seats or not _in_force(game):
        return []
    hand = (STRATAGEMS[each] for each in held(state, side) if each in STRATAGEMS)
    names = {each.id: each.name for each in hand if each.timing not in ("deployment", "scoring")}
    if (
        any((each.id, each.side) == (_PLANT, side) for each in state.effects)
        and f"{side}-standard" not in state.table.markers
    ):
        names[_PLANT] = "Plant the Standard"
    return [Card(card, name, _order(game, seat, card)) for card, name in names.items()]


def leave_order(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`card`: a Stratagem in the seat's hand, or plant-the-standard; `order`: bot, first, hold or ask."""
    card, order = argument(args, "card", str), argument(args, "order", str)
    if order not in ORDERS:
        raise UnknownIdError("order for a card", order, ORDERS)
    if viewer.sees is None or card not in [each.id for each in cards_of(game, viewer)]:
        raise NotYoursError("You hold no such card to leave an order for.")
    actions.settings(game, replace(viewer, seat=_speaker(game, viewer.sees)), {"set": {f"order/{card}": order}})


def ordered_answer(game: Game, ask: Ask[Any]) -> Any:
    if not (ask.secret and ask.seat in game.seats and _in_force(game)):
        return UNANSWERED
    if isinstance(ask, Pick) and ask.is_forced():
        return encode(ask.candidates()[0])  # the budget and the units to pick from are public
    if not (isinstance(ask, Choose) and ask.topic in ("stratagem", "plant")):
        return UNANSWERED
    ordered: dict[str, list[Option]] = {order: [] for order in ORDERS}
    for option in ask.options[:-1]:  # the last declines
        ordered[_order(game, ask.seat, _PLANT if ask.topic == "plant" else option.id)].append(option)
    if ordered["first"]:
        return ordered["first"][0].id
    if ordered["ask"]:
        return UNANSWERED
    if not ordered["bot"]:
        return ask.decline
    left_to_it = replace(ask, options=[*ordered["bot"], ask.options[-1]])
    return built_in_bot("standard", 0).choose(game.battle.view(ask.side), left_to_it)
