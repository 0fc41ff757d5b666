"""Maniple traits."""

from moderati.abilities.base import WHOLE, ArmyRule
from moderati.abilities.rows.clauses import (
    strength,
)
from moderati.abilities.rows.conditions import (
    in_combat,
    melee,
)
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.rule import (
    maniple_trait,
)

RULES: tuple[type[ArmyRule], ...] = (
    maniple_trait("arcus", "Coordinate Relay", "See your book.", owner="arcus", unenforced=WHOLE),
    maniple_trait("canis", "Hunting Pack", "See your book.", owner="canis", unenforced=WHOLE),
    maniple_trait("corsair", "Fighting Withdrawal", "See your book.", owner="corsair", unenforced=WHOLE),
    maniple_trait("dominus-auspex-bafflers", "Auspex Bafflers", "See your book.", owner="dominus", unenforced=WHOLE),
    maniple_trait("dominus-noble-sacrifice", "Noble Sacrifice", "See your book.", owner="dominus", unenforced=WHOLE),
    maniple_trait(
        "extergimus",
        "Scorched Earth",
        "In Combat, a ranged attack may have +2 Strength, for 1 heat, or for 2 if the weapon has 5 dice or more.",
        mode(
            strength(2),
            only=in_combat & ~melee,
            heat=lambda case: 1 + bool(case.attack and case.attack.weapon.dice >= 5),
        ),
        owner="extergimus",
    ),
    maniple_trait("ferrox", "Knife Fighters", "See your book.", owner="ferrox", unenforced=WHOLE),
    maniple_trait("firmus", "Defensive Engagement", "See your book.", owner="firmus", unenforced=WHOLE),
    maniple_trait("fortis", "Titanic Fortress", "See your book.", owner="fortis", unenforced=WHOLE),
    maniple_trait("ignus", "Scorched Earth", "See your book.", owner="ignus", unenforced=WHOLE),
    maniple_trait("janissary", "Close Support", "See your book.", owner="janissary", unenforced=WHOLE),
    maniple_trait("lupercal", "Hunting Pack", "See your book.", owner="lupercal", unenforced=WHOLE),
    maniple_trait("mandatum", "Pack Master", "See your book.", owner="mandatum", unenforced=WHOLE),
    maniple_trait("perpetua", "Stand Firm", "See your book.", owner="perpetua", unenforced=WHOLE),
    maniple_trait("precept", "Flexible Tactics", "See your book.", owner="precept", unenforced=WHOLE),
    maniple_trait("regia", "Royal Court", "See your book.", owner="regia", unenforced=WHOLE),
    maniple_trait("ruptura", "Artillery Bastion", "See your book.", owner="ruptura", unenforced=WHOLE),
)
