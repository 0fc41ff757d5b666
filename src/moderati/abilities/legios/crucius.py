"""Legio Crucius."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.clauses import (
    REPAIR,
    reroll,
    when,
)
from moderati.abilities.rows.conditions import (
    in_rounds,
)
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    wargear,
)

LEGIO = Group(
    "legio-crucius",
    "Legio Crucius",
    (
        legio_trait(
            "forgeborn",
            "Forgeborn",
            "In rounds 1 and 2, re-roll Repair dice of 1.",
            when(in_rounds(1, 2), reroll(REPAIR, below=2)),
        ),
        legio_trait("pride-of-ryza", "Pride of Ryza", "See your book.", unenforced=WHOLE),
        personal_trait("black-banner", "Black Banner", "See your book.", unenforced=WHOLE),
        personal_trait("collegia-lord", "Collegia Lord", "See your book.", unenforced=WHOLE),
        personal_trait("mechanicum-born", "Mechanicum Born", "See your book.", unenforced=WHOLE),
        wargear(
            "bi-folded-power-containment", "Bi-folded Power Containment", "See your book.", cost=20, unenforced=WHOLE
        ),
        wargear(
            "terminus-override-mechanisms", "Terminus Override Mechanisms", "See your book.", cost=30, unenforced=WHOLE
        ),
    ),
)
