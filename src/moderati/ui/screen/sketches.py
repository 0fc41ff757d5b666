"""A sketch for the page: its drawing over the map, its grips, and the panel beside it."""

from collections.abc import Iterable, Iterator
from typing import Any

from moderati.engine.asks import Ask, Choose
from moderati.engine.codec import encode
from moderati.engine.proposals import Place
from moderati.engine.table import Marker, Pose
from moderati.engine.units import Titan, Unit
from moderati.engine.view import View
from moderati.games.game import Game
from moderati.games.screen.laying import LaySketch
from moderati.games.screen.moving import MoveSketch
from moderati.games.screen.placing import AimSketch, PlaceSketch
from moderati.games.screen.preview import rehearsal
from moderati.games.screen.sketch import KNOB, Gesture, Sketch
from moderati.games.screen.tools import Tool
from moderati.games.seats import Viewer
from moderati.render import map_pieces
from moderati.render.drawing import Group, Item, Pen, caption, circle, line, polygon, svg_elements
from moderati.render.map_ground import Frame
from moderati.render.text import inches
from moderati.ui.screen.art import markers, models
from moderati.ui.screen.art.svg import tag
from moderati.ui.screen.art.terrain import terrain
from moderati.ui.screen.art.worlds import world_of
from moderati.ui.screen.field import Spot, arcs, frame_of, ring, spots_of
from moderati.ui.screen.names import models_named
from moderati.ui.templating import render


def is_turned(game: Game, viewer: Viewer) -> bool:
    """Each player's own edge is at the bottom. A shared screen stays as it lies."""
    return viewer.side == "green" and not game.is_shared(viewer)


def sketch_view(
    game: Game, viewer: Viewer, ask: Ask[Any], tool: Tool, draft: object, gesture: Gesture, *, quick: bool = False
) -> dict[str, Any]:
    """JSON values. A `quick` one, for the middle of a drag, has None for the layers that the page can keep."""
    view, sketch = game.view(viewer), tool.sketch(draft, gesture, quick=quick)
    frame = frame_of(view.state, is_turned(game, viewer))
    risk = _known_risk(game, view, ask, sketch.draft.boost) if isinstance(ask, Choose) else ""
    hazards = list(_hazards(view, sketch)) if isinstance(sketch, MoveSketch) else []
    under = models_named(view.state, sketch.touched) if isinstance(sketch, AimSketch) else ""
    kind = ask.kind if not isinstance(ask, Choose) else "move"
    return {
        "ask": ask.id,
        "draft": encode(sketch.draft),
        "fault": sketch.fault,
        "follows": not sketch.held_by,
        "taps": not isinstance(sketch, LaySketch) or len(sketch.grips) == 1,
        "grips": [grip._asdict() for grip in sketch.grips],
        "guides": None if quick else svg_elements(_guides(frame, view, ask, sketch)),
        "ghosts": None if quick and isinstance(sketch, LaySketch) else "".join(_ghosts(frame, view, sketch)),
        "panel": render(
            "screen/sketch.html",
            kind=kind,
            sketch=sketch,
            ask=ask,
            state=view.state,
            risk=risk,
            hazards=hazards,
            under=under,
        ),
    }


def _hazards(view: View, sketch: MoveSketch) -> Iterator[tuple[str, bool]]:
    """A sentence for each sort of Dangerous terrain on the way, and whether it harms this unit."""
    for hazard, length in sketch.preview.hazards:
        if rule := view.hooks.find(hazard):
            name = next(piece.name for piece in view.state.table.terrain if piece.rule == hazard).rstrip("0123456789 ")
            yield f"{inches(length)} is in the {name}. {rule.reminders.get('movement', '')}".strip(), True
        elif hazard == "deadly":
            yield f"{inches(length)} is in Deadly terrain, which is only Dangerous to these Knights.", True
        elif isinstance(sketch.unit, Titan):
            yield f"{inches(length)} is in Dangerous terrain.", True
        else:
            yield "Knights cross this Dangerous terrain unharmed.", False


def _known_risk(game: Game, view: View, ask: Choose, boost: str) -> str:
    """Every frame of a drag asks for it again."""
    if ("risk", ask.id, boost) not in game.memo:
        game.memo["risk", ask.id, boost] = _risk(view, ask, boost)
    risk: str = game.memo["risk", ask.id, boost]
    return risk


def _risk(view: View, ask: Choose, boost: str) -> str:
    """What this choice of pushes may do to the reactor."""
    if not (pushes := sum(next(option.value for option in ask.options if option.id == boost))):
        return ""
    from moderati.odds.reactor import Strain, reactor_odds  # it brings in NumPy

    titan = view.state.units[ask.unit]
    assert isinstance(titan, Titan)
    tags = tuple(rehearsal(view).tape.auras("push", titan))
    odds = reactor_odds(titan, [Strain()] * pushes, view.hooks, tags, tables=view.state.tables)
    chances = (("orange", odds.orange), ("red", odds.red), ("its spirit wakes", odds.awakened))
    parts = [f"{max(chance, 0.01):.0%} {name}" for name, chance in chances if chance]
    return "; ".join([f"+{odds.mean_heat - titan.heat:.1f} heat on average", *parts])


def _guides(frame: Frame, view: View, ask: Ask[Any], sketch: Sketch) -> Iterator[Item]:
    """What stays as it is during a drag."""
    if isinstance(sketch, MoveSketch):
        now, *boosted = sketch.reach
        yield polygon(frame.points(now), Pen("plasma", "plasma", 0.1, tint=0.2))
        yield from (polygon(frame.points(each), Pen(stroke="heat", width=0.08, dash=(0.4, 0.3))) for each in boosted)
        sighted = (spot for thing in sketch.in_sights or () for spot in spots_of(view.state, thing))
        yield from (ring(frame, spot, "harm", "sighted", dashed=True) for spot in sighted)
    elif isinstance(ask, Place):
        lit = Pen("plasma", "plasma", 0.08, tint=0.1)
        yield from (polygon(frame.points(shape), lit) for area in ask.inside for shape in area.shapes)
        for rule in ask.apart:
            for spot in (spot for thing in rule.of if thing != ask.thing for spot in spots_of(view.state, thing)):
                radius = rule.inches + (0 if rule.by_centre else spot.radius)
                yield circle(*frame.point((spot.x, spot.y)), radius, Pen("harm", "harm", 0.06, (0.4, 0.3), tint=0.08))
        if ask.near is not None and ask.inches:
            if isinstance(ask.near, str):
                near = [(s.x, s.y, 0 if ask.near == ask.thing else s.radius) for s in spots_of(view.state, ask.near)]
            else:
                near = [(*shape[0], 0) for shape in ask.near.shapes if len(shape) == 1]
            yield from (circle(*frame.point((x, y)), radius + ask.inches, lit) for x, y, radius in near)


def _ghosts(frame: Frame, view: View, sketch: Sketch) -> Iterator[str]:
    tone = "harm" if sketch.fault else "plasma"
    if isinstance(sketch, MoveSketch):
        yield svg_elements(_paths(frame, sketch, tone))
        yield from _models(frame, sketch, sketch.unit, sketch.ends, tone)
    elif isinstance(sketch, PlaceSketch) and isinstance(sketch.thing, Marker):
        (pose,), (grip,) = sketch.draft.poses, sketch.grips
        halo = circle(*frame.point(pose), max(grip.radius, 1) + 0.6, Pen(stroke=tone, width=0.18))
        area = [map_pieces.reach(frame, view.state.table, sketch.thing, pose)] if sketch.thing.reach else []
        yield _held("0", [*area, halo], markers.marker(frame, sketch.thing, pose))
    elif isinstance(sketch, PlaceSketch) and not isinstance(sketch.thing, Marker):
        yield from _models(frame, sketch, sketch.thing, list(sketch.draft.poses), tone)
    elif isinstance(sketch, AimSketch):
        tone = "harm" if sketch.fault else "heat"
        shapes = [polygon(frame.points(shape), Pen(tone, tone, 0.1, tint=0.25)) for shape in sketch.shapes]
        at = frame.point(sketch.spot)
        handle = circle(*at, sketch.grips[0].radius, Pen(stroke=tone, width=0.1))  # all there is to see of a mere point
        yield _held("0", [*shapes, handle, circle(*at, 0.2, Pen("ink", "paper", 0.06))])
        under = (spot for model in sketch.touched for spot in spots_of(view.state, model))
        yield svg_elements(ring(frame, spot, tone, "under") for spot in under)
    elif isinstance(sketch, LaySketch):
        loose, world = {grip.id for grip in sketch.grips}, world_of(view.state)
        for piece in sorted(sketch.draft.pieces, key=lambda piece: (piece is sketch.chosen, piece.kind == "blocking")):
            edge = [polygon(frame.points(piece.shape), Pen(stroke=tone, width=0.5))] * (piece is sketch.chosen)
            picture = terrain(frame, piece, world)
            yield _held(piece.id, edge, picture) if piece.id in loose else picture


def _held(grip: str, items: Iterable[Item], picture: str = "", follows: str = "") -> str:
    """What goes with the pointer while it holds this grip, or any of those in `follows`."""
    return tag("g", svg_elements(items), picture, class_="ghost", data_grip=grip, data_follows=follows or grip)


def _paths(frame: Frame, sketch: MoveSketch, tone: str) -> Iterator[Item]:
    for start, route in zip(sketch.starts, sketch.routes, strict=True):
        if route:
            points = [frame.point(pose) for pose in (start, *route)]
            yield line(points, Pen(stroke=tone, width=0.16))
            yield from (circle(*point, 0.24, Pen(tone)) for point in points[:-1])


def _models(frame: Frame, sketch: Sketch, unit: Unit, poses: list[Pose], tone: str) -> Iterator[str]:
    together = "" if sketch.draft.singly else " ".join(str(index) for index in range(len(poses)))
    knob = next((grip for grip in sketch.grips if grip.id == KNOB), None)
    if isinstance(unit, Titan):
        yield svg_elements([Group([arcs(frame, unit, poses[0])], data={"follows": "0"})])
    for model, pose, grip in zip(unit.standing, poses, sketch.grips, strict=False):
        x, y = frame.point(pose)
        items: list[Item] = [ring(frame, Spot(model, *pose[:2], grip.radius), tone, "")]
        if isinstance(sketch, MoveSketch) and sketch.preview.inches and grip.id == "0":
            below = y + grip.radius + 1.5
            aside = (grip.radius + 2.2) * (1 if x < frame.width / 2 else -1)
            at = (x, below) if below < frame.depth else (x + aside, y)
            items.append(caption(*at, inches(sketch.preview.cost), 1.1, tone, halo="ground"))
        yield _held(grip.id, items, models.model(frame, unit, model, pose), together)
    if knob:
        x, y = frame.point((knob.x, knob.y))
        yield _held(KNOB, [circle(x, y, knob.radius, Pen(tone)), caption(x, y, "↻", 1.25, "paper")], follows="0")
