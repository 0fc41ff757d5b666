"""Legio Osedax."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-osedax",
    "Legio Osedax",
    (
        legio_trait("reforged-in-war", "Reforged in War", "See your book.", unenforced=WHOLE),
        personal_trait("careful-planner", "Careful Planner", "See your book.", unenforced=WHOLE),
        personal_trait("natural-general", "Natural General", "See your book.", unenforced=WHOLE),
        personal_trait("osedax-lightning-assault", "Lightning Assault", "See your book.", unenforced=WHOLE),
        wargear("plasma-channels", "Plasma Channels", "See your book.", cost=20, unenforced=WHOLE),
        row("stratagem", "blood-begets-blood", "Blood Begets Blood", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "relentless-march", "Relentless March", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
