"""The rules that only say what a force may hold.

Those of a chassis are in the core checks of a list, `armoury.legality` and `armoury.maniple_places`.
"""

from moderati.abilities.base import ArmyRule
from moderati.abilities.rows.rule import allegiance, unit_rule
from moderati.armoury.list_rules import ListRule

_CORRUPTED = ("corrupted-titan",)

RULES: tuple[type[ArmyRule], ...] = (
    allegiance(
        "questoris-imperialis",
        "Questoris Imperialis",
        "The Household has Imperialis Stratagems and Qualities, and no Corrupted Titan or Traitor Titan of Legend.",
        in_lists=ListRule(bans=(_CORRUPTED, ("traitor-legend",))),
    ),
    allegiance(
        "questoris-mechanicus",
        "Questoris Mechanicus",
        "The Household has Mechanicus Stratagems and Qualities, no Corrupted Titan, and Titans of Legend of one side.",
        in_lists=ListRule(bans=(_CORRUPTED, ("loyalist-legend", "traitor-legend"))),
    ),
    allegiance(
        "questoris-traitoris",
        "Questoris Traitoris",
        "The Household has Traitoris Stratagems and Qualities, and may have Corrupted Titans, but no Loyalist legend.",
        in_lists=ListRule(bans=(("loyalist-legend",),)),
    ),
    allegiance(
        "questoris-oblitus",
        "Questoris Oblitus",
        "The Household has Oblitus Stratagems and Qualities, and no Psi-Titan, Corrupted Titan or Titan of Legend.",
        in_lists=ListRule(bans=(_CORRUPTED, ("psi-titan",), ("legend",))),
        ruling="It may have Blackshield Titans of Legend, but the catalogue holds none.",
    ),
    unit_rule(
        "auxiliary-titan",
        "Auxiliary Titan",
        "A force may have one Auxiliary Titan among its reinforcements for each maniple or Lance.",
    ),
    unit_rule(
        "auxiliary-knight-banner",
        "Auxiliary Knight Banner",
        "One among the reinforcements for each maniple or Lance. In a Lance, it can only be the Seneschal's Banner.",
    ),
    unit_rule(
        "retainers",
        "Retainers",
        "One such Banner in a Lance, and one among the reinforcements for each Banner of other Knights.",
    ),
    unit_rule(
        "heavy-scout-titan",
        "Heavy Scout Titan",
        "One in a maniple may stand in for an optional Warhound, or in Legio Audax for a mandatory Reaver, "
        "and counts as that Titan for the maniple's trait.",
    ),
)
