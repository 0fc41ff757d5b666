"""Legio Atarus."""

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
    "legio-atarus",
    "Legio Atarus",
    (
        legio_trait("seizing-the-initiative", "Seizing the Initiative", "See your book.", unenforced=WHOLE),
        personal_trait("headstrong", "Headstrong", "See your book.", unenforced=WHOLE),
        personal_trait("shedim-drift-veteran", "Shedim Drift Veteran", "See your book.", unenforced=WHOLE),
        personal_trait("unconventional-thinker", "Unconventional Thinker", "See your book.", unenforced=WHOLE),
        wargear("infernus-missiles", "Infernus Missiles", "See your book.", cost=25, unenforced=WHOLE),
        row(
            "stratagem",
            "impetuous-machine-spirit",
            "Impetuous Machine Spirit",
            "See your book.",
            cost=1,
            unenforced=WHOLE,
        ),
        row("stratagem", "maniple-of-one", "Maniple of One", "See your book.", cost=2, unenforced=WHOLE),
        unit_rule("advanced-reactor", "Advanced Reactor", "See your book.", unenforced=WHOLE),
    ),
)
