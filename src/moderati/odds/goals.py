"""What a volley is judged by: the kill, or where that is out of reach, something humbler."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from moderati.engine.units import Banner, Titan
from moderati.odds.outcome import BannerOutcome, Outcome, TitanOutcome
from moderati.odds.targets import FixtureTarget, Target

WORTH_PLAYING_FOR = 0.01


class Goal(NamedTuple):
    name: str  # completes "the chance to ..."
    chance: Callable[[Outcome], float]


KILL = Goal("destroy it", lambda outcome: outcome.destroyed)


def _or_destroyed(chance: Callable[[TitanOutcome], float]) -> Callable[[Outcome], float]:
    return lambda outcome: outcome.destroyed + (chance(outcome) if isinstance(outcome, TitanOutcome) else 0)


def _loses_a_model(outcome: Outcome) -> float:
    return 1 - outcome.knights_left[-1] if isinstance(outcome, BannerOutcome) else outcome.destroyed


def goals(target: Target) -> Iterator[Goal]:
    """From the hardest down."""
    yield KILL
    if isinstance(target, FixtureTarget) and target.structure - target.structure_lost == 1:
        return
    if isinstance(target, Banner):
        yield Goal("kill a model", _loses_a_model)
    elif isinstance(target, Titan) and not target.compromised:
        yield Goal("compromise or destroy it", _or_destroyed(lambda outcome: outcome.compromised))
    yield Goal("damage it", lambda outcome: 1 - outcome.unscathed)
    if isinstance(target, Titan) and target.shield_save:
        now = -1 - target.shields_lost
        yield Goal("collapse its shields", _or_destroyed(lambda outcome: outcome.shields_down))
        yield Goal("knock down a shield level", _or_destroyed(lambda outcome: sum(outcome.shields_left[:now])))


def goal_for(target: Target, outcomes: Sequence[Outcome]) -> Goal:
    """The hardest goal that one of these outcomes reaches often enough to play for."""
    ladder = list(goals(target))
    return next((goal for goal in ladder if any(goal.chance(o) >= WORTH_PLAYING_FOR for o in outcomes)), ladder[-1])
