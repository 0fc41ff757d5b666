"""Buying Stratagems and playing them, and choosing who takes the hits that a card deals."""

from moderati.abilities.stratagems.assets import Battery
from moderati.abilities.stratagems.purchase import card_in
from moderati.armoury.profiles import Weapon
from moderati.bots.board import Board
from moderati.bots.decisions.cards import bearers
from moderati.bots.decisions.stratagem_timing import SITUATIONS, explosion_worth
from moderati.bots.estimates.attack import AttackEstimate
from moderati.bots.estimates.matchup import Mode
from moderati.bots.estimates.salvo import WeaponOptions, salvo_harm
from moderati.bots.figure import Figure
from moderati.bots.stratagem_values import TACTICS
from moderati.engine.asks import Choose, Pick
from moderati.engine.proposals import Aim
from moderati.engine.questions import Shot
from moderati.engine.table import Point
from moderati.engine.units import Banner, Titan, Unit
from moderati.rules.prizes import Reach, Sacrifice

_WIDE = 5  # inches; the wide marker is too weak for a fortress
_LISTED = 10.0
_AGAIN = 0.6  # what a further copy is worth, as a share of the first
_SHELL = Weapon(id="shell", name="", arc="360", dice=2, strength=8, short_range=99, long_range=99)


def _worths(board: Board, ask: Pick) -> dict[str, float]:
    """By the id of each option."""
    state, enemies = board.state, board.state.units_of(board.enemy)
    knights = sum(isinstance(unit, Banner) for unit in enemies) / (len(enemies) or 1)
    scale = {"": 1, "knights": 1 + knights, "titans": 1 - knights}
    worths = {card: tactic.vp * scale[tactic.against] for card, tactic in TACTICS.items()}
    worths["a-score-to-settle"] *= len(enemies) / 5
    worths["hold-the-centre"] *= (1 + sum(isinstance(unit, Titan) for unit in state.units_of(board.side))) / 6
    if board.winning_target():
        worths["orbital-lance-strike"] = _LISTED
    if any(isinstance(prize, Reach) and prize.place == state.table.edges[board.enemy] for prize in board.prizes):
        worths["break-through"] = 1.5 * any(unit.scale >= 5 for unit in state.units_of(board.side))
    if any(isinstance(prize, Sacrifice) and prize.side == board.side for prize in board.prizes):
        worths["noble-sacrifice"] = 1.7
    listed, found = set(ask.about or ()), {}
    for option in ask.options:
        card, nominee = card_in(option.id), state.units.get(option.id.partition(":")[2])
        if option.id in listed or (nominee and card in listed):
            found[option.id] = _LISTED
        else:
            found[option.id] = worths.get(card, 0) * (_AGAIN if "#" in option.id else 1)
        if nominee and found[option.id]:
            found[option.id] += 1 / nominee.entry.points  # the cheapest is likeliest to fall, and least missed
    return found


def purchase(board: Board, ask: Pick) -> tuple[str, ...]:
    worths = _worths(board, ask)
    wanted = sorted([o for o in ask.options if worths[o.id]], key=lambda o: -worths[o.id] / max(o.cost, 0.1))
    best: tuple[str, ...] = ()
    # Fill the budget greedily, and again without each of the first few, in case that packs better.
    for left_out in (None, *wanted[:4]):
        hand, left = tuple[str, ...](), ask.budget
        for option in wanted:
            if option.cost <= left and option is not left_out and not ask.fault((*hand, option.id)):
                hand, left = (*hand, option.id), left - option.cost
        best = max(best, hand, key=lambda each: sum(worths[bought] for bought in each))
    return best


def play(board: Board, ask: Choose) -> str:
    ripe = (
        each.id for each in ask.options if each.id in TACTICS and SITUATIONS[TACTICS[each.id].when](board, ask.about)
    )
    return next(ripe, ask.decline)


def danger(board: Board, foe: Unit) -> float:
    """What an enemy's guns may do this round."""
    figure = board.figure(foe)
    return max(
        [
            board.matchup(foe, me.unit).harm(board.condition(me.unit), max(3, me.gap(figure) - 4))[0]
            * board.worth(me.unit)
            for me in board.fielded(board.side)
        ],
        default=0.0,
    )


def hinder(board: Board, ask: Choose) -> str:
    """For smoke or sabotage: the enemy with the worst guns, unless it is the one to be shot."""

    def gain(unit: Unit) -> float:
        return danger(board, unit) * (1 - board.condition(unit).worn) if unit.side == board.enemy else -1.0

    return max(ask.options, key=lambda option: gain(option.value)).id


def sacrifice(board: Board, ask: Choose) -> str:
    return max(ask.options, key=lambda option: explosion_worth(board, board.figure(option.value))).id


def unmanned_attack(board: Board, unit: Unit, weapon: Weapon, shot: Shot) -> AttackEstimate | None:
    """By a weapon that no unit carries."""
    matchup = board.tables.emplacement(weapon, unit)
    return matchup.punch(matchup.guns[0], shot.distance, shot.sight, mode=Mode(skill=Battery.skill))


def hits_worth(board: Board, unit: Unit, weapon: Weapon = _SHELL, shot: Shot | None = None) -> float:
    """What a unit stands to lose to such a weapon. Left out, the shot is a clear one at Short range."""
    shot = shot or Shot(distance=weapon.short_range)
    attack = unmanned_attack(board, unit, weapon, shot)
    return salvo_harm([WeaponOptions(attack)], board.condition(unit), shot.arc)[0] * board.worth(unit) if attack else 0


def victim(board: Board, ask: Choose) -> str:
    """The enemy that the hits would hurt most, or if it must be a friend, the one that it hurts least."""
    weapon = ask.about if isinstance(ask.about, Weapon) else _SHELL

    def gain(unit: Unit | None) -> float:
        return hits_worth(board, unit, weapon) * (1 if unit.side == board.enemy else -1) if unit else -1e-9

    return max(ask.options, key=lambda option: gain(option.value)).id


def blighted(board: Board, ask: Choose) -> str:
    """Offer a unit with many shield levels, since one with none takes a Critical Hit."""

    def loss(unit: Unit) -> float:
        condition = board.condition(unit)
        return board.worth(unit) * (0.04 + 0.05 / condition.levels if condition.levels else 0.2 + condition.worn / 2)

    return min(ask.options, key=lambda option: loss(option.value)).id


def bombard(board: Board, ask: Aim) -> tuple[Point, ...] | None:
    """On the enemy that it hurts most, counting whoever stands near enough to catch the scatter."""
    if ask.inches < _WIDE and (spot := board.winning_target()):
        return (spot,)
    figures = [figure for side in board.state.armies for figure in board.fielded(side)]
    gains = [hits_worth(board, each.unit) * (1 if each.unit.side == board.enemy else -1) for each in figures]

    def gain(mark: Figure) -> float:
        return sum(value / (1 + mark.gap(each)) for each, value in zip(figures, gains, strict=True))

    mark = max(board.fielded(board.enemy), key=gain, default=None)
    return ((mark.x, mark.y),) if mark else ask.candidates()[-1]


def casualty(board: Board, ask: Choose) -> str:
    """A leader or a carrier is the first of the enemy's to fall, and the last of its own."""
    state = board.state
    burdens = {marker.carried_by for marker in state.table.markers.values()}
    burdens.update(bearers(board))
    sign = -1 if ask.about.side == board.side else 1
    return max(ask.options, key=lambda option: sign * (2 * (option.id in burdens) + bool(option.value.rank))).id
