"""The Edit tab: the round, VP, markers and terrain, and this phone's settings."""

from collections.abc import Mapping
from typing import Any

from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.games.table import battle_edits, set_up
from moderati.games.table.levels import LEVELS
from moderati.games.table.mode import APP_ROLLS
from moderati.scenarios.briefing import MOST_ROUNDS
from moderati.scenarios.options.destroying_terrain import DestroyingTerrain, armour_of, destructible
from moderati.ui.table.dock import NO_ODDS


def values(game: Game, viewer: Viewer, query: Mapping[str, str]) -> dict[str, Any]:
    view = game.view(viewer)
    state = view.state
    standing = destructible(state) if view.hooks.find(DestroyingTerrain.id) else []
    return {
        "levels": LEVELS,
        "most_rounds": MOST_ROUNDS,
        "markers": [(marker, battle_edits.states_of(marker)) for marker in state.table.markers.values()],
        "models": [model for unit in state.fielded() for model in unit.standing],
        "ground": {kind: set_up.has_ground(state, kind) for kind in set_up.GROUND},
        "pieces": [(piece, armour_of(piece, state.tables)) for piece in standing],
        "switches": [
            *[
                (game.seats[seat], APP_ROLLS, f"The app rolls {game.seats[seat].colour}’s dice")
                for seat in viewer.seats
            ],
            (game.seats[viewer.seat], NO_ODDS, "Hide the odds"),
        ],
    }
