"""A force at a glance: a row for each unit, with the keys that this phase calls for."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from moderati.engine.dice import title
from moderati.engine.effects import Hooks
from moderati.engine.situations import CommandCheck, Push, Repair
from moderati.engine.state import State
from moderati.engine.units import Titan, Unit
from moderati.games.game import Game
from moderati.games.table import manual_activations
from moderati.games.table.levels import DICE, TERMINALS
from moderati.games.table.sheets.answerer import BOOSTS
from moderati.games.table.sheets.draft import SHEET, draft_of
from moderati.games.table.sheets.progress import progress, waiting_ask
from moderati.games.table.unit_edits import orders_for
from moderati.rules import activation, command, movement, orders, reactor, repairs, shields
from moderati.rules.attack_profile import can_push
from moderati.ui.terminals import Terminal, terminal_of

MINUS = "\N{MINUS SIGN}"
_IN_MOVEMENT = {"first-fire": "Fire", "charge": "Charge"}
_REPAIRS_BESIDE_A_UNIT = 2


class Key(NamedTuple):
    label: str
    small: str  # under the label
    says: str  # to a screen reader, after the unit's name
    action: str
    args: tuple[tuple[str, Any], ...]
    style: str = ""  # "go" opens something, and "count" may be tapped again at once


class Row(NamedTuple):
    terminal: Terminal
    keys: tuple[Key, ...]
    done: bool
    note: str  # in place of keys

    @property
    def face(self) -> tuple[Hashable, ...]:
        """All that it shows."""
        return self.terminal.face, repr(self.keys), self.done, self.note


def _key(label: str, small: str, says: str, action: str, style: str = "", **args: Any) -> Key:
    return Key(label, small, says, action, tuple(args.items()), style)


def row_of(game: Game, unit: Unit, state: State, hooks: Hooks, level: str) -> Row:
    step = next((step for step in game.battle.open if step.task.unit == unit.id), None)
    held = sum(task.unit == unit.id for each in game.battle.open for task in each.held)
    keys: tuple[Key, ...] = ()
    note = f"{held} change{'s wait' if held > 1 else ' waits'}" if held else ""
    waits = step is not None and waiting_ask(game, step) is not None
    if step and not waits:
        note = note or "Under way"
    elif state.over or not state.round or note:
        pass
    elif level == TERMINALS:
        keys = tuple(_marker_keys(unit, state))
    elif step and step.task.name == SHEET:
        keys = tuple(_further_keys(game, unit, state, hooks))
    else:
        keys = tuple(_die_by_die_keys(unit, state) if level == DICE else _sheet_keys(unit, state, hooks))
    done = state.phase in unit.this_round and unit.fielded and (not step or (waits and not draft_of(step.task).shown))
    return Row(terminal_of(unit, state, hooks), keys, done, note)


def activation_name(unit: Unit, state: State) -> str:
    """What its activation in this phase is called; empty if it has none left."""
    phase = state.phase
    if phase not in manual_activations.ACTIVE_PHASES or not activation.may_activate(state, unit):
        return ""
    if not unit.fielded:
        return "Arrive"
    if manual_activations.only_moves(phase, unit):
        return "Move"
    return _IN_MOVEMENT[unit.order] if phase == "movement" else "Attack" if phase == "combat" else "Repair"


def _die_by_die_keys(unit: Unit, state: State) -> Iterator[Key]:
    orderable = state.phase == "strategy" and unit in orders.orderable(state, unit.side)
    if name := "Order" if orderable else activation_name(unit, state):
        args = {"step": "order" if orderable else "activate", "unit": unit.id, "phase": state.phase}
        yield _key(name, "", name, "start", "go", **args)
        if name not in ("Move", "Arrive"):
            yield _key("By hand", "", "By hand", "start", unaided=True, **args)


def _on_sheet(unit: Unit, state: State, label: str, small: str, says: str, style: str = "", **args: Any) -> Key:
    return _key(label, small, says, "sheet", style, unit=unit.id, phase=state.phase, **args)


def _before_repairs(unit: Unit, state: State) -> Key | None:
    """What the reactor does by itself as Damage Control begins."""
    if not (isinstance(unit, Titan) and activation_name(unit, state) == "Repair"):
        return None
    if unit.order == "shutdown" and unit.heat:
        return _on_sheet(unit, state, "Cool", f"{MINUS}{repairs.SHUTDOWN_COOLING} heat", "Cool", "go")
    sides = reactor.OVERLOAD_DIE.get(unit.reactor_colour)
    return _on_sheet(unit, state, "Overload", f"roll a D{sides}", "Overload", "go alarm") if sides else None


def _sheet_keys(unit: Unit, state: State, hooks: Hooks) -> Iterator[Key]:
    name = activation_name(unit, state)
    if first := _before_repairs(unit, state):
        yield first
    elif name == "Repair" and isinstance(unit, Titan):
        if wanted := repairs.repairs_wanted(Repair(unit, state=state), hooks):
            yield from _repair_keys(unit, state, wanted, repairs.repair_roll(Repair(unit, state=state), hooks).dice)
    elif name == "Move":
        allowed = movement.allowance(unit, hooks, state.tables)
        if isinstance(unit, Titan) and allowed.speed and _pushes_plainly(unit, state, hooks):
            yield from _push_keys(unit, state)
        yield _on_sheet(unit, state, name, f'{allowed.most_inches or allowed.speed:g}"', name, "go", show=True)
    elif name:
        yield _on_sheet(unit, state, name, "", name, "go", show=True)


def _further_keys(game: Game, unit: Unit, state: State, hooks: Hooks) -> Iterator[Key]:
    """Beside a unit whose sheet is still open."""
    step = next(step for step in game.battle.open if step.task.unit == unit.id)
    sheet = progress(game, step)
    if not sheet.draft.shown and sheet.waiting_at and sheet.repair_roll:
        wanted = [option for option in sheet.waiting_at.options if option.value]
        yield from _repair_keys(unit, state, wanted, sheet.repair_roll.count)
    elif sheet.draft.shown:
        yield _on_sheet(unit, state, "Sheet", "open", "Sheet", "go", show=True)
    elif sheet.boost:
        if any(each in sheet.boost.candidates() and each not in sheet.draft.pushes for each in BOOSTS):
            yield from _push_keys(unit, state)
        yield _on_sheet(unit, state, "Move", "pushed", "Move", "go", show=True)


def _pushes_plainly(titan: Titan, state: State, hooks: Hooks) -> bool:
    """The keys beside a unit have no blank face, so they will not do if a rule makes that one count."""
    return can_push(titan, state.tables) and not reactor.reactor_roll(Push(titan, state=state), hooks).waking


def _push_keys(unit: Unit, state: State) -> Iterator[Key]:
    for face in (reactor.ONE_HEAT, reactor.TWO_HEAT):
        yield _on_sheet(unit, state, f"+{reactor.HEAT[face]}", "push", f"Push, {face}", "hot", push="", face=face)


def short_repair(action: str) -> str:
    kind, _, which = action.partition(":")
    return which.title() if kind == "critical" else {"vent": "Vent", "weapon": "Gun"}.get(kind, "Void")


def _repair_keys(unit: Unit, state: State, wanted: list[Any], dice: int) -> Iterator[Key]:
    for option in wanted[:_REPAIRS_BESIDE_A_UNIT]:
        yield _on_sheet(
            unit, state, short_repair(option.id), f"{option.cost}+", option.label, "count", repair=option.id
        )
    yield _on_sheet(unit, state, f"{dice}D6", "repair", "Repair", "go", show=True)


def _marker_keys(unit: Unit, state: State) -> Iterator[Key]:
    """With terminals only: the two markers that move most in this phase."""
    if first := _before_repairs(unit, state):
        yield first
    elif isinstance(unit, Titan) and unit.fielded and state.phase in manual_activations.ACTIVE_PHASES:
        mending = state.phase == "damage-control"
        hot, shielded = unit.heat < len(unit.chassis.reactor) - 1, bool(unit.shield_save)
        if unit.heat if mending else hot:
            heat = -1 if mending else 1
            label, says = (f"{MINUS}1", "Heat down") if mending else ("+1", "Heat up")
            yield _key(label, "heat", says, "edit", "count hot", unit=unit.id, add={"heat": heat})
        if unit.shields_lost and shields.can_restore(unit) if mending else shielded:
            label, says = ("+1", "Shields up") if mending else (f"{MINUS}1", "Shields down")
            yield _key(label, "void", says, "edit", "count", unit=unit.id, add={"shields_lost": -1 if mending else 1})


class OrderRow(NamedTuple):
    unit: Unit
    needs: str  # its Command check
    keys: list[Key | None]  # one for each of the sheet's columns
    checks: bool  # it may still roll for an order

    @property
    def face(self) -> tuple[Hashable, ...]:
        """All that it shows."""
        return self.unit.id, self.unit.side, self.unit.name, self.needs, repr(self.keys), self.checks


ORDER_NAMES = {"emergency-repairs": "Repairs", "shutdown": "Shut down", "coordinated-strike": "Coord. Strike"}


def order_row(unit: Unit, state: State, hooks: Hooks, level: str) -> OrderRow:
    legal, keys = orders.open_orders(state, hooks, unit), list[Key | None]()
    columns = [each if each in orders_for(unit) else "" for each in orders.ORDER_DIE]
    if "coordinated-strike" in legal:
        columns[columns.index("")] = "coordinated-strike"
    usual = command.passes_on(CommandCheck(unit, "order", state=state), hooks)
    for order in columns:
        name, needs = ORDER_NAMES.get(order) or title(order), usual
        if order in legal:
            needs = command.passes_on(CommandCheck(unit, "order", order, state=state), hooks)
        small = f"{needs}+" if needs != usual else ""
        if not order or (order not in legal and order != unit.order):
            keys.append(None)
        elif unit.order or level == TERMINALS:
            chosen = "" if order == unit.order else order
            keys.append(
                _key(name, small, title(order), "edit", "" if chosen else "on", unit=unit.id, set={"order": chosen})
            )
        else:
            keys.append(_on_sheet(unit, state, name, small, title(order), order=order))
    return OrderRow(unit, f"{usual}+" if usual <= 10 else "fails", keys, bool(legal) and not unit.order)
