"""The rules that come with a rank or a place in a Household. The core rules and `abilities.innate` enforce them."""

from moderati.abilities.base import WHOLE, ArmyRule
from moderati.abilities.innate import HighScion, Seneschal
from moderati.abilities.rows.clauses import HIT, change
from moderati.abilities.rows.rule import household

RULES: tuple[type[ArmyRule], ...] = (
    household(
        "lance",
        "Lance",
        "Three Banners, two of them of one type, with a High Scion or the Seneschal. They deploy and activate as one, "
        'and keep within 6" of each other.',
    ),
    household(
        "freeblades",
        "Freeblades",
        "A Banner in no Lance. It may mix its weapons, but has no Lance rules and cannot take Coordinated Strike.",
    ),
    household(
        "baronial-court",
        "Baronial Court",
        "The Seneschal's Banner may mix its weapons. If it does, it cannot take Coordinated Strike.",
    ),
    household("high-scion-strategist", "Strategist", "Each High Scion gives the force 1 more Stratagem point."),
    household("seneschal-strategist", "Strategist", "The Seneschal gives the force 2 more Stratagem points."),
    household(
        "seneschal-noble-sacrifice",
        "Noble Sacrifice",
        "When a Targeted Attack would kill the Seneschal, on a 6 another Knight of the Banner dies instead.",
    ),
    # An odds query may name these two in place of the rank.
    household(
        "warrior-born",
        "Warrior Born",
        "A High Scion's Banner re-rolls Hit rolls of 1 on Weapon Skill.",
        change(HIT, lambda roll, case: HighScion().hit_roll(case.attack, roll)),  # type: ignore[arg-type]
    ),
    household(
        "warrior-elite",
        "Warrior Elite",
        "The Seneschal's Banner re-rolls Hit rolls of 1, on either skill.",
        change(HIT, lambda roll, case: Seneschal().hit_roll(case.attack, roll)),  # type: ignore[arg-type]
    ),
    household(
        "high-kings",
        "High Kings",
        "A High King leads as a Seneschal does, and is played as one. We lack the rest of the rules: see your book.",
        unenforced=WHOLE,
    ),
    household(
        "household-battle-standards",
        "Household Battle Standards",
        "Special Standards for the Seneschal's Banner, in place of the usual one. We lack their rules: see your book.",
        unenforced=WHOLE,
    ),
    household(
        "lance-standards",
        "Lance Standards",
        "Standards that a Lance may carry. We lack their rules: see your book.",
        unenforced=WHOLE,
    ),
)
