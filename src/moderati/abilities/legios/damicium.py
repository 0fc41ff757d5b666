"""Legio Damicium."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-damicium",
    "Legio Damicium",
    (
        legio_trait("envious", "Envious", "See your book.", unenforced=WHOLE),
        legio_trait("trifling-pain", "Trifling Pain", "See your book.", unenforced=WHOLE),
        personal_trait("beyond-death", "Beyond Death", "See your book.", unenforced=WHOLE),
        personal_trait("bitter-soul", "Bitter Soul", "See your book.", unenforced=WHOLE),
        personal_trait("limitless", "Limitless", "See your book.", unenforced=WHOLE),
        wargear("secondary-plating", "Secondary Plating", "See your book.", cost=10, unenforced=WHOLE),
        row(
            "stratagem", "endurance-beyond-limit", "Endurance Beyond Limit", "See your book.", cost=3, unenforced=WHOLE
        ),
    ),
)
