"""The spectators' page, for a TV."""

from moderati.engine.table import SIDES
from moderati.engine.units import LOCATIONS
from moderati.games.game import Game
from moderati.games.seats import SPECTATOR
from moderati.render.battle_map import battle_map, table_map
from moderati.scenarios import reference
from moderati.scenarios.clash.detachments import is_clash
from moderati.ui.clash.page import scoreboard
from moderati.ui.templating import render

_LINES_OF_LOG = 12


def watch_page(game: Game) -> str:
    if is_clash(game.battle.state):
        return scoreboard(game)
    state = game.view(SPECTATOR).state
    cards = [(game.battle.rulebook.effects[each.id], each.side) for each in state.effects]
    return render(
        "watch.html",
        game=game,
        state=state,
        sides=SIDES,
        locations=LOCATIONS,
        cards=[(card.name, side) for card, side in cards if card.kind in reference.KINDS],
        drawing=battle_map(state) if state.table.on_screen else table_map(state.table, measured=False),
        events=game.events(SPECTATOR, _LINES_OF_LOG),
    )
