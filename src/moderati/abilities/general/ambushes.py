"""Titans that deploy after everyone else, in hiding."""

from collections import Counter
from dataclasses import replace
from itertools import chain, zip_longest

from moderati.abilities.rows.markers import LeavesMarkers
from moderati.abilities.rows.rule import Row
from moderati.engine.asks import Option
from moderati.engine.proposals import Apart, Place
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Marker, Side, opponent
from moderati.engine.units import RESERVE, WAITING, Unit
from moderati.rules import deployment, groups
from moderati.rules.scenario import scenario_of


class Ambush(Row):
    """Its owners are held back from deployment. Where players deploy on trust, they are only told the rule."""

    turn = -2  # before any rule that deploys a force, or looks at one that has deployed

    def spring(self, step: Step, unit: Unit) -> bool:
        """Place one that was held back. False leaves it to deploy as usual."""
        raise NotImplementedError

    def held(self, state: State, side: Side) -> list[Unit]:
        return [unit for unit in state.units_of(side) if unit.status == RESERVE and f"{self.id}/held" in unit.marks]

    def in_hiding(self, step: Step, unit: Unit, prompt: str) -> Place:
        """Anywhere that is half hidden from every enemy, or else in its own zone."""
        usual = scenario_of(step.hooks).placement(step.state, unit)
        enemies = tuple(each.id for each in step.state.fielded(opponent(unit.side)))
        return replace(usual, prompt=prompt, inside=(), hidden_from=enemies, unless_in=usual.inside[0])

    def deploy(self, step: Step) -> None:
        state = step.state
        waiting = [unit for unit in state.units.values() if self.owned_by(unit) and unit.status == WAITING]
        if waiting and state.free_play:
            step.tell(f"{self.name}: {self.summary}", *waiting, kind="instruction")
            return
        for unit in waiting:
            unit.status, unit.marks[f"{self.id}/held"] = RESERVE, 1

    def after_deployment(self, step: Step) -> None:
        state = step.state
        turns = zip_longest(self.held(state, state.controller), self.held(state, opponent(state.controller)))
        for unit in filter(None, chain(*turns)):
            del unit.marks[f"{self.id}/held"]
            unit.status = WAITING
            if not self.spring(step, unit):
                deployment.deploy_unit(step, unit)


class Stalker(Ambush):
    id, name, category = "stalker", "Stalker", "unit-rule"
    summary = (
        'The Titan deploys after all other units: in its own zone, or anywhere that is 8" or more from every enemy '
        "and at least half hidden from each."
    )
    turn = -1  # after a Canis maniple

    def spring(self, step: Step, unit: Unit) -> bool:
        prompt = f'Deploy {unit.name} in its zone, or half hidden and 8" or more from every enemy.'
        place = self.in_hiding(step, unit, prompt)
        apart = (*place.apart, Apart(place.hidden_from, 8, inclusive=True))
        return deployment.bring_on(step, unit, replace(place, apart=apart))


class Canis(Ambush, LeavesMarkers):
    id, name, category, owner = "canis", "Hunting Pack", "maniple-trait", "canis"
    summary = (
        "Before deployment, lay a marker for each Titan, more than 6\" from the enemy's zone. The Titans deploy last, "
        'within 3" of a marker and half hidden from every enemy, or else in their own zone.'
    )
    rulings = ("A Titan may choose its own zone even when there is room by a marker.",)
    diameter, reach = 1, 3

    def deploy(self, step: Step) -> None:
        super().deploy(step)
        state = step.state
        for side in (state.controller, opponent(state.controller)):
            sizes = Counter(map(groups.maniple_of, self.held(state, side))).values()
            for _ in range(max(sizes) + len(sizes) - 1 if sizes else 0):
                self._lay(step, side)

    def _lay(self, step: Step, side: Side) -> None:
        marker, zone = self.new_marker(step, side), step.tape.zone(opponent(side))
        prompt = f'Place an ambush marker more than 6" from {zone.name}.'
        place = Place(topic="ambush", prompt=prompt, side=side, thing=marker.id, anywhere=True, clear_of=(zone, 6))
        step.tape.place_marker(marker, place)

    def spring(self, step: Step, unit: Unit) -> bool:
        # The search for a hidden spot is slow, so a marker with no room is not tried twice.
        full: set[tuple[str, str]] = step.scratch.setdefault(self.id, set())
        markers = self.markers(step.state, unit.side)
        while free := [each for each in markers if (each.id, unit.chassis.id) not in full]:
            if not (marker := self._choose(step, unit, free)):
                break
            place = self.in_hiding(step, unit, f'Deploy {unit.name} within 3" of {marker.name}, half hidden.')
            if deployment.bring_on(step, unit, replace(place, near=marker.id, inches=self.reach)):
                return True
            full.add((marker.id, unit.chassis.id))
            step.tell(f"{unit.name} finds no hidden spot by {marker.name}.", unit, kind="deploy")
        return False

    def _choose(self, step: Step, unit: Unit, markers: list[Marker]) -> Marker | None:
        options = [Option(each.id, f"By {each.name}", value=each) for each in markers]
        prompt, home = f"{self.name}: where does {unit.name} deploy?", Option("zone", "In its own zone")
        advice = options[len(step.state.fielded(unit.side)) % len(options)].id  # so that the pack spreads out
        marker: Marker | None = step.players.choose(unit, self.id, prompt, options, decline=home, advice=advice).value
        return marker

    def after_deployment(self, step: Step) -> None:
        super().after_deployment(step)
        self.clear(step)
