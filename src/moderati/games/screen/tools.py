"""Which tool shapes the answer to which ask."""

from typing import Any

from moderati.engine.asks import Ask, Choose
from moderati.engine.proposals import Aim, Lay, Move, Place
from moderati.engine.view import View
from moderati.games.actions import open_step
from moderati.games.game import Game
from moderati.games.screen.laying import LayTool
from moderati.games.screen.moving import MoveTool
from moderati.games.screen.placing import AimTool, PlaceTool
from moderati.games.views import suggestion

Tool = MoveTool | PlaceTool | AimTool | LayTool


def tool_for(game: Game, ask: Ask[Any]) -> Tool | None:
    """None for an ask that is answered from a list."""
    if ("tool", ask.id) not in game.memo:
        game.memo["tool", ask.id] = _tool_for(game, ask)
    tool: Tool | None = game.memo["tool", ask.id]
    return tool


def _tool_for(game: Game, ask: Ask[Any]) -> Tool | None:
    view = View(game.battle.rulebook, game.battle.attempt(open_step(game, ask.id)).state, ask.side)
    if isinstance(ask, Move):
        return MoveTool(view, ask)
    if isinstance(ask, Choose) and ask.topic == "boost":
        tool = MoveTool(view, ask)
        return tool if len(tool.moves) == len(ask.options) else None
    if isinstance(ask, Lay):
        return LayTool(view, ask)
    if isinstance(ask, Place | Aim) and ask.candidates()[0] is not None:
        suggested = suggestion(game, ask)
        return PlaceTool(view, ask, suggested) if isinstance(ask, Place) else AimTool(view, ask, suggested)
    return None
