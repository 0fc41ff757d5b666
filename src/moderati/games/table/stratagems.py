"""Playing a Stratagem at a table, where its player says when its moment has come."""

from moderati.abilities.stratagems import hand
from moderati.abilities.stratagems.base import HAND, Stratagem, played
from moderati.abilities.stratagems.index import stratagem_of
from moderati.abilities.stratagems.purchase import repeat_cost
from moderati.abilities.stratagems.timings import TIMINGS, is_due
from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Unit
from moderati.errors import IllegalAnswerError
from moderati.games.table import set_up


def stratagem(step: Step, task: Task) -> None:
    """The task's args name the `card` of a hand, or one that is `shown`. Its unit is the one that the card answers."""
    assert task.side
    state, side, args = step.state, task.side, task.args or {}
    unit = state.units.get(task.unit)
    if shown := args.get("shown"):
        _play_shown(step, side, stratagem_of(state, side, shown)(), unit)
    elif chosen := args.get("card"):
        card = stratagem_of(state, side, chosen)()
        holds = any(each.id == chosen for each in hand.at_hand(state, step.hooks, side))
        if not (holds and is_due(card, state) and hand.may_play(state, side, card) and _play(step, side, card, unit)):
            raise IllegalAnswerError(f"You hold no {card.name} that can be played now.")
    else:  # a step that an earlier release began, whose first answer names the card
        opening = ("strategy", "any-phase") if state.phase == "strategy" else ("any-phase",)
        hand.offer(step, side, ("enemy-move",) if unit else opening, unit)


def _subjects(step: Step, side: Side, card: Stratagem) -> list[Unit]:
    """The units that it could answer."""
    state, timing = step.state, TIMINGS[card.timing]
    units = state.units_of(side if timing.about == "own" else opponent(side))
    if timing.fallen:
        return [unit for unit in units if unit.loss and unit.loss.round == state.round]
    return [unit for unit in units if unit.fielded]


def _play(step: Step, side: Side, card: Stratagem, unit: Unit | None) -> bool:
    """False if it has nothing to act on."""
    timing = TIMINGS[card.timing]
    if timing.waits:
        hand.show(step, side, card)
        return True
    if timing.about:
        units = [
            each for each in _subjects(step, side, card) if unit in (None, each) and card.playable(step, side, each)
        ]
        if not units:
            return False
        unit = step.players.choose_unit(side, "answered", f"{card.name} is played {timing.when}. Which?", units)
    elif not card.playable(step, side, None):
        return False
    set_up.restore_stand_ins(step)
    hand.play(step, side, card.id, unit if timing.about else None)
    return True


def _play_shown(step: Step, side: Side, card: Stratagem, unit: Unit | None) -> None:
    """A real card, of a player whose hand the app never saw."""
    state, key = step.state, f"{HAND}/shown/{side}/{card.id}"
    if card.id not in hand.held(state, side):
        used = key in state.memory or card.id in played(state, side)
        if used and not repeat_cost(state, step.hooks, side, card):
            raise IllegalAnswerError(f"{side.title()} has already played {card.name}.")
        state.secrets[side][HAND] = (*hand.held(state, side), card.id)
    elif card.timing == "scoring":
        raise IllegalAnswerError(f"{side.title()} has already shown {card.name}. It is counted at the end.")
    elif state.memory.get(key) == state.round:
        raise IllegalAnswerError(f"{card.name} did nothing in this round, and is kept for a later one.")
    state.memory[key] = state.round
    step.tell(f"{side.title()} shows {card.name}.", kind="stratagem")
    if card.timing != "scoring" and not _play(step, side, card, unit if card.timing == "enemy-move" else None):
        raise IllegalAnswerError(f"{card.name} has nothing to act on.")
