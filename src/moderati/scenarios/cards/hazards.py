"""The Battlefield Effect cards that put markers on the table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from moderati.engine.asks import Option
from moderati.engine.proposals import Place
from moderati.engine.questions import Aura
from moderati.engine.situations import Attack
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Marker
from moderati.engine.units import Fixture, Unit
from moderati.rules import reactor
from moderati.rules.hazards import Hazard, Near
from moderati.scenarios.cards.base import BattlefieldEffect, in_turns
from moderati.scenarios.cards.tokens import place_marker, place_token

_RAD_REACH = 3


def _marker_ids(state: State, kind: str) -> tuple[str, ...]:
    return tuple(marker.id for marker in state.table.markers_of(kind))


class Conflagration(BattlefieldEffect):
    id = "conflagration"
    name = "Conflagration"
    summary = 'A fire spreads from the centre, 6" and then 4" more each round. Titans in it gain heat, and vent on 6+.'
    precedence = 2
    set_up = ("The controller places the fire's marker within 1\" of the centre.",)
    rulings = (
        "The marker is a point. Titans within its reach gain heat in every End phase.",
        "Inside the fire, its 6+ overrides a planet's or a mission's number for venting.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": 'The fire reaches 6", 10", 14", 18" and 22" in rounds 1 to 5.',
        "damage-control": "Titans in the fire Vent Plasma on 6+.",
        "end": "Titans in the fire gain 1 heat.",
    }

    @staticmethod
    def reach(state: State) -> int:
        return 6 + 4 * max(state.round - 1, 0)

    def place_tokens(self, step: Step) -> None:
        state = step.state
        fire = Marker(id=self.id, kind=self.id, name="the fire's heart", diameter=0, footing="flat", reach=6)
        place = Place(
            topic=self.id,
            prompt='Place the Conflagration marker within 1" of the centre of the table.',
            side=state.controller,
            thing=fire.id,
            near=state.table.centre,
            inches=1,
            anywhere=True,
        )
        place_token(step, fire, place)

    def round_opens(self, step: Step) -> None:
        if step.state.round > 1 and self.id in step.state.table.markers:
            step.tape.update(self.id, reach=self.reach(step.state))
            step.tell(f'The Conflagration spreads to {self.reach(step.state)}".', kind="terrain")

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        if occasion == "repair":
            yield Aura(self.id, "in the Conflagration", _marker_ids(state, self.id), self.reach(state))

    def hazards(self, state: State) -> Iterable[Hazard]:
        yield Near(self.id, self.reach(state), titans=0.035, delayed=True)

    def repair_cost(self, action: str, tags: Sequence[str]) -> int | None:
        return 6 if action == "vent" and self.id in tags else None

    def end_phase(self, step: Step) -> None:
        for fire in _marker_ids(step.state, self.id):
            for titan in step.tape.within(self.reach(step.state), fire, step.state.titans()):
                reactor.add_heat(step, titan, 1, self.name)
                step.settle()


class Geysers(BattlefieldEffect):
    id = "geysers"
    name = "Geysers"
    reads = ()
    summary = 'Each round, each side may set off a 5" geyser anywhere. Shots through one are at -2 to hit.'
    rulings = ("The line runs between base centres, and the -2 applies once, however many geysers it crosses.",)
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": 'Each side may place a 5" geyser anywhere, the First Player last.',
        "combat": "-2 to hit through a geyser.",
        "end": "Remove the geysers.",
    }

    def strategy_phase(self, step: Step) -> None:
        for side in reversed(step.state.turn_order):
            geyser = Marker(
                id=f"{side}-geyser", kind="geyser", name=f"{side.title()}'s geyser", diameter=5, footing="flat"
            )
            prompt = 'Place a 5" geyser anywhere on the table.'
            place = Place(topic="geyser", prompt=prompt, side=side, thing=geyser.id, anywhere=True, optional=True)
            place_marker(step, geyser, place)

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        if occasion == "shot" and (geysers := _marker_ids(state, "geyser")):
            yield Aura(self.id, "through a geyser", geysers, crossed=True)

    def hit_modifier(self, attack: Attack) -> int:
        return -2 if self.id in attack.shot.tags else 0

    def round_ends(self, step: Step) -> None:
        if geysers := _marker_ids(step.state, "geyser"):
            for geyser in geysers:
                step.tape.lift(geyser)
            step.tell("The geysers die down.", kind="terrain")


class Radiation(BattlefieldEffect):
    id = "radiation"
    name = "Radiation"
    summary = "Three markers drift at the players' will. A push within 3\" of one rolls two dice, and keeps the hotter."
    set_up = ("After deployment, take turns to place three Rad markers anywhere, the controller first.",)
    rulings = (
        "The markers are points, and each moves once a round.",
        "Between one heat and the Machine Spirit face, the Titan's owner chooses.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": 'The second player moves two Rad markers, then the First Player the third, each up to 6".',
        "movement": 'In any phase, a push within 3" of a Rad marker rolls two Reactor dice and keeps the hotter.',
    }

    def after_deployment(self, step: Step) -> None:
        for number, side in enumerate(in_turns(step.state.controller, 3), 1):
            marker = Marker(
                id=f"rad-{number}",
                kind="rad",
                name=f"Rad marker {number}",
                diameter=0,
                footing="flat",
                reach=_RAD_REACH,
            )
            prompt = f"Place {marker.name} anywhere on the table."
            place_marker(step, marker, Place(topic="rad", prompt=prompt, side=side, thing=marker.id, anywhere=True))

    def strategy_phase(self, step: Step) -> None:
        first, second = step.state.turn_order
        options = [Option(marker.id, marker.name) for marker in step.state.table.markers_of("rad")]
        for side in (second, second, first)[: len(options)]:
            chosen = step.players.choose(side, "rad-marker", "Which Rad marker do you move?", options)
            options = [option for option in options if option is not chosen]
            prompt = f'Move {chosen.label} up to 6".'
            step.tape.place(
                Place(topic="rad", prompt=prompt, side=side, thing=chosen.id, near=chosen.id, inches=6, anywhere=True)
            )
            step.tell(f"{side.title()} lets {chosen.label} drift.", kind="terrain")

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        if occasion == "push":
            yield Aura(self.id, 'within 3" of a Rad marker', _marker_ids(state, "rad"), _RAD_REACH)

    def hazards(self, state: State) -> Iterable[Hazard]:
        yield Near("rad", _RAD_REACH, titans=0.008)

    def extra_reactor_dice(self, tags: Sequence[str]) -> int:
        return 1 if self.id in tags else 0

    def worst_reactor_faces(self, faces: Sequence[str]) -> Sequence[str]:
        most = max(reactor.HEAT[face] for face in faces)
        return [face for face in faces if reactor.HEAT[face] == most]
