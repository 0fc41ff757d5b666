"""Checks of a layout. Each takes the table as it is and the pieces that would be added to it."""

from collections.abc import Iterable, Sequence
from math import isfinite

from moderati.battlefield.ground import ground_of
from moderati.engine.table import MOST_PIECES, Area, Table, Terrain
from moderati.errors import did_you_mean
from moderati.geometry.cover import box_gap, union_area
from moderati.geometry.gaps import gap, overlap
from moderati.geometry.outline import Outline, outline
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK, TOLERANCE
from moderati.geometry.region import region

__all__ = [
    "KINDS",
    "MOST_CORNERS",
    "MOST_HEIGHT",
    "MOST_POINTS",
    "WARLORD_WIDTH",
    "count_routes",
    "form_fault",
    "intrudes",
    "layout_fault",
    "share_covered",
]

KINDS = ("blocking", "difficult", "dangerous", "deadly", "clear")
WARLORD_WIDTH = 4.73
MOST_CORNERS = 64  # of one piece
MOST_POINTS = 1500  # of all the pieces
MOST_HEIGHT = 1000
_MOST_LETTERS = 60
_LEAST_AREA = 0.05


def share_covered(table: Table, pieces: Iterable[Terrain] | None = None) -> float:
    """The share of the table under these pieces, or under its own terrain. Roads and other clear pieces are open."""
    chosen = table.terrain if pieces is None else pieces
    shapes = [outline(piece.shape) for piece in chosen if piece.shape and piece.kind != "clear"]
    return union_area(shapes) / (table.width * table.depth)


def count_routes(table: Table, pieces: Sequence[Terrain] = (), *, width: float = WARLORD_WIDTH, most: int = 99) -> int:
    """How many lanes of this width, no two of them overlapping, join the zones. It stops counting at `most`.

    Lanes avoid Blocking and Deadly terrain and terrain with a `rule`. Every lane has to cross any chain of pieces
    from one side edge to the other, so the answer is the least number that the gaps of such a chain let through.
    """
    left = [piece.shape for piece in ground_of((*table.terrain, *pieces) if pieces else table.terrain).forbidden]
    left = [shape for shape in left if _between_zones(table, shape)]

    def lanes(inches: float) -> int:
        return max(0, int((inches + TOLERANCE) / width))

    fewest = min(most, lanes(table.width))
    chains = {shape: lanes(shape.box[0]) for shape in left}
    while chains:
        shape = min(chains, key=chains.__getitem__)
        if (so_far := chains.pop(shape)) >= fewest:
            break
        fewest = min(fewest, so_far + lanes(table.width - shape.box[2]))
        for other, known in chains.items():
            if so_far + lanes(box_gap(shape.box, other.box)) < min(known, fewest):
                chains[other] = min(known, so_far + lanes(gap(shape, other)))
    return fewest


def _between_zones(table: Table, shape: Outline) -> bool:
    """A piece that is behind a zone, or wholly in one, is in nobody's way out of it."""
    zones = [region(zone.shapes) for zone in table.zones.values()]
    boxes = [each.box for zone in zones for each in zone.outlines]
    if boxes and (shape.box[3] <= min(box[1] for box in boxes) or shape.box[1] >= max(box[3] for box in boxes)):
        return False
    return not any(zone.contains(*shape.points[0]) and zone.holds(shape) for zone in zones)


def intrudes(piece: Terrain, area: Area) -> bool:
    """Whether a piece does more than touch an area."""
    shape = outline(piece.shape)
    near = [each for each in region(area.shapes).outlines if not box_gap(each.box, shape.box)]
    return bool(near) and union_area(near) + shape.area - union_area([*near, shape]) > 1e-4


def layout_fault(table: Table, pieces: Sequence[Terrain]) -> str:
    """Why these pieces cannot be added to the table; empty if they can."""
    if fault := form_fault(table, pieces):
        return fault
    if not count_routes(table, pieces, most=1) and count_routes(table, most=1):
        return f"No route {WARLORD_WIDTH}\" wide, enough for a Warlord's base, joins the two deployment zones."
    return ""


def form_fault(table: Table, pieces: Sequence[Terrain]) -> str:
    """Why these are not sound pieces on this table, wherever they lie."""
    if (count := len(table.terrain) + len(pieces)) > MOST_PIECES:
        return f"A table holds {MOST_PIECES} pieces of terrain at most, and this makes {count}."
    if (count := sum(len(piece.shape) for piece in (*table.terrain, *pieces))) > MOST_POINTS:
        return f"A table's terrain may have {MOST_POINTS} corners in all, and this makes {count}."
    taken = {*table.markers, *table.poses, *(piece.id for piece in table.terrain)}
    for number, piece in enumerate(pieces, 1):
        if fault := _label_fault(piece, taken) or _shape_fault(table, piece):
            name = "".join(filter(str.isprintable, piece.name[:_MOST_LETTERS])).strip()
            return f"{name or f'Piece {number}'}: {fault}"
        taken.add(piece.id)
    return ""


def _label_fault(piece: Terrain, taken: set[str]) -> str:
    texts = (piece.id, piece.name, piece.style, piece.rule)
    if any(len(text) > _MOST_LETTERS or not text.isprintable() for text in texts):
        return f"an id, a name or a style is plain text of {_MOST_LETTERS} characters at most."
    if not piece.id.strip() or not piece.name.strip():
        return "it needs an id and a name."
    if "." in piece.id:
        return f"its id, {piece.id!r}, may not have a dot in it."
    if piece.id in taken or piece.id == "terrain":
        return f"its id, {piece.id!r}, is already in use."
    if piece.kind not in KINDS:
        return f"unknown kind of terrain {piece.kind[:40]!r}.{did_you_mean(piece.kind, KINDS)}"
    if not 0 <= piece.height <= MOST_HEIGHT:
        return f'its height must be from 0" to {MOST_HEIGHT}".'
    return "" if 0 <= piece.armour <= 30 else "its Armour must be from 1 to 30, or 0 for its style's own."


def _shape_fault(table: Table, piece: Terrain) -> str:
    if not 3 <= len(piece.shape) <= MOST_CORNERS:
        return f"its shape needs from 3 to {MOST_CORNERS} corners, and it has {len(piece.shape)}."
    for x, y in piece.shape:
        if not (isfinite(x + y) and -SLACK <= x <= table.width + SLACK and -SLACK <= y <= table.depth + SLACK):
            return f'its corner at ({x:g}, {y:g}) is off the {table.width:g}" × {table.depth:g}" table.'
    # A drawing tool may repeat a corner, or close the shape with its first.
    shape = Outline([point for index, point in enumerate(piece.shape) if not index or point != piece.shape[index - 1]])
    if len(shape.points) > 1 and shape.points[0] == shape.points[-1]:
        shape = Outline(shape.points[:-1])
    if shape.crosses_itself:
        return "its outline crosses itself."
    if shape.area < _LEAST_AREA:
        return "it is too small or too thin to stand on the table."
    if piece.kind in ("blocking", "deadly"):
        for marker in table.markers.values():
            pose = table.poses.get(marker.id)
            if pose and marker.footing != "flat" and overlap(Oval(pose[0], pose[1], marker.diameter / 2), shape):
                return f"it would lie on {marker.name}."
    return ""
