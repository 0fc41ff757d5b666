"""The choices that cards and missions put: Secondaries, secret targets, tokens to pick up, reserves."""

from math import dist

from moderati.bots.board import Board
from moderati.bots.objectives.assignments import nearest_to
from moderati.engine.asks import Choose, Pick
from moderati.engine.units import Banner, Titan, Unit, unit_of
from moderati.geometry.outline import outline
from moderati.rules.guns import guns_of, is_melee

# Roughly the VP that each card brings in battles between two of these bots.
_YIELD = {
    "preserve-the-past": 8.0,
    "secure-ground": 7.5,
    "hold-the-line": 5.0,
    "plant-the-standard": 4.0,
    "expedient-strike": 3.8,
    "virulent-messenger": 3.6,
    "seize-the-quadrants": 3.0,
    "pride-in-precision": 2.8,
    "martial-pride": 2.0,
    "make-them-suffer": 1.5,
    "honour-duel": 1.2,
    "cut-off-the-head": 0.5,
}
# How much more or less it yields under a Primary Objective.
_SUITS: dict[str, dict[str, float]] = {
    "conquest": {"plant-the-standard": 1, "virulent-messenger": 1, "hold-the-line": -2, "secure-ground": -2},
    "wrath-and-ruin": {"plant-the-standard": 1, "virulent-messenger": 1, "hold-the-line": -2, "secure-ground": -2},
    "chokepoint": {"hold-the-line": -1.5, "secure-ground": 1, "preserve-the-past": -1},
    "death-and-destruction": {"make-them-suffer": -1, "virulent-messenger": -1},
}


def secondary_yield(board: Board, card: str) -> float:
    vp = _YIELD.get(card, 1.0) + sum(_SUITS.get(effect.id, {}).get(card, 0) for effect in board.hooks.effects)
    if card == "martial-pride":
        own = board.state.units_of(board.side)
        vp *= sum(any(is_melee(gun.weapon) for gun in guns_of(unit, with_smash=False)) for unit in own)
    elif card == "plant-the-standard":
        vp *= max([figure.speed for figure in board.figures(board.side)], default=0) >= 8 or 0.4
    return min(vp, 8.0)


def secondary(board: Board, ask: Choose) -> str:
    return max(ask.options, key=lambda option: secondary_yield(board, option.id)).id


def _toughness(unit: Unit) -> float:
    return unit.scale * (1 if isinstance(unit, Titan) else len(unit.models))


def secret_targets(board: Board, ask: Pick) -> tuple[str, ...]:
    """The weakest, and of those the nearest."""

    def effort(unit_id: str) -> float:
        foe = board.figure(board.state.units[unit_id])
        return _toughness(foe.unit) + min([foe.gap(me) for me in board.figures(board.side)], default=0) / 20

    return tuple(sorted([option.id for option in ask.options], key=effort)[: ask.most])


def secret_own(board: Board, ask: Pick) -> tuple[str, ...]:
    """A champion or a charge is the strongest. A bearer is the one that will reach the enemy soonest."""
    zone = board.state.table.zones[board.enemy]

    def fitness(model: str) -> float:
        unit = board.state.units[unit_of(model)]
        if ask.about not in ("plant-the-standard", "virulent-messenger"):
            return _toughness(unit)
        figure = board.figure(unit)
        x, y = nearest_to(zone, figure.x, figure.y)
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
    """The most points that the roll allows."""
    best: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}
    for option in ask.options:
        for scale, (points, picked) in list(best.items()):
            more = (points + option.value.entry.points, (*picked, option.id))
            if scale + option.cost <= ask.budget and more[0] > best.get(scale + option.cost, (-1,))[0]:
                best[scale + option.cost] = more
    return max(best.values(), key=lambda each: each[0])[1]
