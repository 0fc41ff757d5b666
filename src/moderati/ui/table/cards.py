"""The Cards tab: a seat's secrets, and every rule in force."""

from collections.abc import Iterable, Mapping
from typing import Any

from moderati.abilities.stratagems import hand
from moderati.abilities.stratagems.base import Stratagem
from moderati.abilities.stratagems.purchase import open_to
from moderati.abilities.stratagems.timings import is_due, when_played
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import SIDES, Side
from moderati.games.game import Game
from moderati.games.new_game import card_in, house_changes
from moderati.games.seats import Viewer
from moderati.rules.scenario import Scenario
from moderati.scenarios.reference import KINDS


def hand_of(state: State, hooks: Hooks, viewer: Viewer) -> list[type[Stratagem]]:
    return list(dict.fromkeys(hand.at_hand(state, hooks, viewer.sees))) if viewer.sees else []


def playable(cards: Iterable[type[Stratagem]], state: State) -> list[type[Stratagem]]:
    """Those that need only a tap now. One that answers a move is played from the terminal of the unit that moved."""
    return [card for card in cards if is_due(card, state) and card.timing != "enemy-move"]


def _on_cardboard(state: State, side: Side) -> list[Stratagem]:
    """What a player with real cards might show."""
    known = [card for card in open_to(state, side) if card.id in state.tables.stratagem_costs]
    return sorted(known, key=lambda card: card.name)


def values(game: Game, viewer: Viewer, query: Mapping[str, str]) -> dict[str, Any]:
    view = game.view(viewer)
    effects = [effect for effect in view.hooks.effects if effect.summary]
    cards = hand_of(view.state, view.hooks, viewer)
    printed = [effect for effect in effects if effect.kind in KINDS or isinstance(effect, Scenario)]
    return {
        "cards": [(card_in(game, effect.id), KINDS.get(effect.kind, "The battle"), effect.side) for effect in printed],
        "house_rules": house_changes(game),
        "others": [effect for effect in effects if effect not in printed],
        "secrets": [event.text for event in game.events(viewer) if event.audience and event.kind != "stratagem"],
        "hand": cards,
        "playable": playable(cards, view.state),
        "when_played": when_played,
        "on_cardboard": [seat for seat in game.seats.values() if seat.cardboard],
        "stratagems": {side: _on_cardboard(view.state, side) for side in SIDES},
    }
