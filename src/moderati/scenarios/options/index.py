"""Every effect of this package, for the rulebook."""

from moderati.engine.effects import Effect
from moderati.engine.rulebook import StepFunction

EFFECTS: tuple[type[Effect], ...] = ()
STEPS: dict[str, StepFunction] = {}
