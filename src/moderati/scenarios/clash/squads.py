"""Warhammer 40,000 units. The referee keeps what their players report of them, as notes in the state."""

import json
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from moderati.engine.state import State
from moderati.engine.table import Point, Side
from moderati.engine.units import FIELDED, WAITING
from moderati.scenarios.clash.scoring import can_control
from moderati.scenarios.clash.troops import INFILTRATORS

EVENT = "clash/event"  # in the memory of a battle that is fought with these

_KEY = "clash/squad/"


@dataclass(frozen=True, slots=True, kw_only=True)
class Squad:
    id: str
    side: Side
    seat: str
    name: str
    points: int = 0
    slot: str = "troops"
    category: str = ""  # as its list has it, if the force chart has no such slot
    models: int = 1
    lost: int = 0
    infiltrates: bool = False
    deep_strikes: bool = False
    status: str = WAITING
    immobilised: bool = False
    falling_back: bool = False
    at: Point | None = None  # where its player last said that it stood

    @property
    def rank(self) -> str:
        return INFILTRATORS if self.infiltrates else self.slot

    @property
    def alive(self) -> int:
        return self.models - self.lost

    @property
    def on_table(self) -> bool:
        return self.status == FIELDED and self.alive > 0

    @property
    def controls(self) -> bool:
        return self.on_table and can_control(self.models, self.alive, immobilised=self.immobilised)


def is_event(state: State) -> bool:
    return EVENT in state.memory


@lru_cache(maxsize=4096)
def _read(note: str) -> Squad:
    fields = json.loads(note)
    return Squad(**fields | {"at": fields["at"] and tuple(fields["at"])})


def squads_of(state: State, seat: str = "") -> list[Squad]:
    """Everyone's, or one detachment's, in the order of their lists."""
    squads = [_read(note[0]) for key, note in state.notes.items() if key.startswith(_KEY)]
    return sorted((each for each in squads if seat in ("", each.seat)), key=lambda each: (len(each.id), each.id))


def find_squad(state: State, squad_id: str) -> Squad | None:
    note = state.notes.get(_KEY + squad_id)
    return _read(note[0]) if note else None


def keep(state: State, squad: Squad) -> Squad:
    state.notes[_KEY + squad.id] = (json.dumps(asdict(squad)),)
    return squad


def change(state: State, squad_id: str, **changes: Any) -> Squad:
    return keep(state, replace(_read(state.notes[_KEY + squad_id][0]), **changes))


def strike_off(state: State, squad: Squad) -> None:
    del state.notes[_KEY + squad.id]


def fresh_id(state: State, side: Side) -> str:
    """b1, b2... and g1, g2... No id is used twice, so a tap meant for a unit of an old list changes nothing."""
    number = state.memory[f"clash/enlisted/{side}"] = state.memory.get(f"clash/enlisted/{side}", 0) + 1
    return f"{side[0]}{number}"
