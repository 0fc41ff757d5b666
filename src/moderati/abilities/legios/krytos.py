"""Legio Krytos."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    unit_rule,
    wargear,
)

LEGIO = Group(
    "legio-krytos",
    "Legio Krytos",
    (
        legio_trait("doom-of-worlds", "Doom of Worlds", "See your book.", unenforced=WHOLE),
        personal_trait("godlike-contempt", "Godlike Contempt", "See your book.", unenforced=WHOLE),
        personal_trait("path-of-iron", "Path of Iron", "See your book.", unenforced=WHOLE),
        personal_trait("world-bane", "World Bane", "See your book.", unenforced=WHOLE),
        wargear("earthbreaker-missiles", "Earthbreaker Missiles", "See your book.", cost=15, unenforced=WHOLE),
        row("stratagem", "civilisations-ruin", "Civilisation's Ruin", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "destroyer-of-cities", "Destroyer of Cities", "See your book.", cost=1, unenforced=WHOLE),
        unit_rule("fuelled-by-rage", "Fuelled by Rage", "See your book.", unenforced=WHOLE),
    ),
)
