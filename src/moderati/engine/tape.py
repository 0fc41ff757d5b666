"""A step's way to ask about places, and the only way in which it changes them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from moderati.engine.proposals import Lay, Place, Proposal
from moderati.engine.questions import Aura, Passage, Question, Spin, Travel, Within
from moderati.engine.table import MOST_PIECES, Area, Marker, Point, Side, Terrain
from moderati.engine.units import Fixture, Unit

if TYPE_CHECKING:
    from moderati.engine.step import Step

T = TypeVar("T")
U = TypeVar("U", bound=Unit | Marker | Terrain | Fixture)


BASE_CONTACT = 0.1  # inches

_OF_ONE = {"any": "Is {}", "wholly": "Is {} wholly", "centre": "Is the centre of {}"}
_OF_SEVERAL = {"any": "Which are", "wholly": "Which are wholly", "centre": "Which have their centre"}


class Tape:
    def __init__(self, step: "Step") -> None:
        self._step = step
        self._table = table = step.state.table
        self.surveyor = step.rulebook.surveyor(table, step.state.units) if table.on_screen else None

    # Measuring

    def ids_within(
        self, inches: float, of: str | Area, among: Iterable[str], *, how: str = "any", arcs: tuple[str, ...] = ()
    ) -> tuple[str, ...]:
        asked = tuple(among)
        if not asked:
            return ()
        state = self._step.state
        name = state.name_of(of) if isinstance(of, str) else of.name
        manner = _OF_ONE[how].format(state.name_of(asked[0])) if len(asked) == 1 else _OF_SEVERAL[how]
        if inches > BASE_CONTACT:
            where = f'within {inches:g}" of {name}'
        else:
            where = f"touching {name}" if isinstance(of, str) else f"in {name}"
        if arcs:
            where += f", in its {' or '.join(arcs)} arc"
        prompt = f"{manner} {where}?"
        found = self._step.ask(
            Within(topic="within", prompt=prompt, of=of, inches=inches, among=asked, how=how, arcs=arcs)
        )
        return tuple(each for each in asked if each in found)

    def within(
        self, inches: float, of: str | Area, among: Iterable[U], *, how: str = "any", arcs: tuple[str, ...] = ()
    ) -> list[U]:
        """Those of the units, markers or terrain pieces that are within so many inches of a thing or an area."""
        things = {thing.id: thing for thing in among}
        return [things[each] for each in self.ids_within(inches, of, things, how=how, arcs=arcs)]

    def inside(self, area: Area, among: Iterable[U], *, how: str = "any") -> list[U]:
        return self.within(0, area, among, how=how)

    def auras(self, occasion: str, unit: Unit) -> tuple[str, ...]:
        """The tags of the auras that hold for a unit on this occasion."""
        step = self._step
        return tuple(
            aura.tag
            for effect in step.hooks.on("auras", unit)
            for aura in effect.auras(step.state, occasion, unit)
            if self._holds(aura, unit)
        )

    def _holds(self, aura: Aura, unit: Unit) -> bool:
        return bool(aura.of and self._step.ask(aura.sought_by(unit)))

    def glance(self, question: Question[T]) -> T | None:
        """The answer if geometry has it, unrecorded: only for leaving hopeless options off a list."""
        return self.surveyor.measure(question) if self.surveyor else None

    def beyond(self, thing: str, among: Iterable[str], inches: float) -> tuple[str, ...]:
        """Like `glance`: things that are surely farther from a thing than so many inches."""
        return self.surveyor.beyond(thing, among, inches) if self.surveyor else ()

    def behind(self, titan: str, among: Iterable[str], beyond: float) -> tuple[str, ...]:
        """Like `glance`: things that are surely outside a Titan's Front arc, and beyond so many inches."""
        return self.surveyor.behind(titan, among, beyond) if self.surveyor else ()

    def has_room(self, proposal: Proposal[Any]) -> bool:
        """Like `glance`, for a placement. A real table is trusted to have room."""
        return self.surveyor.has_room(proposal) if self.surveyor else True

    # Moving and placing

    def propose(self, proposal: Proposal[T]) -> T:
        proposal.surveyor = self.surveyor
        return self._step.ask(proposal)

    def place(self, place: Place) -> bool:
        """Have a player place a unit or a marker; False if it fits nowhere or they decline."""
        poses = self.propose(place)
        if poses is None:
            return False
        if self.surveyor:
            unit = self._step.state.units.get(place.thing)
            self._table.poses.update(zip(unit.standing if unit else (place.thing,), poses, strict=True))
        else:
            self._step.tell(place.prompt, kind="instruction")
        return True

    def place_marker(self, marker: Marker, place: Place) -> bool:
        self._table.markers[marker.id] = marker
        if not (placed := self.place(place)):
            del self._table.markers[marker.id]
        return placed

    def put(self, marker: Marker, at: str | Area | Point | None) -> None:
        """Put a marker where a rule says: on a point, or on the clear spot nearest to a thing or an area."""
        self._table.markers[marker.id] = marker
        if isinstance(at, str | Area):
            self.step_clear(marker.id, at)
        elif self.surveyor and at is not None:
            self._table.poses[marker.id] = (*at, 0)

    def step_clear(self, thing: str, near: str | Area | None = None) -> None:
        """Move a model or a marker to the nearest free, sound spot."""
        if self.surveyor and (pose := self.surveyor.nearest_clear(thing, near or thing)):
            self._table.poses[thing] = pose

    def update(self, marker_id: str, **changes: Any) -> Marker:
        """Change a marker's fields. One that is picked up leaves the table."""
        marker = self._table.markers[marker_id] = replace(self._table.markers[marker_id], **changes)
        if marker.carried_by:
            self._table.poses.pop(marker_id, None)
        return marker

    def lift(self, thing: str) -> None:
        """Take a marker or a terrain piece off the table."""
        if self._table.markers.pop(thing, None):
            self._table.poses.pop(thing, None)
        else:
            self._table.terrain = tuple(piece for piece in self._table.terrain if piece.id != thing)

    def travel(self, passage: Passage) -> Travel:
        travel = self._step.ask(passage)
        if self.surveyor:
            self._table.poses.update(travel.poses)
        return travel

    def spin(self, unit: Unit, prompt: str, degrees: float, toward: str = "") -> None:
        pose = self._step.ask(Spin(topic="spin", prompt=prompt, unit=unit.id, degrees=degrees, toward=toward))
        if self.surveyor and pose:
            self._table.poses[unit.id] = pose

    def pin(self, model: str) -> Any:
        """A note of where a model stands, for `unpin`. It tells the rules nothing."""
        return self._table.poses.get(model)

    def unpin(self, model: str, pin: Any) -> None:
        if pin is not None:
            self._table.poses[model] = pin

    # Terrain

    def lay(self, lay: Lay) -> Sequence[Terrain]:
        """Have a player lay terrain. A real table keeps the pieces' names and kinds, and trusts their places."""
        if not self.surveyor:
            lay.fault = self._fault_on_trust
        pieces = self._step.ask(lay)
        self.add_terrain(*pieces)
        return pieces

    def _fault_on_trust(self, pieces: tuple[Terrain, ...]) -> str:
        ids = [piece.id for piece in (*self._table.terrain, *pieces)]
        if len(ids) > MOST_PIECES:
            return f"A table holds {MOST_PIECES} pieces of terrain at most."
        return "" if len(set(ids)) == len(ids) else "Each piece of terrain needs an id of its own."

    def add_terrain(self, *pieces: Terrain) -> None:
        self._table.terrain += tuple(piece if self.surveyor else replace(piece, shape=()) for piece in pieces)

    def change_terrain(self, piece_id: str, **changes: Any) -> None:
        terrain = self._table.terrain
        self._table.terrain = tuple(replace(piece, **changes) if piece.id == piece_id else piece for piece in terrain)

    def leave_wreck(self, model: str, wreck: Terrain) -> None:
        """Add a terrain piece in the shape of a model's base."""
        self.add_terrain(replace(wreck, shape=self.surveyor.footprint(model)) if self.surveyor else wreck)

    def turn_table(self) -> None:
        """Swap the sides of the table, by turning all that is on it half round."""
        table = self._table
        width, depth = table.width, table.depth
        table.terrain = tuple(
            replace(piece, shape=tuple((width - x, depth - y) for x, y in piece.shape)) for piece in table.terrain
        )
        for thing, (x, y, facing) in table.poses.items():
            table.poses[thing] = (width - x, depth - y, (facing + 180) % 360)

    def area_of(self, name: str, pieces: Iterable[Terrain]) -> Area:
        """The ground under some pieces. At a real table it has only its name."""
        return Area(name, tuple(piece.shape for piece in pieces if piece.shape))

    def zone(self, side: Side) -> Area:
        return self._table.zones[side]

    def edge(self, side: Side) -> Area:
        return self._table.edges[side]
