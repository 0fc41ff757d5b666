"""The rules that only say what a force may hold."""

from dataclasses import replace

import pytest

from moderati.abilities.lists.legality import check
from moderati.armoury.force import Force
from moderati.armoury.maniple_places import class_in_maniple
from moderati.armoury.muster import banner, titan
from moderati.armoury.presets import preset

CORRUPTED = titan("reaver", corrupted=True)
PSI = titan("warlord-sinister")
LOYAL = titan("reaver", legio="legio-astorum", rules=("will-to-survive",))
TRAITOR = titan("warhound", legio="legio-fureans", rules=("kingslayer",))


@pytest.mark.parametrize(
    ("allegiance", "titans", "banned"),
    [
        ("imperialis", [LOYAL, PSI], False),
        ("imperialis", [TRAITOR], True),
        ("imperialis", [CORRUPTED], True),
        ("mechanicus", [LOYAL], False),
        ("mechanicus", [TRAITOR], False),
        ("mechanicus", [LOYAL, TRAITOR], True),
        ("mechanicus", [CORRUPTED], True),
        ("traitoris", [TRAITOR, CORRUPTED], False),
        ("traitoris", [LOYAL], True),
        ("oblitus", [titan("reaver")], False),
        ("oblitus", [LOYAL], True),
        ("oblitus", [PSI], True),
        ("oblitus", [CORRUPTED], True),
    ],
)
def test_which_titans_a_households_allegiance_allows(allegiance, titans, banned):
    household = preset("household")
    force = replace(household, units=(*household.units, *titans), rules=(f"questoris-{allegiance}",))
    assert any("cannot have" in fault for fault in check(force)) == banned


def venator(classes, legio=""):
    return [titan(each, maniple="venator", seniores=not at, legio=legio) for at, each in enumerate(classes.split())]


@pytest.mark.parametrize(
    ("classes", "legio", "counts_as"),
    [
        ("reaver warhound warhound dire-wolf", "", "warhound"),
        ("warhound warhound dire-wolf", "legio-audax", "reaver"),
        ("warhound warhound dire-wolf", "", None),
        ("reaver warhound dire-wolf", "", None),
        ("reaver warhound warhound dire-wolf dire-wolf", "", None),
        ("warhound warhound dire-wolf dire-wolf", "legio-audax", None),
    ],
)
def test_where_a_heavy_scout_titan_may_stand(classes, legio, counts_as):
    titans = venator(classes, legio)
    is_legal = not check(Force(name="", units=tuple(titans)))
    assert (class_in_maniple(titans[-1]) if is_legal else None) == counts_as


@pytest.mark.parametrize(
    ("reinforcements", "fault"),
    [
        ("warbringer acastus questoris armiger moirax", ""),
        ("warbringer warmaster", "2 Auxiliary Titans"),
        ("acastus asterius", "2 Auxiliary Banners"),
        ("questoris armiger moirax", "2 Armiger Banners"),
    ],
)
def test_the_limits_on_auxiliaries_and_retainers(reinforcements, fault):
    units = [(titan if each.startswith("war") else banner)(each) for each in reinforcements.split()]
    faults = check(Force(name="", units=(*venator("reaver warhound warhound"), *units)))
    assert [fault in each for each in faults] == [True] * bool(fault)
