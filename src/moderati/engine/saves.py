"""A battle as a versioned document: a snapshot, the log, and the answers of the steps in progress."""

from dataclasses import dataclass
from typing import Any

from moderati.engine import format_1
from moderati.engine.battle import Battle
from moderati.engine.codec import decode, encode
from moderati.engine.log import Entry, OpenStep
from moderati.engine.rulebook import Rulebook
from moderati.engine.state import State
from moderati.engine.step import World
from moderati.engine.units import LOCATIONS, STATUSES, Titan, Unit
from moderati.engine.view import Player
from moderati.errors import ModeratiError, SaveError

__all__ = ["FORMAT", "VERSION", "check_state", "dump_battle", "load_battle", "track_fault"]

FORMAT = "moderati-battle"
VERSION = 2
_LONGEST_TABLE = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class _Document:
    format: str
    version: int
    seed: str  # as text, since JavaScript would round it
    serial: int
    real_dice: bool
    state: State
    log: list[Entry]
    open: list[OpenStep]


def dump_battle(battle: Battle, *, with_log: bool = True) -> dict[str, Any]:
    """JSON values, secrets and seed included. A store that appends the log's entries itself can leave them out."""
    if not battle.recording:
        raise SaveError("This battle was played without a record, so it cannot be saved.")
    return {
        "format": FORMAT,
        "version": VERSION,
        "seed": str(battle.world.seed),
        "serial": battle.serial,
        "real_dice": battle.world.real_dice,
        "state": battle.encoded(),
        "log": encode(battle.log) if with_log else [],
        "open": encode(battle.open),
    }


def load_battle(
    data: object, rulebook: Rulebook, bots: dict[str, Player] | None = None, place: str = "the save"
) -> Battle:
    """Open a save. The past is read as fact, and only the steps in progress are run again."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise SaveError(f"{place}: this is not a saved Moderati battle.")
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise SaveError(f"{place}: saved in format {version} by a newer Moderati; this one reads up to {VERSION}.")
    try:
        document: _Document = decode(data, _Document)
        _check(document, rulebook)
        format_1.upgrade(document.log)
        world = World(seed=int(document.seed), bots=bots or {}, real_dice=document.real_dice)
        battle = Battle(rulebook, document.state, world)
        battle.serial, battle.log, battle.open = document.serial, document.log, document.open
        for _ in battle.history():
            pass
        return battle.run(until=lambda _: True)
    except (ValueError, ModeratiError) as error:
        raise SaveError(f"{place}: the save is damaged: {str(error).rstrip('.')}.") from error
    except (LookupError, TypeError, AttributeError, AssertionError, ArithmeticError) as error:
        raise SaveError(f"{place}: the save is damaged: its log does not fit its state at {error}.") from error


def _check(document: _Document, rulebook: Rulebook) -> None:
    state = document.state
    rulebook.hooks(state.effects)
    if document.version < 1 or len(state.armies) != 2 or len(state.secrets) != 2:
        raise ValueError("it needs a version and two sides")
    for task in (*state.agenda, *(step.task for step in document.open)):
        if task.name not in rulebook.steps:
            raise ValueError(f"it names an unknown step, {task.name[:40]!r}")
    check_state(state)


def check_state(state: State) -> None:
    """Raise ValueError for a state that no battle could have reached, and that could not be drawn or played."""
    table = state.table
    shapes = [*(piece.shape for piece in table.terrain), *(s for zone in table.zones.values() for s in zone.shapes)]
    lengths = [n for points in (*shapes, table.poses.values()) for point in points for n in point[:2]]
    if min(table.width, table.depth) < 1 or max(map(abs, (table.width, table.depth, *lengths))) > _LONGEST_TABLE:
        raise ValueError(f"its table must measure from 1 to {_LONGEST_TABLE} inches")
    for key, unit in state.units.items():
        if fault := _unit_fault(unit) if key == unit.id else "its id differs from its key":
            raise ValueError(f"unit {key[:40]!r}: {fault}")


def _unit_fault(unit: Unit) -> str:
    if unit.status not in STATUSES:
        return f"its status is {unit.status[:40]!r}, and must be one of {', '.join(STATUSES)}"
    if min(unit.chassis.base_mm) <= 0 or not set(unit.losses) <= set(unit.models):
        return "its models do not add up"
    if isinstance(unit, Titan):
        return track_fault(unit)
    return "" if len(unit.models) == len(unit.entry.knights) else "its Knights do not add up"


def track_fault(titan: Titan) -> str:
    """Which marker, if any, is off its track."""
    chassis = titan.chassis
    tracks = {
        "heat": (titan.heat, len(chassis.reactor)),
        "shields_lost": (titan.shields_lost, len(chassis.void_shields)),
    }
    for name in LOCATIONS:
        location = chassis.locations[name]
        tracks[f"structure_lost.{name}"] = titan.structure_lost[name], len(location.structure)
        tracks[f"critical.{name}"] = titan.critical[name], len(location.critical_effects) + 1
    for name, (hole, holes) in tracks.items():
        if not 0 <= hole < holes:
            return f"{name} is {hole}, and its track runs from 0 to {holes - 1}"
    return ""
