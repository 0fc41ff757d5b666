"""Legio Audax."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    wargear,
)

LEGIO = Group(
    "legio-audax",
    "Legio Audax",
    (
        legio_trait("stalk-unseen", "Stalk Unseen", "See your book.", unenforced=WHOLE),
        legio_trait("wolves-among-prey", "Wolves Among Prey", "See your book.", unenforced=WHOLE),
        personal_trait("audax-cull-the-weak", "Cull the Weak", "See your book.", unenforced=WHOLE),
        personal_trait("master-of-ambush", "Master of Ambush", "See your book.", unenforced=WHOLE),
        personal_trait("pack-alpha", "Pack Alpha", "See your book.", unenforced=WHOLE),
        wargear("audax-ursus-claw", "Ursus Claw", "See your book.", cost=10, unenforced=WHOLE),
        wargear("reinforced-plating", "Reinforced Plating", "See your book.", cost=15, unenforced=WHOLE),
    ),
)
