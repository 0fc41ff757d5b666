"""Army rules that a player may use or not, and how often they are asked about each.

Some are offered at every activation. Such a rule is asked about once, so that the player meets it, and after that only
when the bot would use it. An offer that was passed over stays beside the next question until something happens.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from moderati.abilities.base import Ability
from moderati.abilities.on_sheets import is_toggle
from moderati.engine.asks import Ask, Choose
from moderati.engine.battle import Battle
from moderati.engine.effects import Hooks
from moderati.engine.log import OpenStep
from moderati.engine.step import Answer, World
from moderati.engine.table import Side
from moderati.errors import StaleAskError, UnknownIdError
from moderati.games import actions
from moderati.games.arguments import argument
from moderati.games.errors import NotYoursError
from moderati.games.game import Game
from moderati.games.mode import UNANSWERED
from moderati.games.seats import Viewer
from moderati.games.views import suggestion

WHEN = {"always": "Every time", "useful": "When useful", "never": "Never"}


class Asked(NamedTuple):
    rule: Ability
    when: str


class PassedOver(NamedTuple):
    rule: Ability
    ask: Choose
    place: int  # of the ask within its step


def _rule(hooks: Hooks, topic: str, side: Side | None) -> Ability | None:
    """By custom, the topic of a rule's question is its own id."""
    rule = hooks.find(topic, side) or hooks.find(topic)
    return rule if isinstance(rule, Ability) else None


def rule_offered(game: Game, ask: Ask[Any]) -> Ability | None:
    """The rule that this ask lets a player use or decline."""
    optional = isinstance(ask, Choose) and ask.decline and not ask.secret and ask.seat in game.seats
    return _rule(game.battle.view(ask.side).hooks, ask.topic, ask.side) if optional else None


def _when(game: Game, seat: str, rule: Ability) -> str:
    chosen = game.seats[seat].settings.get(f"offer/{rule.id}")
    if isinstance(chosen, str) and chosen in WHEN:
        return chosen
    return "useful" if is_toggle(game.battle.view(game.seats[seat].side).hooks, rule.id) else "always"


def _topic(answer: Answer) -> str:
    return answer.fingerprint.split("|")[1]


def _topics_answered(battle: Battle, side: Side | None) -> list[str]:
    answers = [answer for entry in battle.log for answer in entry.answers]
    answers += [answer for step in battle.open for answer in step.answers.values()]
    return list(dict.fromkeys(_topic(each) for each in answers if each.by == "person" and each.side == side))


def rules_asked_about(game: Game, seat: str) -> list[Asked]:
    """Those that have come up so far, with how often the seat is asked."""
    side = game.seats[seat].side
    topics = [*_topics_answered(game.battle, side), *(ask.topic for ask in game.battle.asks if ask.seat == seat)]
    hooks = game.battle.view(side).hooks
    rules = filter(None, (_rule(hooks, topic, side) for topic in dict.fromkeys(topics)))
    return [Asked(rule, _when(game, seat, rule)) for rule in rules]


def unasked_answer(game: Game, ask: Ask[Any]) -> Any:
    if not (isinstance(ask, Choose) and (rule := rule_offered(game, ask))):
        return UNANSWERED
    when = _when(game, ask.seat, rule)
    met = f"offer/{rule.id}" in game.seats[ask.seat].settings or rule.id in _topics_answered(game.battle, ask.side)
    declines = when == "never" or (when == "useful" and met and suggestion(game, ask) == ask.decline)
    return ask.decline if declines else UNANSWERED


def passed_over(game: Game, ask: Ask[Any]) -> Iterator[PassedOver]:
    """The offers that were declined on the way to this ask, with no die rolled and nothing told since."""
    battle, step = game.battle, actions.open_step(game, ask.id)
    hooks = battle.view(ask.side).hooks
    for index, answer in sorted(step.answers.items(), reverse=True):
        if answer.by == "dice":
            return
        if (answer.by, answer.side) == ("person", ask.side) and _rule(hooks, _topic(answer), ask.side):
            earlier = Battle(battle.rulebook, battle.state, World(seed=0, real_dice=True))
            earlier.begin(step.task, list(_before(step, index).answers.values()))
            if len(earlier.attempt(earlier.open[0]).events) < len(battle.attempt(step).events):
                return
            offer, rule = earlier.asks[0], rule_offered(game, earlier.asks[0])
            if isinstance(offer, Choose) and rule and offer.seat == ask.seat and answer.value == offer.decline:
                yield PassedOver(rule, offer, index)


def _before(step: OpenStep, index: int) -> OpenStep:
    return replace(step, answers={at: answer for at, answer in step.answers.items() if at < index})


def take_offer(game: Game, viewer: Viewer, ask: Ask[Any], rule: str, answer: object) -> None:
    """Go back from this ask to the offer of a rule, and answer that afresh."""
    offer = next((each for each in passed_over(game, ask) if each.rule.id == rule), None)
    if offer is None:
        raise StaleAskError("That rule is not on offer now.")
    game.mark(viewer, f"the answer to “{offer.ask.prompt}”")
    game.battle.rewind(len(game.battle.log), _before(actions.open_step(game, ask.id), offer.place))
    game.battle.answer(game.battle.asks[0].id, answer)


def ask_when(game: Game, viewer: Viewer, args: dict[str, Any]) -> None:
    """`rule`: an optional rule that has come up; `when`: always, useful or never; `seat`: on a device with several."""
    rule, when = argument(args, "rule", str), argument(args, "when", str)
    if when not in WHEN:
        raise UnknownIdError("time to be asked", when, WHEN)
    if (seat := argument(args, "seat", str, viewer.seat)) not in viewer.seats:
        raise NotYoursError("You can only say that for your own seat.")
    if rule not in (known := [each.rule.id for each in rules_asked_about(game, seat)]):
        raise UnknownIdError("rule that you have been asked about", rule, known)
    actions.settings(game, viewer, {"seat": seat, "set": {f"offer/{rule}": when}})
