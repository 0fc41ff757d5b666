"""A game as one seat may see it, in JSON values."""

from dataclasses import asdict, fields
from typing import Any

from moderati.bots.registry import built_in_bot
from moderati.engine.asks import Ask, Choose, Decision, Option, Pick
from moderati.engine.codec import encode
from moderati.engine.proposals import Lay
from moderati.engine.questions import Question
from moderati.engine.rolls import Roll
from moderati.engine.state import State
from moderati.engine.table import SIDES
from moderati.engine.units import Titan, Unit
from moderati.engine.view import View
from moderati.games import undo
from moderati.games.actions import open_step, task_id
from moderati.games.game import Game, UndoPoint
from moderati.games.seats import Viewer

RECENT_EVENTS = 30

# These are objects, or are given another shape.
_LIVE = ("about", "spec", "surveyor", "fault", "options", "refused", "bands", "layouts")


def seat_view(game: Game, viewer: Viewer) -> dict[str, Any]:
    state, record = game.view(viewer).state, game.record
    asks = [ask_view(ask) | {"suggestion": suggestion(game, ask)} for ask in game.asks(viewer)]
    offer, redo = undo.offer(game, viewer), undo.redo_offer(game, viewer)
    agenda = game.battle.state.agenda if state.free_play else []  # a step under way is still due, and can be skipped
    return {
        "id": game.id,
        "version": game.version,
        "mode": record.mode,
        "title": record.title,
        "code": record.code,
        "chosen_seed": record.chosen_seed,
        "seat": viewer.seat or None,
        "side": viewer.side,
        "seats": [
            {"id": seat.id, "side": seat.side, "player": seat.player, "bot": seat.bot or None}
            for seat in game.seats.values()
        ],
        "round": state.round,
        "rounds": state.rounds,
        "phase": state.phase,
        "first_player": state.first_player,
        "over": game.over,
        "verdict": encode(state.verdict),
        "vp": {side: state.vp(side) for side in SIDES},
        "awards": encode(state.awards),
        "rules": list(dict.fromkeys(each.id for each in state.effects)),
        "secrets": {key: list(notes) for key, notes in state.secrets[viewer.sees].items()} if viewer.sees else {},
        "units": [unit_view(unit, state) for unit in state.units.values()],
        "table": encode(state.table),
        "ask": next((ask for ask in asks if not ask["seat"] or ask["seat"] in viewer.seats), None),
        "asks": asks,
        "waiting_for": [seat.id for seat in game.waiting_for()],
        "due": [{"id": task_id(task), "label": task.label} for task in agenda],
        "undo": offer and asdict(offer),
        "undo_request": encode(record.undo_request),
        "undo_to_confirm": [mark_view(mark) for mark in undo.to_confirm(game, viewer)],
        "redo": redo and mark_view(redo),
        "settings": dict(game.seats[viewer.seat].settings) if viewer.sees else {},
        "notices": list(record.notices),
        "events": encode(game.events(viewer, RECENT_EVENTS)),
    } | game.mode.describe(game, viewer)


def mark_view(mark: UndoPoint) -> dict[str, Any]:
    return {"mark": mark.version, "seat": mark.seat, "label": mark.label}


def unit_view(unit: Unit, state: State) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "id": unit.id,
        "side": unit.side,
        "seat": unit.seat,
        "name": unit.name,
        "chassis": unit.chassis.id,
        "points": unit.entry.points,
        "status": unit.status,
        "order": unit.order,
        "compromised": unit.compromised,
        "standing": list(unit.standing),
        "poses": {model: list(state.table.poses[model]) for model in unit.models if model in state.table.poses},
    }
    if not isinstance(unit, Titan):
        return shown | {"heat": None, "structure_lost": unit.structure_lost, "shaken": unit.shaken}
    return shown | {
        "heat": unit.heat,
        "shields_lost": unit.shields_lost,
        "structure_lost": dict(unit.structure_lost),
        "critical": dict(unit.critical),
        "weapons": [weapon.id for weapon in unit.weapons],
        "disabled": list(unit.disabled),
    }


def ask_view(ask: Ask[Any]) -> dict[str, Any]:
    """An ask's plain fields. What it holds for bots and previews stays behind."""
    shown = {"kind": ask.kind} | {
        each.name: _plain(getattr(ask, each.name)) for each in fields(ask) if each.name not in _LIVE
    }
    if isinstance(ask, Choose | Pick):
        shown["options"] = [_option(option) for option in ask.options]
    if isinstance(ask, Choose):
        shown["refused"] = [_option(option) for option in ask.refused]
    if isinstance(ask, Roll):
        shown["bands"] = [band._asdict() for band in ask.meanings()]
    if isinstance(ask, Lay):
        shown["layouts"] = encode(list(ask.layouts))
    return shown


def suggestion(game: Game, ask: Ask[Any]) -> Any:
    """A legal answer in its JSON form. On screen it is what the standard bot would do, knowing what the seat knows."""
    if ("suggestion", ask.id) not in game.memo:
        game.memo["suggestion", ask.id] = encode(_suggest(game, ask))
    return game.memo["suggestion", ask.id]


def _suggest(game: Game, ask: Ask[Any]) -> Any:
    if isinstance(ask, Question):
        return ask.usual()
    if not isinstance(ask, Decision):
        return None  # which has the app roll
    if game.mode.at_a_table:
        return ask.candidates()[0]
    state = game.battle.attempt(open_step(game, ask.id)).state
    return built_in_bot("standard", 0).choose(View(game.battle.rulebook, state, ask.side), ask)


def _option(option: Option) -> dict[str, Any]:
    return {"id": option.id, "label": option.label, "note": option.note, "cost": option.cost}


def _plain(value: object) -> Any:
    return {key: encode(item) for key, item in value.items()} if isinstance(value, dict) else encode(value)
