"""Legio Vulturum."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-vulturum",
    "Legio Vulturum",
    (
        legio_trait("relentless-killers", "Relentless Killers", "See your book.", unenforced=WHOLE),
        personal_trait("enigmatic", "Enigmatic", "See your book.", unenforced=WHOLE),
        personal_trait("experimental-vessel", "Experimental Vessel", "See your book.", unenforced=WHOLE),
        personal_trait("merciless", "Merciless", "See your book.", unenforced=WHOLE),
        wargear("storm-frag-shells", "Storm Frag Shells", "See your book.", cost=25, unenforced=WHOLE),
        row("stratagem", "scent-of-blood", "Scent of Blood", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "vulturum-cull-the-weak", "Cull the Weak", "See your book.", cost=1, unenforced=WHOLE),
    ),
)
