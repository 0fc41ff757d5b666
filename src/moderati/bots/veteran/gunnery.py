"""Targets chosen by the exact odds, counting what the friends that have yet to fire will add."""

from collections.abc import Sequence
from dataclasses import replace

from moderati.bots.board import Board
from moderati.bots.decisions import gunnery
from moderati.bots.estimates.matchup import Mode, bears
from moderati.bots.estimates.salvo import SHIELDS_WORTH, weak_spots
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.engine.asks import Choose
from moderati.engine.situations import Attack
from moderati.engine.units import LOCATIONS, Banner, Fixture, Titan, Unit
from moderati.odds.outcome import BannerOutcome
from moderati.rules import activation
from moderati.rules.attack_profile import sight_for
from moderati.rules.guns import SMASH, Gun, guns_of

_CLOSE_CALL = 0.45  # a target is looked at again if it seems at least this good a share of the best
_MOST_LOOKED_AT = 3
_STRUCTURE, _CRITICAL, _DISABLED = 0.04, 0.1, 0.06  # each as a share of a Titan
_SILENCED = 0.12  # what a kill gains by coming before its victim has fired


def attacks_on(board: Board, unit: Unit, target: Unit, guns: Sequence[Gun]) -> list[Attack]:
    """A unit's attacks as it would make them, the weakest first."""
    shot = gunnery.best_shot(board, unit, target, guns)
    matchup, keys = board.matchup(unit, target, now=True), {gun.key for gun in guns}
    bare = board.tables.unshielded(board.condition(target))
    attacks = []
    for gun in matchup.guns:
        wanted = gun.key in keys and bears(gun.weapon, shot)
        if barrel := wanted and matchup.barrel(gun, shot.distance, sight_for(gun.weapon, shot), shot.tags, Mode()):
            attack = Attack(unit, target, gun.weapon, shot, copies=len(gun.models), state=board.state)
            attack.maximal, attack.extra_dice = bool(barrel.plain.heat), 2 * (gun.key == SMASH)
            harms = [(barrel.plain.harm(bare, shot.arc)[0], "")]
            if (aimed := barrel.aimed) and (aimed.hits.melee or not board.condition(target).levels):
                harms += [(aimed.harm(bare, shot.arc, at)[0], at) for at in weak_spots(bare, aimed)]
            attacks.append((max(harms)[0] / (barrel.plain.saves + 0.1), replace(attack, location=max(harms)[1])))
    return [attack for _, attack in sorted(attacks, key=lambda each: each[0])]


def loss(board: Board, target: Unit, attacks: Sequence[Attack]) -> float:
    """The share of a unit that these attacks take away, by the exact odds."""
    from moderati.odds.volley import volley_odds  # NumPy is slow to import, and only this bot needs it

    if not attacks:
        return 0.0
    outcome = volley_odds(target, attacks, board.hooks, board.state.tables)
    condition, alive = board.condition(target), 1 - outcome.destroyed
    kill = outcome.destroyed * (1 - condition.worn + _SILENCED * ("combat" not in target.this_round))
    if isinstance(outcome, BannerOutcome):
        assert isinstance(target, Banner)
        whole = len(target.models) * target.chassis.structure_per_model
        return kill + (alive * (len(outcome.structure_left) - 1) - outcome.mean_structure_left) / whole
    assert isinstance(target, Titan)
    structure = alive * sum(map(target.structure_left, LOCATIONS)) - outcome.mean_structure_left
    levels = sum((n - target.critical[at]) * p for at in LOCATIONS for n, p in enumerate(outcome.critical[at]))
    disabled = sum(outcome.disabled) - alive * len(target.disabled)
    shields = (alive * condition.levels - outcome.mean_shields_left) / (len(target.chassis.void_shields) - 1)
    return kill + _STRUCTURE * structure + _CRITICAL * levels + _DISABLED * disabled + SHIELDS_WORTH * shields


def score(board: LookaheadBoard, target: Unit, attacks: Sequence[Attack]) -> float:
    """What these attacks are worth in the last round, when a wound counts only if it kills or cripples."""
    from moderati.odds.volley import volley_odds

    if not attacks or board.score_plan is None:
        return 0.0
    outcome = volley_odds(target, attacks, board.hooks, board.state.tables)
    kill_value, vp = board.score_plan.kill_value(target), board.priorities().vp
    crippled = 0.0 if isinstance(outcome, BannerOutcome) or target.compromised else outcome.compromised
    return outcome.destroyed * board.worth(target) + crippled * kill_value.crippled * vp


def _follow_up(board: Board, unit: Unit, marks: Sequence[Unit]) -> dict[str, list[Attack]]:
    """By target, the attacks of the friends that would turn on it once its shields were down."""
    attacks: dict[str, list[Attack]] = {mark.id: [] for mark in marks}
    for friend in [each.unit for each in board.nearest(board.figure(unit), unit.side)]:
        fires = activation.may_activate(board.state, friend) and friend.order != "full-stride"
        if not fires or board.state.phase != "combat":
            continue
        guns, foes = guns_of(friend), [each.unit for each in board.nearest(board.figure(friend), board.enemy)]
        best = max(gunnery.salvo_worth(board, friend, foe, guns) for foe in (*foes, *marks))
        for mark in marks:
            if best > 0 and gunnery.salvo_worth(board, friend, mark, guns) >= 0.6 * best:
                attacks[mark.id] += attacks_on(board, friend, mark, guns)
    return attacks


def target(board: LookaheadBoard, ask: Choose) -> str:
    unit, guns = board.state.units[ask.unit], ask.about
    if board.state.phase != "combat":
        return gunnery.target(board, ask)
    worths = {o.id: (gunnery.salvo_worth(board, unit, o.value, guns), o.value) for o in ask.options if o.value}
    ranked = sorted(worths.values(), key=lambda each: -each[0])[:_MOST_LOOKED_AT]
    last = not board.rounds_left and board.score_plan is not None
    marks = [mark for worth, mark in ranked if worth > _CLOSE_CALL / (1 + 2 * last) * ranked[0][0] > 0]
    if len(marks) < 2 or any(isinstance(mark, Fixture) for mark in marks):
        return gunnery.target(board, ask)
    others = _follow_up(board, unit, marks)

    def gain(mark: Unit) -> float:
        own, rest = attacks_on(board, unit, mark, guns), others[mark.id]
        if last:
            added = score(board, mark, [*own, *rest]) - score(board, mark, rest) / 2
            return float(round(added + worths[mark.id][0] / 8, 6))
        added = loss(board, mark, [*own, *rest]) - loss(board, mark, rest)
        return float(round(added * board.worth(mark) + worths[mark.id][0] / 2, 6))

    chosen: Unit = max(marks, key=gain)
    return chosen.id
