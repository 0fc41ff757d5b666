"""Legio Fortidus."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
)

LEGIO = Group(
    "legio-fortidus",
    "Legio Fortidus",
    (
        legio_trait("children-of-mars", "Children of Mars", "See your book.", unenforced=WHOLE),
        legio_trait("lost-sons", "Lost Sons", "See your book.", unenforced=WHOLE),
        personal_trait("broken-by-treachery", "Broken by Treachery", "See your book.", unenforced=WHOLE),
        personal_trait("immortal-of-mars", "Immortal of Mars", "See your book.", unenforced=WHOLE),
        personal_trait("soldier-of-the-crusade", "Soldier of the Crusade", "See your book.", unenforced=WHOLE),
        row("stratagem", "for-the-red-planet", "For the Red Planet", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "red-skies", "Red Skies", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
