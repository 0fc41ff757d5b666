"""The secret hands of Stratagems, and the moments at which they are offered.

A side is asked whenever the points that it has not yet shown could have bought something for that moment, so being
asked gives nothing away.
"""

from functools import cache

from moderati.abilities.stratagems.base import HAND, Stratagem
from moderati.abilities.stratagems.outflank import Outflank, outflank_cost
from moderati.abilities.stratagems.purchase import STRATAGEMS, purchase
from moderati.engine.asks import Option
from moderati.engine.effects import Effect
from moderati.engine.questions import Travel
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.units import Unit
from moderati.rules.log_text import counted, listed


def held(state: State, side: Side) -> tuple[str, ...]:
    return state.secrets[side].get(HAND, ())


def unshown_points(state: State, side: Side) -> int:
    return state.memory.get(f"{HAND}/unshown/{side}", 0)


def _spend(state: State, side: Side, bought: str, cost: int) -> None:
    state.secrets[side][HAND] = tuple(each for each in held(state, side) if each != bought)
    state.memory[f"{HAND}/unshown/{side}"] = unshown_points(state, side) - cost


def play(step: Step, side: Side, stratagem_id: str, mover: Unit | None = None) -> None:
    """Play a Stratagem from a side's hand. One for an enemy's move needs the `mover`."""
    state, stratagem = step.state, STRATAGEMS[stratagem_id]()
    step.tell(f"{side.title()} plays {stratagem.name}.", kind="stratagem")
    step.bring_into_play(stratagem_id)
    if stratagem.play(step, side, mover):
        _spend(state, side, stratagem_id, state.tables.stratagem_costs[stratagem_id])
    else:
        state.memory[f"{HAND}/failed/{side}/{stratagem_id}"] = state.round
        step.tell(f"{stratagem.name} does nothing, and is kept for a later round.", kind="stratagem")
    step.settle()


@cache
def _timed(timings: tuple[str, ...]) -> list[Stratagem]:
    return [stratagem() for stratagem in STRATAGEMS.values() if stratagem.timing in timings]


def offer(step: Step, side: Side, timings: tuple[str, ...], mover: Unit | None = None) -> bool:
    """Ask a side whether it plays a Stratagem now; True if it did."""
    state = step.state
    points = unshown_points(state, side)
    possible = [
        stratagem
        for stratagem in _timed(timings)
        if state.tables.stratagem_costs.get(stratagem.id, points + 1) <= points
        and state.memory.get(f"{HAND}/failed/{side}/{stratagem.id}") != state.round
        and stratagem.playable(step, side, mover)
    ]
    if not possible:
        return False
    options = [Option(each.id, each.name, each.summary) for each in possible if each.id in held(state, side)]
    prompt = f"Play a Stratagem on {mover.name}?" if mover else "Play a Stratagem?"
    wait = Option("pass", "Not now")
    chosen = step.players.choose(side, "stratagem", prompt, options, decline=wait, secret=True, about=mover)
    if chosen is not wait:
        play(step, side, chosen.id, mover)
    return chosen is not wait


class Hand(Effect):
    id = "stratagems"
    name = "Stratagems"
    turn = 60

    def muster(self, step: Step) -> None:
        state = step.state
        asks = [purchase(state, step.hooks, side) for side in SIDES]
        for side, ask, bought in zip(SIDES, asks, step.ask_together(asks), strict=True):
            state.secrets[side][HAND] = tuple(option.id for option in ask.options if option.id in bought)
            state.memory[f"{HAND}/unshown/{side}"] = ask.budget
            rules = [effect.rule_id for effect in step.hooks["asset_points"]]
            step.tell(f"{side.title()} has {counted(ask.budget, 'Stratagem point')}.", kind="stratagem", rules=rules)
            names = [option.label for option in ask.options if option.id in bought]
            step.tell(f"{side.title()} buys {listed(names)}.", kind="stratagem", only=side)
        for side in (state.controller, opponent(state.controller)):
            self._deploy(step, side, asks[0].for_assets)

    def _deploy(self, step: Step, side: Side, for_assets: int) -> None:
        state, flankers = step.state, []
        before = unshown_points(state, side)
        for bought in held(state, side):
            stratagem_id, _, unit_id = bought.partition(":")
            if unit_id:
                flankers.append(state.units[unit_id])
            elif STRATAGEMS[stratagem_id].timing == "deployment":
                play(step, side, stratagem_id)
        # Whatever was for Assets alone and went unspent can be hiding nothing.
        state.memory[f"{HAND}/unshown/{side}"] = min(unshown_points(state, side), before - for_assets)
        for unit in flankers:
            _spend(state, side, f"{Outflank.id}:{unit.id}", outflank_cost(unit))
        if flankers:
            step.bring_into_play(Outflank.id)
            Outflank().hold_back(step, side, flankers)

    def _take_turns(self, step: Step, timings: tuple[str, ...]) -> None:
        """The sides alternate, and a pass is final."""
        sides = list(step.state.turn_order)
        while sides:
            sides = [side for side in sides if offer(step, side, timings)]

    def strategy_phase(self, step: Step) -> None:
        self._take_turns(step, ("strategy", "any-phase"))

    def phase_opens(self, step: Step) -> None:
        # At a real table the players say when they spring one, rather than being asked at every turn.
        if step.state.phase != "strategy" and not step.state.free_play:
            self._take_turns(step, ("any-phase",))

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        if (travel.moved or travel.turned) and not forced and not step.state.free_play:
            while unit.fielded and offer(step, opponent(unit.side), ("enemy-move",), unit):
                pass

    def score(self, step: Step) -> None:
        for side in SIDES:
            for bought in held(step.state, side):
                if STRATAGEMS[bought].timing == "scoring":
                    play(step, side, bought)
