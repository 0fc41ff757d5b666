"""The tape measure of a battle played on screen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from moderati.battlefield.aiming import Aiming
from moderati.battlefield.journeys import journey, shove, spin
from moderati.battlefield.measures import nearest_things, things_behind, things_beyond, things_in_line, things_within
from moderati.battlefield.moving import Moving, Preview, Routes
from moderati.battlefield.offers import Offer
from moderati.battlefield.placing import Placing
from moderati.battlefield.scene import Scene, marker_at, model_at, scene_of
from moderati.battlefield.sight import sighting
from moderati.battlefield.siting import nearest_free
from moderati.battlefield.templates import covered
from moderati.engine.proposals import Aim, Move, Place, Proposal
from moderati.engine.questions import Journey, Line, Nearest, Question, Shove, Sighting, Spin, Under, Within
from moderati.engine.table import Area, Point, Pose, Table
from moderati.engine.units import Unit, unit_of
from moderati.errors import IllegalAnswerError
from moderati.geometry.gaps import nearest_point, overlap
from moderati.geometry.oval import Oval

T = TypeVar("T")

_MEASURES: dict[type, Callable[[Scene, Any], Any]] = {
    Within: things_within,
    Nearest: nearest_things,
    Line: things_in_line,
    Under: covered,
    Sighting: sighting,
    Journey: journey,
    Shove: shove,
    Spin: spin,
}


class ScreenSurveyor:
    """Answers questions and judges proposals by geometry. It reads the table and the units as they change."""

    __slots__ = ("_last", "_table", "_units")

    def __init__(self, table: Table, units: Mapping[str, Unit]) -> None:
        self._table, self._units = table, units
        self._last: tuple[Proposal[Any], Scene, Offer[Any]] | None = None

    def measure(self, question: Question[T]) -> T:
        answer: T = _MEASURES[type(question)](scene_of(self._table, self._units), question)
        return answer

    def beyond(self, thing: str, among: Iterable[str], inches: float) -> tuple[str, ...]:
        return things_beyond(scene_of(self._table, self._units), thing, among, inches)

    def behind(self, titan: str, among: Iterable[str], beyond: float) -> tuple[str, ...]:
        return things_behind(scene_of(self._table, self._units), titan, among, beyond)

    def candidates(self, proposal: Proposal[T]) -> Sequence[T]:
        return self._offer(proposal).candidates()

    def pick(self, proposal: Proposal[T], luck: int) -> T:
        answer: T = self._offer(proposal).pick(luck)
        return answer

    def has_room(self, proposal: Proposal[Any]) -> bool:
        return self._offer(proposal).has_room()

    def check(self, proposal: Proposal[T], answer: T) -> None:
        if fault := self._offer(proposal).fault(answer):
            raise IllegalAnswerError(fault)

    def preview(self, move: Move, routes: Routes) -> Preview:
        """What a move costs so far, and its first fault, for showing while a player drags a model."""
        return Moving(scene_of(self._table, self._units), move).preview(routes)

    def nearest_clear(self, thing: str, near: str | Area) -> Pose | None:
        table, scene = self._table, scene_of(self._table, self._units)
        pose = table.poses.get(thing)
        if thing in table.markers:
            base = marker_at(table.markers[thing], pose or (0, 0, 0))
            if near == thing and not any(overlap(base.shape, piece.shape) for piece in scene.ground.forbidden):
                return pose  # a token stays under a base that was pushed onto it
        elif unit := self._units.get(unit_of(thing)):
            base = model_at(unit, thing, pose or (0, 0, 0))
        else:
            return None
        if not (shapes := scene.shapes(near)):
            return None
        shape = shapes[0]
        spot = (shape.x, shape.y) if isinstance(shape, Oval) or not pose else nearest_point(shape, pose[0], pose[1])
        return nearest_free(scene, base, spot)

    def footprint(self, model: str) -> tuple[Point, ...]:
        base = scene_of(self._table, self._units).bases.get(model)
        return base.shape.polygon() if base else ()

    def _offer(self, proposal: Proposal[Any]) -> Offer[Any]:
        if self._last and self._last[0] == proposal and self._last[1].shows(self._table, self._units):
            return self._last[2]
        scene = scene_of(self._table, self._units)
        if proposal.surveyor:
            proposal = replace(proposal, surveyor=None)  # or it and this would wait for the garbage collector
        offer: Offer[Any]
        if isinstance(proposal, Move):
            offer = Moving(scene, proposal)
        elif isinstance(proposal, Place):
            offer = Placing(scene, self._table, self._units, proposal)
        else:
            assert isinstance(proposal, Aim)
            offer = Aiming(scene, proposal)
        self._last = proposal, scene, offer
        return offer
