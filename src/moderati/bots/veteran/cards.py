"""The choices that the cards put, answered from the score plan."""

from moderati.bots.decisions import cards
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.bots.veteran.score_plan.nav_grid import site_at
from moderati.engine.asks import Choose, Pick
from moderati.engine.table import opponent
from moderati.engine.units import Unit, unit_of

_NEAR_A_STANDARD = 9  # inches, with one to spare
_SURE = 0.75  # the chance of a friend's getting there that it will rely on
_SNATCH = 8  # inches beyond an enemy's Speed from which it might take a token first


def secret_own(board: LookaheadBoard, ask: Pick) -> tuple[str, ...]:
    """A bearer is the one that is likeliest to reach the enemy's zone, and the cheaper the better."""
    score_plan = board.score_plan
    if score_plan is None or ask.about not in ("plant-the-standard", "virulent-messenger"):
        return cards.secret_own(board, ask)
    zone = board.state.table.zones[opponent(board.side)]

    def fitness(model: str) -> float:
        unit = board.state.units[unit_of(model)]
        return score_plan.claim(unit.id, zone.name) - unit.entry.points / 150

    return tuple(sorted([option.id for option in ask.options], key=fitness, reverse=True)[: ask.most])


def retrieve(board: LookaheadBoard, ask: Choose) -> str:
    """It leaves a token for a tougher friend that is on its way, unless an enemy is near enough to snatch it."""
    token, score_plan = ask.options[0].id, board.score_plan
    if score_plan is None or board.rounds_left < 2:
        return token
    me = score_plan.plans[ask.unit]
    heirs = [each for each in score_plan.plans.values() if each.unit.side == board.side and each.survives > me.survives]
    safe = all(me.figure.gap(foe) > foe.speed + _SNATCH for foe in board.fielded(board.enemy))
    return ask.decline if safe and any(score_plan.claim(heir.unit.id, token) > _SURE for heir in heirs) else token


def vp_for_falling(board: LookaheadBoard, unit: Unit) -> float:
    """What its side's Secondary pays if this unit is destroyed where it stands."""
    state, me = board.state, board.figure(unit)
    secrets = state.secrets[board.side]
    if unit.id in secrets.get("virulent-messenger/own", ()):
        bases = [model.shape for model in board.scene.units[unit.id]]
        home, away = (site_at(state.table.zones[side]).holds(bases) for side in (board.side, board.enemy))
        return 0 if home else 10 if away else 5
    if unit.id in secrets.get("plant-the-standard/own", ()):
        carried = f"plant-the-standard/shown/{board.side}" not in state.memory
        foes = board.fielded(board.enemy)
        return 5 * carried * all(me.gap(foe) + me.radius > _NEAR_A_STANDARD + foe.speed for foe in foes)
    return 0
