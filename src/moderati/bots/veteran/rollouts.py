"""Short simulations from a view, to predict where the enemy will move."""

from dataclasses import replace

from moderati.bots.cache import SearchCache
from moderati.bots.guessing import with_guesses
from moderati.bots.standard import StandardBot
from moderati.engine.battle import Battle
from moderati.engine.state import State
from moderati.engine.step import Step, World
from moderati.engine.table import Side
from moderati.engine.view import Player, View
from moderati.rules import activation, movement

_DICE = 0  # any seed will do, so long as it is always the same


def guess(view: View) -> Battle:
    """A battle that can be played on by standard bots, with a guess in place of the enemy's secrets."""
    state = with_guesses(view.state, view.hooks).clone()
    bots: dict[str, Player] = {seat: StandardBot() for army in state.armies.values() for seat in army.seats}
    return Battle(view.rulebook, state, World(seed=_DICE, bots=bots), recording=False)


def _play_out_moves(battle: Battle, enemy: Side) -> State:
    def done(state: State) -> bool:
        moving = state.phase == "movement" and bool(activation.ready(state, enemy))
        return not (moving or state.phase == "strategy")

    return battle.run(until=done).state


def after_move(view: View, mover: str, enemy: Side) -> State:
    """The battle once the unit that is moving, and then every enemy in its turn, has moved."""
    battle = guess(view)
    step = Step(battle.rulebook, battle.world, battle.state)
    movement.move(step, battle.state.units[mover])
    step.settle()
    return _play_out_moves(battle, enemy)


def after_orders(view: View, enemy: Side, cache: SearchCache) -> State:
    """The battle once the enemy has moved, played from before any order was given, so that it serves for them all."""
    battle = guess(view)
    for unit in battle.state.fielded():
        unit.order = unit.order if unit.order == "shutdown" else ""
        unit.this_round.pop("no-orders", None)
    agenda = battle.state.agenda
    agenda[:] = [replace(task, side=None) if task.name == "orders" else task for task in agenda]
    return cache.get("orders", enemy, battle.state, lambda _: _play_out_moves(battle, enemy))
