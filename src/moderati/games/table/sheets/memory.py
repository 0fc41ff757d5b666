"""What a new sheet opens with: each unit's last target, how it saw it, the auras that held, and its strike."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from moderati.engine.codec import decode
from moderati.engine.questions import Shot
from moderati.engine.units import Unit
from moderati.games.game import Game
from moderati.games.table.sheets.draft import USUAL_SHOT, Draft, pair, to_json
from moderati.rules import groups

_LATEST = "latest"


def _kept(game: Game, what: str) -> dict[str, Any]:
    kept: dict[str, Any] = game.record.extras.get(f"sheets/{what}", {})
    return kept


def _keep(game: Game, what: str, values: dict[str, Any]) -> None:
    game.record.extras[f"sheets/{what}"] = _kept(game, what) | values


def usual_target(game: Game, unit: Unit) -> str:
    """Its last target, or else its side's, if that is still on the table."""
    units, kept = game.battle.current.units, _kept(game, "targets")
    return next(
        (each for each in (kept.get(unit.id), kept.get(unit.side)) if each in units and units[each].fielded), ""
    )


def usual_shot(game: Game, attacker: str, target: str) -> Shot:
    """As it was for this pair. For a new pair, only the range is guessed, from the shot that is most like it."""
    kept = _kept(game, "shots")
    own, back = kept.get(pair(attacker, target)), kept.get(pair(target, attacker))
    shot = decode(own, Shot) if own else USUAL_SHOT
    order = list(kept)
    newer = back and (not own or order.index(pair(target, attacker)) > order.index(pair(attacker, target)))
    like = back if newer else own or kept.get(_LATEST)
    return replace(shot, distance=like["distance"]) if like else shot


def usual_ticks(game: Game) -> dict[str, int]:
    return {key: 0 for key, on in _kept(game, "auras").items() if on}


def remember_shot(game: Game, draft: Draft, attacker: Unit) -> None:
    if target := draft.targets.get(attacker.id):
        key, shot = pair(attacker.id, target), to_json(draft.shot_at(attacker.id, target))
        earlier = {other: each for other, each in _kept(game, "shots").items() if other != key}
        game.record.extras["sheets/shots"] = earlier | {key: shot, _LATEST: shot}  # oldest first
        _keep(game, "targets", {attacker.id: target, attacker.side: target})


def usually_strikes(game: Game, unit: Unit) -> bool:
    return bool(_kept(game, "strikes").get(unit.id))


def remember_strike(game: Game, squadron: Iterable[Unit], strikes: bool) -> None:
    _keep(game, "strikes", {unit.id: strikes for unit in squadron})


def remember_aura(game: Game, key: str, holds: bool) -> None:
    _keep(game, "auras", {key: holds})


def remember_sheet(game: Game, draft: Draft, unit: Unit) -> None:
    """All that it shows now, so that a tap which was undone does not come back on the next sheet."""
    remember_shot(game, draft, unit)
    _keep(game, "auras", {key: key in draft.ticks for key in _kept(game, "auras")})
    if draft.phase == "combat":
        remember_strike(game, (unit, *groups.mates(game.battle.state, unit)), draft.strike)
