"""The Psi-Titan's powers."""

from moderati.abilities.base import WHOLE, ArmyRule
from moderati.abilities.rows.rule import (
    row,
)

RULES: tuple[type[ArmyRule], ...] = (
    row("psychic-power", "antipathic-tempest", "Antipathic Tempest", "See your book.", unenforced=WHOLE),
    row("psychic-power", "death-pulse", "Death Pulse", "See your book.", unenforced=WHOLE),
    row("psychic-power", "necrotechica", "Necrotechica", "See your book.", unenforced=WHOLE),
    row(
        "psychic-power",
        "psychic-manifestation-table",
        "Psychic Manifestation table",
        "See your book.",
        unenforced=WHOLE,
    ),
    row("psychic-power", "quickening", "Quickening", "See your book.", unenforced=WHOLE),
)
