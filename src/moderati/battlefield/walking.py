"""One model's way across the table: what a route costs, and what it meets."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import ceil, hypot

from moderati.battlefield.ground import Base, Piece, Thing, steps_over
from moderati.battlefield.scene import Scene
from moderati.engine.questions import Route
from moderati.geometry.gaps import Shape, overlap
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK, merged, swing
from moderati.geometry.sweeps import Span, contact, in_the_way, room_to_edge, spans

TURN = 45
_FRONT = 0.5**0.5 - 1e-7  # the cosine of the Front arc's half-angle
_TURN_STEP = 5  # degrees between the facings at which a turn is tested


@dataclass(slots=True)
class Walk:
    """What a route comes to, whatever the model is allowed."""

    end: Oval
    cost: float = 0
    inches: float = 0
    turns: int = 0
    fault: str = ""  # the first thing in its way
    strayed: bool = False  # went outside the Front arc
    turned_late: bool = False  # turned after setting off
    bent: bool = False  # changed its direction of travel
    fell: bool = False  # entered Deadly terrain, at `end`
    hazards: dict[str, float] = field(default_factory=dict)
    legs: list[tuple[Oval, float, float, float]] = field(default_factory=list)  # start, unit direction, length


def turns_for(degrees: float) -> int:
    return ceil((abs(degrees) - SLACK) / TURN)


class Walker:
    """A model, and everything that it could meet within `reach` inches. Its own Banner is never in its way."""

    def __init__(self, scene: Scene, model: Base, reach: float) -> None:
        self.scene, self.model, self.reach = scene, model, reach
        self.start = start = model.shape
        x, y, span = start.x, start.y, reach + start.radius
        self.walls: list[Thing[Shape]] = [
            base
            for base in scene.solids
            if hypot(base.shape.x - x, base.shape.y - y) < span + base.shape.radius and base.whole != model.whole
        ]
        self.no_stopping: list[Thing[Shape]] = [
            token
            for token in scene.tokens
            if hypot(token.shape.x - x, token.shape.y - y) < span + token.shape.radius
            and not overlap(start, token.shape)
        ]
        if model.walks_through:
            self.no_stopping += [wall for wall in self.walls if 0 < wall.scale <= model.walks_through]
            self.walls = [wall for wall in self.walls if wall not in self.no_stopping]
        self.rough: list[Piece] = []
        self.deadly: list[Piece] = []
        self.hazards: list[Piece] = []
        for piece in scene.ground.active:
            x0, y0, x1, y1 = piece.shape.box
            if x0 - span < x < x1 + span and y0 - span < y < y1 + span:
                self._sort(piece)

    def _sort(self, piece: Piece) -> None:
        if piece.kind == "blocking":
            low = self.model.kind == "titan" and steps_over(piece, self.model.scale, 2 * self.start.across)
            (self.no_stopping if low else self.walls).append(piece)
        elif piece.kind == "deadly" and self.model.wades:
            piece = replace(piece, hazard="deadly")
        elif piece.kind == "deadly":
            self.deadly.append(piece)
        elif piece.kind != "clear" and self.model.kind == "titan" and not self.model.surefooted:
            self.rough.append(piece)
        if piece.hazard:
            self.hazards.append(piece)

    # Single strides

    def first_wall(self, base: Oval, dx: float, dy: float, length: float) -> tuple[float, Thing[Shape] | None]:
        """How far the base can slide, and what stops it."""
        struck = None
        side, radius = base.x * dy - base.y * dx, base.radius
        for wall in self.walls:
            shape = wall.shape
            near = abs(shape.x * dy - shape.y * dx - side) < radius + shape.radius
            if near and (touch := contact(base, dx, dy, length, shape)) is not None:
                length, struck = touch, wall
        return length, struck

    def brink(self, base: Oval, dx: float, dy: float, length: float) -> float | None:
        """How far the base slides before it enters Deadly terrain that it does not already overhang."""
        touches = [contact(base, dx, dy, length, piece.shape) for piece in self.deadly]
        return min((touch for touch in touches if touch is not None), default=None)

    def leans_in(self, base: Oval, dx: float, dy: float, length: float) -> Piece | None:
        """The Deadly piece that the base overhangs, if this stride does not lead away from it."""
        for piece in self.deadly:
            if overlap(base, piece.shape):
                off = next((end for _, end in spans(base, dx, dy, piece.shape) if end > 0), 0)
                steps = [min(length, off) * share for share in (0, 0.01, 0.25, 0.5, 0.75, 1)]
                depths = [piece.shape.depth(base.x + dx * step, base.y + dy * step) for step in steps]
                if depths != sorted(depths, reverse=True) or depths[-1] > depths[0] - SLACK:
                    return piece
        return None

    def stretches(self, pieces: list[Piece], base: Oval, dx: float, dy: float, length: float) -> list[Span]:
        """The parts of a stride during which any of the base is in any of the pieces."""
        return merged(
            [
                (max(0.0, start), min(length, end))
                for piece in pieces
                if in_the_way(base, dx, dy, length, piece.shape)
                for start, end in spans(base, dx, dy, piece.shape)
                if end > 0 and start < length
            ]
        )

    def hazards_met(self, base: Oval, dx: float, dy: float, length: float, into: dict[str, float]) -> None:
        for hazard in dict.fromkeys(piece.hazard for piece in self.hazards):
            pieces = [piece for piece in self.hazards if piece.hazard == hazard]
            if stretches := self.stretches(pieces, base, dx, dy, length):
                into[hazard] = into.get(hazard, 0) + sum(end - start for start, end in stretches)

    def rate(self, base: Oval, dx: float, dy: float) -> int:
        """The cost of an inch of open ground in a direction."""
        return 2 if self.strays(base, dx, dy) and not self.model.sidesteps else 1

    def strays(self, base: Oval, dx: float, dy: float) -> bool:
        return self.model.kind == "titan" and dx * base.cos + dy * base.sin < _FRONT

    def cost(self, base: Oval, dx: float, dy: float, length: float) -> float:
        if self.rough:
            length += sum(end - start for start, end in self.stretches(self.rough, base, dx, dy, length))
        return length * self.rate(base, dx, dy)

    def affordable(self, base: Oval, dx: float, dy: float, budget: float) -> float:
        """How far a budget of Speed goes in a direction."""
        length = budget / self.rate(base, dx, dy)
        for start, end in self.stretches(self.rough, base, dx, dy, length) if self.rough else ():
            if start < length:
                length -= min(end - start, (length - start) / 2)
        return length

    def free_run(self, base: Oval, dx: float, dy: float, length: float, short: float = 0) -> float:
        """The longest stride that ends somewhere safe and legal, `short` of whatever stops it."""
        edge = room_to_edge(base, dx, dy, self.scene.width, self.scene.depth)
        run, struck = self.first_wall(base, dx, dy, min(length, edge))
        if struck or edge < length:
            run -= short
        if self.deadly and (brink := self.brink(base, dx, dy, run + 0.5)) is not None:
            run = min(run, brink - 0.5)
        for thing in self.no_stopping:
            if run > 0 and overlap(base.at(base.x + dx * run, base.y + dy * run, base.facing), thing.shape):
                run = (contact(base, dx, dy, run, thing.shape) or 0) - short
        return max(0.0, run)

    def free_turn(self, base: Oval, degrees: float, also: list[Piece] | None = None) -> tuple[float, str]:
        """How much of a turn can be made, to a few degrees, and the name of what stops it."""
        if base.round:
            return degrees, ""
        disc = Oval(base.x, base.y, base.radius)
        near = [t for t in (*self.walls, *(also or ())) if overlap(disc, t.shape) and not overlap(base, t.shape)]
        edge = not self.scene.on_table(disc) and self.scene.on_table(base)
        if near or edge:
            steps = ceil(abs(degrees) / _TURN_STEP)
            for step in range(1, steps + 1):
                turned = base.at(base.x, base.y, base.facing + degrees * step / steps)
                name = next((thing.name for thing in near if overlap(turned, thing.shape)), "")
                if name or (edge and not self.scene.on_table(turned)):
                    return degrees * (step - 1) / steps, name or "the table's edge"
        return degrees, ""

    # Whole routes

    @lru_cache(maxsize=256)  # noqa: B019 - keeping the last few walkers alive does no harm
    def walk(self, route: Route) -> Walk:
        walk = Walk(self.start)
        for x, y, facing in route:
            self._turn(walk, facing)
            if not walk.fell:
                self._stride(walk, x, y)
            if walk.fell:
                break
        if route and not walk.fault:
            walk.fault = self._stop_fault(walk.end)
        return walk

    def _turn(self, walk: Walk, facing: float) -> None:
        base = walk.end
        degrees = swing(base.facing, facing)
        if abs(degrees) <= SLACK:
            return
        walk.end = turned = base.at(base.x, base.y, facing % 360)
        if self.model.kind == "titan":
            walk.turns += turns_for(degrees)
            walk.turned_late |= walk.inches > 0
            if not walk.fault and (name := self.free_turn(base, degrees)[1]):
                walk.fault = f"There is no room to turn: the base would swing into {name}."
            for piece in self.deadly:
                walk.fell |= overlap(turned, piece.shape) and not overlap(base, piece.shape)

    def _stride(self, walk: Walk, x: float, y: float) -> None:
        base = walk.end
        length = hypot(x - base.x, y - base.y)
        if length <= SLACK:
            return
        dx, dy = (x - base.x) / length, (y - base.y) / length
        if self.deadly:
            if piece := self.leans_in(base, dx, dy, length):
                walk.fault = walk.fault or f"The base overhangs {piece.name}, so it may only move away from it."
            elif (brink := self.brink(base, dx, dy, length)) is not None:
                walk.fell, length = True, brink
                x, y = base.x + dx * length, base.y + dy * length
        walk.end = base.at(x, y, base.facing)
        walk.cost += self.cost(base, dx, dy, length)
        walk.inches += length
        walk.strayed |= self.strays(base, dx, dy)
        if walk.legs:
            walk.bent |= dx * walk.legs[0][1] + dy * walk.legs[0][2] < 1 - SLACK
        walk.legs.append((base, dx, dy, length))
        if self.hazards:
            self.hazards_met(base, dx, dy, length, walk.hazards)
        if not walk.fault:
            if wall := self.first_wall(base, dx, dy, length)[1]:
                walk.fault = f"{wall.name} is in the way."
            elif not self.scene.on_table(walk.end):
                walk.fault = "The base must stay on the table."

    def _stop_fault(self, base: Oval) -> str:
        for thing in self.no_stopping:
            if overlap(base, thing.shape):
                return f"A move may cross {thing.name}, but not end on it."
        for wall in self.walls:
            if overlap(base, wall.shape):
                return f"A move may not end on {wall.name}."
        return ""


@lru_cache(maxsize=1)
def _walkers_in(scene: Scene) -> dict[Base, Walker]:
    return {}


def walker_for(scene: Scene, model: Base, reach: float) -> Walker:
    """A walker that sees at least this far. The scene's farthest-seeing one for the model is used again."""
    walkers = _walkers_in(scene)
    if model not in walkers or walkers[model].reach < reach - SLACK:
        walkers[model] = Walker(scene, model, reach)
    return walkers[model]


def walk_of(scene: Scene, model: Base, route: Route) -> Walk:
    x, y, reach = model.shape.x, model.shape.y, 0.0
    for pose in route:
        reach = max(reach, hypot(pose[0] - x, pose[1] - y))
    return walker_for(scene, model, reach).walk(route)
