"""Legio Oberon."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.clauses import (
    ARMOUR,
    add,
    theirs,
    when,
)
from moderati.abilities.rows.conditions import (
    near,
    owner,
)
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
)

LEGIO = Group(
    "legio-oberon",
    "Legio Oberon",
    (
        legio_trait(
            "armoured-phalanx",
            "Armoured Phalanx",
            'Armour rolls against the Titan are at -1 while another of the Legio is within 2".',
            theirs(when(near(2, "another Legio Oberon Titan", owner), add(ARMOUR, -1))),
        ),
        legio_trait("efficient-planners", "Efficient Planners", "See your book.", unenforced=WHOLE),
        personal_trait("oberon-tactical-genius", "Tactical Genius", "See your book.", unenforced=WHOLE),
        personal_trait("oberon-unwavering", "Unwavering", "See your book.", unenforced=WHOLE),
        personal_trait("peerless-commander", "Peerless Commander", "See your book.", unenforced=WHOLE),
        row("stratagem", "decisive-action", "Decisive Action", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "strategiser", "Strategiser", "See your book.", cost=3, unenforced=WHOLE),
    ),
)
