"""Legio Fureans."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.clauses import (
    HIT,
    lessen,
    when,
)
from moderati.abilities.rows.conditions import (
    within,
)
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    unit_rule,
    wargear,
)

LEGIO = Group(
    "legio-fureans",
    "Legio Fureans",
    (
        legio_trait("machine-rage", "Machine Rage", "See your book.", unenforced=WHOLE),
        legio_trait("many-faces-of-the-omnissiah", "Many Faces of the Omnissiah", "See your book.", unenforced=WHOLE),
        personal_trait("humardu-savage", "Humardu Savage", "See your book.", unenforced=WHOLE),
        personal_trait("titan-stalker", "Titan Stalker", "See your book.", unenforced=WHOLE),
        personal_trait("trophy-taker", "Trophy Taker", "See your book.", unenforced=WHOLE),
        wargear(
            "hunting-auspex",
            "Hunting Auspex",
            'Beyond 12", penalties to hit are lessened by 1.',
            when(~within(12), lessen(HIT, 1)),
            cost=20,
        ),
        row("stratagem", "offensive-surge", "Offensive Surge", "See your book.", cost=3, unenforced=WHOLE),
        unit_rule("kingslayer", "Kingslayer", "See your book.", unenforced=WHOLE),
    ),
)
