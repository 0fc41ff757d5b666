"""Things on the table as shapes, and the terrain sorted by what it does."""

from collections.abc import Iterable
from functools import lru_cache
from threading import Lock
from typing import Generic, TypeVar

from moderati.engine.table import Side, Terrain
from moderati.geometry.gaps import Shape
from moderati.geometry.outline import Outline, outline
from moderati.geometry.oval import Oval

S_co = TypeVar("S_co", bound=Shape, covariant=True)

_MOST_TABLES = 64


class Thing(Generic[S_co]):
    """A model, a marker or a terrain piece. Treat it as immutable."""

    __slots__ = ("hazard", "height", "id", "kind", "name", "scale", "shape", "side", "whole")

    # Written out, since mypyc cannot compile a generic dataclass.
    def __init__(
        self,
        id: str,
        whole: str,
        name: str,
        kind: str,
        shape: S_co,
        height: float,
        side: Side | None = None,
        scale: int = 0,
        hazard: str = "",
    ) -> None:
        self.id = id
        self.whole = whole  # a model's unit; otherwise its own id
        self.name = name
        self.kind = kind  # titan or knight, a marker's footing, or a terrain kind
        self.shape = shape
        self.height = height
        self.side = side
        self.scale = scale
        self.hazard = hazard  # what a move through it is reported under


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


_known: dict[int, Ground] = {}  # each keeps its tuple alive, so that no other can take its id
_lock = Lock()


def ground_of(terrain: tuple[Terrain, ...]) -> Ground:
    ground = _known.get(id(terrain))
    if ground is None:
        ground = Ground(terrain)
        with _lock:
            if len(_known) >= _MOST_TABLES:
                del _known[next(iter(_known))]
            _known[id(terrain)] = ground
    return ground
