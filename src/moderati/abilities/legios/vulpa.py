"""Legio Vulpa."""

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
    "legio-vulpa",
    "Legio Vulpa",
    (
        legio_trait("honour-and-blood", "Honour and Blood", "See your book.", unenforced=WHOLE),
        personal_trait("bloodied-but-unbroken", "Bloodied but Unbroken", "See your book.", unenforced=WHOLE),
        personal_trait("razor-tongue", "Razor Tongue", "See your book.", unenforced=WHOLE),
        personal_trait("vulpa-cruel", "Cruel", "See your book.", unenforced=WHOLE),
        wargear("disruption-emitters", "Disruption Emitters", "See your book.", cost=35, unenforced=WHOLE),
        wargear("shikarian-conduits", "Shikarian Conduits", "See your book.", cost=20, unenforced=WHOLE),
        row(
            "stratagem",
            "no-pity-for-the-vanquished",
            "No Pity for the Vanquished",
            "See your book.",
            cost=1,
            unenforced=WHOLE,
        ),
        unit_rule("ironclad", "Ironclad", "See your book.", unenforced=WHOLE),
    ),
)
