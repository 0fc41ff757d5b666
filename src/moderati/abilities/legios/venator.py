"""Legio Venator."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    wargear,
)

LEGIO = Group(
    "legio-venator",
    "Legio Venator",
    (
        legio_trait("loyalty-above-all", "Loyalty Above All", "See your book.", unenforced=WHOLE),
        legio_trait("mobile-force", "Mobile Force", "See your book.", unenforced=WHOLE),
        legio_trait("one-mind", "One Mind", "See your book.", unenforced=WHOLE),
        personal_trait("burning-hatred", "Burning Hatred", "See your book.", unenforced=WHOLE),
        personal_trait("superior-tactician", "Superior Tactician", "See your book.", unenforced=WHOLE),
        personal_trait("venator-crusade-veteran", "Crusade Veteran", "See your book.", unenforced=WHOLE),
        wargear("blind-launchers", "Blind Launchers", "See your book.", cost=20, unenforced=WHOLE),
    ),
)
