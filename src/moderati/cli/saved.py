"""The file that `battle --save` writes: the engine's save, and beside it how the battle came about."""

import json

from moderati import files
from moderati.cli.output import write_file
from moderati.engine.battle import Battle
from moderati.engine.codec import decode, encode
from moderati.engine.rulebook import Rulebook
from moderati.engine.saves import dump_battle, load_battle, track_fault
from moderati.engine.state import State
from moderati.engine.units import Banner, Titan
from moderati.errors import SaveError
from moderati.render.chronicle import Chronicle, Origin, RoundEnds
from moderati.scenarios.rulebook import RULEBOOK

_ORIGIN = "origin"
_LONGEST_TABLE = 1000


def write_save(path: str, battle: Battle, origin: Origin) -> None:
    write_file(path, json.dumps({**dump_battle(battle), _ORIGIN: encode(origin)}, separators=(",", ":")) + "\n")


def _check(state: State) -> None:
    """The engine checks the last state. A report draws the earlier ones too."""
    table = state.table
    shapes = [*(piece.shape for piece in table.terrain), *(s for zone in table.zones.values() for s in zone.shapes)]
    lengths = [n for points in (*shapes, table.poses.values()) for point in points for n in point[:2]]
    if min(table.width, table.depth) < 1 or max(map(abs, (table.width, table.depth, *lengths))) > _LONGEST_TABLE:
        raise ValueError(f"its table must measure from 1 to {_LONGEST_TABLE} inches")
    for unit in state.units.values():
        if isinstance(unit, Titan) and (fault := track_fault(unit)):
            raise ValueError(f"unit {unit.id[:40]!r}: {fault}")
        if min(unit.chassis.base_mm) <= 0 or not set(unit.losses) <= set(unit.models):
            raise ValueError(f"unit {unit.id[:40]!r}: its models do not add up")
        if isinstance(unit, Banner) and len(unit.models) != len(unit.entry.knights):
            raise ValueError(f"unit {unit.id[:40]!r}: its Knights do not add up")


def _rulebook(game: object) -> Rulebook:
    """A save from the web app says how it was played, and each way to play has steps of its own."""
    if not isinstance(game, dict):
        return RULEBOOK
    from moderati.games.mode import MODES, mode_named

    return mode_named(game["mode"]).rulebook if game.get("mode") in MODES else RULEBOOK


def read_save(path: str) -> Chronicle:
    text = files.read_text(path)
    try:
        data = files.parse_json(text, path)
    except files.FileError as error:
        cause = "The save is damaged or cut short." if '"moderati-battle"' in text else "It is not a saved battle."
        raise SaveError(f"{error} {cause}") from None
    given, game = (data.pop(_ORIGIN, {}), data.pop("game", None)) if isinstance(data, dict) else ({}, None)
    battle = load_battle(data, _rulebook(game), place=path)
    try:
        ends = RoundEnds.from_log(battle)
        origin: Origin = decode(given, Origin)
        int(origin.seed or 0)
        for state in (battle.state, *ends.values()):
            _check(state)
        return Chronicle(battle, ends, origin)
    except (ValueError, LookupError, TypeError) as error:
        raise SaveError(f"{path}: the save is damaged: {error}.") from error
