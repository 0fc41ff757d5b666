"""Every effect of this package, for the rulebook."""

from moderati.engine.effects import Effect
from moderati.engine.rulebook import StepFunction
from moderati.scenarios.cards.decks import ALL_CARDS
from moderati.scenarios.cards.open_engine_war import OpenEngineWar

EFFECTS: tuple[type[Effect], ...] = (OpenEngineWar, *ALL_CARDS)
STEPS: dict[str, StepFunction] = {}
