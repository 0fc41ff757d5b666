"""Legio Honorum."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-honorum",
    "Legio Honorum",
    (
        legio_trait("founding-tenets", "Founding Tenets", "See your book.", unenforced=WHOLE),
        legio_trait("resolute-and-unbowed", "Resolute and Unbowed", "See your book.", unenforced=WHOLE),
        personal_trait("ardent-crusader", "Ardent Crusader", "See your book.", unenforced=WHOLE),
        personal_trait("honorum-iron-resolve", "Iron Resolve", "See your book.", unenforced=WHOLE),
        personal_trait("stubborn", "Stubborn", "See your book.", unenforced=WHOLE),
        wargear("basilius-throne", "Basilius Throne", "See your book.", cost=25, unenforced=WHOLE),
        row("stratagem", "crusading-spirit", "Crusading Spirit", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
