"""The abilities' steps and effects, for the rulebook."""

from moderati.abilities import princeps
from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.stratagems.moments import Hand
from moderati.engine.effects import Effect
from moderati.engine.rulebook import StepFunction

STEPS: dict[str, StepFunction] = {"traits": princeps.traits_step}

EFFECTS: tuple[type[Effect], ...] = (Hand, *ARMY_RULES.values())
