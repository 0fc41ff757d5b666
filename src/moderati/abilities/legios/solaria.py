"""Legio Solaria."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-solaria",
    "Legio Solaria",
    (
        legio_trait("wolf-packs", "Wolf Packs", "See your book.", unenforced=WHOLE),
        personal_trait("agile-minded", "Agile Minded", "See your book.", unenforced=WHOLE),
        personal_trait("spear-of-tigrus", "Spear of Tigrus", "See your book.", unenforced=WHOLE),
        personal_trait("swift-displacement", "Swift Displacement", "See your book.", unenforced=WHOLE),
        wargear("cameleoline-shrouding", "Cameleoline Shrouding", "See your book.", cost=35, unenforced=WHOLE),
        wargear("fortis-motivators", "Fortis Motivators", "See your book.", cost=20, unenforced=WHOLE),
        row("stratagem", "fog-of-war", "Fog of War", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
