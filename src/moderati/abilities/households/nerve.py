"""Knightly Qualities that bear on being Shaken."""

from moderati.abilities.households.quality import (
    LOSES_BONUS,
    NERVE,
    NEVER_SHAKEN,
    NO_BONUS,
    Quality,
    around,
    bears_standard,
    court,
    lance_quality,
    led,
    near_court,
    near_seneschal,
    no_standard,
    quality,
    seneschal_lives,
)
from moderati.abilities.rows.clauses import COMMAND, add, reroll, speed, when
from moderati.abilities.rows.conditions import near, owner, titan, unit_is
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Banner
from moderati.rules import banners

_HEARTENED = around(NERVE & near_seneschal(12), add(COMMAND, 1))
_STEADIER = when(NERVE, add(COMMAND, 1))
_standard_flies = unit_is(bears_standard) & led
_unshaken = unit_is(lambda unit: isinstance(unit, Banner) and not unit.shaken, "shaken")

ELDER_PATRIARCH = quality(
    "elder-patriarch",
    "Elder Patriarch",
    'Friendly Banners within 12" of the Seneschal have +1 on checks to avoid being Shaken.',
    _HEARTENED,
)
RESOLUTE = quality(
    "vyronii-resolute",
    "Resolute",
    "The Seneschal's Banner is never Shaken. Friendly Banners within 12\" of the Seneschal have +1 to avoid it.",
    _HEARTENED,
    NEVER_SHAKEN,
)
CHARISMATIC_LEADER = quality(
    "charismatic-leader",
    "Charismatic Leader",
    'Friendly Banners within 12" of the Seneschal, Freeblades too, re-roll failed checks to avoid being Shaken.',
    around(NERVE & near_seneschal(12), reroll(COMMAND)),
)
SERPENT_CULTIST = lance_quality(
    "serpent-cultist", "Serpent Cultist", "The Seneschal's Lance has +1 on checks to avoid being Shaken.", _STEADIER
)
REAVER_LORD = lance_quality(
    "reaver-lord",
    "Reaver Lord",
    "The Seneschal's Lance has +1 on checks to avoid being Shaken. It cannot have a Battle Standard.",
    _STEADIER,
    takes=no_standard,
)
IRON_LORD = lance_quality(
    "iron-lord-of-conquered-dreams",
    "Iron Lord of Conquered Dreams",
    "The Seneschal's Banner is never Shaken, and the rest of its Lance has +2 on checks to avoid it.",
    when(NERVE, add(COMMAND, 2)),
    when(court, NEVER_SHAKEN),
)
DAUNTLESS = quality(
    "dauntless", "Dauntless", "While the Seneschal lives, their Banner is never Shaken.", when(led, NEVER_SHAKEN)
)
RULE_THROUGH_FEAR = lance_quality(
    "rule-through-fear",
    "Rule through Fear",
    f"While the Seneschal lives, no Banner of their Lance is Shaken. {LOSES_BONUS}",
    when(seneschal_lives, NEVER_SHAKEN),
    NO_BONUS,
)
HARDENED_SOUL = lance_quality(
    "hardened-soul",
    "Hardened Soul",
    "No Banner of the Seneschal's Lance is ever Shaken. The Seneschal's own has 1\" less Speed.",
    NEVER_SHAKEN,
    when(court, speed(-1)),
)
SHARED_LINEAGE = lance_quality(
    "shared-lineage",
    "Shared Lineage",
    "Within 6\" of a friendly Titan, a Banner of the Seneschal's Lance re-rolls failed Command checks and is never "
    "Shaken.",
    when(near(6, "a friendly Titan", titan), reroll(COMMAND), NEVER_SHAKEN),
    ruling="The re-roll needs the Titan too.",
)
TAPESTRY_OF_DEEDS = quality(
    "tapestry-of-deeds",
    "Tapestry of Deeds",
    "While the Seneschal's Banner has its Battle Standard, neither it nor a friendly Banner within 12\" is Shaken.",
    around(owner & _standard_flies | near_court(12, _standard_flies), NEVER_SHAKEN),
    ruling="The Seneschal carries the Standard.",
)
FIGURE_OF_LEGEND = quality(
    "figure-of-legend",
    "Figure of Legend",
    "Other friendly Banners within 3\" of the Seneschal's are never Shaken, unless that one is.",
    around(near_court(3, _unshaken), NEVER_SHAKEN),
)


class DevoidOfVirtue(Quality):
    id, name = "devoid-of-virtue", "Devoid of Virtue"
    summary = "As Movement ends, each enemy Banner within 6\" of the Seneschal's checks to avoid being Shaken."

    def movement_ends(self, step: Step) -> None:
        for dreaded in self.courts(step.state):
            enemies = step.state.fielded(opponent(dreaded.side))
            steady = [each for each in enemies if isinstance(each, Banner) and not each.shaken]
            for enemy in step.tape.within(6, dreaded.id, steady):
                banners.steel_nerve(step, enemy)
                step.settle()
