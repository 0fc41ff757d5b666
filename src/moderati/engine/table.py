"""The table and what lies on it. At a real table `poses` is empty and no terrain has a shape."""

from dataclasses import dataclass, field
from typing import Literal

from moderati.armoury.profiles import MM_PER_INCH

__all__ = [
    "MOST_PIECES",
    "SIDES",
    "TOKEN_DIAMETER",
    "Area",
    "Marker",
    "Point",
    "Polygon",
    "Pose",
    "Side",
    "Table",
    "Terrain",
    "box",
    "opponent",
]

Side = Literal["blue", "green"]
SIDES: tuple[Side, Side] = ("blue", "green")

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Pose = tuple[float, float, float]
"""x and y in inches, then the facing in degrees anticlockwise from +x."""

TOKEN_DIAMETER = 32 / MM_PER_INCH
MOST_PIECES = 200


def opponent(side: Side) -> Side:
    return "green" if side == "blue" else "blue"


@dataclass(frozen=True, slots=True)
class Area:
    """A named part of the table: the union of its shapes. A shape of two points is a line; of one, a point."""

    name: str
    shapes: tuple[Polygon, ...]


def box(x0: float, y0: float, x1: float, y1: float) -> Polygon:
    return (x0, y0), (x1, y0), (x1, y1), (x0, y1)


@dataclass(frozen=True, slots=True, kw_only=True)
class Terrain:
    id: str
    name: str
    kind: str  # blocking, difficult, dangerous, deadly or clear (a road, a bridge)
    shape: Polygon = ()
    height: float = 0
    style: str = ""  # urban, industrial, forest, rock, wreck, wall, chasm...
    armour: int = 0  # an agreed Armour value; 0 leaves it to the style
    permanent: bool = False  # cannot be destroyed, nor lost with the ground beneath it
    rule: str = ""  # a mission's id, when that mission says what crossing it does


@dataclass(frozen=True, slots=True, kw_only=True)
class Marker:
    id: str
    kind: str
    name: str
    owner: Side | None = None
    diameter: float = TOKEN_DIAMETER  # 0 for a point
    footing: str = "token"  # token: no move ends on it; solid: blocks like a base; flat: no obstacle
    carried_by: str = ""  # a model's id; a carried marker is off the table
    state: str = ""  # its card's own word, such as planted
    reach: float = 0  # the radius of its effect, for the map
    opaque: bool = False  # it blocks sight at any height, as smoke does


@dataclass(slots=True, kw_only=True)
class Table:
    width: float = 48
    depth: float = 48
    on_screen: bool = True  # False: nothing has coordinates, and a person holds the tape
    zones: dict[Side, Area] = field(default_factory=dict)
    edges: dict[Side, Area] = field(default_factory=dict)
    terrain: tuple[Terrain, ...] = ()
    markers: dict[str, Marker] = field(default_factory=dict)
    poses: dict[str, Pose] = field(default_factory=dict)  # models and markers; a lost model's is where it fell

    def clone(self) -> "Table":
        return Table(
            width=self.width,
            depth=self.depth,
            on_screen=self.on_screen,
            zones=self.zones.copy(),
            edges=self.edges.copy(),
            terrain=self.terrain,
            markers=self.markers.copy(),
            poses=self.poses.copy(),
        )

    @property
    def centre(self) -> Area:
        return Area("the centre of the table", (((self.width / 2, self.depth / 2),),))

    def markers_of(self, kind: str) -> list[Marker]:
        return [marker for marker in self.markers.values() if marker.kind == kind]

    def piece(self, piece_id: str) -> Terrain | None:
        return next((piece for piece in self.terrain if piece.id == piece_id), None)
