"""What the searches for a Titan's move and a Banner's have in common."""

from typing import TYPE_CHECKING, NamedTuple

from moderati.bots.manoeuvre.evaluation import Evaluator, Rating
from moderati.engine.proposals import Move
from moderati.engine.questions import Route
from moderati.rules.movement import Allowance

if TYPE_CHECKING:
    from moderati.bots.manoeuvre.titans import TitanMoves

WADING = 0.15  # the share of a unit that an inch of a mission's own hazard costs


class Plan(NamedTuple):
    value: float
    routes: tuple[Route, ...]
    rating: Rating
    speed: float = 0  # that it uses
    turns: int = 0


class Limits(NamedTuple):
    speed: float
    inches: float
    turns: int
    forward_only: bool
    charge: bool

    def allow(self, other: "Limits") -> bool:
        """Whether these are the other limits, or the same with more Speed or turns."""
        return self[3:] == other[3:] and all(mine >= theirs for mine, theirs in zip(self[:3], other[:3], strict=True))


class Effort(NamedTuple):
    """How widely a move is searched."""

    fan: tuple[float, ...] = (0, 44.9, -44.9, 89.9, -89.9, 180)  # directions, from a Titan's facing
    shares: tuple[float, ...] = (1, 0.5)  # of the longest stride in each
    refined: int = 2  # in how many of the best directions the shorter strides are rated
    careful: int = 4  # how many moves are rated with true sight lines
    headway: float = 0.75  # the share of its Speed that a stride must gain, or a way round is looked for
    wary: bool = False  # seek cover too
    leeway: float = 0  # how far a move's quick rating may fall short of the best, and it still be rated with care
    evaluator: type[Evaluator] = Evaluator  # what rates each place
    search: "type[TitanMoves] | None" = None  # in place of the usual one


def limits_of(move: Move) -> Limits:
    inches = move.speed if move.most_inches is None else move.most_inches
    return Limits(move.speed, inches, move.turns, move.forward_only, move.charge)


def limits_under(allowed: Allowance, order: str, phase: str) -> Limits:
    """The limits on a move under an order."""
    charge = order == "charge" and phase != "combat"
    turns = 0 if order == "split-fire" or phase == "combat" else allowed.turns
    return Limits(allowed.speed, allowed.most_inches or allowed.speed, turns, charge or phase == "combat", charge)
