"""Legio Ignatum."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.clauses import (
    HIT,
    add,
    reroll,
    when,
)
from moderati.abilities.rows.conditions import (
    in_combat,
    obscured,
    other,
    titan,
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
    "legio-ignatum",
    "Legio Ignatum",
    (
        legio_trait(
            "we-loyal-few",
            "We Loyal Few",
            'In Combat, re-roll Hit rolls of 1 against a Titan within 12".',
            when(in_combat & other(titan) & within(12), reroll(HIT, below=2)),
        ),
        personal_trait("death-before-dishonour", "Death before Dishonour", "See your book.", unenforced=WHOLE),
        personal_trait("eternal-guardian", "Eternal Guardian", "See your book.", unenforced=WHOLE),
        personal_trait("foe-slayer", "Foe Slayer", "See your book.", unenforced=WHOLE),
        wargear(
            "gravitic-sensor-array",
            "Gravitic Sensor Array",
            "+1 to hit a target that is in any cover.",
            when(obscured, add(HIT, 1)),
            cost=15,
        ),
        row("stratagem", "guard-the-gates", "Guard the Gates", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "punish-their-folly", "Punish their Folly", "See your book.", cost=1, unenforced=WHOLE),
        unit_rule("hear-my-fury", "Hear my Fury!", "See your book.", unenforced=WHOLE),
    ),
)
