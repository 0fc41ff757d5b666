"""The Secondary Objectives that are won by where units stand."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product
from typing import ClassVar

from moderati.engine.asks import Option
from moderati.engine.proposals import Lay, Place
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Area, Marker, Side, box
from moderati.engine.units import Unit, unit_of
from moderati.rules.prizes import Earned, Hold, KeepOut, Pay, Prize, Visit
from moderati.scenarios.cards.base import Secondary, Secret
from moderati.scenarios.cards.tokens import drop, place_token
from moderati.scenarios.terrain.strongpoints import strongpoint_fault, strongpoints

PLANTED, DROPPED = "planted", "dropped"
_QUARTERS = ("blue's left", "blue's right", "green's right", "green's left")


def standard(side: Side, state: str) -> Marker:
    return Marker(id=f"{side}-standard", kind="standard", name=f"{side.title()}'s standard", owner=side, state=state)


class HoldTheLine(Secondary):
    id = "hold-the-line"
    name = "Hold the Line"
    summary = "Keep every enemy unit out of your half of the table."
    scoring = ('5 VP: no enemy is within 18" of your edge', '+5 VP: none is within 24"')
    rulings = ("Measure to the nearest point of any base. Destroyed units and dead Knights are nowhere.",)

    def prizes(self, state: State) -> Iterator[Prize]:
        yield KeepOut(self.side, state.table.edges[self.side], {18: 5, 24: 10})


class PlantTheStandard(Secondary):
    id = "plant-the-standard"
    name = "Plant the Standard"
    summary = "One of your models secretly carries a standard. Plant it in the enemy's zone, and keep them off it."
    set_up = ("After deployment, note one of your Titans or Knights in secret.",)
    scoring = (
        '10 VP: the standard is planted, and no enemy is within 8" of it',
        "or 5 VP: it is planted with an enemy that near, or dropped with none",
    )
    rulings = (
        "A standard that is still carried scores nothing.",
        "A dropped standard cannot be picked up, and a planted one stays planted.",
        "The bearer is in the zone if any part of its base is.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": "From round 2, as the round opens, a bearer in the enemy's zone may plant the standard within 1\".",
        "combat": "A bearer that is destroyed drops the standard where it stood.",
    }

    def secrets(self, state: State) -> Iterator[Secret]:
        models = [model for unit in state.units_of(self.side) for model in unit.standing]
        yield Secret("own", "Choose the model that carries the standard.", models)

    def _carried(self, state: State) -> bool:
        return self.key(f"shown/{self.side}") not in state.memory

    def show(self, state: State) -> None:
        """The standard has left its bearer's hands, for good."""
        state.memory[self.key(f"shown/{self.side}")] = 1

    def round_opens(self, step: Step) -> None:
        state = step.state
        if state.round < 2 or not self._carried(state):
            return
        # Every model is measured, and the question is put whenever any is there, so that neither shows the bearer.
        models = [model for unit in state.fielded(self.side) for model in unit.standing]
        arrived = step.tape.ids_within(0, step.tape.zone(self.enemy), models)
        bearer = next((model for model in self.chosen(state, "own") if model in arrived), "")
        prompt = "Plant the standard?" if bearer else "Your bearer is not in the enemy's zone, so it cannot plant."
        if arrived and step.players.confirm(self.side, "plant", prompt, possible=bool(bearer), secret=True):
            self.show(state)
            step.tell(f"{state.name_of(bearer)} plants the standard.", unit_of(bearer), kind="objective")
            marker, prompt = standard(self.side, PLANTED), f'Place the standard within 1" of {state.name_of(bearer)}.'
            place = Place(topic="standard", prompt=prompt, side=self.side, thing=marker.id, near=bearer, inches=1)
            place_token(step, marker, place)

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        if model in self.chosen(step.state, "own") and self._carried(step.state):
            self.show(step.state)
            drop(step, standard(self.side, DROPPED), model)

    def guarded(self) -> KeepOut:
        """What the standard pays once it is on the table, planted or dropped."""
        return KeepOut(self.side, standard(self.side, "").id, {8: 5})

    def prizes(self, state: State) -> Iterator[Prize]:
        guarded, planted = self.guarded(), 5
        if marker := state.table.markers.get(standard(self.side, "").id):
            yield guarded
            yield Earned(self.side, planted * (marker.state == PLANTED), f"the standard was {marker.state}")
        elif self._carried(state):
            bearers, vp = self.chosen(state, "own"), planted + max(guarded.vp.values())
            yield Visit(self.side, state.table.zones[self.enemy], 0, vp, bearers, sooner=1)
            yield Earned(self.side, 0, "the standard was never planted")
        else:
            yield Earned(self.side, 0, "the standard was lost")


class SecureGround(Secondary):
    id = "secure-ground"
    name = "Secure Ground"
    summary = "Name a terrain piece in your zone, and keep the enemy away from it."
    set_up = ("Before deployment, name a terrain piece in your zone. Nothing can destroy it.",)
    scoring = ('10 VP: no enemy is within 12" of the piece', 'or 5 VP: you have more Scale within 12" of it')
    rulings = (
        'Any piece with a part in your zone will do. If there is none, first place one of 3" by 3".',
        "The 10 VP need no unit of yours nearby.",
    )

    def take_control(self, step: Step) -> None:
        # The zones are settled by now and no token is down yet, so a new piece cannot bury one.
        table, zone = step.state.table, step.tape.zone(self.side)
        pieces = step.tape.inside(zone, [piece for piece in table.terrain if piece.kind != "clear"])
        if not pieces:
            lay = Lay(
                topic="strongpoint",
                prompt=f'There is no terrain in {zone.name}: place a piece of 3" by 3" there.',
                side=self.side,
                layouts=strongpoints(table, self.side),
                fault=partial(strongpoint_fault, table, self.side),
            )
            pieces = [*step.tape.lay(lay)]
        if not pieces:
            return
        options = [Option(piece.id, piece.name) for piece in pieces]
        chosen = step.players.choose(self.side, "secure-ground", "Which terrain piece will you hold?", options)
        self.hold(step, chosen.id)

    def hold(self, step: Step, piece_id: str) -> None:
        step.tape.change_terrain(piece_id, permanent=True)
        step.state.notes[self.key(self.side)] = (piece_id,)
        step.tell(f"{self.side.title()} must hold {step.state.name_of(piece_id)}.", kind="set-up")

    def prizes(self, state: State) -> Iterator[Prize]:
        pieces = state.notes.get(self.key(self.side), ())
        yield Hold(pieces, 12, (Pay("unopposed", 10), Pay("more_but_opposed", 5)), self.side)


class SeizeTheQuadrants(Secondary):
    id = "seize-the-quadrants"
    name = "Seize the Quadrants"
    summary = "Have more Scale than the enemy in as many quarters of the table as you can."
    set_up = ("Divide the table into four equal quarters.",)
    scoring = ("5 VP: you have more Scale in two quarters", "+5 VP: in three or more")
    rulings = (
        "A Titan is in the quarter that holds the centre of its base; a Banner, the middle of its living Knights.",
        "A centre on a dividing line belongs to the half nearer green, or to the half on blue's right.",
    )

    def prizes(self, state: State) -> Iterator[Prize]:
        width, depth = state.table.width / 2, state.table.depth / 2
        corners = product((0, depth), (0, width))
        quarters = [
            Area(f"the quarter on {name}", (box(x, y, x + width, y + depth),))
            for name, (y, x) in zip(_QUARTERS, corners, strict=True)
        ]
        pays = (Pay("more", 5, at_least=2), Pay("more", 5, at_least=3))
        yield Hold(quarters, 0, pays, self.side, by_centre=True, survey=_by_quarter)


def _by_quarter(step: Step) -> list[list[Unit]]:
    """Two questions place every unit, where asking about each quarter would take four."""
    units, width, depth = step.state.fielded(), step.state.table.width, step.state.table.depth
    halves = (
        Area("green's half of the table", (box(0, depth / 2, width, depth),)),
        Area("the half of the table on blue's right", (box(width / 2, 0, width, depth),)),
    )
    far, right = [{unit.id for unit in step.tape.inside(half, units, how="centre")} for half in halves]
    return [[unit for unit in units if 2 * (unit.id in far) + (unit.id in right) == index] for index in range(4)]
