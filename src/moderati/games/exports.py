"""Games as files: what one seat knows, and the full save."""

import secrets
from collections.abc import Callable
from typing import Any

from moderati.engine.codec import decode, encode
from moderati.engine.saves import dump_battle, load_battle
from moderati.errors import ModeratiError, SaveError
from moderati.games import save_checks
from moderati.games.errors import NotYoursError
from moderati.games.game import Game
from moderati.games.mode import mode_named
from moderati.games.new_game import seat_battle
from moderati.games.seats import SPECTATOR, Viewer, tidy_name
from moderati.games.views import seat_view
from moderati.inputs import files
from moderati.scenarios.house_rules.in_force import recovered_from
from moderati.scenarios.house_rules.writer import to_toml

VIEW_FORMAT = "moderati-view"


def own_export(game: Game, viewer: Viewer) -> dict[str, Any]:
    """A seat's view with its whole log. It cannot be imported, as it lacks the other side's secrets."""
    return {"format": VIEW_FORMAT} | seat_view(game, viewer) | {"events": encode(game.events(viewer))}


def yet_to_agree(game: Game) -> list[str]:
    """Who must still allow a full save."""
    return [] if game.over else [seat.name for seat in game.seats.values() if not (seat.bot or seat.agrees_to_export)]


def full_save(game: Game) -> dict[str, Any]:
    """A battle file, which `moderati replay` reads too. It never holds the seed of a game that can be played on."""
    if missing := yet_to_agree(game):
        raise NotYoursError(f"A full save shows every secret, so before the end it needs the word of {missing[0]}.")
    record = game.record
    seats = game.seats.values()
    about = {
        "mode": record.mode,
        "title": record.title,
        "code": record.code,
        "players": {seat.id: seat.player for seat in seats if seat.player},
        "bots": {seat.id: seat.bot for seat in seats if seat.bot},
        "extras": record.extras,
    }
    # Even a finished game can be undone and played on.
    return dump_battle(game.battle) | {"seed": str(secrets.randbits(128)), "game": about}


def import_file(game_id: str, data: bytes, place: str, try_pages: Callable[[Game], None]) -> Game:
    """As `import_game`, from the bytes of a file."""
    return import_game(game_id, files.parse_json(files.decode(data), place), place, try_pages)


def import_game(game_id: str, data: object, place: str, try_pages: Callable[[Game], None] | None = None) -> Game:
    """A new game from a full save, or from a battle that `moderati battle` saved. No one has a seat in it yet.

    The save is refused if a trial of play fails, or if `try_pages` does.
    """
    if isinstance(data, dict) and data.get("format") == VIEW_FORMAT:
        raise SaveError(f"{place}: this is one seat's view, which cannot be played on. Export a full save instead.")
    document = dict(data) if isinstance(data, dict) else {}
    document.pop("origin", None)
    try:
        about: dict[str, Any] = decode(document.pop("game", {}), dict[str, Any])
        words: dict[str, str] = {key: decode(about.get(key, ""), str) for key in ("mode", "title", "code")}
        names: dict[str, dict[str, str]] = {
            key: decode(about.get(key, {}), dict[str, str]) for key in ("players", "bots")
        }
        extras: dict[str, Any] = decode(about.get("extras", {}), dict[str, Any])
        mode = mode_named(words["mode"] or ("table" if document.get("real_dice") else "screen"))
    except (ValueError, ModeratiError) as error:
        raise SaveError(f"{place}: the save is damaged under 'game': {str(error).rstrip('.')}.") from error
    battle = load_battle(document, mode.rulebook, place=place)
    battle.world.seed = secrets.randbits(128)  # whoever holds the file must not foresee the dice
    title = tidy_name(words["title"], 80) or "Imported battle"
    try:
        save_checks.check_names(battle)
        save_checks.check_history(battle)
        save_checks.try_playing(battle)
        game = seat_battle(game_id, mode, battle, title, bots=names["bots"], players=names["players"])
        game.record.code, game.record.extras = tidy_name(words["code"]), extras
        game.record.house_rules = to_toml(recovered_from(battle))
        game.play_on()
        seat_view(game, SPECTATOR)
        if try_pages:
            try_pages(game)
    except Exception as error:  # an edited file can provoke any kind
        raise SaveError(f"{place}: the save is damaged, and cannot be played on: {str(error).rstrip('.')}.") from error
    if not game.over:
        game.note("This game was imported from a full save, so whoever had the file may know its secrets.")
    return game
