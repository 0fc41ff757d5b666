"""The choices that cards and missions ask for: Secondaries, secret targets, tokens to pick up, reserves."""

from math import dist

from moderati.bots.board import Board
from moderati.bots.card_values import UNDER_PRIMARY, USUAL_VP
from moderati.bots.objectives.assignments import nearest_to
from moderati.engine.asks import Choose, Pick
from moderati.engine.table import Area
from moderati.engine.units import Banner, Titan, Unit, unit_of
from moderati.geometry.outline import outline
from moderati.rules.guns import guns_of, is_melee
from moderati.rules.prizes import Kill, Objective, Prize, Sacrifice, Visit


def _prizes_of(board: Board, card: str) -> list[Prize]:
    """What a Secondary would pay this side for."""
    held = board.view.rulebook.effects[card](board.side)
    return list(held.prizes(board.state)) if isinstance(held, Objective) else []


def secondary_yield(board: Board, card: str) -> float:
    vp = USUAL_VP.get(card, 1.0) + sum(UNDER_PRIMARY.get(effect.id, {}).get(card, 0) for effect in board.hooks.effects)
    prizes = _prizes_of(board, card)
    if any(isinstance(prize, Kill) and prize.manner == "melee" for prize in prizes):
        own = board.state.units_of(board.side)
        vp *= sum(any(is_melee(gun.weapon) for gun in guns_of(unit, with_smash=False)) for unit in own)
    elif any(isinstance(prize, Visit) for prize in prizes):
        vp *= max([figure.speed for figure in board.figures(board.side)], default=0) >= 8 or 0.4
    return min(vp, 8.0)


def bearers_goal(board: Board, card: str) -> Area | None:
    """Where a Secondary wants its secretly chosen model to go, if anywhere."""
    for prize in _prizes_of(board, card):
        if isinstance(prize, Sacrifice):
            return prize.best[0]
        if isinstance(prize, Visit) and prize.bearers is not None and isinstance(prize.place, Area):
            return prize.place
    return None


def bearers(board: Board) -> list[str]:
    """This side's models that secretly carry something."""
    visits = [prize for prize in board.prizes if isinstance(prize, Visit) and prize.side == board.side]
    return [model for visit in visits for model in visit.bearers or ()]


def secondary(board: Board, ask: Choose) -> str:
    return max(ask.options, key=lambda option: secondary_yield(board, option.id)).id


def _toughness(unit: Unit) -> float:
    return unit.scale * (1 if isinstance(unit, Titan) else len(unit.models))


def secret_targets(board: Board, ask: Pick) -> tuple[str, ...]:
    """Pick the weakest enemies, and of those the nearest."""

    def effort(unit_id: str) -> float:
        foe = board.figure(board.state.units[unit_id])
        return _toughness(foe.unit) + min([foe.gap(me) for me in board.figures(board.side)], default=0) / 20

    return tuple(sorted([option.id for option in ask.options], key=effort)[: ask.most])


def secret_own(board: Board, ask: Pick) -> tuple[str, ...]:
    """Pick the strongest unit to duel or to be guarded, and the quickest to carry something."""
    goal = bearers_goal(board, ask.about)

    def fitness(model: str) -> float:
        unit = board.state.units[unit_of(model)]
        if goal is None:
            return _toughness(unit)
        figure = board.figure(unit)
        x, y = nearest_to(goal, figure.x, figure.y)
        return -dist((x, y), (figure.x, figure.y)) / (figure.speed + 0.1) - unit.entry.points / 400

    return tuple(sorted([option.id for option in ask.options], key=fitness, reverse=True)[: ask.most])


def secure_ground(board: Board, ask: Choose) -> str:
    """The piece that is farthest from the enemy's zone and from the middle, where the fighting will be."""
    table = board.state.table

    def remoteness(piece_id: str) -> float:
        piece = table.piece(piece_id)
        points = outline(piece.shape).points if piece and piece.shape else ()
        threats = (table.zones[board.enemy], table.centre)
        return sum(min([dist(p, nearest_to(area, *p)) for p in points], default=0) for area in threats)

    return max(ask.options, key=lambda option: remoteness(option.id)).id


def carrier(board: Board, ask: Choose) -> str:
    banner = board.state.units[ask.unit]
    leader = banner.leader if isinstance(banner, Banner) else ""
    return max(ask.options, key=lambda option: option.id == leader).id  # the last of them to fall


def everything(_: Board, ask: Pick) -> tuple[str, ...]:
    return tuple(option.id for option in ask.options)[: ask.most]


def reserves(_: Board, ask: Pick) -> tuple[str, ...]:
    """Bring back as many points as the roll allows."""
    best: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}
    for option in ask.options:
        for scale, (points, picked) in list(best.items()):
            more = (points + option.value.entry.points, (*picked, option.id))
            if scale + option.cost <= ask.budget and more[0] > best.get(scale + option.cost, (-1,))[0]:
                best[scale + option.cost] = more
    return max(best.values(), key=lambda each: each[0])[1]
