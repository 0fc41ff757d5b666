"""Where a template may be put."""

from collections.abc import Sequence
from math import hypot

from moderati.battlefield.offers import Menu
from moderati.battlefield.scene import Scene
from moderati.battlefield.sight import in_arc
from moderati.battlefield.templates import FLAME_LENGTH, flame
from moderati.engine.proposals import Aim
from moderati.engine.table import Point
from moderati.geometry.gaps import Shape, nearest_point, point_gap, within
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK, bearing, direction, heading

Answer = tuple[Point, ...]

_FINE = 72  # points round a base that are tried when the usual few fail
_ARCS = {"front": "Front", "corridor": "Corridor"}


class Aiming:
    def __init__(self, scene: Scene, aim: Aim) -> None:
        self._scene, self._aim = scene, aim
        origins = scene.parts(aim.origin)
        self._origin = origin = origins[0] if origins else None
        self._targets = targets = scene.parts(aim.target)
        self._friends = [
            base
            for base in scene.solids
            if origin
            and base.side == origin.side
            and base.scale
            and not (targets and base.whole == targets[0].whole)
            and not (base is origin and aim.template == "flame")
        ]
        self._planned: list[Point] | None = None
        self._tried: dict[int, Answer | None] = {}

    def candidates(self) -> Sequence[Answer | None]:
        answers = self._spots().answers()
        return [*answers, None] if self._aim.optional or not answers else answers

    def pick(self, luck: int) -> Answer | None:
        return self._spots().pick(luck, or_none=self._aim.optional)

    def has_room(self) -> bool:
        return self._spots().has_any()

    def fault(self, answer: Answer | None) -> str:
        if answer is None:
            return "The template can be placed, so choose a spot." if not self._aim.optional and self.has_room() else ""
        if answer in self._tried.values():
            return ""
        if len(answer) != 1:
            return "Give one spot for the template."
        x, y = answer[0]
        if not (-FLAME_LENGTH <= x <= self._scene.width + FLAME_LENGTH and abs(y) <= self._scene.depth + FLAME_LENGTH):
            return "That spot is off the table."
        return self._spot_fault(answer[0])

    def _spots(self) -> Menu[Point, Answer]:
        if self._planned is None:
            self._planned = self._plans()
            if self._origin and not self._spots().has_any():
                self._planned, self._tried = self._fine_plans(), {}
        return Menu(self._planned, self._attempt, self._tried)

    def _attempt(self, spot: Point) -> Answer | None:
        if self._origin and self._aim.template == "flame":
            end, _ = flame(self._origin.shape, spot, self._aim.inches)
            spot = end.x, end.y
        return None if self._spot_fault(spot) else (spot,)

    def _plans(self) -> list[Point]:
        scene = self._scene
        spots = [(target.shape.x, target.shape.y) for target in self._targets]
        if not self._origin:
            models = sorted((base for base in scene.solids if base.scale), key=lambda b: b.side == self._aim.side)
            grid = [(scene.width * i / 4, scene.depth * j / 4) for i in (1, 2, 3) for j in (1, 2, 3)]
            return list(dict.fromkeys(spots + [(base.shape.x, base.shape.y) for base in models] + grid))
        base = self._origin.shape
        for target in self._targets:
            shape = target.shape
            if isinstance(shape, Oval):
                dx, dy = direction(base.x, base.y, shape.x, shape.y)
                ways = ((-dy, dx), (dy, -dx), (-dx, -dy), (dx, dy))
                for wx, wy in ways[:2] if self._aim.template == "flame" else ways:
                    out = 0.9 * shape.rim(wx, wy)
                    spots.append((shape.x + wx * out, shape.y + wy * out))
            else:
                spots.append(nearest_point(shape, base.x, base.y))
        return spots

    def _fine_plans(self) -> list[Point]:
        """For a target that is only just in arc or in range, or that stands among friends."""
        assert self._origin
        base, spots = self._origin.shape, []
        for shape in (target.shape for target in self._targets):
            if self._aim.template == "flame":
                if within(base, shape, FLAME_LENGTH + self._aim.inches):
                    ahead = bearing(base.x, base.y, shape.x, shape.y)
                    ways = [heading(ahead + side * turn) for turn in range(0, 62, 2) for side in (1, -1)]
                    spots += [(base.x + dx, base.y + dy) for dx, dy in ways]
                    far = 2 * FLAME_LENGTH
                    spots += [(base.x + far * dx, base.y + far * dy) for dx, dy in ways if self._aim.inches]
            elif not self._crowded(shape):
                near = nearest_point(shape, base.x, base.y)
                for _ in range(4):
                    near = nearest_point(shape, *nearest_point(base, *near))
                spots += [near, *(shape.edge_at(step / _FINE) for step in range(_FINE))]
            if isinstance(base, Oval) and isinstance(shape, Oval) and spots:
                # What reaches farthest into the Front arc or the Corridor, from either side.
                spots += [shape.tip(*heading(base.facing + turn)) for turn in (45, -45, 90, -90)]
        return spots

    def _crowded(self, shape: Shape) -> bool:
        """Whether a friend is so near that a blast anywhere on the shape would touch it."""
        spare = self._aim.inches / 2 - shape.radius
        return spare > 0 and any(point_gap(shape.x, shape.y, friend.shape) < spare for friend in self._friends)

    def _spot_fault(self, spot: Point) -> str:
        aim, origin = self._aim, self._origin
        x, y = spot
        if not origin:
            on_table = 0 <= x <= self._scene.width and 0 <= y <= self._scene.depth
            return "" if on_table else "That spot is off the table."
        base = origin.shape
        template: tuple[Shape, ...]
        if aim.template == "flame":
            template, margin = flame(base, spot, aim.inches), 0.0
            if not any(within(target.shape, part, 0) for target in self._targets for part in template):
                return f"The template must touch {self._scene.name(aim.target)}."
        else:
            template, margin = (Oval(x, y),), aim.inches / 2
            if not any(target.shape.contains(x, y, SLACK) for target in self._targets):
                return f"The hole must be over {self._scene.name(aim.target)}."
            if self._out_of_reach(base, x, y):
                return f'The hole is {point_gap(x, y, base):.2f}" away, and the weapon reaches {aim.reach:g}".'
        if not in_arc(origin, aim.arc, Oval(template[0].x, template[0].y, SLACK)):
            part = "centre of the wide end" if aim.template == "flame" else "hole"
            return f"The {part} must be in the {_ARCS.get(aim.arc, aim.arc)} arc."
        for friend in self._friends:
            for shape in template:
                if within(friend.shape, shape, margin):
                    return f"The template may not touch a friend, and it touches {friend.name}."
        return ""

    def _out_of_reach(self, base: Shape, x: float, y: float) -> bool:
        reach = self._aim.reach
        return (
            0 < reach < hypot(x - base.x, y - base.y)
            and point_gap(x, y, base) > reach + SLACK
            and any(within(base, target.shape, reach) for target in self._targets)
        )
