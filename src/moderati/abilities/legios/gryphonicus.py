"""Legio Gryphonicus."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    unit_rule,
    wargear,
)

LEGIO = Group(
    "legio-gryphonicus",
    "Legio Gryphonicus",
    (
        legio_trait("lust-for-glory", "Lust for Glory", "See your book.", unenforced=WHOLE),
        legio_trait("mainstay-of-the-titan-legion", "Mainstay of the Titan Legion", "See your book.", unenforced=WHOLE),
        personal_trait("hunter-without-equal", "Hunter without Equal", "See your book.", unenforced=WHOLE),
        personal_trait("master-duellist", "Master Duellist", "See your book.", unenforced=WHOLE),
        personal_trait("reckless-maverick", "Reckless Maverick", "See your book.", unenforced=WHOLE),
        wargear("enhanced-auspex-relay", "Enhanced Auspex Relay", "See your book.", cost=10, unenforced=WHOLE),
        wargear("gravatus-plating", "Gravatus Plating", "See your book.", cost=20, unenforced=WHOLE),
        wargear("motive-sub-reactor", "Motive Sub-reactor", "See your book.", cost=25, unenforced=WHOLE),
        unit_rule("gryphonicus-martial-pride", "Martial Pride", "See your book.", unenforced=WHOLE),
    ),
)
