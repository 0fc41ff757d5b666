"""The force chart that a Warhammer 40,000 list is checked against. Breaking it is only a warning."""

from collections.abc import Sequence
from dataclasses import dataclass

from moderati.engine.state import State
from moderati.scenarios.clash.squads import Squad, squads_of
from moderati.scenarios.clash.troops import SLOTS

CHART = {"hq": (1, 2), "troops": (2, 6), "elites": (0, 3), "fast-attack": (0, 3), "heavy-support": (0, 3)}
"""The least and the most of each slot. War Machines stand outside it."""

ONE_CHART_A_SIDE = "clash/chart-per-side"  # in the state's memory


@dataclass(frozen=True, slots=True)
class Filled:
    name: str
    count: int
    least: int
    most: int

    @property
    def fault(self) -> str:
        if self.count < self.least:
            return f"{self.name}: {self.count}, and the chart needs at least {self.least}."
        return f"{self.name}: {self.count}, and the chart allows {self.most}." if self.count > self.most else ""


def filled(squads: Sequence[Squad]) -> list[Filled]:
    slots = [squad.slot for squad in squads]
    return [Filled(SLOTS[slot], slots.count(slot), least, most) for slot, (least, most) in CHART.items()]


def chart_of(state: State, seat: str) -> list[Filled]:
    """The chart that a detachment fills: its own, or its side's."""
    if ONE_CHART_A_SIDE in state.memory:
        return filled([squad for squad in squads_of(state) if squad.side == state.side_of(seat)])
    return filled(squads_of(state, seat))


def chart_faults(state: State, seat: str) -> list[str]:
    return [slot.fault for slot in chart_of(state, seat) if slot.fault]
