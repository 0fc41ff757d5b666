"""Precipice: hold the lip of a chasm in a gale."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from moderati.engine.questions import Nearest
from moderati.engine.state import State, Verdict
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Terrain
from moderati.engine.units import Unit
from moderati.rules import forced_moves
from moderati.rules.hazards import Hazard, Wind
from moderati.rules.prizes import WIN, Occupy, Prize
from moderati.scenarios.missions.base import DEFENDER, DEPLOY_IN_TURN, HALVES, Mission, Pieces
from moderati.scenarios.missions.maps import Plan, pieces_of
from moderati.scenarios.terrain.features import Scenery, bearing_to_edge, styled

WIND_DIE = 10
GUST, GUST_INCHES = "D6+1", (2, 7)


class Precipice(Mission):
    id = "precipice"
    name = "Precipice"
    group = "Death World"
    summary = "Both sides want the strip of ground above a chasm, and from round 2 the wind blows them toward the drop."
    set_up = (
        "Set out moderate terrain, natural or urban.",
        "The 12\" along the defender's edge is a chasm, which is Deadly terrain.",
        DEPLOY_IN_TURN,
    )
    scoring = (
        "Add up the points of each side's units in the defender's zone.",
        HALVES,
        "The higher total wins; level is a draw.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": 'From round 2, roll a D10. Units of that Scale or less are blown D6+1" toward the chasm, and a '
        "model with half its base over the edge is lost."
    }
    rulings = (
        "The wind blows once the First Player is decided, before Stratagems and orders.",
        "One distance is rolled for all. Units go straight toward the chasm's table edge, the nearest first, and "
        "collide as in any forced move. A Banner blown into a building takes one batch of hits.",
        "The half-base rule is for the wind alone. A model that it leaves overhanging may only move away from the "
        "chasm.",
    )
    scenery = (Scenery("natural", 0.12), Scenery("urban", 0.09))

    @classmethod
    def features(cls, plan: Plan) -> Pieces:
        return pieces_of(plan["chasm"], Terrain(id="chasm", name="Chasm", kind="deadly", style="chasm", permanent=True))

    def strategy_phase(self, step: Step) -> None:
        state = step.state
        if state.round == 1:
            return
        strength = step.dice.total(
            state.first_player, "wind", "Strong Winds: the largest Scale that they move", f"D{WIND_DIE}"
        )
        caught = [unit for unit in state.fielded() if unit.scale <= strength]
        if not caught:
            step.tell(f"Strong Winds: at {strength}, they move no one.", kind="weather")
            return
        inches = step.dice.total(state.first_player, "gust", "Strong Winds: inches blown", GUST)
        step.tell(f'Strong Winds: units of Scale {strength} or less are blown {inches}".', kind="weather")
        bearing = bearing_to_edge(state.table, DEFENDER)
        while caught:
            first = _nearest_the_chasm(step, caught)
            for unit in first:
                if unit.fielded:
                    forced_moves.shove(
                        step, unit, inches, "Strong Winds", bearing=bearing, half_base=True, way="toward the chasm"
                    )
                    step.settle()
            caught = [unit for unit in caught if unit.fielded and unit not in first]

    def hazards(self, state: State) -> Iterator[Hazard]:
        yield Wind(styled(state.table, "chasm"), GUST_INCHES, WIND_DIE)

    def prizes(self, state: State) -> Iterator[Prize]:
        yield _lip(state)

    def verdict(self, step: Step) -> Verdict:
        totals, lip = dict.fromkeys(SIDES, 0), _lip(step.state)
        for unit in lip.present(step):
            points = lip.value(step.state, unit)
            totals[unit.side] += points
            halved = ", halved for its damage" if unit.compromised else ""
            step.tell(f"{unit.name} holds the precipice: {points:,} points{halved}.", unit, kind="score")
        return self.higher_wins(totals, "points inside the defender's zone")


def _lip(state: State) -> Occupy:
    return Occupy(state.table.zones[DEFENDER], lambda _, unit: unit.entry.points // (1 + unit.compromised), vp=WIN)


def _nearest_the_chasm(step: Step, units: list[Unit]) -> list[Unit]:
    if len(units) == 1:
        return units
    among, prompt = tuple(unit.id for unit in units), "Which is nearest to the chasm?"
    found = step.ask(Nearest(topic="nearest", prompt=prompt, of=step.tape.edge(DEFENDER), among=among))
    return [unit for unit in units if unit.id in found] or units
