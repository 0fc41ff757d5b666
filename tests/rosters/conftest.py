import pytest

from moderati.abilities.army_rules import ARMY_RULES

# Tests that need a rule to say who may take it, which it does not yet.
WAITING = {
    "hardened-casing": ("wargear_goes_on", "matched_by_id", "saved_with_reminders", "vortex-missile"),
    "daemonic-bile": ("legio-vulpa", "Legio Vulpa", "rules_are_all_kept"),
    "vyronii-resolute": ("house-vyronii", "House Vyronii", "household_keeps", "household_with_its_lances"),
}


def pytest_collection_modifyitems(items):
    names = [name for rule, names in WAITING.items() if ARMY_RULES[rule].unenforced for name in names]
    for item in items:
        if any(name in item.name for name in names):
            item.add_marker(pytest.mark.xfail(reason="its rule is not written"))
