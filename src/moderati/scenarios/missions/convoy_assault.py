"""Convoy Assault: escort a convoy down a city road, or stop it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from moderati.armoury.profiles import MM_PER_INCH
from moderati.engine.asks import Option
from moderati.engine.proposals import Place
from moderati.engine.questions import Aura, Shove
from moderati.engine.situations import Attack
from moderati.engine.state import State, Verdict
from moderati.engine.step import Step
from moderati.engine.table import Marker, Table, Terrain
from moderati.engine.units import Fixture, Unit
from moderati.errors import ModeratiError
from moderati.rules.attack_profile import blast_diameter, traits_at
from moderati.rules.log_text import listed
from moderati.rules.prizes import WIN, Escort, Prize
from moderati.scenarios.missions.base import (
    ATTACKER,
    DEFENDER,
    DEPLOY_DEFENDER_FIRST,
    Markers,
    Mission,
    Pieces,
    the_marker,
)
from moderati.scenarios.missions.maps import Plan, pieces_of
from moderati.scenarios.terrain import features
from moderati.scenarios.terrain.features import Scenery

ESCAPED = "convoy-assault/escaped"
HEAD_START, SPEED, ESCORT, THREAT, CARGO, WAY_OUT = 3, 6, 6, 3, 3, 1  # inches
CONVOY = Marker(
    id="convoy",
    kind="convoy",
    name="The convoy",
    owner=DEFENDER,
    diameter=60 / MM_PER_INCH,
    footing="solid",
    reach=ESCORT,
)
ROAD = "The road is 8\" wide, and runs from the defender's edge to the attacker's."
NO_SLACK = 'From the farthest start it needs 41.64" of the 42" that seven rounds give, so one stalled round loses.'


class ConvoyAssault(Mission):
    id = "convoy-assault"
    name = "Convoy Assault"
    reads = ()
    group = "Forge World"
    summary = (
        f'The defender escorts a convoy down a road, {SPEED}" a round. It needs an escort within {ESCORT}", and no '
        f'attacker within {THREAT}". No Blast may be aimed at a unit within {CARGO}" of it.'
    )
    about_our_map = (ROAD, NO_SLACK)
    set_up = (
        "Set out moderate to dense industrial and urban terrain, none of it on the road.",
        ROAD,
        f'The defender places the convoy, a 60 mm base, on the road within 3" of their edge. {NO_SLACK}',
        DEPLOY_DEFENDER_FIRST,
    )
    scoring = ("The defender wins if the convoy escapes by the last round. Otherwise the attacker wins.",)
    reminders: ClassVar[Mapping[str, str]] = {
        "movement": 'As the phase ends the convoy moves up to 6", stopping short of anything, if a defender is within '
        '6" and no attacker within 3".',
        "combat": 'No Blast may be aimed at a unit within 3" of the convoy. One that scatters there hits as usual. The '
        "convoy cannot be harmed.",
        "end": "The convoy escapes if it is within 1\" of the attacker's edge.",
    }
    rulings = (
        f"The 3\" from the edge is to the nearest point of the convoy's base. {NO_SLACK}",
        "The convoy moves parallel to the road, and blocks movement like any base. Friends in its way stop it too.",
        "It escapes as soon as it can. The battle is still played to its end.",
        "A Vortex missile counts as a Blast.",
    )
    rounds = 7
    gap = -250
    sets_the_odds = True
    deploys_first = DEFENDER
    scenery = (Scenery("urban", 0.15), Scenery("industrial", 0.13))
    position_markers: ClassVar[Mapping[str, tuple[str, ...]]] = {"convoy": ("escaped",)}

    @classmethod
    def check_map(cls, plan: Plan, table: Table) -> None:
        if not features.is_box(plan["road"]) or not features.spans(table, plan["road"][0], CONVOY.diameter):
            raise ModeratiError("expected the road to be one box, wider than the convoy, from blue's edge to green's.")

    @classmethod
    def features(cls, plan: Plan) -> Pieces:
        return pieces_of(plan["road"], Terrain(id="road", name="The road", kind="clear", style="road", permanent=True))

    def scenery_fault(self, table: Table, pieces: Pieces) -> str:
        return features.open_ground_fault(table, pieces, "road")

    def place_tokens(self, step: Step) -> None:
        road = [piece for piece in features.styled(step.state.table, "road") if piece.permanent]
        as_printed = step.state.rounds == self.rounds and step.state.table.edges == self.table().edges
        slack = f" {NO_SLACK}" if as_printed else ""
        place = Place(
            topic="convoy",
            prompt=f'Place the convoy on the road, within {HEAD_START}" of your edge.{slack}',
            side=DEFENDER,
            thing=CONVOY.id,
            inside=(features.area_of("the road", road),),
            wholly=True,
            near=step.tape.edge(DEFENDER),
            inches=HEAD_START,
        )
        if step.tape.place_marker(CONVOY, place):
            step.tell("Blue places the convoy.", kind="set-up")

    def restore(self, state: State, markers: Markers) -> None:
        if the_marker(markers, "convoy").get("escaped"):
            state.memory[ESCAPED] = state.round

    def movement_ends(self, step: Step) -> None:
        state = step.state
        if CONVOY.id not in state.table.markers:
            return
        if not step.tape.within(ESCORT, CONVOY.id, state.fielded(DEFENDER)):
            step.tell(f'The convoy stalls: it has no escort within {ESCORT}".', kind="objective")
        elif threats := step.tape.within(THREAT, CONVOY.id, state.fielded(ATTACKER)):
            step.tell(
                f"The convoy stalls, held up by {listed(unit.name for unit in threats)}.", *threats, kind="objective"
            )
        else:
            self._drive(step)

    def _drive(self, step: Step) -> None:
        state = step.state
        options = [Option(str(inches), f'{inches}"', value=inches) for inches in range(SPEED, -1, -1)]
        inches = step.players.choose(DEFENDER, "convoy-move", "How far does the convoy move?", options).value
        if not inches:
            step.tell("The convoy waits.", kind="objective")
            return
        shove = Shove(
            topic="convoy-drive",
            prompt=f'Move the convoy {inches}" along the road, stopping before it meets anything.',
            side=DEFENDER,
            models=(CONVOY.id,),
            obstacles=(*[unit.id for unit in state.fielded()], "terrain"),
            inches=inches,
            bearing=features.bearing_to_edge(state.table, ATTACKER),
        )
        if struck := step.tape.travel(shove).struck:
            step.tell(f"The convoy drives on until it is blocked by {state.name_of(struck)}.", kind="objective")
        else:
            step.tell(f'The convoy drives {inches}" along the road.', kind="objective", amount=inches)

    def round_ends(self, step: Step) -> None:
        if step.tape.within(WAY_OUT, step.tape.edge(ATTACKER), step.state.table.markers_of("convoy")):
            step.tape.lift(CONVOY.id)
            step.state.memory[ESCAPED] = step.state.round
            step.tell("The convoy escapes.", kind="objective")

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        if occasion == "shot" and not isinstance(unit, Fixture) and CONVOY.id in state.table.markers:
            return (Aura(self.id, f'within {CARGO}" of the convoy', (CONVOY.id,), CARGO),)
        return ()

    def forbids(self, attack: Attack) -> str:
        if self.id in attack.shot.tags and blast_diameter(traits_at(attack.weapon, attack.shot)):
            return f'no Blast may be aimed at a unit within {CARGO}" of the convoy'
        return ""

    def prizes(self, state: State) -> Iterator[Prize]:
        yield Escort(DEFENDER, CONVOY.id, WIN, SPEED, features.bearing_to_edge(state.table, ATTACKER), ESCORT, THREAT)

    def verdict(self, step: Step) -> Verdict:
        if ESCAPED in step.state.memory:
            return Verdict(DEFENDER, "Blue wins: the convoy has escaped.")
        return Verdict(ATTACKER, "Green wins: the convoy has not escaped.")
