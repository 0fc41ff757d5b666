"""Crusade Legio."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    crusade_trait,
    row,
    wargear,
)

LEGIO = Group(
    "legio-crusade",
    "Crusade Legio",
    (
        wargear("ablative-ceramite-plating", "Ablative Ceramite Plating", "See your book.", cost=30, unenforced=WHOLE),
        wargear("armour-spikes", "Armour Spikes", "See your book.", cost=20, unenforced=WHOLE),
        wargear("autoloaders", "Autoloaders", "See your book.", cost=5, unenforced=WHOLE),
        wargear(
            "auxiliary-shield-capacitors", "Auxiliary Shield Capacitors", "See your book.", cost=20, unenforced=WHOLE
        ),
        wargear("blind-missiles", "Blind Missiles", "See your book.", cost=20, unenforced=WHOLE),
        wargear("crusade-banners", "Crusade Banners", "See your book.", cost=15, unenforced=WHOLE),
        wargear("crusade-tracking-gyroscopes", "Tracking Gyroscopes", "See your book.", cost=10, unenforced=WHOLE),
        wargear("diabatic-warheads", "Diabatic Warheads", "See your book.", cost=15, unenforced=WHOLE),
        wargear("fusion-missiles", "Fusion Missiles", "See your book.", cost=25, unenforced=WHOLE),
        wargear("gravitonic-stabilisers", "Gravitonic Stabilisers", "See your book.", cost=10, unenforced=WHOLE),
        wargear("hunting-motives", "Hunting Motives", "See your book.", cost=20, unenforced=WHOLE),
        wargear("macro-charges", "Macro Charges", "See your book.", cost=20, unenforced=WHOLE),
        wargear("macro-magazines", "Macro Magazines", "See your book.", cost=30, unenforced=WHOLE),
        wargear(
            "multiple-warhead-launchers", "Multiple Warhead Launchers", "See your book.", cost=20, unenforced=WHOLE
        ),
        wargear("plasma-rifling", "Plasma Rifling", "See your book.", cost=15, unenforced=WHOLE),
        wargear("ranging-auspexes", "Ranging Auspexes", "See your book.", cost=10, unenforced=WHOLE),
        wargear("reactor-fetters", "Reactor Fetters", "See your book.", cost=25, unenforced=WHOLE),
        wargear(
            "secondary-shield-generators", "Secondary Shield Generators", "See your book.", cost=25, unenforced=WHOLE
        ),
        wargear("seismic-auspex", "Seismic Auspex", "See your book.", cost=5, unenforced=WHOLE),
        wargear("unguis-stabilisers", "Unguis Stabilisers", "See your book.", cost=20, unenforced=WHOLE),
        wargear("crusade-vox-screech", "Vox Screech", "See your book.", cost=30, unenforced=WHOLE),
        row("stratagem", "blistering-march", "Blistering March", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "crusade-reactor-surge", "Reactor Surge", "See your book.", cost=1, unenforced=WHOLE),
        row("stratagem", "directed-radburst", "Directed Radburst", "See your book.", cost=1, unenforced=WHOLE),
        row(
            "stratagem",
            "electromagnetic-overload",
            "Electromagnetic Overload",
            "See your book.",
            cost=2,
            unenforced=WHOLE,
        ),
        row("stratagem", "enduring-gods", "Enduring Gods", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "eye-for-an-eye", "Eye for an Eye", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "fuelled-by-hatred", "Fuelled by Hatred", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "locomotive-override", "Locomotive Override", "See your book.", cost=1, unenforced=WHOLE),
        row("stratagem", "marked-prey", "Marked Prey", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "opening-salvo", "Opening Salvo", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "power-reserves", "Power Reserves", "See your book.", cost=1, unenforced=WHOLE),
        row("stratagem", "reactionary-fire", "Reactionary Fire", "See your book.", cost=2, unenforced=WHOLE),
        row("stratagem", "scouting-run", "Scouting Run", "See your book.", cost=1, unenforced=WHOLE),
        row("stratagem", "target-lock", "Target Lock", "See your book.", cost=3, unenforced=WHOLE),
        row("stratagem", "vindictive-in-death", "Vindictive in Death", "See your book.", cost=2, unenforced=WHOLE),
        crusade_trait("blood-fuelled", "Blood-fuelled", "See your book.", unenforced=WHOLE),
        crusade_trait("dark-reputation", "Dark Reputation", "See your book.", unenforced=WHOLE),
        crusade_trait("duty-and-honour", "Duty and Honour", "See your book.", unenforced=WHOLE),
        crusade_trait("elite-magos", "Elite Magos", "See your book.", unenforced=WHOLE),
        crusade_trait("engines-of-war", "Engines of War", "See your book.", unenforced=WHOLE),
        crusade_trait("forwards-to-glory", "Forwards to Glory", "See your book.", unenforced=WHOLE),
        crusade_trait("fury-of-the-fallen", "Fury of the Fallen", "See your book.", unenforced=WHOLE),
        crusade_trait("gunnery-command", "Gunnery Command", "See your book.", unenforced=WHOLE),
        crusade_trait("loci-of-the-cause", "Loci of the Cause", "See your book.", unenforced=WHOLE),
        crusade_trait("masters-of-defence", "Masters of Defence", "See your book.", unenforced=WHOLE),
        crusade_trait("motive-mastery", "Motive Mastery", "See your book.", unenforced=WHOLE),
        crusade_trait("noble-lineage", "Noble Lineage", "See your book.", unenforced=WHOLE),
        crusade_trait("plaything-of-the-gods", "Plaything of the Gods", "See your book.", unenforced=WHOLE),
        crusade_trait("the-path-to-ascension", "The Path to Ascension", "See your book.", unenforced=WHOLE),
        crusade_trait("towering-exemplar", "Towering Exemplar", "See your book.", unenforced=WHOLE),
        crusade_trait("vanguard-fighters", "Vanguard Fighters", "See your book.", unenforced=WHOLE),
    ),
)
