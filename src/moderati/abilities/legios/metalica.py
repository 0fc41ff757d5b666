"""Legio Metalica."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-metalica",
    "Legio Metalica",
    (
        legio_trait("victories-beyond-measure", "Victories Beyond Measure", "See your book.", unenforced=WHOLE),
        personal_trait("diligent-commander", "Diligent Commander", "See your book.", unenforced=WHOLE),
        personal_trait("godlike-benevolence", "Godlike Benevolence", "See your book.", unenforced=WHOLE),
        personal_trait("paragon-of-conquest", "Paragon of Conquest", "See your book.", unenforced=WHOLE),
        wargear("auditory-barrage", "Auditory Barrage", "See your book.", cost=10, unenforced=WHOLE),
        wargear("bastion-armor", "Bastion Armor", "See your book.", cost=15, unenforced=WHOLE),
        row("stratagem", "harmony-and-order", "Harmony and Order", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
