"""The Battle tab: what is due, and every unit's terminal."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from moderati.abilities.stratagems import hand
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import SIDES, opponent
from moderati.engine.units import Unit
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.games.table import battle_edits, manual_activations, roles, set_up
from moderati.games.table.actions import may_skip
from moderati.games.table.unit_edits import orders_for
from moderati.rules import activation, orders
from moderati.rules.sequence import PHASES
from moderati.scenarios.missions import hell_forge
from moderati.ui.table.cards import hand_of
from moderati.ui.table.result import result_of
from moderati.ui.terminals import Terminal, repair_numbers, terminal_of

_IN_MOVEMENT = {"first-fire": "Fire", "charge": "Charge"}


class Key(NamedTuple):
    """What a unit's big key starts in this phase."""

    label: str
    step: str
    unaided: bool  # it can also be entered as done by hand


class Station(NamedTuple):
    terminal: Terminal
    key: Key | None
    done: bool
    busy: bool  # it is in a step under way
    held: int  # edits that wait for such a step
    unordered: bool  # it has lost its chance of an order

    @property
    def face(self) -> tuple[Hashable, ...]:
        """All that it shows while its terminal is shut."""
        return self.terminal.face, *self[1:]

    @property
    def orders(self) -> tuple[str, ...]:
        return orders_for(self.terminal.unit)


def values(game: Game, viewer: Viewer, query: Mapping[str, str]) -> dict[str, Any]:
    view, battle = game.view(viewer), game.battle
    state, hooks, own = view.state, view.hooks, viewer.side or SIDES[0]
    setting_up = state.phase == "set-up"
    units = sorted(state.units.values(), key=lambda unit: unit.seat not in viewer.seats)
    if "stations" not in game.memo:  # they hold no secret, so every seat can share them
        public = battle.view(None).state
        game.memo["stations"] = {unit.id: _station(game, unit, public, hooks) for unit in units}
    stations = game.memo["stations"]
    done = (entry.task for entry in reversed(battle.log))
    titans = state.titans(viewer.sees)
    return {
        "forces": {side: [stations[unit.id] for unit in units if unit.side == side] for side in (own, opponent(own))},
        "opened": query.get("unit", ""),
        "phases": PHASES,
        "reminders": [
            (each.name, each.reminders[state.phase]) for each in hooks.effects if state.phase in each.reminders
        ],
        "repair_numbers": repair_numbers(titans[0], hooks) if state.phase == "damage-control" and titans else [],
        "may_spring": state.phase == "movement" and hand.unshown_points(state, own) > 0,
        "checklist": set_up.checklist(battle.state, hooks, done) if setting_up else [],
        "may_skip": bool(battle.state.agenda) and may_skip(battle.state, battle.state.agenda[0]),
        "may_swap": roles.may_swap(game),
        "swap_warning": set_up.gap_warning(state, hooks, swapped=True) if setting_up else "",
        "instructions": list(_instructions(game, viewer)),
        "springable": [card for card in hand_of(state, viewer) if card.timing == "enemy-move"],
        "hears_vents": bool(hooks["after_vent"]),
        "hears_attacks": bool(hooks["after_attack"] or hooks["forbids"]),
        "forge": _forge(state),
        "result": result_of(game, state) if game.over else None,
    }


def _forge(state: State) -> tuple[int, int] | None:
    """The Structure that the Hell Forge has left, and had."""
    return (battle_edits.forge_left(state), hell_forge.STRUCTURE) if battle_edits.has_forge(state) else None


def _station(game: Game, unit: Unit, state: State, hooks: Hooks) -> Station:
    steps_open = game.battle.open
    busy = any(step.task.unit == unit.id for step in steps_open)
    return Station(
        terminal_of(unit, state, hooks),
        None if state.over else _key(unit, state),
        done=state.phase in unit.this_round and unit.fielded and not busy,
        busy=busy,
        held=sum(task.unit == unit.id for step in steps_open for task in step.held),
        unordered=state.phase == "strategy" and not unit.order and "no-orders" in unit.this_round,
    )


def _key(unit: Unit, state: State) -> Key | None:
    phase = state.phase
    if phase == "strategy":
        return Key("Order", "order", True) if unit in orders.orderable(state, unit.side) else None
    if phase not in manual_activations.ACTIVE_PHASES or not activation.may_activate(state, unit):
        return None
    if not unit.fielded:
        return Key("Arrive", "activate", False)
    if manual_activations.only_moves(phase, unit):
        return Key("Move", "activate", False)
    label = _IN_MOVEMENT[unit.order] if phase == "movement" else "Attack" if phase == "combat" else "Repair"
    return Key(label, "activate", True)


def _instructions(game: Game, viewer: Viewer) -> Iterator[str]:
    """What the last step left the players to do. A due step that asks nothing has said that beforehand."""
    battle = game.battle
    events = [event for step in battle.open for event in battle.attempt(step).events]
    for entry in reversed(battle.log[-12:]):
        asked = any(answer.by == "person" for answer in entry.answers) or any(event.dice for event in entry.events)
        if asked or not entry.scheduled:
            events[:0] = entry.events
        if asked or entry.task.name == "phase" or any(event.kind == "instruction" for event in entry.events):
            break
    return (event.text for event in events if event.kind == "instruction" and event.shown_to(viewer.sees))
