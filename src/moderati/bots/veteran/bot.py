"""The veteran's answers, where they differ from the standard bot's."""

from collections.abc import Mapping
from functools import partial

from moderati.bots.decisions import moving, orders
from moderati.bots.manoeuvre.plan import Effort
from moderati.bots.standard import Rule, StandardBot
from moderati.bots.veteran import assets, cards, deploying, gunnery, outflanking, turns
from moderati.bots.veteran.evaluation import VeteranEvaluator
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.bots.veteran.orders import SearchedOrderValues, order
from moderati.bots.veteran.played_moves import PlayedMoves

THOROUGH = Effort(
    fan=(0, 22, -22, 44.9, -44.9, 67, -67, 89.9, -89.9, 134.9, -134.9, 180),
    shares=(1, 0.66, 0.33),
    refined=7,
    careful=8,
    headway=0.9,
    wary=True,
    leeway=15,
    evaluator=VeteranEvaluator,
    search=PlayedMoves,
)


class VeteranBot(StandardBot):
    board = LookaheadBoard
    on_screen: Mapping[str, Rule] = {
        **StandardBot.on_screen,
        "target": gunnery.target,
        "deploy": deploying.deploy,
        "asset": assets.place,
        "battery-target": assets.target,
        "stratagems": outflanking.purchase,
        "outflank": outflanking.edge,
        "secret-own": cards.secret_own,
        "retrieve": cards.retrieve,
        "first-player": turns.first_player,
        "activate": turns.activate,
        "activate-next": turns.activate,
        "move": partial(moving.move, effort=THOROUGH),
        "boost": partial(moving.boost, effort=THOROUGH),
        "move-or-fight": partial(moving.move_or_fight, effort=THOROUGH._replace(search=None)),
        "order": order,
        "order-mates": partial(orders.order_mates, adviser=SearchedOrderValues),
    }
