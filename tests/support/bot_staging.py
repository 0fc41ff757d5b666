"""Staged positions in which the bots under test play blue."""

from moderati.bots.registry import make_bot
from moderati.engine.state import Task
from moderati.engine.table import Marker
from moderati.rules import orders
from tests.support.staging import Stage, duel


def played(stage, bot="standard", side="blue", **state):
    stage.world.bots[side] = make_bot(bot, 1)
    for name, value in state.items():
        setattr(stage.state, name, value)
    return stage


def facing(blue, green, *, apart=10, bot="standard", **options):
    return played(duel(blue, green, apart=apart, **options), bot)


def alone(blue, x, y, heading=90, *, bot="standard", **options):
    """b1 stands there, and the only enemy is far off, shut down and out of the way."""
    stage = played(Stage([blue], ["warhound"], phase="movement", **options), bot)
    stage.stand("b1", x, y, heading).stand("g1", 46, 46, 270)
    stage.g1.order = "shutdown"
    return stage


def token(stage, x, y, name="objective-1", kind="objective", **fields):
    stage.state.table.markers[name] = Marker(id=name, kind=kind, name=name, **fields)
    return stage.stand(name, x, y)


def march(stage, rounds, unit="b1"):
    """Play the unit's Movement activation in each of the next rounds, and return where it stood after each."""
    trail = []
    for _ in range(rounds):
        stage.state.units[unit].this_round = {}
        stage.activate(unit, "movement")
        trail.append(stage.pose(stage.state.units[unit].models[0]))
        stage.state.round += 1
    return trail


def order_given(stage, unit="b1"):
    stage.state.phase = "strategy"
    stage.load(command=10)
    stage.do(orders.orders_step, Task("orders", side=stage.state.units[unit].side))
    return stage.state.units[unit].order


def drop_shields(titan):
    titan.shields_lost = len(titan.chassis.void_shields) - 1
