"""Short simulations from a view, to predict where the units will move."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar, cast

from moderati.bots.cache import SearchCache
from moderati.bots.guessing import with_guesses
from moderati.bots.standard import StandardBot
from moderati.engine.asks import Choose, Decision
from moderati.engine.battle import Battle
from moderati.engine.rolls import Roll
from moderati.engine.state import State
from moderati.engine.step import Step, World
from moderati.engine.table import SIDES, Pose, Side
from moderati.engine.view import Player, View
from moderati.rules import activation, movement

T = TypeVar("T")

_DICE = 0  # any seed will do, so long as it is always the same
_DECLINED = ("target", "stratagem", "swift-killer")


class _Mover(StandardBot):
    """It only moves. One lucky shot would count for more than the difference between two moves."""

    def choose(self, view: View, ask: Decision[T]) -> T:
        if isinstance(ask, Choose) and ask.topic in _DECLINED and ask.decline:
            return cast("T", ask.decline)
        return super().choose(view, ask)


def _middling(_: int, roll: Roll) -> tuple[int, ...]:
    return (roll.sides // 2 + 1,) * roll.count


def guess(view: View) -> Battle:
    """A battle that can be played on by standard bots, with a guess in place of the enemy's secrets."""
    state = with_guesses(view.state, view.hooks).clone()
    bots: dict[str, Player] = {seat: StandardBot() for army in state.armies.values() for seat in army.seats}
    return Battle(view.rulebook, state, World(seed=_DICE, bots=bots), recording=False)


def _only_moving(view: View) -> Battle:
    battle = guess(view)
    battle.world.bots, battle.world.roll = dict.fromkeys(battle.world.bots, _Mover()), _middling
    return battle


def _play_out_moves(battle: Battle, sides: Sequence[Side] = SIDES) -> State:
    def done(state: State) -> bool:
        moving = state.phase == "movement" and any(activation.ready(state, side) for side in sides)
        return not (moving or state.phase == "strategy")

    return battle.run(until=done).state


def after_move(view: View, mover: str) -> State:
    """The battle once the unit that is moving, and then every other in its turn, has moved."""
    battle = _only_moving(view)
    step = Step(battle.rulebook, battle.world, battle.state)
    movement.move(step, battle.state.units[mover])
    step.settle()
    return _play_out_moves(battle)


def after_move_to(view: View, titan: str, pose: Pose) -> State:
    """The same, if that unit's move ends here."""
    battle = _only_moving(view)
    state = battle.state
    if pose[:2] != state.table.poses[titan][:2]:
        state.units[titan].this_round["moved"] = 1
    state.table.poses[titan] = pose
    return _play_out_moves(battle)


def after_orders(view: View, enemy: Side, cache: SearchCache) -> State:
    """The battle once the enemy has moved, played from before any order was given, so that it serves for them all."""
    battle = guess(view)
    for unit in battle.state.fielded():
        unit.order = unit.order if unit.order == "shutdown" else ""
        unit.this_round.pop("no-orders", None)
    agenda = battle.state.agenda
    agenda[:] = [replace(task, side=None) if task.name == "orders" else task for task in agenda]
    return cache.get("orders", enemy, battle.state, lambda _: _play_out_moves(battle, [enemy]))
