"""Legio Laniaskara."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-laniaskara",
    "Legio Laniaskara",
    (
        legio_trait("bullish", "Bullish", "See your book.", unenforced=WHOLE),
        legio_trait("direct-measures", "Direct Measures", "See your book.", unenforced=WHOLE),
        personal_trait("heedless-rage", "Heedless Rage", "See your book.", unenforced=WHOLE),
        personal_trait("laniaskara-cruel", "Cruel", "See your book.", unenforced=WHOLE),
        personal_trait("titan-killer", "Titan Killer", "See your book.", unenforced=WHOLE),
        wargear("mordantised-ceramite", "Mordantised Ceramite", "See your book.", cost=10, unenforced=WHOLE),
        row("stratagem", "heedless-charge", "Heedless Charge", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
