"""Legio Tritonis."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-tritonis",
    "Legio Tritonis",
    (
        legio_trait("revel-in-slaughter", "Revel in Slaughter", "See your book.", unenforced=WHOLE),
        legio_trait("tide-of-iron", "Tide of Iron", "See your book.", unenforced=WHOLE),
        personal_trait("leader-of-arachnus", "Leader of Arachnus", "See your book.", unenforced=WHOLE),
        personal_trait("lust-for-vengeance", "Lust for Vengeance", "See your book.", unenforced=WHOLE),
        personal_trait("tritonis-tactical-genius", "Tactical Genius", "See your book.", unenforced=WHOLE),
        wargear("radiative-warheads", "Radiative Warheads", "See your book.", cost=25, unenforced=WHOLE),
        row("stratagem", "stygian-veil", "Stygian Veil", "See your book.", cost=3, unenforced=WHOLE),
    ),
)
