"""Personal Traits that need no Legio, beyond the six of the core table."""

from moderati.abilities.base import WHOLE, ArmyRule
from moderati.abilities.rows.rule import (
    personal_trait,
)

RULES: tuple[type[ArmyRule], ...] = (
    personal_trait("beast-of-aeons", "Beast of Aeons", "See your book.", unenforced=WHOLE),
    personal_trait("distorted-form", "Distorted Form", "See your book.", unenforced=WHOLE),
    personal_trait("exemplar-of-fear", "Exemplar of Fear", "See your book.", unenforced=WHOLE),
    personal_trait("shackled", "Shackled", "See your book.", unenforced=WHOLE),
    personal_trait("strong-of-essence", "Strong of Essence", "See your book.", unenforced=WHOLE),
    personal_trait("tormentor", "Tormentor", "See your book.", unenforced=WHOLE),
)
