"""Legio Interfector."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-interfector",
    "Legio Interfector",
    (
        legio_trait("creeping-madness", "Creeping Madness", "See your book.", unenforced=WHOLE),
        personal_trait("dark-fanatic", "Dark Fanatic", "See your book.", unenforced=WHOLE),
        personal_trait("hollowed-out", "Hollowed Out", "See your book.", unenforced=WHOLE),
        personal_trait("raving-madman", "Raving Madman", "See your book.", unenforced=WHOLE),
        wargear("static-rounds", "Static Rounds", "See your book.", cost=15, unenforced=WHOLE),
        row("stratagem", "portents-of-doom", "Portents of Doom", "See your book.", cost=2, unenforced=WHOLE),
        row(
            "stratagem",
            "tormented-machine-spirit",
            "Tormented Machine Spirit",
            "See your book.",
            cost=2,
            unenforced=WHOLE,
        ),
    ),
)
