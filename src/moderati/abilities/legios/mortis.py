"""Legio Mortis."""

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
    "legio-mortis",
    "Legio Mortis",
    (
        legio_trait("reapers-tally", "Reaper's Tally", "See your book.", unenforced=WHOLE),
        legio_trait("state-of-decay", "State of Decay", "See your book.", unenforced=WHOLE),
        personal_trait("ancient-of-terra", "Ancient of Terra", "See your book.", unenforced=WHOLE),
        personal_trait("pitiless", "Pitiless", "See your book.", unenforced=WHOLE),
        personal_trait("rotten-heart", "Rotten Heart", "See your book.", unenforced=WHOLE),
        wargear("remains-of-the-fallen", "Remains of the Fallen", "See your book.", cost=20, unenforced=WHOLE),
        wargear(
            "the-warmasters-beneficence", "The Warmaster's Beneficence", "See your book.", cost=25, unenforced=WHOLE
        ),
        row("stratagem", "march-of-the-dead", "March of the Dead", "See your book.", cost=3, unenforced=WHOLE),
        unit_rule("penumbral-reaper-towering-exemplar", "Towering Exemplar", "See your book.", unenforced=WHOLE),
    ),
)
