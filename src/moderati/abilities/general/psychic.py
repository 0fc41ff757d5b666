"""The Psi-Titan's powers. Our data has only their names, so none is enforced."""

from moderati.abilities.base import WHOLE, ArmyRule
from moderati.abilities.rows.rule import row

_ABSENT = "A power of the Psi-Titan. Our data lacks its text: play it from your book."
_POWERS = {
    "antipathic-tempest": "Antipathic Tempest",
    "death-pulse": "Death Pulse",
    "necrotechica": "Necrotechica",
    "quickening": "Quickening",
}

RULES: tuple[type[ArmyRule], ...] = (
    *[row("psychic-power", power, name, _ABSENT, unenforced=WHOLE) for power, name in _POWERS.items()],
    row(
        "psychic-power",
        "psychic-manifestation-table",
        "Psychic Manifestation table",
        'A Psi-Titan rolls on this for a Machine Spirit face: a D10 with Critical Damage or within 6" of a Corrupted '
        "Titan, and otherwise a D6. Our data lacks the results: look yours up in your book.",
        unenforced=WHOLE,
    ),
)
