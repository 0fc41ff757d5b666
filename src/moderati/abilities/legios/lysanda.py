"""Legio Lysanda."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-lysanda",
    "Legio Lysanda",
    (
        legio_trait("patience-beyond-measure", "Patience Beyond Measure", "See your book.", unenforced=WHOLE),
        legio_trait("stillness-of-mind", "Stillness of Mind", "See your book.", unenforced=WHOLE),
        personal_trait("harrowed-by-betrayal", "Harrowed by Betrayal", "See your book.", unenforced=WHOLE),
        personal_trait("lysanda-vanguard-leader", "Vanguard Leader", "See your book.", unenforced=WHOLE),
        personal_trait("serene", "Serene", "See your book.", unenforced=WHOLE),
        wargear("mantle-of-responsibility", "Mantle of Responsibility", "See your book.", cost=15, unenforced=WHOLE),
        row("stratagem", "frontier-guard", "Frontier Guard", "See your book.", cost=2, unenforced=WHOLE),
    ),
)
