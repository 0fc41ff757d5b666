"""The file that `battle --save` writes: the engine's save, and beside it how the battle came about."""

import json

from moderati.cli.output import write_file
from moderati.engine.battle import Battle
from moderati.engine.codec import decode, encode
from moderati.engine.rulebook import Rulebook
from moderati.engine.saves import check_state, dump_battle, load_battle
from moderati.errors import SaveError
from moderati.inputs import files
from moderati.render.battle_summary import Chronicle, Origin, RoundEnds
from moderati.scenarios.rulebook import RULEBOOK

_ORIGIN = "origin"


def write_save(path: str, battle: Battle, origin: Origin) -> None:
    write_file(path, json.dumps({**dump_battle(battle), _ORIGIN: encode(origin)}, separators=(",", ":")) + "\n")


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
        for state in ends.values():  # a report draws the earlier states too
            check_state(state)
        return Chronicle(battle, ends, origin)
    except (ValueError, LookupError, TypeError) as error:
        raise SaveError(f"{path}: the save is damaged: {error}.") from error
