"""A seat's page: the battlefield, and beside it whatever is asked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import ArmyRule
from moderati.abilities.stratagems.hand import held
from moderati.abilities.stratagems.index import stratagem_of
from moderati.engine.asks import Ask, Choose, Pick
from moderati.engine.effects import Effect
from moderati.engine.proposals import Aim, Move, Place
from moderati.engine.state import State
from moderati.engine.table import SIDES
from moderati.engine.units import Unit, unit_of
from moderati.engine.view import View
from moderati.games.game import Game
from moderati.games.new_game import card_in, house_changes
from moderati.games.screen import guide, offers, secret_orders
from moderati.games.screen.auto_answers import STANDING, standing_for
from moderati.games.screen.placing import PlaceTool
from moderati.games.screen.replay import latest_landings, poses_as_round_began
from moderati.games.screen.sketch import Gesture
from moderati.games.screen.tools import tool_for
from moderati.games.seats import Viewer
from moderati.games.views import suggestion
from moderati.geometry.plane import Box
from moderati.render.drawing import Item, Pen, line
from moderati.render.map_ground import Frame
from moderati.rules.log_text import listed
from moderati.scenarios import reference
from moderati.ui.in_game import render_game
from moderati.ui.screen import choices, show
from moderati.ui.screen.art.key import key_of
from moderati.ui.screen.field import (
    FieldView,
    Spot,
    arcs,
    bounds,
    craters,
    frame_of,
    layers_of,
    ring,
    spots_of,
)
from moderati.ui.screen.names import short_name
from moderati.ui.screen.sketches import is_turned, sketch_view
from moderati.ui.screen.summary import summary_of
from moderati.ui.terminals import Terminal, terminal_of

LOG_LINES = 40
_WIDEST_WHOLE = 72  # a longer table is shown a part at a time


@dataclass(frozen=True, slots=True)
class _Scene:
    game: Game
    viewer: Viewer
    view: View
    ask: Ask[Any] | None
    selected: str


def page(game: Game, viewer: Viewer, query: Mapping[str, str]) -> str:
    """`unit` selects a thing and `hint` shows the bot's answer, both for as long as `ask` is the one that is open."""
    view, ask = game.view(viewer), next(iter(game.asks(viewer)), None)
    state, ask_id = view.state, ask.id if ask else ""
    query = query if query.get("ask", "") == ask_id else {}
    selected = query.get("unit", "")
    scene = _Scene(game, viewer, view, ask, selected if selected in state.units or spots_of(state, selected) else "")
    unit, told = state.units.get(unit_of(scene.selected)), game.events(viewer)
    events = told[-LOG_LINES:]
    seat = game.seats[ask.seat if ask and ask.seat else viewer.seat]
    return render_game(
        "screen/page.html",
        game,
        viewer,
        ask=ask,
        open_asks=_open_asks(game),
        here=f"?ask={ask_id}",
        field=_field(scene),
        selected=scene.selected,
        shown=unit and terminal_of(unit, state, view.hooks),
        behind_marker=_rule_behind(state, scene.selected),
        acting=_terminal_in_question(scene),
        hint=_hint(game, ask) if "hint" in query else None,
        lesson=guide.lesson(game, ask),
        offered=standing_for(state.phase, ask) if ask else [],
        standing=STANDING,
        title=_title(state, ask) if ask else "",
        source=ask and _source_of(view, ask),
        secret_cards=secret_orders.cards_of(game, viewer),
        secret_orders=secret_orders.ORDERS,
        against_people=bool(game.opponents(seat.id)),
        summary=summary_of(game) if game.over else None,
        seat=seat,
        passed_over=list(offers.passed_over(game, ask)) if ask else [],
        optional_rules=[] if game.over else offers.rules_asked_about(game, seat.id),
        when_asked=offers.WHEN,
        events=events,
        told=len(told),
        latest=None if game.over else next((each for each in reversed(events) if each.dice or each.units), None),
        forces={
            side: [terminal_of(each, state, view.hooks) for each in _own_first(state.units_of(side), viewer)]
            for side in SIDES
        },
        cards=_cards(game, state),
        house_rules=house_changes(game),
        map_key=tuple(key_of(state)),
        hand=[stratagem_of(state, viewer.sees, each.partition(":")[0]) for each in held(state, viewer.sees)]
        if viewer.sees
        else [],
        secrets=[event.text for event in told if event.audience and event.kind == "set-up"],
        **_controls(scene),
    )


def _controls(scene: _Scene) -> dict[str, Any]:
    """`form` names the template's control for the ask; the rest is what that control needs."""
    game, view, ask = scene.game, scene.view, scene.ask
    if ask is None:
        return {"form": ""}
    if tool := tool_for(game, ask):
        return {"form": "on_the_map", "sketch": sketch_view(game, scene.viewer, ask, tool, None, Gesture())}
    if isinstance(ask, Place | Aim):
        return {"form": "no_room"}
    if isinstance(ask, Choose) and ask.topic == "order":
        units = choices.orderable(ask)
        unit = next((each for each in units if each.id == scene.selected), units[0])
        names = {each.id: short_name(each) for each in units}
        return {"form": "orders", "units": names, "unit": unit, "listing": choices.order_control(view, ask, unit)}
    if isinstance(ask, Choose) and ask.topic == "target":
        sizing = choices.sizing(view, ask, scene.selected)
        return {"form": "targets", "listing": choices.target_control(view, ask), "sizing": sizing}
    if ("control", ask.id) not in game.memo:
        game.memo["control", ask.id] = choices.option_control(view, ask)
    return {"form": "options", "listing": game.memo["control", ask.id]}


def _title(state: State, ask: Ask[Any]) -> str:
    if ask.topic not in ("boost", "move") or ask.unit not in state.units:
        return ask.prompt
    unit = state.units[ask.unit]
    if (state.phase, unit.order) == ("combat", "full-stride"):
        return f"Full Stride: move {unit.name} again."
    return f"Move {unit.name}." if ask.topic == "boost" else ask.prompt


def _source_of(view: View, ask: Ask[Any]) -> Effect | None:
    """The rule that asks. By custom, the topic of its question is its own id."""
    effect = view.hooks.find(ask.topic, ask.side) or view.hooks.find(ask.topic)
    return effect if effect and effect.summary else None


def _rule_behind(state: State, thing: str) -> type[ArmyRule] | None:
    """The army rule or Stratagem that put a marker on the table."""
    marker = state.table.markers.get(thing)
    return ARMY_RULES.get(marker.state if marker.kind == "asset" else marker.kind) if marker else None


def _open_asks(game: Game) -> list[Ask[Any]]:
    """Those that anyone may know of."""
    return [ask for ask in game.battle.asks if not ask.secret]


def _own_first(units: list[Unit], viewer: Viewer) -> list[Unit]:
    return sorted(units, key=lambda unit: unit.seat not in viewer.seats)


def _subject(ask: Ask[Any] | None) -> str:
    """What is being attacked, while a weapon or a spot for its template is chosen."""
    if isinstance(ask, Choose) and ask.topic == "weapon":
        return str(ask.about.id)
    return ask.target if isinstance(ask, Aim) else ""


def _terminal_in_question(scene: _Scene) -> Terminal | None:
    state = scene.view.state
    unit = state.units.get(_subject(scene.ask) or (scene.ask.unit if scene.ask else ""))
    return terminal_of(unit, state, scene.view.hooks) if unit else None


def _hint(game: Game, ask: Ask[Any] | None) -> dict[str, Any] | None:
    if not isinstance(ask, Choose | Pick):
        return None
    answer = suggestion(game, ask)
    picked = [answer] if isinstance(answer, str) else answer
    return {"answer": answer, "label": listed(option.label for option in ask.options if option.id in picked)}


def _cards(game: Game, state: State) -> list[tuple[reference.Entry, str]]:
    entries = [(card_in(game, each.id), each.side or "") for each in state.effects]
    return [(entry, side) for entry, side in entries if entry.kind in reference.KINDS and entry.kind != "map"]


def _field(scene: _Scene) -> FieldView:
    game, state, ask = scene.game, scene.view.state, scene.ask
    turned, answers = is_turned(game, scene.viewer), choices.answer_spots(state, ask)
    taken = {(spot.x, spot.y) for spot in answers}
    others = [spot for thing in (*state.units, *state.table.markers) for spot in spots_of(state, thing)]
    earlier = poses_as_round_began(game.battle) if state.phase in ("movement", "damage-control", "combat") else {}
    marks, acting = _marks(frame_of(state, turned), scene, answers), [each.unit for each in _open_asks(game)]
    return FieldView(
        layers=layers_of(state, turned, earlier, marks, acting),
        spots=[*answers, *(spot for spot in others if (spot.x, spot.y) not in taken)],
        focus=_focus(scene, answers),
        moment=f"{ask.id if ask else ''}",
        show=show.progress(game, scene.viewer),
        selected=scene.selected,
    )


def _marks(frame: Frame, scene: _Scene, answers: list[Spot]) -> Iterator[Item]:
    state, ask = scene.view.state, scene.ask
    topic = ask.topic if ask else ""
    attacking = topic in ("target", "weapon", "aim")
    yield from craters(frame, latest_landings(scene.game, scene.viewer))
    actor = spots_of(state, ask.unit) if ask and not tool_for(scene.game, ask) else []
    armed = state.units.get(ask.unit if ask and attacking else scene.selected)
    if armed and spots_of(state, armed.id):
        yield arcs(frame, armed, state.table.poses[armed.standing[0]])
    aimed_at = spots_of(state, _subject(ask) or scene.selected) if attacking else []
    for start, end in zip(actor[:1], aimed_at, strict=False):
        yield line(frame.points([(start.x, start.y), (end.x, end.y)]), Pen(stroke="harm", width=0.12, dash=(0.6, 0.4)))
    yield from (ring(frame, spot, "ink", "acting") for spot in actor)
    yield from (ring(frame, spot, "harm" if attacking else "brass", "choosable") for spot in answers)
    if isinstance(ask, Choose) and topic == "order":
        units = choices.orderable(ask)
        chosen = next((unit for unit in units if unit.id == scene.selected), units[0])
        yield from (ring(frame, spot, "ink", "acting") for spot in spots_of(state, chosen.id))
    elif topic != "aim":
        chosen_spots = aimed_at or spots_of(state, scene.selected)
        yield from (ring(frame, spot._replace(radius=spot.radius + 0.4), "ink", "selected") for spot in chosen_spots)


def _focus(scene: _Scene, answers: list[Spot]) -> Box:
    state, ask = scene.view.state, scene.ask
    actor = spots_of(state, ask.unit) if ask else []
    if isinstance(ask, Move):
        return bounds(state, actor, ask.speed + 3)
    if ask and ask.topic == "boost":
        return bounds(state, actor, 12)
    if isinstance(ask, Aim) and ask.target:
        return bounds(state, spots_of(state, ask.target), 8)
    if ask and ask.topic in ("target", "weapon"):
        return bounds(state, [*actor, *answers, *spots_of(state, _subject(ask))], 6)
    if state.table.width <= _WIDEST_WHOLE:
        return bounds(state, (), 0)
    own = [spot for unit in state.fielded() if unit.seat in scene.viewer.seats for spot in spots_of(state, unit.id)]
    tool = tool_for(scene.game, ask) if ask else None
    held_now = [Spot("", pose[0], pose[1], 0) for pose in tool.start.poses] if isinstance(tool, PlaceTool) else []
    left, _, right, _ = bounds(state, held_now or [*actor, *answers] or own, 16)
    return left, 0, right, state.table.depth
