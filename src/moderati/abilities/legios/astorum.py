"""Legio Astorum."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    unit_rule,
)

LEGIO = Group(
    "legio-astorum",
    "Legio Astorum",
    (
        legio_trait("astorum-veteran-princeps", "Veteran Princeps", "See your book.", unenforced=WHOLE),
        legio_trait("war-march", "War March", "See your book.", unenforced=WHOLE),
        personal_trait("ancient-miu", "Ancient MIU", "See your book.", unenforced=WHOLE),
        personal_trait("hero-of-the-crusade", "Hero of the Crusade", "See your book.", unenforced=WHOLE),
        personal_trait("reckless-hubris", "Reckless Hubris", "See your book.", unenforced=WHOLE),
        row("stratagem", "bounty-of-mars", "Bounty of Mars", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "machine-defiance", "Machine Defiance", "See your book.", cost=2, unenforced=WHOLE),
        unit_rule("will-to-survive", "Will to Survive", "See your book.", unenforced=WHOLE),
    ),
)
