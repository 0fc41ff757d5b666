"""Chasms, which players place by turns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import sqrt
from random import Random

from moderati.engine.table import Polygon, Table, Terrain
from moderati.geometry.cover import box_gap
from moderati.geometry.gaps import within
from moderati.geometry.outline import Outline, outline
from moderati.scenarios.terrain.checks import WARLORD_WIDTH, count_routes, form_fault, intrudes, share_covered
from moderati.scenarios.terrain.kits import Namer, tidy, turned

MOST_SHARE = 0.5
ROUTES = 2
_TRIES = 120


def chasm_fault(table: Table, pieces: Sequence[Terrain]) -> str:
    """Why these chasms cannot be added to the table; empty if they can."""
    if fault := form_fault(table, pieces):
        return fault
    for piece in pieces:
        if piece.kind != "deadly" or piece.height or piece.rule:
            return f"{piece.name} is no chasm: a chasm is Deadly terrain with no height."
        for zone in table.zones.values():
            if intrudes(piece, zone):
                return f"{piece.name} reaches into {zone.name}."
    share = share_covered(table, [piece for piece in (*table.terrain, *pieces) if piece.kind == "deadly"])
    if share > MOST_SHARE + 1e-9:
        return f"Chasms may cover {MOST_SHARE:.0%} of the table at most, and these would cover {share:.1%}."
    if pieces and (routes := count_routes(table, pieces, most=ROUTES)) < ROUTES:
        left = "only one" if routes else "none"
        return f'Two separate routes {WARLORD_WIDTH}" wide must join the deployment zones, and this leaves {left}.'
    return ""


def chasm_options(table: Table, seed: int | str, count: int = 6) -> list[Terrain]:
    """Single chasms, any one of which may be placed next; fewer, or none, as the table fills."""
    pieces = (_chasm(Namer(table), shape) for shape in _cracks(table, Random(seed)))
    return list(islice((piece for piece in pieces if not chasm_fault(table, [piece])), count))


def generate_chasms(table: Table, seed: int | str, pairs: int = 2) -> tuple[Terrain, ...]:
    """Chasms that are legal together, in pairs that look the same from both sides of the table."""
    namer, laid = Namer(table), list[Terrain]()
    for shape in _cracks(table, Random(seed)):
        if len(laid) >= 2 * pairs:
            break
        twin = turned(table, shape)
        if _clear_of(twin, table.terrain) and _clear_of(shape, laid) and not within(outline(shape), outline(twin), 1):
            trial = [replace(_chasm(Namer(table), each), id=f"trial {n}") for n, each in enumerate((shape, twin))]
            if not chasm_fault(table, laid + trial):
                laid += [_chasm(namer, shape), _chasm(namer, twin)]
    return tuple(laid)


def _chasm(namer: Namer, shape: Polygon) -> Terrain:
    return namer.piece("Chasm", "deadly", shape, "chasm", permanent=True)


def _clear_of(shape: Polygon, pieces: Sequence[Terrain]) -> bool:
    crack = Outline(shape)
    others = (outline(piece.shape) for piece in pieces if piece.shape)
    return not any(not box_gap(crack.box, other.box) and within(crack, other, 0) for other in others)


def _cracks(table: Table, luck: Random) -> Iterator[Polygon]:
    """Jagged slits on the open ground of the table's middle half, which grow shorter as the tries go by."""
    for attempt in range(_TRIES):
        length = luck.uniform(10, 18) * (1 - 0.6 * attempt / _TRIES)
        dx, dy = luck.uniform(-1, 1), luck.uniform(-0.7, 0.7)
        scale = sqrt(dx * dx + dy * dy) or 1
        dx, dy = dx / scale, dy / scale
        x, y = luck.uniform(0, table.width), luck.uniform(0.27, 0.73) * table.depth
        one, other = [], []
        for along in (-0.5, -0.3, -0.1, 0.1, 0.3, 0.5):
            drift = luck.uniform(-0.06, 0.06) * length
            half = luck.uniform(0.8, 1.7) * (1 - 3.6 * along * along)
            cx, cy = x + dx * along * length, y + dy * along * length
            one.append((cx - dy * (drift + half), cy + dx * (drift + half)))
            other.append((cx - dy * (drift - half), cy + dx * (drift - half)))
        shape = tidy((*one, *reversed(other)))
        if all(0 <= px <= table.width for px, _ in shape) and _clear_of(shape, table.terrain):
            yield shape
