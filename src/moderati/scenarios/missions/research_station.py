"""Research Station: take three facilities that drain every engine near them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from moderati.engine.proposals import Apart, Place
from moderati.engine.questions import Aura
from moderati.engine.rolls import Band
from moderati.engine.state import State, Verdict
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Marker, Side
from moderati.engine.units import Fixture, Titan, Unit
from moderati.errors import ModeratiError
from moderati.rules import objectives, shields
from moderati.rules.hazards import Hazard, Near
from moderati.rules.log_text import counted
from moderati.rules.prizes import WIN, Hold, Pay, Prize
from moderati.rules.reactor import BLANK, ONE_HEAT, SPIRIT, TWO_HEAT
from moderati.scenarios.missions.base import ATTACKER, DEFENDER, DEPLOY_IN_TURN, Markers, Mission
from moderati.scenarios.terrain.features import Scenery, stand_marker

REACH = 6
SPACING = 10
PLACED_BY = (DEFENDER, ATTACKER, DEFENDER)
WORST_FIRST = (SPIRIT, TWO_HEAT, ONE_HEAT, BLANK)
SIPHON_DIE = (Band(1, "No loss"), Band(4, "One level"), Band(6, "Two levels"))


class ResearchStation(Mission):
    id = "research-station"
    name = "Research Station"
    group = "Forge World"
    summary = 'Control more of three facilities. Within 6" of one, pushes roll a second Reactor die and shields drain.'
    set_up = (
        "Set out moderate industrial or urban terrain.",
        'Take turns, the defender first, to place three 32 mm facilities outside the zones and over 10" apart.',
        DEPLOY_IN_TURN,
    )
    scoring = (
        'A facility goes to the side with more Scale within 6" of it; if level, to no one.',
        "The side with more facilities wins; level is a draw.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "movement": 'A Titan that activates within 6" of a facility rolls a D6: 4-5 costs a shield level, and 6 costs '
        "two.",
        "combat": 'Within 6" of a facility a push rolls an extra Reactor die, and the worst counts: Machine Spirit, '
        "then 2 heat, then 1.",
    }
    rulings = (
        "Where two facilities' areas overlap, their effects do not add up. A unit there counts toward both.",
        "With the Radiation card as well, a push rolls three dice, and the worst by this mission's order counts.",
        "Damaged units count their full Scale.",
    )
    scenery = (Scenery("industrial", 0.2),)
    position_markers: ClassVar[Mapping[str, tuple[str, ...]]] = {"facility": ("at",)}

    def place_tokens(self, step: Step) -> None:
        step.then(*[self.task(self.place_facility, "Place a facility", side) for side in PLACED_BY])

    def place_facility(self, step: Step, side: Side) -> None:
        placed = _facilities(step.state)
        facility = _facility(len(placed) + 1)
        place = Place(
            topic="facility",
            prompt=f'Place {facility.name} outside the zones, and over {SPACING}" from any other.',
            side=side,
            thing=facility.id,
            outside=tuple(step.state.table.zones.values()),
            apart=(Apart(placed, SPACING),),
            more_to_come=len(PLACED_BY) - len(placed) - 1,
        )
        if step.tape.place_marker(facility, place):
            step.tell(f"{side.title()} places {facility.name}.", kind="set-up")

    def restore(self, state: State, markers: Markers) -> None:
        spots = [marker["at"] for marker in markers if marker["kind"] == "facility"]
        if not spots:
            raise ModeratiError("this mission needs a marker of the kind 'facility' for each facility.")
        for number, (x, y) in enumerate(spots, 1):
            stand_marker(state.table, _facility(number), x, y)

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        if occasion == "push" and (facilities := _facilities(state)):
            return (Aura(self.id, f'within {REACH}" of a research facility', facilities, REACH),)
        return ()

    def extra_reactor_dice(self, tags: Sequence[str]) -> int:
        return int(self.id in tags)

    def worst_reactor_faces(self, faces: Sequence[str]) -> Sequence[str]:
        return [min(faces, key=WORST_FIRST.index)]

    def on_activation(self, step: Step, unit: Unit) -> None:
        if step.state.phase != "movement" or not isinstance(unit, Titan) or not unit.shield_save:
            return
        if step.tape.ids_within(REACH, unit.id, _facilities(step.state)):
            face = step.dice.roll(unit, "siphon", f"Siphon Nodes drain {unit.name}'s shields", bands=SIPHON_DIE)[0]
            levels = sum(face >= band.lowest for band in SIPHON_DIE[1:])
            shields.lose_levels(unit, levels)
            text = f"Siphon Nodes drain {counted(levels, 'shield level')} from {unit.name}. {shields.describe(unit)}"
            step.tell(text, unit, kind="shields", amount=levels, outcome=shields.outcome(unit))

    def hazards(self, state: State) -> Iterator[Hazard]:
        yield Near("facility", REACH, titans=0.04, delayed=True)

    def prizes(self, state: State) -> Iterator[Prize]:
        yield _held(state)

    def verdict(self, step: Step) -> Verdict:
        state, held = step.state, dict.fromkeys(SIDES, 0)
        for facility, near in zip(state.table.markers_of("facility"), _held(state).present(step), strict=True):
            blue, green = (objectives.total_scale(state, near, side) for side in SIDES)
            if holder := objectives.greater_scale(state, near):
                held[holder] += 1
            text = f"{facility.name} goes to {holder or 'no one'}: blue has Scale {blue} there, and green {green}."
            step.tell(text, kind="score")
        return self.higher_wins(held, "facilities controlled")


def _held(state: State) -> Hold:
    return Hold(_facilities(state), REACH, (Pay("more", WIN / len(PLACED_BY)),))


def _facility(number: int) -> Marker:
    return Marker(id=f"facility-{number}", kind="facility", name=f"Facility {number}", reach=REACH)


def _facilities(state: State) -> tuple[str, ...]:
    return tuple(marker.id for marker in state.table.markers_of("facility"))
