"""Legio Infernus."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-infernus",
    "Legio Infernus",
    (
        legio_trait("masters-of-flame", "Masters of Flame", "See your book.", unenforced=WHOLE),
        personal_trait("butcher", "Butcher", "See your book.", unenforced=WHOLE),
        personal_trait("methodical", "Methodical", "See your book.", unenforced=WHOLE),
        personal_trait("world-burner", "World Burner", "See your book.", unenforced=WHOLE),
        wargear("clinging-phosphex", "Clinging Phosphex", "See your book.", cost=15, unenforced=WHOLE),
        wargear("dark-blessing", "Dark Blessing", "See your book.", unenforced=WHOLE),
        row("stratagem", "burned-ones", "Burned Ones", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
