"""Markers that an army rule leaves on the table: smoke that blocks sight, and ground that does harm."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from moderati.abilities.rows.case import Case, Condition, Fact
from moderati.abilities.rows.rule import Row
from moderati.engine.proposals import Aim, Place
from moderati.engine.questions import Covered, Scatter, Under
from moderati.engine.situations import Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Area, Marker, Point, Side
from moderati.engine.units import Banner, Titan, Unit
from moderati.geometry.plane import heading
from moderati.rules import hits, targets, templates

AIMED = "bombard"  # the topic of a marker that may go anywhere


def pick_spot(
    step: Step, side: Side, prompt: str, inches: float = 0, *, topic: str = AIMED, about: object = None
) -> Point | None:
    """Any point of the table, for a marker so many inches across. None at a real table."""
    spot = step.tape.propose(Aim(topic=topic, prompt=prompt, side=side, template="blast", inches=inches, about=about))
    return spot[0] if spot else None


def landing(step: Step, side: Side, name: str, scatter: str = "") -> Area:
    """A point that a player picks, after any scatter. At a real table it has only a name."""
    prompt = f"{name}: place a marker anywhere" + (f', and scatter it {scatter}".' if scatter else ".")
    spot, drift = pick_spot(step, side, prompt), step.dice.scatter(scatter) if scatter else Scatter(0, 0)
    if spot is None:
        step.tell(prompt, kind="instruction")
        return Area(f"the {name} marker", ())
    dx, dy = heading(drift.bearing)
    return Area(f"the {name} marker", (((spot[0] + dx * drift.inches, spot[1] + dy * drift.inches),),))


def covered_by(step: Step, side: Side, prompt: str, inches: float, spot: Point | None, scatter: str = "") -> Covered:
    """The models and fixtures that a circle so many inches across touches, after any scatter."""
    among, drift = tuple(templates.exposed(step)), step.dice.scatter(scatter) if scatter else None
    return step.ask(
        Under(
            topic="blast",
            prompt=prompt,
            side=side,
            template="blast",
            among=among,
            inches=inches,
            spot=spot,
            scatter=drift,
        )
    )


def strike_covered(step: Step, side: Side, covered: Covered, dice: tuple[str, str], each: Hits) -> list[Unit]:
    """Deal hits to what a marker covers: `dice` of them for a base touched, and for one under the hole."""
    victims = templates.by_victim(covered, templates.exposed(step))
    with hits.together(step):
        for victim, models in victims:
            rolls = [dice[model in covered.under_hole] for model in models]
            count = sum(step.dice.total(side, "hit-count", f"Hits on {victim.name}", roll) for roll in rolls)
            hits.suffer(step, victim, replace(each, count=count))
    return [victim for victim, _ in victims if isinstance(victim, Titan | Banner)]


class LeavesMarkers(Row):
    """A rule whose markers stay until the round ends. Their kind is its id."""

    diameter: ClassVar[float] = 5
    opaque: ClassVar[bool] = False  # True: nothing is seen through one
    reach: ClassVar[float] = 0  # how far from a marker it acts, for the map

    def markers(self, state: State, side: Side | None = None) -> list[Marker]:
        return [marker for marker in state.table.markers_of(self.id) if side in (None, marker.owner)]

    def new_marker(self, step: Step, side: Side) -> Marker:
        memory, key = step.state.memory, f"{self.id}/markers"
        number = memory[key] = memory.get(key, 0) + 1
        return Marker(
            id=f"{self.id}-{number}",
            kind=self.id,
            name=f"{self.name} {number}",
            owner=side,
            diameter=self.diameter,
            footing="flat",
            reach=self.reach,
            opaque=self.opaque,
        )

    def put(self, step: Step, side: Side, at: Point | Unit | None) -> Marker:
        """Put a marker on a point, or under a unit. A real table has no points, and is only told."""
        marker, under = self.new_marker(step, side), isinstance(at, Titan | Banner) and at
        if under:
            pose = step.tape.pin(targets.models_of(under)[0])
            step.tape.put(marker, pose and pose[:2])
        else:
            step.tape.put(marker, at if isinstance(at, tuple) else None)
        targets.forget_sightings(step)
        where = f" under {under.name}" if under else ""
        step.tell(f'{marker.name}: a {self.diameter:g}" marker lies{where} until the round ends.', kind="ability")
        return marker

    def put_anywhere(self, step: Step, side: Side) -> Marker:
        prompt = f'{self.name}: place the {self.diameter:g}" marker anywhere.'
        return self.put(step, side, pick_spot(step, side, prompt, self.diameter))

    def put_by(self, step: Step, side: Side, prompt: str, **terms: object) -> Marker | None:
        """Have a player place a marker's hole on these terms of a `Place`, such as `near` and `inches`."""
        marker = self.new_marker(step, side)
        place = Place(topic="marker", prompt=prompt, side=side, thing=marker.id, anywhere=True, **terms)  # type: ignore[arg-type]
        if not step.tape.place_marker(replace(marker, diameter=0), place):
            return None
        targets.forget_sightings(step)
        return step.tape.update(marker.id, diameter=marker.diameter)

    def units_on(self, step: Step, marker: Marker) -> list[Unit]:
        return step.tape.within(0, marker.id, step.state.fielded())

    def clear(self, step: Step) -> None:
        for marker in self.markers(step.state):
            step.tape.lift(marker.id)
            step.tell(f"{marker.name} is removed.", kind="ability")

    def round_ends(self, step: Step) -> None:
        self.clear(step)


def by_marker(label: str, inches: float = 0, *, of_other: bool = False) -> Condition:
    """The unit, or the other in an attack, is this near a marker of the rule's. In an odds query, its owner is.

    `label` completes "The unit is ...".
    """

    def markers(case: Case, state: State) -> Iterable[Marker]:
        return state.table.markers_of(case.rule.id)

    fact = Fact(label, inches, markers, of_other)  # type: ignore[arg-type]

    def test(case: Case) -> bool | None:
        if case.assumed:
            return case.rule.owns(case.other if of_other else case.unit)
        return None if case.tags is None else fact.tag(case.rule) in case.tags

    return Condition(test, facts=(fact,))
