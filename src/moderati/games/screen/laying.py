"""Sketching terrain: a suggested layout, whose pieces can be added to, moved, turned, resized, copied and removed."""

from dataclasses import dataclass, replace
from itertools import count
from random import Random

from moderati.engine.codec import encode
from moderati.engine.proposals import Lay
from moderati.engine.table import MOST_PIECES, Point, Polygon, Table, Terrain
from moderati.engine.view import View
from moderati.errors import IllegalAnswerError
from moderati.games.screen.sketch import Gesture, Grip, Sketch, fault_of, read
from moderati.geometry.plane import heading
from moderati.scenarios.terrain.kits import STYLES, Kit, Namer, footprint, tidy
from moderati.scenarios.terrain.moats import Moat

_GROWTH = 1.15
_COPY_OFFSET = 2

_MIXED = STYLES["mixed"]
_USUAL = {kit.name: kit for kit in (*_MIXED.standing, *_MIXED.low, *STYLES["natural"].low)}
_KITS = _USUAL | {"Pit": _USUAL["Crater"]._replace(name="Pit", kind="deadly")}  # no layout is suggested with one


@dataclass(frozen=True, slots=True, kw_only=True)
class LayoutDraft:
    pieces: tuple[Terrain, ...]
    chosen: str = ""
    layout: int = 0


@dataclass(slots=True, kw_only=True)
class LaySketch(Sketch):
    chosen: Terrain | None
    layouts: int  # how many are suggested
    may_pass: bool
    slides_only: bool  # bridges keep their size and their bearing
    kits: tuple[Kit, ...]  # the pieces that can be added


class LayTool:
    def __init__(self, view: View, ask: Lay) -> None:
        self.table, self.ask = view.state.table, ask
        self.layouts = [layout for layout in ask.layouts if layout] or [()]
        self.moat = _moat_of(self.layouts[0])
        self.kits = _KITS if ask.topic == "terrain" else {}  # any other ask is for a mission's own pieces

    def sketch(self, raw: object, gesture: Gesture, *, quick: bool = False) -> LaySketch:
        draft = read(raw, LayoutDraft, "draft of a layout") if raw else LayoutDraft(pieces=self.layouts[0])
        if len(draft.pieces) > MOST_PIECES or any(len(piece.shape) < 3 for piece in draft.pieces):
            raise IllegalAnswerError(f"A layout has up to {MOST_PIECES} pieces, each with three corners or more.")
        draft = self._after(draft, gesture)
        loose = [piece for piece in draft.pieces if not self.moat or piece.kind == "clear"]
        if len(loose) == 1 or (self.moat and loose and not draft.chosen):
            draft = replace(draft, chosen=loose[0].id)
        loose.sort(key=lambda piece: piece.id != draft.chosen)
        return LaySketch(
            draft=draft,
            args={"ask": self.ask.id, "answer": encode(draft.pieces)},
            label="Use this layout" if self.kits or len(draft.pieces) != 1 else "Place it here",
            grips=[Grip(piece.id, *_centre(piece.shape), 0) for piece in loose],
            fault=fault_of(self.ask, draft.pieces),
            chosen=next((piece for piece in loose if piece.id == draft.chosen), None),
            layouts=len(self.layouts),
            may_pass=() in self.ask.layouts,
            slides_only=self.moat is not None,
            kits=tuple(self.kits.values()),
        )

    def _after(self, draft: LayoutDraft, gesture: Gesture) -> LayoutDraft:
        if gesture.kind in ("layout", "hint"):
            number = (draft.layout + 1) % len(self.layouts) if gesture.kind == "layout" else 0
            return LayoutDraft(pieces=self.layouts[number], layout=number)
        if gesture.kind == "add" and gesture.value in self.kits and len(draft.pieces) < MOST_PIECES:
            added = self._new_piece(self.kits[gesture.value], draft)
            return replace(draft, pieces=(*draft.pieces, added), chosen=added.id)
        if gesture.kind == "next":
            ids = [piece.id for piece in draft.pieces if not self.moat or piece.kind == "clear"]
            after = ids[ids.index(draft.chosen) + 1 :] if draft.chosen in ids else []
            return replace(draft, chosen=next(iter([*after, *ids]), ""))
        piece = next((each for each in draft.pieces if each.id == (gesture.grip or draft.chosen)), None)
        if piece is None:
            return draft
        draft = replace(draft, chosen=piece.id)
        if self.moat:
            return self._bridge_moved(draft, piece, gesture.to[0]) if gesture.kind == "drag" else draft
        return self._changed(draft, piece, gesture)

    def _new_piece(self, kit: Kit, draft: LayoutDraft) -> Terrain:
        """One of middling size, in the middle of the table."""
        length, breadth, height = (sum(span) / 2 for span in (kit.length, kit.breadth or kit.length, kit.height))
        shape = footprint(kit, (0, 0, length, breadth), Random(len(draft.pieces)))
        shape = _set_down(shape, self.table, (self.table.width / 2, self.table.depth / 2))
        namer = Namer(replace(self.table, terrain=(*self.table.terrain, *draft.pieces)))
        return namer.piece(kit.name, kit.kind, shape, kit.style, height)

    def _changed(self, draft: LayoutDraft, piece: Terrain, gesture: Gesture) -> LayoutDraft:
        x, y = _centre(piece.shape)
        match gesture.kind:
            case "remove":
                return replace(draft, pieces=tuple(each for each in draft.pieces if each is not piece), chosen="")
            case "copy" if len(draft.pieces) < MOST_PIECES:
                taken = {each.id for each in (*draft.pieces, *self.table.terrain)}
                number = next(n for n in count(len(taken) + 1) if f"piece-{n}" not in taken)
                name = f"{piece.name.rstrip('0123456789 ')} {number}"
                shape = _set_down(piece.shape, self.table, (x + _COPY_OFFSET, y - _COPY_OFFSET))
                copy = replace(piece, id=f"piece-{number}", name=name, shape=shape)
                return replace(draft, pieces=(*draft.pieces, copy), chosen=copy.id)
            case "drag":
                shape = _set_down(piece.shape, self.table, gesture.to)
            case "turn":
                shape = _set_down(piece.shape, self.table, (x, y), degrees=gesture.by)
            case "larger" | "smaller":
                scale = _GROWTH if gesture.kind == "larger" else 1 / _GROWTH
                shape = _set_down(piece.shape, self.table, (x, y), scale=scale)
            case _:
                return draft
        return replace(draft, pieces=tuple(replace(p, shape=shape) if p is piece else p for p in draft.pieces))

    def _bridge_moved(self, draft: LayoutDraft, bridge: Terrain, x: float) -> LayoutDraft:
        """The moat is cut anew at each bridge."""
        assert self.moat
        half = self.moat.bridge_width / 2
        x = round(2 * max(half, min(self.table.width - half, x))) / 2
        others = [_centre(each.shape)[0] for each in draft.pieces if each.kind == "clear" and each is not bridge]
        pieces = self.moat.pieces(self.table, [*others, x])
        moved = min((each for each in pieces if each.kind == "clear"), key=lambda each: abs(_centre(each.shape)[0] - x))
        return replace(draft, pieces=pieces, chosen=moved.id)


def _moat_of(layout: tuple[Terrain, ...]) -> Moat | None:
    water = next((piece for piece in layout if piece.style == "moat"), None)
    bridges = [piece for piece in layout if piece.style == "bridge"]
    if not (water and bridges):
        return None
    (x0, near), (x1, far) = min(bridges[0].shape), max(bridges[0].shape)
    return Moat(rule=water.rule, near=near, far=far, bridges=len(bridges), bridge_width=x1 - x0)


def _centre(shape: Polygon) -> Point:
    xs, ys = zip(*shape, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _set_down(shape: Polygon, table: Table, at: Point, degrees: float = 0, scale: float = 1) -> Polygon:
    """The shape turned and scaled, with its centre as near to `at` as keeps it on the table."""
    (x0, y0), (cos, sin) = _centre(shape), heading(degrees)
    about = [(scale * ((x - x0) * cos - (y - y0) * sin), scale * ((x - x0) * sin + (y - y0) * cos)) for x, y in shape]
    xs, ys = zip(*about, strict=True)
    if max(xs) - min(xs) > table.width or max(ys) - min(ys) > table.depth:
        return shape
    dx, dy = max(-min(xs), min(table.width - max(xs), at[0])), max(-min(ys), min(table.depth - max(ys), at[1]))
    return tidy(tuple((x + dx, y + dy) for x, y in about))
