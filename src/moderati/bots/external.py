"""Other people's bots: any class with a `choose(view, ask)` method."""

import sys
from copy import deepcopy
from dataclasses import replace
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar, cast

from moderati.engine.asks import Choose, Decision, Pick
from moderati.engine.proposals import Proposal
from moderati.engine.view import Player, View
from moderati.errors import IllegalAnswerError, ModeratiError, did_you_mean

T = TypeVar("T")


class ExternalBot:
    """Hands a bot copies of the view and the ask, so that a bug in it cannot change the battle."""

    def __init__(self, name: str, bot: Player) -> None:
        self.name, self.bot = name, bot

    def choose(self, view: View, ask: Decision[T]) -> T:
        own = View(view.rulebook, view.state.clone(), view.side)
        answer = self.bot.choose(own, _copy_for(own, view, ask))
        try:
            ask.check(answer)
        except (IllegalAnswerError, TypeError, ValueError) as error:
            reason = error if isinstance(error, IllegalAnswerError) else f"{answer!r:.60} is not of the right form."
            raise ModeratiError(f"The bot {self.name} gave an illegal answer to {ask.prompt!r}: {reason}") from error
        return answer


def _copy_for(own: View, view: View, ask: Decision[T]) -> Decision[T]:
    """The ask, with each unit that it mentions replaced by the copy in the bot's own view."""
    twins: dict[int, Any] = {id(unit): own.state.units[unit.id] for unit in view.state.units.values()}
    twins[id(view.state.memory)] = own.state.memory
    if isinstance(ask, Choose | Pick):
        options, about = deepcopy((list(ask.options), ask.about), twins)
        return cast("Decision[T]", replace(ask, options=options, about=about))
    if isinstance(ask, Proposal) and ask.surveyor:
        return replace(ask, surveyor=own.surveyor)
    return replace(ask)


def load_external(name: str, seed: int) -> ExternalBot:
    """The class is given the seed if it takes an argument. Its module may be in the current folder."""
    module_name, _, class_name = name.partition(":")
    if not all(part.isidentifier() for part in (*module_name.split("."), class_name)):
        raise ModeratiError(f"bot {name[:80]!r}: name your own bot as module:Class, such as my_bots:Cautious.")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        module = import_module(module_name)
    except (ImportError, SyntaxError) as error:
        raise ModeratiError(f"bot {name!r}: the module {module_name} cannot be imported: {error}.") from error
    classes = {key: each for key, each in vars(module).items() if isinstance(each, type) and hasattr(each, "choose")}
    if class_name not in classes:
        hint = did_you_mean(class_name, classes)
        raise ModeratiError(f"bot {name!r}: {module_name} has no class {class_name} with a choose method.{hint}")
    kind = classes[class_name]
    return ExternalBot(name, kind(seed) if signature(kind).parameters else kind())
