"""Playing on a little way from what a view shows."""

from moderati.bots.standard import StandardBot
from moderati.engine.battle import Battle
from moderati.engine.state import State
from moderati.engine.step import Step, World
from moderati.engine.table import Side
from moderati.engine.view import Player, View
from moderati.rules import activation, movement

_DICE = 0  # any seed will do, so long as it is always the same


def guess(view: View) -> Battle:
    """A battle that can be played on, by standard bots. The enemy holds no Stratagems and has no secret targets."""
    state = view.state.clone()
    bots: dict[str, Player] = {seat: StandardBot() for army in state.armies.values() for seat in army.seats}
    return Battle(view.rulebook, state, World(seed=_DICE, bots=bots), recording=False)


def after_moves(view: View, mover: str, enemy: Side) -> State:
    """The battle once the unit that is moving, and then every enemy in its turn, has moved."""
    battle = guess(view)
    step = Step(battle.rulebook, battle.world, battle.state)
    movement.move(step, battle.state.units[mover])
    step.settle()

    def done(state: State) -> bool:
        return state.agenda[0].name != "activation" or not activation.ready(state, enemy)

    return battle.run(until=done).state
