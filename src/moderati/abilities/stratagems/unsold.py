"""Entries of the catalogue that are no Stratagem to buy."""

from moderati.abilities.base import WHOLE, ArmyRule
from moderati.abilities.stratagems.base import HOUSEHOLD
from moderati.abilities.stratagems.outflank import Outflank


class HouseholdOutflank(ArmyRule):
    """The Household books' printing. It is bought and played as `Outflank`."""

    id, name, category, needs = "household-outflank", Outflank.name, Outflank.category, HOUSEHOLD
    summary = "Outflank, for one Freeblade Banner."
    rulings = ("The catalogue's text breaks off, so we play it as the rulebook's Outflank.",)


class AllegianceStratagems(ArmyRule):
    id, name, category = "household-allegiance-stratagems", "Household allegiance Stratagems", Outflank.category
    summary = (
        "Each Household allegiance has Stratagems of its own. We do not have their text: add those that you use to "
        "your force as your own."
    )
    needs, unenforced = HOUSEHOLD, WHOLE


RULES = (HouseholdOutflank, AllegianceStratagems)
