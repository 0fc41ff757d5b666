"""Things on the table as shapes, and the terrain sorted by what it does."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from moderati.engine.table import Side, Terrain
from moderati.geometry.gaps import Shape
from moderati.geometry.outline import Outline, outline
from moderati.geometry.oval import Oval

S_co = TypeVar("S_co", bound=Shape, covariant=True)


@dataclass(slots=True, eq=False)
class Thing(Generic[S_co]):
    """A model, a marker or a terrain piece. Treat it as immutable."""

    id: str
    whole: str  # a model's unit; otherwise its own id
    name: str
    kind: str  # titan or knight, a marker's footing, or a terrain kind
    shape: S_co
    height: float
    side: Side | None = None
    scale: int = 0
    hazard: str = ""  # what a move through it is reported under
    sidesteps: bool = False  # a Titan that pays no more to move outside its Front arc
    surefooted: bool = False  # a Titan that rough ground does not slow
    wades: bool = False  # a model to which Deadly terrain is only a hazard
    walks_through: int = 0  # the greatest Scale of the models that it may cross


Base = Thing[Oval]
Piece = Thing[Outline]
Circled = tuple[float, float, float, Thing[Shape]]
"""A thing behind its bounding circle's x, y and radius, for loops that pass over most things."""


def circled(things: Iterable[Thing[Shape]]) -> list[Circled]:
    return [(thing.shape.x, thing.shape.y, thing.shape.radius, thing) for thing in things]


class Ground:
    """One set of terrain."""

    def __init__(self, terrain: tuple[Terrain, ...]) -> None:
        self.terrain = terrain
        pieces = [_piece(piece) for piece in terrain if piece.shape]
        self.pieces = {piece.id: piece for piece in pieces}
        self.blocking = [piece for piece in pieces if piece.kind == "blocking"]
        self.deadly = [piece for piece in pieces if piece.kind == "deadly"]
        tall = [piece for piece in pieces if piece.height > 0 and piece.kind != "clear"]
        # The biggest come first, as a look stops once its target is hidden.
        self.blockers = circled(sorted(tall, key=lambda piece: -piece.height * piece.shape.radius))
        self.active = [piece for piece in pieces if piece.kind != "clear" or piece.hazard]
        ruled = {piece.id for piece in terrain if piece.rule}
        self.forbidden = [piece for piece in pieces if piece.kind in ("blocking", "deadly") or piece.id in ruled]


def _piece(piece: Terrain) -> Piece:
    hazard = piece.rule or ("dangerous" if piece.kind == "dangerous" else "")
    return Thing(piece.id, piece.id, piece.name, piece.kind, outline(piece.shape), piece.height, hazard=hazard)


@lru_cache(maxsize=512)
def _narrower(shape: Outline, inches: float) -> bool:
    # A shape fits in a rectangle of its width by its diameter, which rules most pieces out at little cost.
    return shape.area < inches * 2 * shape.radius and shape.width < inches


def steps_over(piece: Piece, scale: int, base_width: float) -> bool:
    """A Titan steps over Blocking terrain that is lower than half its Scale and narrower than its base."""
    return piece.kind == "blocking" and piece.height < scale / 2 and _narrower(piece.shape, base_width)


@lru_cache(maxsize=64)
def ground_of(terrain: tuple[Terrain, ...]) -> Ground:
    return Ground(terrain)
