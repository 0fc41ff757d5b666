"""Sketching where a unit, a marker or a template goes."""

from dataclasses import dataclass, replace
from typing import Any

from moderati.battlefield.scene import scene_of
from moderati.battlefield.templates import flame
from moderati.engine.codec import encode
from moderati.engine.proposals import Aim, Place
from moderati.engine.questions import Under
from moderati.engine.table import Marker, Point, Polygon, Pose
from moderati.engine.units import Titan, Unit, unit_of
from moderati.engine.view import View
from moderati.errors import IllegalAnswerError
from moderati.games.screen.sketch import KNOB, Gesture, Grip, Sketch, fault_of, gripped, model_grips, read
from moderati.geometry.oval import Oval
from moderati.geometry.plane import bearing, heading

_SNAP = 5  # degrees


@dataclass(frozen=True, slots=True, kw_only=True)
class PlacementDraft:
    poses: tuple[Pose, ...]
    singly: bool = False


@dataclass(slots=True, kw_only=True)
class PlaceSketch(Sketch):
    thing: Unit | Marker
    turns: bool


@dataclass(slots=True, kw_only=True)
class AimSketch(Sketch):
    spot: Point
    shapes: list[Polygon]
    touched: list[str]  # the models under it


def _start(ask: Place | Aim, suggested: Any) -> Any:
    """The bot's answer in its JSON form, or a legal one if the bot would decline."""
    return suggested or encode(ask.candidates()[0])


class PlaceTool:
    def __init__(self, view: View, ask: Place, suggested: Any) -> None:
        state = view.state
        self.ask, self.thing = ask, state.units.get(ask.thing) or state.table.markers[ask.thing]
        self.start = read({"poses": _start(ask, suggested)}, PlacementDraft, "placement")

    def sketch(self, raw: object, gesture: Gesture, *, quick: bool = False) -> PlaceSketch:
        ask, thing = self.ask, self.thing
        draft = read(raw, PlacementDraft, "draft of a placement") if raw else self.start
        if len(draft.poses) != len(self.start.poses):
            raise IllegalAnswerError(f"That draft is not of {thing.name}.")
        draft = self._after(draft, gesture)
        radius = thing.diameter / 2 if isinstance(thing, Marker) else max(thing.chassis.base_radii)
        turns = not isinstance(thing, Marker) and ask.facing is None
        return PlaceSketch(
            draft=draft,
            args={"ask": ask.id, "answer": encode(draft.poses)},
            label="Place it here",
            grips=model_grips(list(draft.poses), radius, turns=turns and isinstance(thing, Titan)),
            fault=fault_of(ask, draft.poses),
            thing=thing,
            turns=turns,
        )

    def _after(self, draft: PlacementDraft, gesture: Gesture) -> PlacementDraft:
        poses = draft.poses
        x, y, facing = poses[0]
        match gesture.kind:
            case "drag" if gesture.grip == KNOB:
                return replace(draft, poses=_turned(poses, round(bearing(x, y, *gesture.to) / _SNAP) * _SNAP - facing))
            case "drag":
                held = gripped(gesture, len(poses))
                dx, dy = gesture.to[0] - poses[held][0], gesture.to[1] - poses[held][1]
                moved = [
                    pose if draft.singly and index != held else (pose[0] + dx, pose[1] + dy, pose[2])
                    for index, pose in enumerate(poses)
                ]
                return replace(draft, poses=tuple(moved))
            case "turn" if self.ask.facing is None:
                return replace(draft, poses=_turned(poses, gesture.by))
            case "singly":
                return replace(draft, singly=not draft.singly)
            case "hint":
                return self.start
        return draft


def _turned(poses: tuple[Pose, ...], degrees: float) -> tuple[Pose, ...]:
    """The whole formation, about its first model."""
    (x0, y0, _), (cos, sin) = poses[0], heading(degrees)
    return tuple(
        (x0 + (x - x0) * cos - (y - y0) * sin, y0 + (x - x0) * sin + (y - y0) * cos, (facing + degrees) % 360)
        for x, y, facing in poses
    )


class AimTool:
    def __init__(self, view: View, ask: Aim, suggested: Any) -> None:
        self.view, self.ask = view, ask
        self.start: Point = tuple(_start(ask, suggested)[0])

    def sketch(self, raw: object, gesture: Gesture, *, quick: bool = False) -> AimSketch:
        ask, state = self.ask, self.view.state
        spot: Point = (
            read(raw, tuple[float, float], "draft of a template") if raw and gesture.kind != "hint" else self.start
        )
        spot = gesture.to if gesture.kind == "drag" else spot
        if ask.template == "flame":
            end, cone = flame(scene_of(state.table, state.units).shapes(ask.origin)[0], spot, ask.inches)
            spot, radius, shapes = (end.x, end.y), end.radius, [end.polygon(), tuple(cone.points)]
        else:
            radius, shapes = ask.inches / 2, [Oval(*spot, ask.inches / 2).polygon()]
        models = tuple(model for unit in state.fielded() for model in unit.standing)
        under = Under(
            topic=ask.topic,
            prompt="",
            template=ask.template,
            among=tuple(model for model in models if unit_of(model) != ask.unit),
            origin=ask.origin,
            target=ask.target,
            inches=ask.inches,
            spot=spot,
        )
        return AimSketch(
            draft=spot,
            args={"ask": ask.id, "answer": [list(spot)]},
            label="Fire" if radius else "Choose this point",
            grips=[Grip("0", *spot, radius or 1)],
            fault=fault_of(ask, (spot,)),
            held_by="Its tip stays on the weapon." * (ask.template == "flame"),
            spot=spot,
            shapes=shapes,
            touched=list(self.view.surveyor.measure(under).touched),
        )
