"""A seat's page at a Warhammer 40,000 event, and the scoreboard of any Clash."""

from collections.abc import Mapping
from typing import Any

from moderati.engine.table import SIDES, opponent
from moderati.games import undo
from moderati.games.clash.actions import may_undo, speaks_for
from moderati.games.clash.lists import list_of
from moderati.games.clash.scoreboard import detachments, lines_of, projection
from moderati.games.clash.timer import talk_of
from moderati.games.game import Game
from moderati.games.seats import SPECTATOR, Viewer
from moderati.render.clash_map import clash_map, close_view
from moderati.scenarios.clash import chart, deployment, ground, tally
from moderati.scenarios.clash.armies import line_of_retreat
from moderati.scenarios.clash.guide import guide_to
from moderati.scenarios.clash.scoring import victory_points
from moderati.scenarios.clash.squads import is_event, squads_of
from moderati.scenarios.clash.troops import RANKS, SLOTS
from moderati.ui.clash import status
from moderati.ui.in_game import render_game
from moderati.ui.templating import render

TABS = {"play": ("play", "Play"), "score": ("target", "Score"), "forces": ("people", "Forces"), "log": ("log", "Log")}

_LINES_OF_LOG = 200
_LINES_ON_TV = 3
_RECENT_MARKS = 6  # a go's worth, or two: Undo is not offered for anything older


def _standing(game: Game) -> dict[str, Any]:
    held = projection(game)
    return {
        "held": held or [],
        "vp": victory_points(held) if held else None,
        "sides": {side: detachments(game, side) for side in SIDES},
        "headline": status.headline(game),
        "moment": status.moment(game),
        "waiting": status.waiting_for(game),
        "goes": status.next_goes(game),
        "timers": talk_of(game),
        "uncounted": tally.uncounted(game.battle.state),
        "unplaced": [] if tally.by_counts(game.battle.state) else tally.unplaced(game.battle.state),
    }


def page(game: Game, viewer: Viewer, query: Mapping[str, str]) -> str:
    state, side = game.battle.state.seen_by(viewer.sees), viewer.side or "blue"
    tab = query.get("tab", "") if query.get("tab") in TABS else "play"
    values, asks, offer = _standing(game), game.asks(viewer), undo.offer(game, viewer)
    recent = [mark.version for mark in game.marks[-_RECENT_MARKS:]]
    order = list(RANKS)
    squads = sorted(squads_of(state), key=lambda squad: order.index(squad.rank) if state.phase == "set-up" else 0)
    values |= {
        "state": state,
        "tabs": TABS,
        "tab": tab,
        "query": query,
        "turned": side == "green",
        "side_order": (side, opponent(side)),
        "asks": [ask for ask in asks if ask.seat in viewer.seats],
        "mates_asks": [ask for ask in asks if ask.seat not in viewer.seats],
        "led": [seat for seat in game.seats if speaks_for(game, viewer, seat) and not game.over],
        "squads": {seat: [squad for squad in squads if squad.seat == seat] for seat in game.seats},
        "remarks": {seat: list_of(state, seat)[1] for seat in game.seats},
        "charts": {seat: chart.chart_of(state, seat) for seat in game.seats},
        "one_chart": chart.ONE_CHART_A_SIDE in state.memory,
        "slots": SLOTS,
        "ranks": RANKS,
        "hold": deployment.HOLD,
        "line_of_retreat": line_of_retreat,
        "undo": offer if offer and offer.mark in recent and may_undo(game, viewer, offer.mark) else None,
    }
    if tab == "log":
        values |= {"events": game.events(viewer, _LINES_OF_LOG), "guide": guide_to(state)}
    elif tab != "forces":
        values |= _maps(game, viewer, query, values)
    return render_game("clash/page.html", game, viewer, **values)


def _maps(game: Game, viewer: Viewer, query: Mapping[str, str], values: Mapping[str, Any]) -> dict[str, Any]:
    state, held, turned = game.battle.state, values["held"], values["turned"]
    movable = [squad for squad in squads_of(state) if squad.on_table and squad.seat in values["led"]]
    movable.sort(key=lambda squad: squad.seat not in viewer.seats)
    unplaced = [squad for squad in movable if squad.at is None and squad.seat in viewer.seats]
    chosen = next((squad for squad in movable if squad.id == query.get("unit")), next(iter(unplaced), None))
    quarter = ground.zone_of(state, chosen.seat if chosen else viewer.seat) or 1
    if query.get("quarter") in [str(number) for number in ground.QUARTERS]:
        quarter = int(query["quarter"])
    elif chosen and chosen.at:
        quarter = ground.quarter_at(chosen.at[0])
    close = clash_map(state, held, turned=turned, size=1.9, chosen=chosen.id if chosen else "")
    return {
        "overview": clash_map(state, held, turned=turned, size=3.4),
        "close": close_view(close, quarter, turned=turned),
        "quarter": quarter,
        "movable": movable,
        "chosen": chosen,
        "by_counts": tally.by_counts(state),
        "survey": tally.reported(state),
    }


def scoreboard(game: Game) -> str:
    state, values = game.battle.state.seen_by(None), _standing(game)
    return render(
        "clash/board.html",
        game=game,
        state=state,
        is_event=is_event(state),
        lines={seat: lines_of(state, seat) for seat in game.seats},
        drawing=clash_map(state, values["held"], size=1.7),
        events=[event for event in game.events(SPECTATOR, 4 * _LINES_ON_TV) if event.kind != "phase"][-_LINES_ON_TV:],
        **values,
    )
