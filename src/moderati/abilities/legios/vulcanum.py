"""Legio Vulcanum."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-vulcanum",
    "Legio Vulcanum",
    (
        legio_trait("for-the-fallen", "For the Fallen", "See your book.", unenforced=WHOLE),
        legio_trait("two-faced-god", "Two-faced God", "See your book.", unenforced=WHOLE),
        personal_trait("divided-of-mind", "Divided of Mind", "See your book.", unenforced=WHOLE),
        personal_trait("true-born", "True Born", "See your book.", unenforced=WHOLE),
        personal_trait("wars-orphan", "War's Orphan", "See your book.", unenforced=WHOLE),
        wargear("janus-pattern-missiles", "Janus Pattern Missiles", "See your book.", cost=20, unenforced=WHOLE),
        wargear("twinned-machine-spirits", "Twinned Machine Spirits", "See your book.", cost=20, unenforced=WHOLE),
        row("stratagem", "symbiotic-commands", "Symbiotic Commands", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
