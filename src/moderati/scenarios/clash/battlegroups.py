"""Adeptus Titanicus forces in Clash of Titans: each detachment is a battlegroup."""

from collections.abc import Iterable

from moderati.engine.proposals import Place
from moderati.engine.questions import Nearest
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES
from moderati.engine.units import RESERVE, Titan, Unit
from moderati.rules import deployment, groups
from moderati.rules.log_text import listed
from moderati.scenarios.clash import ground
from moderati.scenarios.clash.scoring import Survey, can_control, sides_among
from moderati.scenarios.clash.troops import Choice

_HELD = "clash-reserve"  # the mark that tells a Reserve from a unit that a Stratagem holds back
_TOUCHING = 0.25  # inches


def controls(unit: Unit) -> bool:
    immobilised = isinstance(unit, Titan) and "immobilised" in unit.critical_effects
    return unit.fielded and can_control(len(unit.models), len(unit.standing), immobilised=immobilised)


def _choices(units: Iterable[Unit]) -> list[Choice]:
    return [
        Choice(
            id=group[0].id,
            name=listed(unit.name for unit in group),
            side=group[0].side,
            seat=group[0].seat,
            rank="war-machine" if isinstance(group[0], Titan) else "fast-attack",
        )
        for group in groups.grouped(units)
    ]


def _waiting(state: State) -> list[Unit]:
    return [unit for side in SIDES for unit in deployment.undeployed(state, side)]


def _held(state: State) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.status == RESERVE and _HELD in unit.marks]


def _members(choice: Choice, units: list[Unit]) -> list[Unit]:
    return next(group for group in groups.grouped(units) if group[0].id == choice.id)


class Battlegroups:
    def waiting(self, state: State) -> list[Choice]:
        return _choices(_waiting(state))

    def reserves(self, state: State) -> list[Choice]:
        return _choices(_held(state))

    def deploy(self, step: Step, choice: Choice) -> None:
        for unit in _members(choice, _waiting(step.state)):
            deployment.deploy_unit(step, unit)

    def hold(self, step: Step, choice: Choice) -> None:
        for unit in _members(choice, _waiting(step.state)):
            unit.status, unit.marks[_HELD] = RESERVE, 1

    def arrive(self, step: Step, choice: Choice) -> None:
        for unit in _members(choice, _held(step.state)):
            place = Place(
                topic="clash-arrive",
                prompt=f"{unit.name} arrives from Reserve. Place it touching any part of {unit.side.title()}'s edge.",
                side=unit.side,
                unit=unit.id,
                thing=unit.id,
                near=step.tape.edge(unit.side),
                inches=_TOUCHING,
                keep_near=groups.lance_mates(step.state, unit),
                gap=groups.LANCE_COHERENCY,
            )
            if deployment.bring_on(step, unit, place):
                del unit.marks[_HELD]

    def survey(self, step: Step) -> Survey:
        state = step.state
        units = [unit for unit in state.units.values() if controls(unit)]
        among, nearest, counts = tuple(unit.id for unit in units), [], []
        for marker in map(ground.marker, ground.MARKERS):
            prompt = f'Which is closest to {marker.name}, and within {ground.REACH}" of it? Tick all that tie.'
            question = Nearest(topic="clash-marker", prompt=prompt, of=marker.id, inches=ground.REACH, among=among)
            nearest.append(sides_among(state.units[each].side for each in (step.ask(question) if among else ())))
        for number in reversed(ground.QUARTERS):  # highest first, as that one takes a unit on the line
            inside = step.tape.inside(ground.quarter(number), units, how="centre") if number > 1 else units
            sides, taken = [unit.side for unit in inside], [unit.id for unit in inside]
            counts.append((sides.count("blue"), sides.count("green")))
            units = [unit for unit in units if unit.id not in taken]
        return Survey(tuple(nearest), tuple(reversed(counts)))
