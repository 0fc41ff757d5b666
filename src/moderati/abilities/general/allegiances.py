"""The abilities that come with an allegiance."""

from moderati.abilities.base import WHOLE, ArmyRule
from moderati.abilities.rows.rule import (
    allegiance,
)

RULES: tuple[type[ArmyRule], ...] = (
    allegiance("adaptive-tactics", "Adaptive Tactics", "See your book.", unenforced=WHOLE),
    allegiance("decentralised-command", "Decentralised Command", "See your book.", unenforced=WHOLE),
    allegiance("firm-resolve", "Firm Resolve", "See your book.", unenforced=WHOLE),
    allegiance("lust-for-blood", "Lust for Blood", "See your book.", unenforced=WHOLE),
    allegiance("targeting-solutions", "Targeting Solutions", "See your book.", unenforced=WHOLE),
    allegiance("unbridled-hatred", "Unbridled Hatred", "See your book.", unenforced=WHOLE),
    allegiance("valorous-charge", "Valorous Charge", "See your book.", unenforced=WHOLE),
)
