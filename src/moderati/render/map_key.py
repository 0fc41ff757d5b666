"""What a map's symbols mean. A key lists only those that the table has."""

from collections.abc import Iterable, Iterator

from moderati.engine.table import Table, box
from moderati.render import map_pieces
from moderati.render.drawing import Drawing, Group, Item, Path, Pen, polygon, rectangle
from moderati.render.map_ground import colour_of, terrain_symbol

_KINDS = {
    "blocking": "Blocking",
    "difficult": "Difficult",
    "dangerous": "Dangerous",
    "deadly": "Deadly",
    "clear": "Open way",
}


def table_key(tables: Iterable[Table]) -> list[Drawing]:
    """A small square drawing for each kind of terrain and of marker; its title is its meaning."""
    symbols: dict[str, Drawing] = {}
    styles: dict[str, None] = {}  # of the Blocking pieces, which come in several colours
    for table in tables:
        for piece in sorted((piece for piece in table.terrain if piece.shape), key=lambda piece: piece.kind):
            name = piece.style.capitalize() if piece.kind == "clear" or piece.rule else ""
            name = name or _KINDS.get(piece.kind, piece.kind)
            if name == _KINDS["blocking"]:
                styles[colour_of(piece.style)] = None
                symbols[name] = _swatch(name, _stripes(piece.kind, list(styles)))
            elif name not in symbols:
                symbols[name] = _swatch(name, _stripes(piece.kind, [piece.style]))
        for marker in table.markers.values():
            name = marker.kind.replace("-", " ").capitalize()
            if marker.id in table.poses and name not in symbols:
                scale = min(1, 2.6 / (marker.diameter or 1))
                symbols[name] = _swatch(name, [Group(map_pieces.marker_symbol(marker), scale=scale)])
    return list(symbols.values())


def unit_key() -> Iterator[Drawing]:
    yield _swatch("Facing", [polygon([(0, -0.7), (0.9, 0.6), (-0.9, 0.6)], Pen("ink"))])
    ring = [[(-1.1, 0.3), (-0.7, -0.3), (-0.15, -0.5)], [(0.15, -0.5), (0.7, -0.3), (1.1, 0.3)]]
    yield _swatch("Shield levels left", [Path(ring, Pen(stroke="plasma", width=0.25))])
    bar = [rectangle(-1.1, -0.3, 2.2, 0.6, Pen("paper", "ink", 0.08)), rectangle(-1.1, -0.3, 1.3, 0.6, Pen("ink"))]
    yield _swatch("Structure left", bar)
    yield _swatch("Critical Damage", [Group(map_pieces.critical_badge(2), scale=1.7)])
    yield _swatch("Hot reactor", [Group([map_pieces.flame("heat")], scale=1.6)])
    cross = [[(-0.8, -0.8), (0.8, 0.8)], [(-0.8, 0.8), (0.8, -0.8)]]
    yield _swatch("Fell here", [Path(cross, Pen(stroke="muted", width=0.25))])
    yield _swatch("Moved from", [Path([[(-1.1, 0.6), (1.1, -0.6)]], Pen("", "muted", 0.2, (0.45, 0.3)))])


def _stripes(kind: str, styles: list[str]) -> Iterator[Item]:
    width = 2.2 / len(styles)
    for place, style in enumerate(styles):
        left = place * width - 1.1
        yield from terrain_symbol(box(left, -1.1, left + width, 1.1), kind, style)


def _swatch(meaning: str, items: Iterable[Item]) -> Drawing:
    return Drawing(2.8, 2.8, list(items), meaning, origin=(-1.4, -1.4), css_class="map-symbol")
