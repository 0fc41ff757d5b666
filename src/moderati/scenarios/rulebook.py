"""The whole game in one rulebook: the core rules, and every card, mission and option."""

from moderati.abilities import index as abilities
from moderati.battlefield.surveyor import ScreenSurveyor
from moderati.engine.rulebook import Rulebook
from moderati.rules import steps as core
from moderati.scenarios.cards import index as cards
from moderati.scenarios.clash import index as clash
from moderati.scenarios.missions import index as missions
from moderati.scenarios.options import index as options

RULEBOOK = Rulebook(
    steps=core.STEPS | abilities.STEPS | cards.STEPS | missions.STEPS | options.STEPS | clash.STEPS,
    effects={
        effect.id: effect for part in (core, abilities, cards, missions, options, clash) for effect in part.EFFECTS
    },
    surveyor=ScreenSurveyor,
)
