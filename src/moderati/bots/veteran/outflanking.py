"""Outflank: whether to buy it, which edge to name, and where to come on."""

from dataclasses import replace

from moderati.abilities.stratagems.outflank import EDGES, Outflank
from moderati.battlefield.scene import model_at
from moderati.bots.decisions import deployment, placing, stratagems
from moderati.bots.veteran.evaluation import VeteranEvaluator
from moderati.bots.veteran.lookahead import LookaheadBoard
from moderati.engine.asks import Choose, Option, Pick
from moderati.engine.proposals import Place
from moderati.engine.table import Pose
from moderati.engine.units import FIELDED, RESERVE, Titan

_POINT = 2.5  # the VP that a Stratagem point brings when it is spent on something else
_MOST_TRIED = 3
_PITCH = 1.5  # inches between the spots tried along the edge


def _lead_by(board: LookaheadBoard, edge: str, unit_id: str = "") -> float:
    """The lead to expect if the side's flankers, and this unit with them, come on by that edge."""
    state = board.state.clone()
    state.secrets[board.side][Outflank.id] = (edge,)
    if unit := state.units.get(unit_id):
        unit.status, unit.marks[Outflank.id] = RESERVE, 1
    score_plan = board.supposing(state).score_plan
    return score_plan.lead() if score_plan else 0.0


def purchase(board: LookaheadBoard, ask: Pick) -> tuple[str, ...]:
    """Outflank, if it beats what its points would otherwise buy. The standard bot spends the rest."""
    if board.score_plan is None or ask.about:
        return stratagems.purchase(board, ask)
    best, flanker, without = 0.0, None, board.score_plan.lead()
    kinds: dict[str, Option] = {}  # one Titan of each chassis stands for the rest
    for option in ask.options:
        stratagem, _, unit_id = option.id.partition(":")
        unit = board.state.units.get(unit_id)
        if stratagem == Outflank.id and isinstance(unit, Titan) and not ask.fault((option.id,)):
            kinds[unit.chassis.id] = option
    for option in list(kinds.values())[:_MOST_TRIED]:
        lead = max(_lead_by(board, edge, option.id.partition(":")[2]) for edge in EDGES)
        if (gain := lead - without - _POINT * option.cost) > best:
            best, flanker = gain, option
    if flanker is None:
        return stratagems.purchase(board, ask)
    return (flanker.id, *stratagems.purchase(board, replace(ask, budget=ask.budget - flanker.cost)))


def edge(board: LookaheadBoard, ask: Choose) -> str:
    return max(ask.options, key=lambda option: _lead_by(board, option.id)).id


def enter(board: LookaheadBoard, ask: Place) -> tuple[Pose, ...] | None:
    """At the spot on the edge that would rate best as the end of a move."""
    unit, table = board.state.units[ask.thing], board.state.table
    if not (board.score_plan and isinstance(unit, Titan) and ask.facing is not None):
        return deployment.deploy(board, ask)
    inset = unit.chassis.base_radii[1] + 0.2
    x = table.width - inset if ask.facing else inset
    poses = [(x, _PITCH * step, ask.facing) for step in range(1, int(table.depth / _PITCH))]
    if not (poses := [pose for pose in poses if placing.allows(ask, (pose,))]):
        return deployment.deploy(board, ask)
    plan = board.score_plan.plans[unit.id]
    start = plan.start(board.score_plan.ranked(plan)[0].trail)
    state = board.state.clone()
    state.units[unit.id].status = FIELDED
    state.table.poses[unit.id] = min(poses, key=lambda pose: abs(pose[1] - start[1]))
    arrived = board.supposing(state)
    evaluator = VeteranEvaluator(arrived, arrived.figure(state.units[unit.id]))

    def rating(pose: Pose) -> float:
        return evaluator.rate(pose[0], pose[1], pose[2], [model_at(unit, unit.id, pose).shape], wary=True).total

    return (max(poses, key=rating),)
