"""Sketching a move. A Titan's choice of pushes is sketched as the move that they would bring."""

from dataclasses import dataclass, field, replace

from moderati.battlefield.moving import MOST_LEGS, Moving, Preview, Routes
from moderati.battlefield.scene import pose_of, scene_of
from moderati.battlefield.walking import walker_for
from moderati.bots.registry import make_bot
from moderati.engine.asks import Choose
from moderati.engine.codec import encode
from moderati.engine.proposals import Move
from moderati.engine.table import Point, Pose
from moderati.engine.units import Titan, Unit
from moderati.engine.view import View
from moderati.errors import IllegalAnswerError
from moderati.games.screen import steering
from moderati.games.screen.preview import bearings, move_with, rehearsal
from moderati.games.screen.sketch import KNOB, Gesture, Sketch, fault_of, gripped, model_grips, read
from moderati.geometry.plane import bearing
from moderati.rules.movement import Boost
from moderati.rules.targets import enemy_targets


@dataclass(frozen=True, slots=True, kw_only=True)
class MoveDraft:
    fixed: Routes = ()  # the legs that are settled
    to: tuple[Point, ...] = ()  # where each model is to go next, reachable or not
    facing: float | None = None  # to end with
    boost: str = ""
    keep_facing: bool = False
    singly: bool = False
    hinted: bool = False  # `fixed` is the bot's, and gives way to the next drag


@dataclass(slots=True, kw_only=True)
class MoveSketch(Sketch):
    unit: Unit
    move: Move
    boosts: dict[str, Move]  # the move that each choice of pushes brings
    starts: list[Pose]
    routes: Routes  # one for each model, perhaps empty
    ends: list[Pose]
    preview: Preview
    may_bend: bool  # another leg can follow
    reach: list[list[Point]] = field(default_factory=list)  # of the next leg; then of the fastest boost
    in_sights: list[str] | None = None  # what its guns could reach from where it ends


class MoveTool:
    def __init__(self, view: View, ask: Move | Choose) -> None:
        self.view, self.ask, self.unit = view, ask, view.state.units[ask.unit]
        self.scene = scene_of(view.state.table, view.state.units)
        self.moves: dict[str, Move] = {"": ask} if isinstance(ask, Move) else _boosted_moves(view, ask)
        self.usual = "" if isinstance(ask, Move) else ask.decline
        fastest = max((move.speed for move in self.moves.values()), default=0)
        self.walkers = [walker_for(self.scene, model, fastest + 1) for model in self.scene.units[ask.unit]]

    def sketch(self, raw: object, gesture: Gesture, *, quick: bool = False) -> MoveSketch:
        """If `quick`, what is slow to work out and does not change during a drag is left out."""
        draft = self._after(self._read(raw), gesture)
        move, fixed = self.moves[draft.boost], self._fixed(draft)
        routes, held_by = self._routes(draft)
        answer = routes if any(routes) else ()
        ends = [pose_of(walker.walk(route).end) for walker, route in zip(self.walkers, routes, strict=True)]
        preview = Moving(self.scene, move).preview(answer)
        radius = self.walkers[0].start.radius
        sketch = MoveSketch(
            draft=draft,
            args={"ask": self.ask.id, "answer": encode(answer)},
            label="Confirm the move" if answer else "Stand still",
            grips=model_grips(ends, radius, turns=isinstance(self.unit, Titan) and move.turns > 0),
            fault=preview.fault if answer else fault_of(move, answer),
            held_by=held_by,
            unit=self.unit,
            move=move,
            boosts=self.moves,
            starts=[pose_of(walker.start) for walker in self.walkers],
            routes=routes,
            ends=ends,
            preview=preview,
            may_bend=routes != fixed and not move.charge and preview.cost < move.speed - 0.2,
        )
        if draft.boost != self.usual:
            sketch.args["answer"], sketch.label, sketch.fault = draft.boost, "Push the reactor", ""
        elif isinstance(self.ask, Choose):
            sketch.action = "move"
        if not quick:
            sketch.reach, sketch.in_sights = self._reach(draft), self._in_sights(ends)
        return sketch

    def _read(self, raw: object) -> MoveDraft:
        draft = read(raw or {}, MoveDraft, "draft of a move")
        counts = {len(draft.fixed), len(draft.to)} - {0, len(self.walkers)}
        if counts or any(len(route) > MOST_LEGS for route in draft.fixed):
            raise IllegalAnswerError(f"That draft is not of {self.unit.name}'s move.")
        return draft if draft.boost in self.moves else replace(draft, boost=self.usual)

    def _fixed(self, draft: MoveDraft) -> Routes:
        return draft.fixed or ((),) * len(self.walkers)

    def _ends(self, routes: Routes) -> list[Pose]:
        return [pose_of(walker.walk(route).end) for walker, route in zip(self.walkers, routes, strict=True)]

    def _after(self, draft: MoveDraft, gesture: Gesture) -> MoveDraft:
        routes = self._routes(draft)[0]
        x, y, facing = self._ends(routes)[0]
        match gesture.kind:
            case "drag" if gesture.grip == KNOB:
                return replace(draft, facing=round(bearing(x, y, *gesture.to)))
            case "drag":
                return self._dragged(draft, self._ends(routes), gesture)
            case "turn":
                return replace(draft, facing=(facing + gesture.by) % 360)
            case "bend":
                return replace(draft, fixed=routes, to=(), facing=None, hinted=False)
            case "boost" if gesture.value in self.moves:
                return replace(draft, boost=gesture.value)
            case "keep-facing":
                return replace(draft, keep_facing=not draft.keep_facing)
            case "singly":
                return replace(draft, singly=not draft.singly)
            case "hint":
                bot = make_bot("standard", 0)
                boost = bot.choose(self.view, self.ask) if isinstance(self.ask, Choose) else ""
                return MoveDraft(fixed=bot.choose(self.view, self.moves[boost]), boost=boost, hinted=True)
        return draft

    def _dragged(self, draft: MoveDraft, ends: list[Pose], gesture: Gesture) -> MoveDraft:
        if draft.hinted:
            draft = replace(draft, fixed=(), hinted=False)
        held = gripped(gesture, len(ends))
        if draft.singly:
            to = [gesture.to if index == held else end[:2] for index, end in enumerate(ends)]
        else:
            anchors = self._ends(self._fixed(draft))
            dx, dy = gesture.to[0] - anchors[held][0], gesture.to[1] - anchors[held][1]
            to = [(x + dx, y + dy) for x, y, _ in anchors]
        return replace(draft, to=tuple(to))

    def _routes(self, draft: MoveDraft) -> tuple[Routes, str]:
        move, fixed = self.moves[draft.boost], self._fixed(draft)
        if not isinstance(self.unit, Titan):
            steered = steering.march(self.walkers, move, fixed, draft.to) if draft.to else []
            routes = tuple(each.route for each in steered) or fixed
            return routes, next((each.held_by for each in steered if each.held_by), "")
        (walker,), (route,) = self.walkers, fixed
        to = draft.to[0] if draft.to else None
        route, held_by = steering.plan(walker, move, route, to, draft.facing, keep_facing=draft.keep_facing)
        return (route,), held_by

    def _reach(self, draft: MoveDraft) -> list[list[Point]]:
        move, fastest = self.moves[draft.boost], max(self.moves.values(), key=lambda each: each.speed)
        route = () if draft.hinted else self._fixed(draft)[0]
        moves = [move, fastest] if fastest.speed > move.speed else [move]
        return [steering.reach(self.walkers[0], each, route, keep_facing=draft.keep_facing) for each in moves]

    def _in_sights(self, ends: list[Pose]) -> list[str]:
        step = rehearsal(self.view)
        unit = step.state.units[self.unit.id]
        step.state.table.poses.update(zip(unit.standing, ends, strict=True))
        enemies = enemy_targets(step, unit)
        return [enemy.id for enemy in enemies if any(each.reaches for each in bearings(step, unit, enemy))]


def _boosted_moves(view: View, ask: Choose) -> dict[str, Move]:
    boosts = {option.id: option.value for option in ask.options if isinstance(option.value, Boost)}
    return {key: move for key, boost in boosts.items() if (move := move_with(view, ask.unit, boost))}
