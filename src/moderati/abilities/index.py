"""The abilities' steps and effects, for the rulebook."""

from moderati.abilities import princeps
from moderati.abilities.innate import INNATE
from moderati.abilities.maniples import MANIPLE_TRAITS, BattleStandard
from moderati.abilities.stratagems.hand import Hand
from moderati.abilities.stratagems.purchase import STRATAGEMS
from moderati.engine.effects import Effect
from moderati.engine.rulebook import StepFunction

STEPS: dict[str, StepFunction] = {"traits": princeps.traits_step}

EFFECTS: tuple[type[Effect], ...] = (
    Hand,
    *INNATE,
    BattleStandard,
    *MANIPLE_TRAITS,
    *princeps.TRAITS,
    *STRATAGEMS.values(),
)
