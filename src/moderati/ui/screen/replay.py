"""The replay viewer: one step of a battle, and the way to the others."""

from collections.abc import Mapping

from moderati.engine.table import SIDES
from moderati.games.game import Game
from moderati.games.screen.replay import Moment, landings, moments
from moderati.games.seats import Viewer
from moderati.ui.screen.art import board
from moderati.ui.screen.field import FieldView, arcs, bounds, craters, frame_of, layers_of, ring, spots_of
from moderati.ui.screen.show import action_of
from moderati.ui.screen.sketches import is_turned
from moderati.ui.templating import render
from moderati.ui.terminals import terminal_of


def replay_page(game: Game, viewer: Viewer, query: Mapping[str, str]) -> str:
    """`step` counts from 1; `unit` opens a terminal; `play` acts the step out as the page opens.

    Until the battle is over, it shows only what the viewer knows.
    """
    if ("moments", viewer.sees) not in game.memo:
        game.memo["moments", viewer.sees] = moments(game.battle, viewer.sees)
    steps: list[Moment] = game.memo["moments", viewer.sees]
    asked = query.get("step", "")[:9]
    number = max(1, min(len(steps), int(asked) if asked.isdecimal() else 1))
    moment, turned = steps[number - 1], is_turned(game, viewer)
    state = moment.state(viewer.sees)
    before = steps[number - 2].state(viewer.sees) if number > 1 else state
    hooks, frame = game.battle.rulebook.hooks(state.effects), frame_of(state, turned)
    unit = state.units.get(query.get("unit", ""))
    named = dict.fromkeys(thing for event in moment.events for thing in event.units)
    marks = list(craters(frame, landings(moment.answers)))
    marks += [ring(frame, spot, "brass", "acting") for thing in named for spot in spots_of(state, thing)]
    if unit and spots_of(state, unit.id):
        marks.append(arcs(frame, unit, state.table.poses[unit.standing[0]]))
    opening = "".join(board.pieces(frame, before).values()) if "play" in query else None
    rounds: dict[int, int] = {}
    for place, each in enumerate(steps, 1):
        rounds.setdefault(each.events[0].round if each.events else 0, place)
    return render(
        "screen/replay.html",
        game=game,
        state=state,
        back=game.watch_address if viewer.watching else f"/games/{game.id}",
        number=number,
        last=len(steps),
        rounds=rounds,
        events=moment.events,
        here=f"?step={number}",
        shown=unit and terminal_of(unit, state, hooks),
        forces={side: [terminal_of(each, state, hooks) for each in state.units_of(side)] for side in SIDES},
        field=FieldView(
            layers=layers_of(state, turned, before.table.poses, marks),
            spots=[spot for thing in state.units for spot in spots_of(state, thing)],
            focus=bounds(state, (), 0),
            moment="replay",
            show={
                "step": number,
                "opening": opening,
                "actions": [action_of(frame, before, state, moment.events, moment.answers)],
            },
            selected=unit.id if unit else "",
        ),
    )
