"""Stronghold: storm a town across a deadly moat."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from moderati.engine.proposals import Lay
from moderati.engine.questions import Travel
from moderati.engine.situations import Hits
from moderati.engine.state import State, Verdict
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, Table, Terrain
from moderati.engine.units import Unit
from moderati.errors import ModeratiError
from moderati.rules import hits, objectives
from moderati.rules.prizes import WIN, Occupy, Prize
from moderati.scenarios.missions.base import (
    DEFENDER,
    DEPLOY_DEFENDER_FIRST,
    HALVES,
    Markers,
    Mission,
    Pieces,
    layout_seed,
)
from moderati.scenarios.missions.maps import Plan
from moderati.scenarios.terrain import features
from moderati.scenarios.terrain.features import Scenery
from moderati.scenarios.terrain.moats import Moat

MOAT_STRENGTH = 8


class Stronghold(Mission):
    id = "stronghold"
    name = "Stronghold"
    group = "Death World"
    summary = (
        f'A larger force storms a town behind a moat. Every 1" waded in the moat costs D3 Strength {MOAT_STRENGTH} '
        "hits, and so does activating in it in the Movement phase."
    )
    about_our_map = ('The moat is 6" across, and starts 12" from the defender\'s edge.',)
    set_up = (
        "Set out moderate urban terrain in the defender's zone, and moderate to dense natural terrain elsewhere.",
        *about_our_map,
        'The defender places three bridges over it, each 8" wide, with 8" or more between any two.',
        f"{DEPLOY_DEFENDER_FIRST} Bridges are part of the defender's zone; no unit deploys in the moat.",
    )
    scoring = (
        "At the end, add up each side's Scale in the defender's zone, bridges included and moat left out.",
        HALVES,
        "The higher total wins; level is a draw.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "movement": "The moat is Dangerous terrain, but its hits are D3 at Strength 8 for each 1\" waded, to a Titan's "
        "Legs. A unit that activates in it takes D3 more before it moves."
    }
    rulings = (
        "The moat hurts Knights too, Agile or not.",
        "Count the full inches travelled with any part of a base in the moat. A Banner counts the Knight that wades "
        "farthest. The hits of one move are one batch, with no saves.",
        "A base that only touches the bank, or the side of a bridge, is not in the moat.",
    )
    rounds = 6
    gap = 1000
    sets_the_odds = True
    deploys_first = DEFENDER
    scenery = (Scenery("urban", 0.2, in_blue_zone=True), Scenery("natural", 0.25, in_blue_zone=False))
    position_markers: ClassVar[Mapping[str, tuple[str, ...]]] = {"bridge": ("at",)}

    @classmethod
    def zone_name(cls, side: Side) -> str:
        return "blue's zone (bridges included)" if side == DEFENDER else super().zone_name(side)

    @classmethod
    def check_map(cls, plan: Plan, table: Table) -> None:
        x0, y0, x1, y1 = features.bounds(plan["moat"])
        if not features.is_box(plan["moat"]) or x1 - x0 < table.width or y1 - y0 < 1:
            raise ModeratiError('expected the moat to be one box, 1" across or more, that runs from x = 0 to x = 48.')

    @classmethod
    def features(cls, plan: Plan) -> Pieces:
        shape = plan["moat"][0]
        return (
            Terrain(id="moat", name="Moat", kind="dangerous", shape=shape, style="moat", permanent=True, rule=cls.id),
        )

    @classmethod
    def suggest_groundwork(cls, table: Table, seed: int) -> Table:
        cls._bridge(table, features.moat_on(table, cls.id).layouts(table, seed)[0])
        return table

    def lay_groundwork(self, step: Step) -> None:
        table = step.state.table
        moat = features.moat_on(table, self.id)
        layouts = moat.layouts(table, layout_seed(step.state), 5 if table.on_screen else 1)
        step.tape.lift("moat")
        prompt = self.set_up[2]
        step.tape.lay(
            Lay(
                topic="bridges",
                prompt=prompt,
                side=DEFENDER,
                layouts=layouts,
                fault=lambda laid: _fault(table, moat, laid),
            )
        )
        table.zones[DEFENDER] = features.joined(table.zones[DEFENDER], features.styled(table, "bridge"))
        step.tell("Blue places three bridges." if table.on_screen else prompt, kind="set-up")

    def scenery_fault(self, table: Table, pieces: Pieces) -> str:
        return features.open_ground_fault(table, pieces, "bridge")

    def restore(self, state: State, markers: Markers) -> None:
        centres = [marker["at"][0] for marker in markers if marker["kind"] == "bridge"]
        self._bridge(state.table, features.moat_on(state.table, self.id).pieces(state.table, centres))

    @staticmethod
    def _bridge(table: Table, pieces: Pieces) -> None:
        table.terrain = pieces
        table.zones[DEFENDER] = features.joined(table.zones[DEFENDER], features.styled(table, "bridge"))

    def on_activation(self, step: Step, unit: Unit) -> None:
        if step.state.phase == "movement":
            moat = features.interior("the moat", features.styled(step.state.table, "moat"))
            if step.tape.inside(moat, [unit]):
                self._burn(step, unit, "D3")

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        if inches := travel.hazards.get(self.id):
            self._burn(step, unit, f"{inches}D3")

    def _burn(self, step: Step, unit: Unit, dice: str) -> None:
        moat = Hits(source="The moat", strength=MOAT_STRENGTH, location="legs", void_saves=False, ion_saves=False)
        hits.roll_hits(step, unit, dice, moat)

    def prizes(self, state: State) -> Iterator[Prize]:
        yield _town(state)

    def verdict(self, step: Step) -> Verdict:
        totals, town = dict.fromkeys(SIDES, 0), _town(step.state)
        for unit in town.present(step):
            scale = town.value(step.state, unit)
            totals[unit.side] += scale
            halved = ", halved for its damage" if unit.compromised else ""
            step.tell(f"{unit.name} is in the stronghold: Scale {scale}{halved}.", unit, kind="score")
        return self.higher_wins(totals, "Scale inside the stronghold")


def _scale_counted(state: State, unit: Unit) -> int:
    return objectives.scale_of(state, unit) // (2 if unit.compromised else 1)


def _town(state: State) -> Occupy:
    return Occupy(state.table.zones[DEFENDER], _scale_counted, vp=WIN)


def _fault(table: Table, moat: Moat, pieces: Pieces) -> str:
    if fault := moat.fault(table, pieces):
        return fault
    unlike = [piece for piece in pieces if piece.style != ("bridge" if piece.kind == "clear" else "moat")]
    return f'{unlike[0].name} must have the style "bridge" if it is one, and "moat" if not.' if unlike else ""
