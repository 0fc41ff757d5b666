"""The Cards tab: a seat's secrets, and every rule in force."""

from collections.abc import Mapping
from typing import Any

from moderati.abilities.stratagems import hand
from moderati.abilities.stratagems.base import Stratagem
from moderati.abilities.stratagems.outflank import Outflank
from moderati.abilities.stratagems.purchase import STRATAGEMS
from moderati.engine.state import State
from moderati.games.game import Game
from moderati.games.new_game import card_in, house_changes
from moderati.games.seats import Viewer
from moderati.games.table.steps import timings_in
from moderati.rules.scenario import Scenario
from moderati.scenarios.reference import KINDS

WHEN = {
    "strategy": "Play it in a Strategy phase.",
    "any-phase": "Play it in any phase.",
    "enemy-move": "Play it as an enemy moves.",
    "scoring": "It scores by itself.",
    "deployment": "It is placed before deployment.",
}


def hand_of(state: State, viewer: Viewer) -> list[type[Stratagem]]:
    held = hand.held(state, viewer.sees) if viewer.sees else ()
    return [STRATAGEMS[card] for card in held if card in STRATAGEMS]


def values(game: Game, viewer: Viewer, query: Mapping[str, str]) -> dict[str, Any]:
    view = game.view(viewer)
    effects = [effect for effect in view.hooks.effects if effect.summary]
    printed = [effect for effect in effects if effect.kind in KINDS or isinstance(effect, Scenario)]
    return {
        "cards": [(card_in(game, effect.id), KINDS.get(effect.kind, "The battle"), effect.side) for effect in printed],
        "house_rules": house_changes(game),
        "others": [effect for effect in effects if effect not in printed],
        "secrets": [event.text for event in game.events(viewer) if event.audience and event.kind != "stratagem"],
        "hand": hand_of(view.state, viewer),
        "timings": timings_in(view.state.phase),
        "when": WHEN,
        "on_cardboard": [seat for seat in game.seats.values() if seat.cardboard],
        "stratagems": [each for each in STRATAGEMS.values() if each is not Outflank],
    }
