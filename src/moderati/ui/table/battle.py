"""The Battle tab: both forces at a glance, and beside them a sheet, a terminal or a checklist."""

from collections.abc import Iterator, Mapping
from typing import Any

from moderati.abilities import by_hand, on_sheets
from moderati.abilities.base import ArmyRule, Sheet
from moderati.abilities.stratagems import hand
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import SIDES, opponent
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.games.table import battle_edits, checklists, roles, set_up
from moderati.games.table.actions import may_skip
from moderati.games.table.levels import DICE, SHEETS, TERMINALS, level_of
from moderati.games.table.mode import APP_ROLLS
from moderati.games.table.unit_edits import orders_for
from moderati.rules import movement, reactor
from moderati.rules.sequence import PHASES
from moderati.scenarios.missions import hell_forge
from moderati.ui.table import force, sheet
from moderati.ui.table.cards import hand_of, playable
from moderati.ui.table.checklist import Checklist
from moderati.ui.table.result import result_of
from moderati.ui.terminals import repair_numbers, terminal_of

_MOMENTS: Mapping[str, tuple[Sheet, ...]] = {
    "strategy": ("orders",),
    "movement": ("move",),
    "damage-control": ("repair",),
    "combat": ("attack", "defence"),
    "end": ("end",),
}
_SHOWN_ELSEWHERE = {SHEETS: ("strategy", "combat", "end"), TERMINALS: ("strategy", "end"), DICE: ()}


def values(game: Game, viewer: Viewer, query: Mapping[str, str]) -> dict[str, Any]:
    view, level = game.view(viewer), level_of(game, viewer.seat)
    state, hooks, own = view.state, view.hooks, viewer.side or SIDES[0]
    units = sorted(state.units.values(), key=lambda unit: unit.seat not in viewer.seats)
    if ("rows", level) not in game.memo:  # they hold no secret, so every seat can share them
        public = game.battle.view(None).state
        game.memo["rows", level] = {unit.id: force.row_of(game, unit, public, hooks, level) for unit in units}
    rows = game.memo["rows", level]
    listed = level != DICE and state.phase in PHASES and not game.over
    return {
        "forces": {side: [rows[unit.id] for unit in units if unit.side == side] for side in (own, opponent(own))},
        "instructions": list(_instructions(game, viewer)),
        "opening": Checklist(game, checklists.OPENING, state, hooks) if listed else None,
        "orders": _orders(game, viewer, state, hooks, level) if listed and state.phase == "strategy" else None,
        "forge": _forge(state),
        "result": result_of(game, state) if game.over else None,
        **_reminders(viewer, state, hooks, level),
        "left_to_players": _left_to_players(viewer, state, hooks, level),
        **_set_up(game, state, hooks),
        **_on_top(game, viewer, query, state, hooks),
    }


def _on_top(game: Game, viewer: Viewer, query: Mapping[str, str], state: State, hooks: Hooks) -> dict[str, Any]:
    """The terminal or the sheet that is open. On a phone it takes the place of the forces."""
    opened = state.units.get(query.get("unit", ""))
    step = None if opened else sheet.sheet_on_show(game, viewer)
    shown = sheet.sheet_view(game, step) if step and query.get("folded") != f"{step.task.unit}-{state.phase}" else None
    return {
        "terminal": opened and terminal_of(opened, state, hooks),
        "its_orders": orders_for(opened) if opened else (),
        "hears_vents": bool(hooks["after_vent"]),
        "hears_attacks": any(each in hooks.effects for each in (*hooks["after_attack"], *hooks["forbids"])),
        "corrections": by_hand,
        "sheet": shown,
        "next_units": sheet.next_units(game, viewer, shown, state) if shown else [],
        "app_rolls": bool(shown and game.seats[shown.unit.unit.seat].settings.get(APP_ROLLS)),
        "reactor_faces": reactor.HEAT,
    }


def _orders(game: Game, viewer: Viewer, state: State, hooks: Hooks, level: str) -> dict[str, Any]:
    units = [unit for unit in state.fielded() if unit.seat in viewer.seats or game.seats[unit.seat].cardboard]
    reminders = {rule.id: rule for unit in units for rule in on_sheets.reminders(state, hooks, unit, "orders")}
    return {
        "rows": [force.order_row(unit, state, hooks, level) for unit in sorted(units, key=lambda unit: unit.side)],
        "reminders": list(reminders.values()),
        "failures_matter": any(each.name != by_hand.ByHand.name for each in hooks["after_command"]),
    }


def _reminders(viewer: Viewer, state: State, hooks: Hooks, level: str) -> dict[str, Any]:
    reminders = [(each.name, each.reminders[state.phase]) for each in hooks.effects if state.phase in each.reminders]
    if state.phase == "movement" and level != DICE and any(movement.in_the_way(state)):
        reminders.append(("Hazards", "Open the Move of a unit that crosses Dangerous or Deadly ground, or a marker."))
    titans, cards = state.titans(viewer.sees), hand_of(state, hooks, viewer)
    return {
        "reminders": reminders,
        "repair_numbers": repair_numbers(titans[0], hooks) if state.phase == "damage-control" and titans else [],
        "may_hold_cards": bool(
            viewer.sees and state.phase in PHASES and (cards or hand.unshown_points(state, viewer.sees) > 0)
        ),
        "playable": playable(cards, state),
        "springable": [card for card in cards if card.timing == "enemy-move"],
    }


def _left_to_players(viewer: Viewer, state: State, hooks: Hooks, level: str) -> list[type[ArmyRule]]:
    """This phone's unenforced rules for the phase, where no sheet is sure to be opened and show them."""
    moments = _MOMENTS.get(state.phase, ()) if state.phase not in _SHOWN_ELSEWHERE[level] else ()
    units = [unit for unit in state.fielded() if unit.seat in viewer.seats]
    rules = [rule for unit in units for moment in moments for rule in on_sheets.reminders(state, hooks, unit, moment)]
    return list({rule.id: rule for rule in rules}.values())


def _set_up(game: Game, state: State, hooks: Hooks) -> dict[str, Any]:
    if state.phase != "set-up":
        return {"stages": []}
    battle = game.battle
    return {
        "stages": set_up.checklist(battle.state, hooks, (entry.task for entry in reversed(battle.log))),
        "may_skip": bool(battle.state.agenda) and may_skip(battle.state, battle.state.agenda[0]),
        "may_swap": roles.may_swap(game),
        "swap_warning": set_up.gap_warning(state, hooks, swapped=True),
    }


def _forge(state: State) -> tuple[int, int] | None:
    """The Structure that the Hell Forge has left, and had."""
    return (battle_edits.forge_left(state), hell_forge.STRUCTURE) if battle_edits.has_forge(state) else None


def _instructions(game: Game, viewer: Viewer) -> Iterator[str]:
    """What the last step left the players to do. A due step that asks nothing has said that beforehand."""
    battle = game.battle
    events = [event for step in battle.open for event in battle.attempt(step).events]
    for entry in reversed(battle.log[-12:]):
        asked = any(answer.by == "person" for answer in entry.answers) or any(event.dice for event in entry.events)
        listed = entry.task.name == checklists.CHECKLIST
        if asked or not (entry.scheduled or listed):
            events[:0] = entry.events
        if asked or listed or entry.task.name == "phase" or any(e.kind == "instruction" for e in entry.events):
            break
    return (event.text for event in events if event.kind == "instruction" and event.shown_to(viewer.sees))
