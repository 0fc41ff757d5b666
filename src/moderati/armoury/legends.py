"""The Titans of Legend. Each is a plain chassis with one army rule of its own, at a higher price."""

from typing import NamedTuple


class Legend(NamedTuple):
    name: str
    chassis: str
    points: int  # unarmed
    legio: str
    allegiance: str  # empty if its Legio fought on both sides


LEGENDS = {
    "kingslayer": Legend("Iben Faruk", "warhound", 180, "legio-fureans", "traitor"),
    "solitary-hunter": Legend("Mantellum Fulmen", "warhound", 205, "legio-tempestus", ""),
    "ironclad": Legend("Vestiti Ferrus", "reaver", 275, "legio-vulpa", "traitor"),
    "will-to-survive": Legend("Lucius Pretorian", "reaver", 290, "legio-astorum", "loyalist"),
    "beseech-the-emperor": Legend("Dawn of Enlightenment", "reaver", 275, "legio-defensor", "loyalist"),
    "hear-my-fury": Legend("Iracundos", "reaver", 260, "legio-ignatum", "loyalist"),
    "fuelled-by-rage": Legend("Hammer of Tyrants", "warlord", 415, "legio-krytos", "traitor"),
    "penumbral-reaper-towering-exemplar": Legend("Penumbral Reaper", "warlord", 405, "legio-mortis", "traitor"),
    "advanced-reactor": Legend("Ignis Ferrus", "warlord", 410, "legio-atarus", "loyalist"),
    "gryphonicus-martial-pride": Legend("Bellator Magno", "warlord", 395, "legio-gryphonicus", "loyalist"),
}
"""By the id of that rule."""
