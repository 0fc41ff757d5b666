"""Legio Kulisaetai."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-kulisaetai",
    "Legio Kulisaetai",
    (
        legio_trait("callous", "Callous", "See your book.", unenforced=WHOLE),
        personal_trait("ancient-of-death", "Ancient of Death", "See your book.", unenforced=WHOLE),
        personal_trait("infamous-warlord", "Infamous Warlord", "See your book.", unenforced=WHOLE),
        personal_trait("kulisaetai-corrupted", "Corrupted", "See your book.", unenforced=WHOLE),
        wargear("accelerated-autoloaders", "Accelerated Autoloaders", "See your book.", cost=20, unenforced=WHOLE),
        row("stratagem", "methodical-advance", "Methodical Advance", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "steadfast-bastion", "Steadfast Bastion", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
