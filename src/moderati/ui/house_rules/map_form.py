"""The part of the house rules form that redraws one map. It holds what was typed, right or wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from moderati.engine.table import Polygon, Table
from moderati.errors import ModeratiError
from moderati.inputs.fields import Field
from moderati.scenarios.house_rules import HouseRules, maps
from moderati.scenarios.house_rules.writer import written_shape
from moderati.scenarios.maps import map_table
from moderati.scenarios.missions.index import MISSIONS
from moderati.scenarios.missions.maps import Plan

Typed = Mapping[str, Sequence[str]]
"""A posted form: the values of each name, in order."""

_NEW_SHAPES = {
    "box": ("18", "12", "12", "6"),
    "corners": ("18", "12", "30", "12", "24", "18"),
    "line": ("0", "0", "0", "12"),
}


@dataclass(slots=True)
class Shape:
    kind: str  # "box": x, y, width and depth. "corners" or "line": x and y for each point
    numbers: list[str]
    error: str = ""

    @classmethod
    def of(cls, polygon: Polygon) -> Self:
        if len(polygon) > 2 and (box := written_shape(polygon)) != polygon:
            x0, y0, x1, y1 = box
            return cls("box", [f"{number:g}" for number in (x0, y0, x1 - x0, y1 - y0)])
        return cls("corners" if len(polygon) > 2 else "line", [f"{number:g}" for point in polygon for number in point])

    def polygon(self) -> Polygon:
        numbers = [Field(typed, "Each measure").number(0, maps.SIZE, "inches") for typed in self.numbers]
        points: list[Any] = [numbers[start : start + 2] for start in range(0, len(numbers), 2)]
        if self.kind == "line":
            return maps.read_edge(Field(points, "This edge"))
        if self.kind == "box":
            x, y, width, depth = numbers
            if max(x + width, y + depth) > maps.SIZE:
                raise ModeratiError(f'This box runs off the table, which is {maps.SIZE}" square.')
            points = [x, y, x + width, y + depth]
        return maps.read_shape(Field(points, "This shape"))

    def add_corner(self) -> None:
        """Midway along the closing side, so that the shape is the same until it is moved."""
        if self.kind == "corners" and len(self.numbers) < 2 * maps.MOST_CORNERS:
            try:
                corners = self.polygon()
            except ModeratiError:
                self.numbers += ["", ""]
            else:
                self.numbers += [f"{(one + other) / 2:g}" for one, other in zip(corners[0], corners[-1], strict=True)]


@dataclass(slots=True)
class MapForm:
    id: str
    parts: dict[str, list[Shape]]
    mirrored: bool  # whether Green's parts follow Blue's
    error: str = ""
    drawn: Plan = field(default_factory=dict)  # every shape that can be drawn, though the whole may be illegal

    @classmethod
    def of(cls, map_id: str, rules: HouseRules) -> Self:
        plan = maps.our_plan(map_id) | rules.maps.get(map_id, {})
        pairs = maps.mirrored_parts(map_id)
        mirrored = _may_mirror(map_id) and all(maps.same(maps.turned(plan[b]), plan[g]) for b, g in pairs)
        return cls(map_id, {part: list(map(Shape.of, shapes)) for part, shapes in plan.items()}, mirrored)

    @classmethod
    def read(cls, map_id: str, typed: Typed) -> Self:
        parts: dict[str, list[Shape]] = {part: [] for part in maps.our_plan(map_id)}
        for part, shapes in parts.items():
            for place in range(maps.MOST_SHAPES):
                for kind in _kinds(part):
                    if numbers := list(typed.get(f"shape.{part}.{place}.{kind}", ())):
                        shapes.append(
                            Shape(kind, numbers[: 2 * maps.MOST_CORNERS] if kind == "corners" else _four(numbers))
                        )
        return cls(map_id, parts, "mirrored" in typed and _may_mirror(map_id))

    @property
    def may_mirror(self) -> bool:
        return _may_mirror(self.id)

    @property
    def shown(self) -> dict[str, list[Shape]]:
        return {part: shapes for part, shapes in self.parts.items() if not (self.mirrored and part.startswith("green"))}

    @property
    def errors(self) -> list[str]:
        found = [self.error, *(shape.error for shapes in self.shown.values() for shape in shapes)]
        return list(filter(None, found))

    @property
    def table(self) -> Table:
        rules = HouseRules(maps={self.id: {part: shapes for part, shapes in self.drawn.items() if shapes}})
        return MISSIONS[self.id].table(rules) if self.id in MISSIONS else rules.redraw(self.id, map_table(self.id))

    def edit(self, verb: str, part: str, place: int) -> None:
        """Do what one of the map's buttons asks."""
        shapes, kind = self.parts.get(part, []), verb.removeprefix("add-")
        if kind in _kinds(part) and len(shapes) < maps.MOST_SHAPES:
            shapes.append(Shape(kind, list(_NEW_SHAPES[kind])))
        elif place >= len(shapes):
            return
        elif verb == "remove-shape" and len(shapes) > 1:
            del shapes[place]
        elif verb == "add-corner":
            shapes[place].add_corner()
        elif verb == "remove-corner" and len(shapes[place].numbers) > 6:
            del shapes[place].numbers[-2:]
        elif verb == "to-corners" and (polygon := _polygon_of(shapes[place])):
            shapes[place] = Shape("corners", [f"{number:g}" for point in polygon for number in point])

    def check(self) -> Plan | None:
        """The parts that differ from ours. None if something is wrong: the errors then say what."""
        self.drawn = {part: tuple(filter(None, map(_polygon_of, shapes))) for part, shapes in self.shown.items()}
        for blue, green in maps.mirrored_parts(self.id):
            if self.mirrored or not self.parts[green]:  # its fields were not on the form
                self.drawn[green] = maps.turned(self.drawn[blue])
                self.parts[green] = list(map(Shape.of, self.drawn[green]))
        if self.errors:
            return None
        written = {part: [list(map(list, shape)) for shape in shapes] for part, shapes in self.drawn.items()}
        try:
            return maps.read_map(self.id, Field(written, "This map"))
        except ModeratiError as error:
            self.error = str(error)
            return None


def _polygon_of(shape: Shape) -> Polygon | None:
    try:
        return shape.polygon()
    except ModeratiError as error:
        shape.error = str(error)
        return None


def _may_mirror(map_id: str) -> bool:
    return ("blue", "green") in maps.mirrored_parts(map_id)


def _kinds(part: str) -> tuple[str, ...]:
    return ("line",) if part.endswith("_edge") else ("box", "corners")


def _four(numbers: list[str]) -> list[str]:
    return [*numbers, "", "", ""][:4]
