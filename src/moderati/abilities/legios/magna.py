"""Legio Magna."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-magna",
    "Legio Magna",
    (
        legio_trait("howls-of-the-damned", "Howls of the Damned", "See your book.", unenforced=WHOLE),
        personal_trait("bloodthirsty", "Bloodthirsty", "See your book.", unenforced=WHOLE),
        personal_trait("messenger-of-death", "Messenger of Death", "See your book.", unenforced=WHOLE),
        personal_trait("slayer-of-kings", "Slayer of Kings", "See your book.", unenforced=WHOLE),
        wargear("directed-pressure-outlet", "Directed Pressure Outlet", "See your book.", cost=20, unenforced=WHOLE),
        row("stratagem", "battle-fervour", "Battle Fervour", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "spearhead-assault", "Spearhead Assault", "See your book.", cost=2, unenforced=WHOLE),
    ),
)
