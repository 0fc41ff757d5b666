"""A snapshot of where everything stands. It never changes, so whatever is worked out from it can be kept."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import lru_cache
from math import hypot
from operator import attrgetter

from moderati.armoury.profiles import SIDESTEPS, SUREFOOTED, WADES, radii_of
from moderati.battlefield.ground import Base, Circled, Ground, Thing, circled, ground_of
from moderati.engine.questions import Shot, Sight
from moderati.engine.table import Area, Marker, Pose, Side, Table
from moderati.engine.units import DOOMED, FIELDED, HEIGHT_PER_SCALE, RESERVE, WAITING, Titan, Unit
from moderati.geometry.gaps import Shape
from moderati.geometry.oval import Oval
from moderati.geometry.plane import SLACK
from moderati.geometry.region import region

MARKER_HEIGHT = 1.5
SMOKE_HEIGHT = 1000.0  # an opaque marker blocks sight at any height
COHERENCY = 3.0
_SHOWN = attrgetter("id", "status", "entry", "side", "name", "losses")  # all that a scene takes from a unit


def model_at(unit: Unit, model: str, pose: Pose) -> Base:
    chassis = unit.entry.chassis
    kind = "titan" if isinstance(unit, Titan) else "knight"
    base = _model(model, unit.id, unit.name, kind, unit.side, chassis.scale, chassis.base_mm, pose)
    if SUREFOOTED in chassis.special:
        base = replace(base, surefooted=True)
    if WADES in chassis.special:
        return replace(base, wades=True)
    return replace(base, sidesteps=True) if SIDESTEPS in chassis.special else base


@lru_cache(maxsize=1024)
def _model(
    model: str, unit: str, name: str, kind: str, side: Side, scale: int, base_mm: tuple[float, float], pose: Pose
) -> Base:
    across, along = radii_of(base_mm)
    oval = Oval(pose[0], pose[1], across, along, pose[2])
    return Thing(model, unit, name, kind, oval, HEIGHT_PER_SCALE * scale, side, scale)


def marker_at(marker: Marker, pose: Pose) -> Base:
    oval = Oval(pose[0], pose[1], marker.diameter / 2, None, pose[2])
    return Thing(marker.id, marker.id, marker.name, marker.footing, oval, MARKER_HEIGHT, marker.owner)


def pose_of(oval: Oval) -> Pose:
    return oval.x, oval.y, oval.facing


def _roll_of(units: Mapping[str, Unit]) -> list[tuple[object, ...]]:
    return [(*fixed, losses.copy()) for *fixed, losses in map(_SHOWN, units.values())]


class Scene:
    def __init__(self, table: Table, units: Mapping[str, Unit], before: "Scene | None" = None) -> None:
        self.width, self.depth = table.width, table.depth
        self._terrain = table.terrain
        # Terrain is slow to hash, and seldom changes.
        self.ground: Ground = before.ground if before and before._terrain is table.terrain else ground_of(table.terrain)
        self._poses, self._markers = table.poses.copy(), table.markers.copy()
        self._roll: list[tuple[object, ...]] = before._roll if before and before._lists(units) else _roll_of(units)
        self.bases: dict[str, Base] = {}  # every model and marker that has a pose, lost models included
        self.units: dict[str, tuple[Base, ...]] = {}
        self.solids: list[Base] = []  # what takes up room: standing models and solid markers
        self.tokens: list[Base] = []
        self.smoke: list[Base] = []  # the opaque markers
        self.sightings: dict[Hashable, tuple[Shot, ...]] = {}  # those worked out so far
        self.looks: dict[tuple[str, str, float], tuple[Sight, Sight]] = {}  # likewise, by the two models and a mount
        self.lies: dict[tuple[str, str], tuple[float, bool, bool]] = {}  # likewise
        self._blockers: list[Circled] | None = None
        poses = self._poses
        kept = before if before and before._roll is self._roll else None
        for unit in units.values():
            if unit.status not in (WAITING, RESERVE):
                self._add(unit, kept)
        for marker in table.markers.values():
            if marker.id in poses and not marker.carried_by:
                self.bases[marker.id] = base = marker_at(marker, poses[marker.id])
                if marker.footing != "flat":
                    (self.solids if marker.footing == "solid" else self.tokens).append(base)
                if marker.opaque:
                    self.smoke.append(replace(base, height=SMOKE_HEIGHT))

    def _add(self, unit: Unit, before: "Scene | None") -> None:
        """`before` is a scene of the same units, whose bases serve for the Titans that have not moved."""
        poses, bases = self._poses, self.bases
        if pose := poses.get(unit.id):
            still = before and before._poses.get(unit.id) is pose
            bases[unit.id] = titan = before.bases[unit.id] if before and still else model_at(unit, unit.id, pose)
            self.units[unit.id] = (titan,)
            if unit.status == DOOMED or (unit.status == FIELDED and not unit.losses):
                self.solids.append(titan)
            return
        for model in unit.models:
            if model in poses:
                bases[model] = model_at(unit, model, poses[model])
        # A unit with no model left is where its last one fell.
        models = unit.standing or tuple(unit.losses)[-1:]
        self.units[unit.id] = found = tuple(bases[model] for model in models if model in bases)
        if unit.status == DOOMED or (unit.status == FIELDED and unit.standing):
            self.solids += found

    @property
    def blockers(self) -> list[Circled]:
        """All that can block sight."""
        if self._blockers is None:
            self._blockers = self.ground.blockers + circled((*self.solids, *self.smoke))
        return self._blockers

    def shows(self, table: Table, units: Mapping[str, Unit]) -> bool:
        return (
            self._poses == table.poses
            and self._terrain is table.terrain
            and self._lists(units)
            and self._markers == table.markers
            and self.width == table.width
            and self.depth == table.depth
        )

    def _lists(self, units: Mapping[str, Unit]) -> bool:
        return self._roll == [*map(_SHOWN, units.values())]

    def parts(self, thing: str) -> tuple[Thing[Shape], ...]:
        """A unit's models, or the one model, marker or terrain piece with that id; nothing if it is off the table."""
        if (models := self.units.get(thing)) is not None:
            return models
        found = self.bases.get(thing) or self.ground.pieces.get(thing)
        return (found,) if found else ()

    def shapes(self, anchor: str | Area) -> list[Shape]:
        if isinstance(anchor, str):
            return [part.shape for part in self.parts(anchor)]
        return list(region(anchor.shapes).outlines)

    def name(self, anchor: str | Area) -> str:
        if isinstance(anchor, str):
            return next((part.name for part in self.parts(anchor)), anchor)
        return anchor.name

    def enemies(self, side: Side | None, x: float, y: float) -> list[Base]:
        """The nearest model of each unit of the other side, nearest first."""
        models = [base for base in self.solids if base.scale and base.side != side]
        models.sort(key=lambda base: hypot(base.shape.x - x, base.shape.y - y))
        nearest: dict[str, Base] = {}
        for base in models:
            nearest.setdefault(base.whole, base)
        return list(nearest.values())

    def on_table(self, oval: Oval) -> bool:
        radius = oval.radius
        if radius <= oval.x <= self.width - radius and radius <= oval.y <= self.depth - radius:
            return True
        x0, y0, x1, y1 = oval.box
        return x0 >= -SLACK and y0 >= -SLACK and x1 <= self.width + SLACK and y1 <= self.depth + SLACK


_latest: Scene | None = None


def scene_of(table: Table, units: Mapping[str, Unit]) -> Scene:
    """The scene as it stands. Most steps move nothing, so the last one is kept; any thread may share it.

    Comparing with the last scene is quicker than hashing the table: `lru_cache` here slows a battle by a tenth.
    """
    global _latest
    scene = _latest
    if scene is None or not scene.shows(table, units):
        scene = _latest = Scene(table, units, scene)
    return scene
