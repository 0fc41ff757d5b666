"""Legio Astraman."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-astraman",
    "Legio Astraman",
    (
        legio_trait("unyielding", "Unyielding", "See your book.", unenforced=WHOLE),
        personal_trait("diligent", "Diligent", "See your book.", unenforced=WHOLE),
        personal_trait("immovable-bastion", "Immovable Bastion", "See your book.", unenforced=WHOLE),
        personal_trait("steadfast", "Steadfast", "See your book.", unenforced=WHOLE),
        wargear("maglock-shells", "Maglock Shells", "See your book.", cost=5, unenforced=WHOLE),
        row("stratagem", "stand-firm", "Stand Firm", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "strength-and-resolve", "Strength and Resolve", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
