"""Three readings of one staged roll: by the dice, by the exact odds and by the bots' estimate.

The dice are not sampled. Every way in which they can fall is played through the real rules, and weighed by its chance.
"""

from collections import Counter
from itertools import product
from math import prod
from typing import NamedTuple

import pytest

from moderati.battlefield.auras import auras_around
from moderati.bots.board import Board
from moderati.bots.decisions import engineering, gunnery
from moderati.engine.rolls import Roll
from moderati.engine.step import Step
from moderati.engine.units import LOCATIONS, Titan
from moderati.engine.view import View
from moderati.odds.prompts import option_odds
from moderati.odds.reactor import Strain, reactor_odds
from moderati.odds.repairs import chance_of_repairs
from moderati.rules import combat, reactor, repairs
from moderati.rules.guns import guns_of
from tests.support.staging import BLANK

SAME = 1e-9


class Readings(NamedTuple):
    """Each is a tuple of the same measures. The bots' are in units of their own, or None for a side effect."""

    dice: tuple
    odds: tuple
    bots: tuple


def _ways(roll):
    """Each way that a roll can fall, band by band, with its chance."""
    again = max(roll.reroll_below - 1, 0) / roll.sides
    chances = Counter()
    for face in range(1, roll.sides + 1):
        band = max(each.lowest for each in roll.meanings() if each.lowest <= face)
        chances[band] += (again + (face >= roll.reroll_below)) / roll.sides
    ways = Counter()
    for faces in product(chances, repeat=roll.count):
        ways[tuple(sorted(faces))] += prod(chances[face] for face in faces)
    return list(ways.items())


class _Branching(Step):
    """It follows a path through the dice, and leaves the turnings that it did not take in `untried`."""

    def ask(self, ask):
        if not isinstance(ask, Roll):
            self.asks.append(ask)
            answer = self.script.get(ask.topic)
            return answer(ask) if answer else super().ask(ask)
        if ask.topic == "reactor" and self.calm:
            return (BLANK,) * ask.count
        ways, depth = _ways(ask), len(self.taken)
        if depth >= len(self.path) and self.chance > SAME**2:
            self.untried += [[*self.taken, way] for way in range(1, len(ways))]
        self.taken.append(self.path[depth] if depth < len(self.path) else 0)
        faces, chance = ways[self.taken[-1]]
        self.chance *= chance
        return faces

    def later(self, _consequence):
        """What follows a Titan's death, or its spirit's waking, is no part of the roll."""


def expected(stage, rulebook, play, measure, script=None, calm=True):
    """The mean of `measure(step)` after `play(step)`, over every fall of the dice."""
    untried, totals = [[]], None
    while untried:
        step = _Branching(rulebook, stage.world, stage.state.clone())
        step.path, step.taken, step.untried, step.chance = untried.pop(), [], untried, 1.0
        step.asks, step.script, step.calm = [], script or {}, calm
        play(step)
        values = [step.chance * value for value in measure(step)]
        totals = [sum(pair) for pair in zip(totals, values, strict=True)] if totals else values
    return tuple(totals)


def _board(stage, rulebook):
    return Board(View(rulebook, stage.state, "blue"), "blue", 0)


def _structure(unit):
    if not unit.fielded:
        return 0
    if isinstance(unit, Titan):
        return sum(map(unit.structure_left, LOCATIONS))
    return len(unit.standing) * unit.chassis.structure_per_model - unit.structure_lost


def _fullest(ask):
    """The way to fire that uses every optional rule, and is not aimed."""
    ways = [option for option in ask.options if option.value and not option.value.location]
    return max(ways, key=lambda option: len(option.value.attack.using), default=ask.options[0])


def attack(stage, rulebook):
    """b1 fires its first weapon at g1. The measures are the shield levels and the Structure that g1 loses."""
    state, before, gun = stage.state, stage.g1, guns_of(stage.b1)[0]
    shielded = bool(isinstance(before, Titan) and before.shield_save)

    def play(step):
        combat.attack_target(step, step.state.units["b1"], step.state.units["g1"], [gun.key])

    def measure(step):
        after = step.state.units["g1"]
        levels = len(before.chassis.void_shields) - 1 if shielded and not after.fielded else 0
        levels = (levels or after.shields_lost) - before.shields_lost if shielded else 0
        return levels, _structure(before) - _structure(after)

    script = {"weapon": lambda ask: _fullest(ask).id, "casualty": lambda ask: ask.options[0].id}
    dice, board = expected(stage, rulebook, play, measure, script), _board(stage, rulebook)
    fresh = _Branching(rulebook, stage.world, state.clone())
    fresh.asks, fresh.script = [], {"weapon": lambda ask: ask.decline}
    play(fresh)
    ask = next(ask for ask in fresh.asks if ask.topic == "weapon")
    preview = option_odds(state, fresh.hooks, ask).get(_fullest(ask).id)
    odds = (preview.shields_lost, preview.structure_lost) if preview else (0, 0)

    fire = _fullest(ask).value
    estimate = fire and gunnery.Firing(board, stage.b1, before).punch(fire)
    if not estimate:
        return Readings(dice, odds, (0, 0))
    if shielded and estimate.hits.void_saves:
        return Readings(dice, odds, (estimate.strips(before), None))
    return Readings(dice, odds, (None, estimate.harm(board.condition(before), fire.attack.shot.arc)[0]))


def push(stage, rulebook):
    """b1 pushes its reactor. The measures are the heat gained, and the chance that the action is lost."""
    titan, hooks = stage.b1, rulebook.hooks(stage.state.effects)

    def play(step):
        step.went_ahead = reactor.push(step, step.state.units["b1"], "A push")

    def measure(step):
        return step.state.units["b1"].heat - titan.heat, not step.went_ahead

    dice = expected(stage, rulebook, play, measure, calm=False)
    tags = [tag for occasion in ("push", "command") for tag in auras_around(stage.state, hooks, occasion, titan)]
    odds, bots = reactor_odds(titan, [Strain()], hooks, tags), _board(stage, rulebook).reactor(titan)
    return Readings(dice, (odds.mean_heat - titan.heat, odds.awakened), (bots.push_cost(), bots.balks))


def repair(stage, rulebook, action):
    """b1, which needs this one repair and no other, makes a Repair roll. The measure is the chance of making it."""
    titan, hooks = stage.b1, rulebook.hooks(stage.state.effects)

    def play(step):
        repairs.make_repairs(step, step.state.units["b1"])

    script = {"repair": lambda ask: ask.options[0].id}
    dice = expected(stage, rulebook, play, lambda step: [step.state.units["b1"] != titan], script)
    odds = chance_of_repairs(titan, [action], hooks, auras_around(stage.state, hooks, "repair", titan))
    board = _board(stage, rulebook)
    worth = engineering.repair_roll_worth(board, titan, 0) / engineering.repair_worth(board, titan, action)
    return Readings(dice, (odds,), (worth,))


def _way(change):
    return (change > SAME) - (change < -SAME)


def agree(with_it, without):
    """Assert the contract for one roll, and return whether the rule changed the dice."""
    assert with_it.odds == pytest.approx(with_it.dice, abs=SAME), "the exact odds differ from the dice"
    moved = [_way(a - b) for a, b in zip(with_it.dice, without.dice, strict=True)]
    for way, now, before in zip(moved, with_it.bots, without.bots, strict=True):
        if way and (now, before) != (None, None):
            assert _way((now or 0) - (before or 0)) == way, "the bots' estimate does not follow"
    return any(moved)
