"""Orders: which a unit may take, issuing them, Shutdown and restarting."""

from moderati.engine.asks import Option, Pick
from moderati.engine.dice import title
from moderati.engine.effects import Hooks
from moderati.engine.situations import CommandCheck
from moderati.engine.state import State, Task
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules import command, groups, reactor, repairs, shields
from moderati.rules.log_text import listed

ORDERS = {
    "first-fire": "Fires one weapon in place of moving, and all of them in Combat.",
    "full-stride": "Moves again in Combat, straight on, in place of attacking.",
    "charge": 'Moves forward, then makes a Smash or Melee attack with a die more for each 3" moved.',
    "emergency-repairs": "Repairs at once with +1 on each die, then acts in Movement or in Combat, not both.",
    "split-fire": "Cannot turn, but each weapon may have its own target.",
    "shutdown": "Drops its shields and does nothing, but sheds 2 heat in Damage Control.",
    "coordinated-strike": "Each gun type fires as one, stronger for each further Knight (provisional).",
}
ORDER_DIE = tuple(ORDERS)[:6]
_FOR_BANNERS = ("first-fire", "full-stride", "charge", "split-fire")


def legal_orders(unit: Unit) -> tuple[str, ...]:
    if isinstance(unit, Titan):
        return () if unit.order == "shutdown" else ORDER_DIE
    if unit.shaken:
        return ()
    return (*_FOR_BANNERS, "coordinated-strike") if unit.entry.lance and _arms_match(unit) else _FOR_BANNERS


def open_orders(state: State, hooks: Hooks, unit: Unit) -> tuple[str, ...]:
    """The legal orders that no effect forbids now."""
    orders = legal_orders(unit)
    if hooks["always_orderable"] and any(each.always_orderable(unit) for each in hooks.on("always_orderable", unit)):
        return orders
    for effect in hooks.on("forbids_order", unit):
        orders = tuple(order for order in orders if not effect.forbids_order(state, unit, order))
    return orders


def _arms_match(banner: Banner) -> bool:
    arms = [sorted(w.id for w in knight.weapons if w.mount == "arm") for knight in banner.entry.knights]
    return all(each == arms[0] for each in arms)


def give(step: Step, unit: Unit, order: str) -> None:
    """Give an order with no check, in place of any other. During the unit's activation, it starts afterwards."""
    for effect in step.each("on_order", unit):
        effect.on_order(step, unit, order)
        if not unit.fielded or (isinstance(unit, Banner) and unit.shaken):
            return
    if order == "shutdown":
        assert isinstance(unit, Titan)
        shut_down(step, unit, "Order")
    elif unit.id == step.active:
        unit.next_order = order
        step.tell(f"{unit.name} will be on {title(order)} once its activation ends.", unit, kind="order")
    else:
        unit.order, unit.next_order = order, ""
        step.tell(f"{unit.name} is on {title(order)}.", unit, kind="order", order=order)
        if order == "emergency-repairs" and isinstance(unit, Titan):
            repairs.make_repairs(step, unit, emergency=True)


def shut_down(step: Step, titan: Titan, cause: str) -> None:
    titan.order, titan.next_order = "shutdown", ""
    titan.this_round["shut-down"] = 1
    titan.marks.pop(reactor.IDLING, None)
    shields.collapse(titan)
    step.tell(f"{cause}: {titan.name} shuts down, and its shields collapse.", titan, kind="order", order="shutdown")


def orderable(state: State, side: Side) -> list[Unit]:
    return [u for u in state.fielded(side) if not u.order and "no-orders" not in u.this_round and legal_orders(u)]


def issue(step: Step, unit: Unit, order: str) -> bool:
    """Check for an order, which squadron or Lance mates may share. A failure ends that player's orders."""
    state = step.state
    check = CommandCheck(unit, "order", order, _sharing(step, unit, order))
    free = order == "shutdown" and state.tables.switches.get("shutdown-needs-no-check", False)
    passed = free or command.check(step, check)
    for each in (unit, *check.mates):
        each.this_round["no-orders"] = 1
        if passed:
            give(step, each, order)
    if "last-order" in unit.this_round:
        for each in _players_units(state, unit):
            if not passed or "last-order" in each.this_round:
                each.this_round["no-orders"] = 1
    elif not passed:
        _after_failure(step, check)
    for effect in step.each("after_order", unit) if passed else ():
        effect.after_order(step, check)
    step.settle()
    return passed


def _sharing(step: Step, unit: Unit, order: str) -> tuple[Unit, ...]:
    if isinstance(unit, Banner) and not groups.leads_lance(unit):
        return ()
    mates = groups.mates(step.state, unit)
    able = (
        [u.id for u in orderable(step.state, unit.side) if order in open_orders(step.state, step.hooks, u)]
        if mates
        else []
    )
    if isinstance(unit, Banner) and any(mate.id in able for mate in mates):
        mates = groups.linked(step, unit)
    options = [Option(mate.id, mate.name, value=mate) for mate in mates if mate.id in able]
    if not options:
        return ()
    prompt = f"Who else takes {title(order)} on the same check?"
    ask = Pick(topic="order-mates", prompt=prompt, side=unit.side, unit=unit.id, options=options, about=order)
    picked = step.ask(ask)
    return tuple(option.value for option in options if option.id in picked)


def _players_units(state: State, unit: Unit) -> list[Unit]:
    """The units that this one's player may still give orders to. An ally's orders are their own affair."""
    return [other for other in orderable(state, unit.side) if other.seat == unit.seat]


def _after_failure(step: Step, check: CommandCheck) -> None:
    waiting = _players_units(step.state, check.unit)
    reprieves = [effect.still_orderable(step, check, waiting) for effect in step.each("still_orderable", check.unit)]
    free = [unit for unit in waiting if any(unit in spared and not only_one for spared, only_one in reprieves)]
    once = [unit for unit in waiting if unit not in free and any(unit in spared for spared, _ in reprieves)]
    for unit in waiting:
        if unit not in free:
            unit.this_round["last-order" if unit in once else "no-orders"] = 1
    for units, what in ((free, "Orders"), (once, "One more order")):
        if units:
            step.tell(f"{what} may still go to {listed(unit.name for unit in units)}.", kind="order")


def orders_step(step: Step, task: Task) -> None:
    """One side issues one order, or passes for the rest of the round."""
    state = step.state
    first = task.side or state.first_player
    side = next((each for each in (first, opponent(first)) if orderable(state, each)), None)
    if side is None:
        return
    step.then(Task("orders", "Issue orders", opponent(side)))
    units = groups.next_seat(state, orderable(state, side))
    options = [
        Option(f"{unit.id} {order}", f"{unit.name}: {title(order)}", ORDERS[order], value=(unit, order))
        for unit in units
        for order in open_orders(state, step.hooks, unit)
    ]
    done = Option("pass", "No more orders")
    chosen = step.players.choose(side, "order", "Issue an order?", options, decline=done, seat=units[0].seat)
    if chosen is done:
        for unit in units:
            unit.this_round["no-orders"] = 1
    else:
        issue(step, *chosen.value)


def restart(step: Step, titan: Titan) -> None:
    if titan.order != "shutdown" or titan.reactor_colour in reactor.OVERLOAD_DIE:
        return
    if "shut-down" in titan.this_round:
        return  # it has only just shut down
    if not step.players.confirm(titan, "restart", f"Try to restart {titan.name}?"):
        return
    need = 3 if titan.heat == 0 else 5
    need = max(need - sum(each.restart_modifier(titan) for each in step.hooks.on("restart_modifier", titan)), 1)
    if step.dice.reaches(titan, "restart", f"Restart {titan.name} on {need}+", need, labels=("Fails", "Restarts")):
        titan.order = ""
    step.tell(f"{titan.name} {'fails to restart' if titan.order else 'restarts'}.", titan, kind="order")
