"""Legio Mordaxis."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-mordaxis",
    "Legio Mordaxis",
    (
        legio_trait("inured-to-pain", "Inured to Pain", "See your book.", unenforced=WHOLE),
        legio_trait("techno-toxin", "Techno-toxin", "See your book.", unenforced=WHOLE),
        personal_trait("dulled-mind", "Dulled Mind", "See your book.", unenforced=WHOLE),
        personal_trait("harbinger-of-decay", "Harbinger of Decay", "See your book.", unenforced=WHOLE),
        personal_trait("proud-protector", "Proud Protector", "See your book.", unenforced=WHOLE),
        wargear("toxin-nodes", "Toxin Nodes", "See your book.", cost=20, unenforced=WHOLE),
        row("stratagem", "unstoppable", "Unstoppable", "See your book.", cost=3, unenforced=WHOLE),
    ),
)
