"""The bot that plays the mission. Each topic of ask has its own small function in `decisions`."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from moderati.bots.board import Board
from moderati.bots.cache import SearchCache
from moderati.bots.decisions import (
    cards,
    deployment,
    engineering,
    gunnery,
    moving,
    orders,
    placing,
    spots,
    stratagems,
    turns,
)
from moderati.engine.asks import Choose, Decision
from moderati.engine.players import NO, YES
from moderati.engine.proposals import Place
from moderati.engine.view import View

T = TypeVar("T")

Rule = Callable[[Any, Any], Any]
"""From the bot's kind of board and an ask to the answer. For a yes or no, it gives True or False."""


def _first(_: Board, ask: Decision[T]) -> T:
    return ask.candidates()[0]


_ANYWHERE: dict[str, Rule] = {
    "target": gunnery.target,
    "weapon": gunnery.weapon,
    "strike": gunnery.strike,
    "repair": engineering.repair,
    "defence": engineering.defence,
    "shield-bearer": engineering.shield_bearer,
    "reactor-face": engineering.reactor_face,
    "devoted-servant": engineering.devoted_die,
    "power-transfer": engineering.transfer_power,
    "plasma-generator": engineering.draw_on_generator,
    "stratagems": stratagems.purchase,
    "stratagem": stratagems.play,
    "blind-barrage": stratagems.hinder,
    "sabotage": stratagems.hinder,
    "noble-sacrifice": stratagems.sacrifice,
    "battery-target": stratagems.victim,
    "auto-target": stratagems.victim,
    "barrage": stratagems.victim,
    "blight": stratagems.blighted,
    "casualty": stratagems.casualty,
    "secondary": cards.secondary,
    "secret-targets": cards.secret_targets,
    "secret-own": cards.secret_own,
    "carrier": cards.carrier,
    "reserves": cards.reserves,
    "deploy-next": turns.deploy_next,
    "squadron": turns.squadron,
    **dict.fromkeys(("merge", "restart", "iron-clad-tyrant", "favoured-by-fortune", "bombard-again"), _first),
    **dict.fromkeys(("retrieve", "plant", "redraw", "maniple"), _first),
}
_ON_SCREEN: dict[str, Rule] = {
    "move": moving.move,
    "boost": moving.boost,
    "move-or-fight": moving.move_or_fight,
    "swift-killer": moving.swift_turn,
    "aim": gunnery.aim,
    "order": orders.order,
    "order-mates": orders.order_mates,
    "false-order": orders.false_order,
    "activate": turns.activate,
    "activate-next": turns.activate,
    "first-player": turns.first_player,
    "dominant-strategist": turns.seize_initiative,
    "bombard": stratagems.bombard,
    "smoke": spots.smoke,
    "strafe": spots.strafe,
    "topple": spots.topple,
    "displace": spots.displace,
    "marker": spots.marker,
    "secure-ground": cards.secure_ground,
    "destroy-tokens": cards.everything,
    "deploy": deployment.deploy,
    "objective": placing.objective,
    "facility": placing.facility,
    "nest": placing.nest,
    "convoy": placing.convoy,
    "standard": placing.away_from_the_enemy,
    "asset": placing.asset,
    "ambush": placing.ambush,
    "conflagration": placing.toward_the_enemy,
    "rad": placing.rad,
    "geyser": placing.geyser,
}


class StandardBot:
    """No answer depends on an earlier ask, so it can take over any seat at any moment."""

    board: type[Board] = Board
    on_screen: Mapping[str, Rule] = _ON_SCREEN  # the rules that need positions

    def __init__(self, seed: int = 0) -> None:
        self.seed, self._cache = seed, SearchCache()

    def choose(self, view: View, ask: Decision[T]) -> T:
        side = ask.side or view.side or "blue"
        rule = self._rule_for(view, ask)
        if rule is None or (isinstance(ask, Choose) and len(ask.options) == 1):
            usual = isinstance(ask, Choose) and (ask.advice or ask.decline)
            return cast("T", usual) if usual else ask.candidates()[0]
        mover = ask.unit if ask.topic in ("boost", "move") else ""
        answer = rule(self.board(view, side, self.seed, mover, self._cache), ask)
        return cast("T", (YES.id if answer else NO.id) if isinstance(answer, bool) else answer)

    def _rule_for(self, view: View, ask: Decision[Any]) -> Rule | None:
        """None for an ask that it knows nothing about: it then follows any advice, declines, or takes the first."""
        if view.state.table.on_screen:
            if isinstance(ask, Place) and ask.thing in view.state.units:
                return self.on_screen["deploy"]
            if ask.topic in self.on_screen:
                return self.on_screen[ask.topic]
        return _ANYWHERE.get(ask.topic)
