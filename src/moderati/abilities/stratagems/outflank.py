"""Outflank: a unit is held back, and walks on from a side edge in round 2."""

from moderati.abilities.stratagems.base import Stratagem
from moderati.engine.asks import Option
from moderati.engine.proposals import Place
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Area, Side
from moderati.engine.units import RESERVE, Unit
from moderati.rules import deployment

ARRIVES_IN = 2
EDGES = {"west": "the edge on blue's left", "east": "the edge on blue's right"}


def outflank_cost(unit: Unit) -> int:
    return (unit.scale + 1) // 2


class Outflank(Stratagem):
    id = "outflank"
    name = "Outflank"
    summary = (
        "Hold a unit back and note a side edge in secret. It enters there as its Movement activation in round 2. "
        "Of a Household, only a Freeblade Banner may."
    )
    timing = "deployment"

    def hold_back(self, step: Step, side: Side, units: list[Unit]) -> None:
        for unit in units:
            unit.status, unit.marks[self.id] = RESERVE, 1
            step.tell(f"{self.name}: {unit.name} is held back.", unit, kind="stratagem", chosen=self.id)
        options = [Option(edge, label.capitalize()) for edge, label in EDGES.items()]
        edge = step.players.choose(side, self.id, "Where will they come on?", options, secret=True)
        step.state.secrets[side][self.id] = (edge.id,)

    def phase_opens(self, step: Step) -> None:
        state = step.state
        if state.phase != "movement":
            return
        for side in SIDES:
            if edge := state.secrets[side].pop(self.id, None):
                state.notes[f"{self.id}/{side}"] = edge
                step.tell(f"{side.title()} is outflanking by {EDGES[edge[0]]}.", kind="stratagem")
        for unit in state.units.values():
            if self.id in unit.marks and unit.status == RESERVE and state.round >= ARRIVES_IN:
                unit.this_round["arriving"] = 1

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        if self.id not in unit.marks or unit.status != RESERVE:
            return False
        table = step.state.table
        edge = step.state.notes[f"{self.id}/{unit.side}"][0]
        x, facing = (0.0, 0) if edge == "west" else (table.width, 180)
        place = Place(
            topic="outflank-entry",
            prompt=f"Place {unit.name} with its rear on {EDGES[edge]}.",
            side=unit.side,
            unit=unit.id,
            thing=unit.id,
            near=Area(EDGES[edge], (((x, 0), (x, table.depth)),)),
            inches=0.25,
            facing=facing,
        )
        if deployment.bring_on(step, unit, place):
            unit.this_round["moved"] = 1
        return True
