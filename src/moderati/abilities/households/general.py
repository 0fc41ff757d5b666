"""The rules that any Household can have."""

from moderati.abilities.base import ArmyRule
from moderati.abilities.households import attack, command, defence, manoeuvre, nerve, organisation, seneschal

RULES: tuple[type[ArmyRule], ...] = (
    *organisation.RULES,
    # The Knightly Qualities of any Seneschal.
    command.FIRST_BORN,
    nerve.ELDER_PATRIARCH,
    command.YOUNG_BLOOD,
    attack.SECOND_SON,
    command.FORMER_FREEBLADE,
    command.OUTCAST_BLOODLINE,
    # Questoris Imperialis.
    manoeuvre.MASTER_OF_WAR,
    defence.HUNTER_OF_TRAITORS,
    attack.CourtingDeath,
    # Questoris Mechanicus.
    defence.SurvivorOfBetrayal,
    attack.FAVOURED_BY_MARS,
    seneschal.FaithfulServant,
    # Questoris Traitoris.
    defence.FROM_DARKNESS_BORN,
    manoeuvre.BATTLE_MADNESS,
    attack.WARMASTERS_CHOSEN,
    # Questoris Oblitus.
    attack.GIANT_KILLER,
    defence.XenosSympathiser,
    seneschal.FREEBLADE_KING,
)
