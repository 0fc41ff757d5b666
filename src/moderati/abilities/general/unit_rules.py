"""The special rules of chassis."""

from moderati.abilities.base import WHOLE, ArmyRule
from moderati.abilities.rows.rule import (
    unit_rule,
)

RULES: tuple[type[ArmyRule], ...] = (
    unit_rule("acastus-knight-artillery", "Acastus Knight Artillery", "See your book.", unenforced=WHOLE),
    unit_rule("acastus-twin-autocannon", "Acastus Twin Autocannon", "See your book.", unenforced=WHOLE),
    unit_rule("agile", "Agile", "See your book.", unenforced=WHOLE),
    unit_rule("ardex-defensor-cannon", "Ardex Defensor Cannon", "See your book.", unenforced=WHOLE),
    unit_rule("blessed-autosimulacra", "Blessed Autosimulacra", "See your book.", unenforced=WHOLE),
    unit_rule("construct-shields", "Construct Shields", "See your book.", unenforced=WHOLE),
    unit_rule("grandmaster", "Grandmaster", "See your book.", unenforced=WHOLE),
    unit_rule("graviton-gun", "Graviton Gun", "See your book.", cost=10, unenforced=WHOLE),
    unit_rule("independent-fire", "Independent Fire", "See your book.", unenforced=WHOLE),
    unit_rule("inexorable", "Inexorable", "See your book.", unenforced=WHOLE),
    unit_rule("macro-extinction-protocols", "Macro-Extinction Protocols", "See your book.", unenforced=WHOLE),
    unit_rule("meltagun", "Meltagun", "See your book.", cost=15, unenforced=WHOLE),
    unit_rule("mortar", "Mortar", "See your book.", unenforced=WHOLE),
    unit_rule("networked-anima", "Networked Anima", "See your book.", unenforced=WHOLE),
    unit_rule("phased-plasma-fusil", "Phased Plasma-Fusil", "See your book.", cost=10, unenforced=WHOLE),
    unit_rule("princeps-seniores", "Princeps Seniores", "See your book.", unenforced=WHOLE),
    unit_rule("stalker", "Stalker", "See your book.", unenforced=WHOLE),
    unit_rule("super-auxiliary-titan", "Super Auxiliary Titan", "See your book.", unenforced=WHOLE),
    unit_rule("warbreaker-ardex-defensor-cannon", "Ardex Defensor Cannon", "See your book.", unenforced=WHOLE),
)
