"""The secret hands of Stratagems: what a side holds, and how one is offered and played.

A side is asked whenever the points that it has not yet shown could have bought something for that moment, so being
asked gives nothing away. At a real table nobody is asked: the players show their Stratagems when they please.
"""

from moderati.abilities.base import Ability
from moderati.abilities.stratagems.base import HAND, OUTCOME, Stratagem, held, played
from moderati.abilities.stratagems.index import STRATAGEMS, stratagem_of
from moderati.abilities.stratagems.purchase import open_to, repeat_cost
from moderati.abilities.stratagems.timings import TIMINGS
from moderati.abilities.stratagems.tricks import Strategiser
from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Side, opponent
from moderati.engine.units import Unit
from moderati.rules.sequence import PHASES

__all__ = ["at_hand", "held", "may_play", "offer", "play", "respond", "show", "spend", "unshown_points"]

_PASS = Option("pass", "Not now")


def unshown_points(state: State, side: Side) -> int:
    return state.memory.get(f"{HAND}/unshown/{side}", 0)


def _without(ids: tuple[str, ...], one: str) -> tuple[str, ...]:
    return ids[: ids.index(one)] + ids[ids.index(one) + 1 :] if one in ids else ids


def spend(state: State, side: Side, bought: str, cost: int) -> None:
    state.secrets[side][HAND] = _without(held(state, side), bought)
    state.memory[f"{HAND}/unshown/{side}"] = unshown_points(state, side) - cost


def _cost(state: State, hooks: Hooks, side: Side, card: Stratagem) -> int:
    """Of the next copy that a side could play."""
    again = card.id in played(state, side) and repeat_cost(state, hooks, side, card)
    return again or state.tables.stratagem_costs.get(card.id, card.cost)


def _reusing(state: State, hooks: Hooks, side: Side, card_id: str) -> Ability | None:
    """The rule by which a side may play again what it has used."""
    if card_id in played(state, side) and card_id in STRATAGEMS and TIMINGS[STRATAGEMS[card_id].timing].phases:
        for effect in hooks["reuses_stratagem"]:
            cost = state.tables.stratagem_costs.get(card_id, 0)
            if isinstance(effect, Ability) and effect.reuses_stratagem(state, side, cost):
                return effect
    return None


def at_hand(state: State, hooks: Hooks, side: Side) -> list[type[Stratagem]]:
    """What a side holds, and what it may play again."""
    again = [each for each in dict.fromkeys(played(state, side)) if _reusing(state, hooks, side, each)]
    ids = [each for each in held(state, side) if ":" not in each]
    return [stratagem_of(state, side, each) for each in (*ids, *(each for each in again if each not in ids))]


def _now(state: State) -> int:
    """A number for this phase of this round."""
    return 10 * state.round + (list(PHASES).index(state.phase) if state.phase in PHASES else 9)


def may_play(state: State, side: Side, card: Stratagem) -> bool:
    """Whether the phase, and what the side has tried already, allow it."""
    if state.phase not in card.phases or (card.first_round and state.round != 1):
        return False
    if card.once_a_phase and state.memory.get(f"{HAND}/last/{side}/{card.id}") == _now(state):
        return False
    return state.memory.get(f"{HAND}/failed/{side}/{card.id}") != state.round


# Playing one.


def _announce(step: Step, side: Side, card: Stratagem) -> None:
    """Take it from the hand, for all to see."""
    state = step.state
    step.tell(f"{side.title()} plays {card.name}.", kind="stratagem", chosen=card.id)
    if card.id in held(state, side):
        spend(state, side, card.id, _cost(state, step.hooks, side, card))
    elif rule := _reusing(state, step.hooks, side, card.id):
        rule.spend(state.units_of(side)[0], state)
        step.tell(f"{rule.name} lets {side} play it again.", kind="ability", rules=[rule.id], chosen=rule.id)
    state.notes[f"{HAND}/played/{side}"] = (*played(state, side), card.id)
    if card.once_a_phase:
        state.memory[f"{HAND}/last/{side}/{card.id}"] = _now(state)


def _keep(step: Step, side: Side, card: Stratagem) -> None:
    state = step.state
    state.notes[f"{HAND}/played/{side}"] = _without(played(state, side), card.id)
    state.secrets[side][HAND] = (*held(state, side), card.id)
    state.memory[f"{HAND}/unshown/{side}"] = unshown_points(state, side) + _cost(state, step.hooks, side, card)
    state.memory[f"{HAND}/failed/{side}/{card.id}"] = state.round
    step.tell(f"{card.name} does nothing, and is kept for a later round.", kind="stratagem")


def _resolve(step: Step, side: Side, card: Stratagem, unit: Unit | None) -> None:
    cost = step.state.tables.stratagem_costs.get(card.id, card.cost)
    if Strategiser.can_cancel(card, cost) and respond(step, opponent(side), ("enemy-stratagem",)):
        step.tell(f"{card.name} is discarded, and does nothing.", kind="stratagem")
        return
    if card.id in STRATAGEMS:
        step.bring_into_play(card.id)
    for _ in step.crediting([card]):
        if not card.play(step, side, unit):
            _keep(step, side, card)
    if not TIMINGS[card.timing].waits:
        step.settle()


def play(step: Step, side: Side, stratagem_id: str, unit: Unit | None = None) -> None:
    """Play a Stratagem from a side's hand, in answer to `unit` if its timing is about one."""
    card = stratagem_of(step.state, side, stratagem_id)()
    _announce(step, side, card)
    _resolve(step, side, card, unit)


def show(step: Step, side: Side, card: Stratagem) -> None:
    """At a table: play one that breaks into a roll or an attack. It answers the first in this phase that it can."""
    _announce(step, side, card)
    step.state.memory[f"{HAND}/waiting/{side}/{card.id}"] = _now(step.state)
    step.tell(f"{card.name} takes effect {TIMINGS[card.timing].when}, in this phase.", kind="stratagem")


# Offering one.


def _prompt(timing: str, unit: Unit | None) -> str:
    if unit and (event := TIMINGS[timing].event):
        return f"{event.format(unit.name)} Play a Stratagem?"
    return f"Play a Stratagem on {unit.name}?" if unit else "Play a Stratagem?"


def offer(step: Step, side: Side, timings: tuple[str, ...], unit: Unit | None = None) -> bool:
    """Ask a side whether it plays a Stratagem now; True if it did."""
    state, hooks = step.state, step.hooks
    points, reusing = unshown_points(state, side), hooks["reuses_stratagem"]
    if points <= 0 and not reusing:
        return False
    hand, asking, options = held(state, side), False, []
    for card in open_to(state, side, timings, state.phase):
        again = reusing and _reusing(state, hooks, side, card.id)
        holds = again or card.id in hand
        if (asking and not holds) or card.id not in state.tables.stratagem_costs or card.by_hand:
            continue
        due = may_play(state, side, card) and (again or _cost(state, hooks, side, card) <= points)
        if due and card.playable(step, side, unit):
            asking = True
            if holds and card.in_reach(step, side, unit):
                options.append(Option(card.id, card.name, card.summary))
    if not asking:
        return False
    prompt = _prompt(timings[0], unit)
    chosen = step.players.choose(side, "stratagem", prompt, options, decline=_PASS, secret=True, about=unit)
    if chosen is not _PASS:
        play(step, side, chosen.id, unit)
    return chosen is not _PASS


def respond(step: Step, side: Side, timings: tuple[str, ...], unit: Unit | None = None) -> str:
    """Let a side answer an event, and return what its Stratagem makes of it; nothing if it is unchanged."""
    state = step.state
    step.scratch.pop(OUTCOME, None)
    if not state.free_play:
        while offer(step, side, timings, unit) and not step.scratch.get(OUTCOME):
            pass
    for card in open_to(state, side, timings) if state.free_play else ():
        key = f"{HAND}/waiting/{side}/{card.id}"
        if state.memory.get(key) == _now(state) and card.playable(step, side, unit) and not step.scratch.get(OUTCOME):
            del state.memory[key]
            _resolve(step, side, card, unit)
    outcome: str = step.scratch.pop(OUTCOME, "")
    return outcome
