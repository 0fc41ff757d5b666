"""Wargear that needs no Legio."""

from moderati.abilities.base import ONCE_A_BATTLE, WHOLE, ArmyRule
from moderati.abilities.rows.clauses import (
    repairs_on,
)
from moderati.abilities.rows.conditions import (
    hot,
)
from moderati.abilities.rows.options import switch
from moderati.abilities.rows.rule import (
    wargear,
)

RULES: tuple[type[ArmyRule], ...] = (
    wargear("aquila-benedictus", "Aquila Benedictus", "See your book.", cost=15, unenforced=WHOLE),
    wargear("bastion-shielding", "Bastion Shielding", "See your book.", cost=10, unenforced=WHOLE),
    wargear("corrosive-payload", "Corrosive Payload", "See your book.", cost=5, unenforced=WHOLE),
    wargear("dedicated-void-shunts", "Dedicated Void Shunts", "See your book.", unenforced=WHOLE),
    wargear("focused-capacitors", "Focused Capacitors", "See your book.", cost=5, unenforced=WHOLE),
    wargear("hardened-casing", "Hardened Casing", "See your book.", cost=5, unenforced=WHOLE),
    wargear("hunter-shells", "Hunter Shells", "See your book.", cost=5, unenforced=WHOLE),
    wargear("immateria-ward", "Immateria Ward", "See your book.", cost=20, unenforced=WHOLE),
    wargear("infusive-supercoolant", "Infusive Supercoolant", "See your book.", unenforced=WHOLE),
    wargear("kinetic-transducers", "Kinetic Transducers", "See your book.", unenforced=WHOLE),
    wargear("marks-of-conquest", "Marks of Conquest", "See your book.", cost=10, unenforced=WHOLE),
    wargear("null-emitter", "Null Emitter", "See your book.", cost=25, unenforced=WHOLE),
    wargear("oath-banner", "Oath Banner", "See your book.", cost=5, unenforced=WHOLE),
    wargear(
        "plasmatic-binders",
        "Plasmatic Binders",
        "Once a battle, in Damage Control: Vent Plasma needs 2+ for the round.",
        switch("repair", repairs_on(2, "vent"), pays=hot),
        limit=ONCE_A_BATTLE,
        cost=25,
    ),
    wargear("plasmatic-locomotors", "Plasmatic Locomotors", "See your book.", unenforced=WHOLE),
    wargear("ranging-auspex", "Ranging Auspex", "See your book.", cost=15, unenforced=WHOLE),
    wargear("singular-purpose", "Singular Purpose", "See your book.", cost=15, unenforced=WHOLE),
    wargear("spark-of-vengeance", "Spark of Vengeance", "See your book.", cost=10, unenforced=WHOLE),
    wargear("tracking-gyroscopes", "Tracking Gyroscopes", "See your book.", cost=25, unenforced=WHOLE),
    wargear("unholy-benedictions", "Unholy Benedictions", "See your book.", cost=15, unenforced=WHOLE),
    wargear("vortex-payload", "Vortex Payload", "See your book.", cost=20, unenforced=WHOLE),
    wargear("warbreaker-war-horn", "Warbreaker War Horn", "See your book.", unenforced=WHOLE),
)
