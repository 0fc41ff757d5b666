"""Standing answers: what a player has settled once, so as not to be asked each time."""

from collections.abc import Callable
from typing import Any, NamedTuple

from moderati.engine.asks import Ask, Choose
from moderati.engine.situations import Defence
from moderati.games.game import Game
from moderati.games.mode import UNANSWERED
from moderati.games.views import suggestion


class Standing(NamedTuple):
    id: str  # the seat's setting that switches it on
    label: str
    covers: Callable[[str, Ask[Any]], bool]  # given the phase
    answer: Callable[[Game, Ask[Any]], Any]


def _about(*topics: str) -> Callable[[str, Ask[Any]], bool]:
    return lambda _, ask: ask.topic in topics


def _is_layout(phase: str, ask: Ask[Any]) -> bool:
    return phase == "set-up" and (ask.kind in ("lay", "place") or ask.topic in ("deploy-next", "zone", "squadron"))


def _is_repair(phase: str, ask: Ask[Any]) -> bool:
    return ask.topic == "repair" or (phase == "damage-control" and ask.topic in ("activate", "activate-next"))


def _offers(manner: str) -> Callable[[str, Ask[Any]], bool]:
    """A choice of defence in which one burns out the shields, or one pushes the reactor."""
    return lambda _, ask: (
        isinstance(ask, Choose) and ask.topic == "defence" and any(getattr(each.value, manner) for each in ask.options)
    )


def _decline(_: Game, ask: Ask[Any]) -> Any:
    return ask.decline if isinstance(ask, Choose) and ask.decline else UNANSWERED


def _defence(game: Game, ask: Ask[Any]) -> Any:
    """What is left when the defences that the player has ruled out are gone, if that is one."""
    assert isinstance(ask, Choose)
    settings = game.seats[ask.seat].settings
    defences: list[Defence] = [option.value for option in ask.options]
    left = [
        each.id
        for each in defences
        if not (each.burns_out and settings.get("never-overload"))
        and not (each.push and settings.get("never-push-shields"))
    ]
    if settings.get("shields") and (advised := suggestion(game, ask)) in left:
        return advised
    return left[0] if len(left) == 1 or (left and settings.get("shields")) else UNANSWERED


STANDING = (
    Standing("never-overload", "Never overload my shields", _offers("burns_out"), _defence),
    Standing("never-push-shields", "Never push the reactor for shields", _offers("push"), _defence),
    Standing("shields", "Work my shields for me", _about("defence"), _defence),
    Standing("shared-shields", "Merge squadron shields for me", _about("merge", "shield-bearer"), suggestion),
    Standing("repair", "Repair for me", _is_repair, suggestion),
    Standing("aim", "Aim templates for me", _about("aim"), suggestion),
    Standing("casualties", "Choose my casualties for me", _about("casualty"), suggestion),
    Standing("never-boost", "Never push the reactor to move", _about("boost"), _decline),
    Standing("pass-stratagems", "Pass on playing Stratagems", _about("stratagem"), _decline),
    Standing("lay-out", "Lay terrain and deploy for me", _is_layout, suggestion),
    Standing("set-up", "Do all of my set-up for me", lambda phase, _: phase == "set-up", suggestion),
)


def standing_for(phase: str, ask: Ask[Any]) -> list[Standing]:
    return [each for each in STANDING if each.covers(phase, ask)]


def standing_answer(game: Game, ask: Ask[Any]) -> Any:
    settings = game.seats[ask.seat].settings if ask.seat in game.seats else {}
    for each in standing_for(game.battle.current.phase, ask) if settings else ():
        if settings.get(each.id) and (answer := each.answer(game, ask)) is not UNANSWERED:
            return answer
    return UNANSWERED
