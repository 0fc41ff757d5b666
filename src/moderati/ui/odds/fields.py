"""The names of the Odds forms' fields. Those of a unit that fires begin with its prefix."""

from collections.abc import Collection, Iterator

from moderati.abilities.by_hand import CORRECTIONS
from moderati.engine.units import LOCATIONS

SLOTS = range(1, 7)

FIRST, VERSUS = "", "versus_"
LATER = ("second_", "third_", "fourth_", "fifth_")
PREFIXES = (FIRST, *LATER, VERSUS)
UNITS = (*[f"{prefix}attacker" for prefix in PREFIXES], "target", "titan")

PER_WEAPON = ("weapon", "aim", "drain", "maximal", "copies")
SHOT = ("range", "arc", "obscured")
DAMAGE = ("shields", *LOCATIONS, *[f"{location}_critical" for location in LOCATIONS], "knights", "banner_lost")
TERRAIN = ("armour", "width", "depth")


def plan(prefix: str) -> tuple[str, ...]:
    """What a unit fires, and how."""
    return tuple(f"{prefix}{name}{slot}" for slot in SLOTS for name in PER_WEAPON)


def description(unit: str) -> tuple[str, ...]:
    """What a force says of a unit, besides its chassis and its size."""
    return tuple(f"{unit}_{name}" for name in ("name", "legio", "mutated", "weapon", "rule", "reminder"))


def corrections(unit: str) -> tuple[str, ...]:
    return tuple(f"{unit}_{what}" for what in CORRECTIONS)


def resting_on_rules(changed: Collection[str]) -> Iterator[str]:
    """Of each unit whose rules are among the changed fields. A rule may bring a weapon, or lengthen a track."""
    for unit in [each for each in UNITS if f"{each}_rule" in changed]:
        yield from (*DEPENDENT[unit][0], f"was_{unit}")
        yield from plan(unit.removesuffix("attacker")) if unit.endswith("attacker") else ()


def of_attacker(prefix: str) -> tuple[str, ...]:
    unit = f"{prefix}attacker"
    own = (unit, f"{unit}_knights", f"{prefix}heat", *description(unit), *corrections(unit))
    return (*own, *plan(prefix), *[prefix + key for key in SHOT if prefix])


KEYS = (
    *of_attacker(FIRST),
    *("target", *description("target"), *corrections("target"), *DAMAGE, *TERRAIN),
    *(*SHOT, "defence", "darkness", "rounds", "repairs"),
    *[key for prefix in LATER for key in of_attacker(prefix)],
    *("strike", "compare", *of_attacker(VERSUS)),
    *("titan", *description("titan"), *corrections("titan"), "pushes", "maximal_dice", "emergency"),
    *("effect", "fact", "disabled"),
)
"""All that a link holds."""

SETS = ("effect", "fact", "disabled", *[f"{unit}_{name}" for unit in UNITS for name in ("rule", "reminder")])
LISTS = tuple(f"{unit}_weapon" for unit in UNITS)
"""A Titan's weapons, or those of each Knight, with commas between."""

DEPENDENT = {
    **{
        (unit := f"{prefix}attacker"): ((f"{unit}_knights", f"{prefix}heat"), (*plan(prefix), *description(unit)))
        for prefix in PREFIXES
    },
    "target": (
        (*DAMAGE, *TERRAIN),
        ("disabled", *description("target"), *[f"{prefix}aim{slot}" for prefix in PREFIXES for slot in SLOTS]),
    ),
    "titan": (("heat", *DAMAGE), ("disabled", *description("titan"))),
}
"""For each choice of chassis: the fields that any chassis has, and those that belong to the old one."""
