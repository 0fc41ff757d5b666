"""Legio Praesagius."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
)

LEGIO = Group(
    "legio-praesagius",
    "Legio Praesagius",
    (
        legio_trait("against-the-impossible", "Against the Impossible", "See your book.", unenforced=WHOLE),
        legio_trait("fluid-command-structure", "Fluid Command Structure", "See your book.", unenforced=WHOLE),
        legio_trait("pinpoint-accuracy", "Pinpoint Accuracy", "See your book.", unenforced=WHOLE),
        personal_trait("crusader", "Crusader", "See your book.", unenforced=WHOLE),
        personal_trait("natural-commander", "Natural Commander", "See your book.", unenforced=WHOLE),
        personal_trait("noble-legacy", "Noble Legacy", "See your book.", unenforced=WHOLE),
        row("stratagem", "precision-volley", "Precision Volley", "See your book.", cost=2, unenforced=WHOLE),
    ),
)
