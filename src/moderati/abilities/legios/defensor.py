"""Legio Defensor."""

from moderati.abilities.base import ONCE_A_ROUND, WHOLE
from moderati.abilities.rows.conditions import (
    in_combat,
    in_rounds,
)
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    unit_rule,
    wargear,
)

LEGIO = Group(
    "legio-defensor",
    "Legio Defensor",
    (
        legio_trait("indomitable-resolve", "Indomitable Resolve", "See your book.", unenforced=WHOLE),
        legio_trait(
            "righteous-fire",
            "Righteous Fire",
            "In Combat in round 1, one weapon may fire twice, for 2 heat.",
            mode(only=in_combat & in_rounds(1), repeats=1, heat=2),
            limit=ONCE_A_ROUND,
        ),
        personal_trait("defensor-crusade-veteran", "Crusade Veteran", "See your book.", unenforced=WHOLE),
        personal_trait("enduring-hatred", "Enduring Hatred", "See your book.", unenforced=WHOLE),
        personal_trait("icon-of-the-true", "Icon of the True", "See your book.", unenforced=WHOLE),
        wargear("devotional-war-sirens", "Devotional War Sirens", "See your book.", cost=20, unenforced=WHOLE),
        row("stratagem", "a-day-of-retribution", "A Day of Retribution", "See your book.", cost=2, unenforced=WHOLE),
        row(
            "stratagem",
            "blessings-of-the-emperor",
            "Blessings of the Emperor",
            "See your book.",
            cost=2,
            unenforced=WHOLE,
        ),
        unit_rule("beseech-the-emperor", "Beseech the Emperor", "See your book.", unenforced=WHOLE),
    ),
)
