"""A game on screen: the app holds the table, the dice and the turn order."""

from collections.abc import Mapping
from typing import Any, ClassVar

from moderati.engine.asks import Ask, Choose
from moderati.engine.proposals import Move
from moderati.errors import IllegalAnswerError, StaleAskError, UnknownIdError
from moderati.games import actions
from moderati.games.arguments import argument
from moderati.games.clash.timed_mode import TimedMode
from moderati.games.errors import NotYoursError
from moderati.games.game import Game
from moderati.games.mode import UNANSWERED, Action
from moderati.games.screen import guide, offers, secret_orders
from moderati.games.screen.auto_answers import STANDING, standing_answer
from moderati.games.seats import Viewer


def own_ask(game: Game, viewer: Viewer, ask_id: str) -> Ask[Any]:
    ask = next((ask for ask in game.battle.asks if ask.id == ask_id), None)
    if ask is None:
        raise StaleAskError("That question is no longer open.")
    if not game.may_answer(viewer, ask):
        raise NotYoursError(f"That is for {game.seats[ask.seat].name} to answer.")
    return ask


def move(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`ask`: a choice of pushes; `answer`: routes. It makes no push and then that move, as one thing to undo."""
    ask = own_ask(game, viewer, argument(args, "ask", str))
    if not (isinstance(ask, Choose) and ask.topic == "boost"):
        raise IllegalAnswerError("That is not a choice of pushes before a move.")
    game.mark(viewer, f"the move of {game.battle.current.name_of(ask.unit)}")
    game.battle.answer(ask.id, ask.decline)
    for following in game.battle.asks:
        if isinstance(following, Move) and following.unit == ask.unit:
            game.battle.answer(following.id, args.get("answer"))


def take_offer(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`ask`: the open one; `rule`: one whose offer was passed over on the way to it; `answer`: to that offer."""
    ask = own_ask(game, viewer, argument(args, "ask", str))
    offers.take_offer(game, viewer, ask, argument(args, "rule", str), args.get("answer"))


def stand(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`id`: a standing answer; `on`: whether to give it from now on; `seat`: whose, on a device with several."""
    known, wanted = [each.id for each in STANDING], argument(args, "id", str)
    if wanted not in known:
        raise UnknownIdError("standing answer", wanted, known)
    seat = argument(args, "seat", str, viewer.seat)
    if seat not in viewer.seats:
        raise NotYoursError("You can only give standing answers for your own seat.")
    on = argument(args, "on", bool, True)
    asks = [ask for ask in game.battle.asks if ask.seat == seat]
    actions.settings(game, Viewer(seats=viewer.seats, seat=seat), {"set": {wanted: on or None}})
    if any(standing_answer(game, ask) is not UNANSWERED for ask in asks) and game.is_shared(viewer):
        game.record.keys[viewer.key].shown = ""  # the screen may now be passed back


class ScreenMode(TimedMode):
    name = "screen"
    actions: ClassVar[Mapping[str, Action]] = {
        "move": move,
        "stand": stand,
        "leave-order": secret_orders.leave_order,
        "ask-when": offers.ask_when,
        "take-offer": take_offer,
    }

    def standing_answer(self, game: Game, ask: Ask[Any]) -> Any:
        sources = guide.spared, standing_answer, secret_orders.ordered_answer, offers.unasked_answer
        answers = (source(game, ask) for source in sources)
        return next((answer for answer in answers if answer is not UNANSWERED), UNANSWERED)

    def describe(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        return super().describe(game, viewer) | {
            "standing_answers": {each.id: each.label for each in STANDING},
            "secret_orders": {card.id: card.order for card in secret_orders.cards_of(game, viewer)},
            "passed_over": {
                each.rule.id: each.ask.candidates()
                for ask in game.asks(viewer)[:1]
                for each in offers.passed_over(game, ask)
            },
        }
