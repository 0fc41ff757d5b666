"""Legio Tempestus."""

from moderati.abilities.base import ONCE_A_ROUND, WHOLE
from moderati.abilities.rows.clauses import (
    strength,
)
from moderati.abilities.rows.conditions import (
    critically_damaged,
    weapon_is,
)
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.rule import (
    Group,
    legio_trait,
    personal_trait,
    row,
    unit_rule,
    wargear,
)

LEGIO = Group(
    "legio-tempestus",
    "Legio Tempestus",
    (
        legio_trait(
            "fury-of-the-machine",
            "Fury of the Machine",
            "Once a round, a Titan with Critical Damage may give +1 Strength to a weapon of Strength 4 to 9.",
            mode(strength(1), only=critically_damaged & weapon_is(lambda weapon: 4 <= weapon.strength < 10)),
            limit=ONCE_A_ROUND,
        ),
        legio_trait("glory-in-death", "Glory in Death", "See your book.", unenforced=WHOLE),
        personal_trait("adamantium-resolve", "Adamantium Resolve", "See your book.", unenforced=WHOLE),
        personal_trait("defiant-warrior", "Defiant Warrior", "See your book.", unenforced=WHOLE),
        personal_trait("storm-born", "Storm-born", "See your book.", unenforced=WHOLE),
        wargear("chasmata-pattern-lasers", "Chasmata Pattern Lasers", "See your book.", unenforced=WHOLE),
        row("stratagem", "combat-drop", "Combat Drop", "See your book.", cost=3, unenforced=WHOLE),
        unit_rule("solitary-hunter", "Solitary Hunter", "See your book.", unenforced=WHOLE),
    ),
)
