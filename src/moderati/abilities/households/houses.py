"""The Houses, with their Knightly Qualities."""

from moderati.abilities.base import WHOLE
from moderati.abilities.rows.rule import (
    Group,
    household,
)

HOUSES = (
    Group(
        "house-aerthegn",
        "House Aerthegn",
        (
            household("aerthegn-furious-assault", "Furious Assault", "See your book.", unenforced=WHOLE),
            household("bloodlust", "Bloodlust", "See your book.", unenforced=WHOLE),
            household("methodical-butcher", "Methodical Butcher", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-caesarean",
        "House Caesarean",
        (
            household("caesarean-esteemed-ancestry", "Esteemed Ancestry", "See your book.", unenforced=WHOLE),
            household("caesarean-lightning-assault", "Lightning Assault", "See your book.", unenforced=WHOLE),
            household("caesarean-urban-fighter", "Urban Fighter", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-coldshroud",
        "House Coldshroud",
        (
            household("coldshroud-esteemed-ancestry", "Esteemed Ancestry", "See your book.", unenforced=WHOLE),
            household("coldshroud-vanguard-leader", "Vanguard Leader", "See your book.", unenforced=WHOLE),
            household("skirmisher", "Skirmisher", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-colkhak",
        "House Colkhak",
        (
            household("child-of-the-omnissiah", "Child of the Omnissiah", "See your book.", unenforced=WHOLE),
            household("colkhak-bombard-commander", "Bombard Commander", "See your book.", unenforced=WHOLE),
            household("consecrated-autosimulacra", "Consecrated Autosimulacra", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-devine",
        "House Devine",
        (
            household("old-guard", "Old Guard", "See your book.", unenforced=WHOLE),
            household("prideful-hunter", "Prideful Hunter", "See your book.", unenforced=WHOLE),
            household("serpent-cultist", "Serpent Cultist", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-donar",
        "House Donar",
        (
            household("beast-killer", "Beast Killer", "See your book.", unenforced=WHOLE),
            household("guardian-preceptor", "Guardian Preceptor", "See your book.", unenforced=WHOLE),
            household("kush-veteran", "Kush Veteran", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-gotrith",
        "House Gotrith",
        (
            household("destroyer-of-civilisations", "Destroyer of Civilisations", "See your book.", unenforced=WHOLE),
            household("gotrith-furious-assault", "Furious Assault", "See your book.", unenforced=WHOLE),
            household("gotrith-urban-fighter", "Urban Fighter", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-hyboras",
        "House Hyboras",
        (
            household("boastful-hunter", "Boastful Hunter", "See your book.", unenforced=WHOLE),
            household("legacy-of-blood", "Legacy of Blood", "See your book.", unenforced=WHOLE),
            household("savage-fighter", "Savage Fighter", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-indra",
        "House Indra",
        (
            household("banner-of-the-high-king", "Banner of the High King", "See your book.", unenforced=WHOLE),
            household("dancing-blade", "Dancing Blade", "See your book.", unenforced=WHOLE),
            household("forsaken-indarii", "Forsaken Indarii", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-ioeden",
        "House Ioeden",
        (
            household("dishonourable", "Dishonourable", "See your book.", unenforced=WHOLE),
            household("from-the-shadows", "From the Shadows", "See your book.", unenforced=WHOLE),
            household("hidden-loyalties", "Hidden Loyalties", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-kaska",
        "House Kaska",
        (
            household("drunken-lord", "Drunken Lord", "See your book.", unenforced=WHOLE),
            household("lord-of-rain-and-ruin", "Lord of Rain and Ruin", "See your book.", unenforced=WHOLE),
            household("scion-of-the-storm", "Scion of the Storm", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-kaushik",
        "House Kaushik",
        (
            household("hardened-soul", "Hardened Soul", "See your book.", unenforced=WHOLE),
            household("iron-of-the-earth", "Iron of the Earth", "See your book.", unenforced=WHOLE),
            household("stoneblind", "Stoneblind", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-krast",
        "House Krast",
        (
            household("charismatic-leader", "Charismatic Leader", "See your book.", unenforced=WHOLE),
            household("krast-unwavering", "Unwavering", "See your book.", unenforced=WHOLE),
            household("vengeance-above-all", "Vengeance Above All", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-malinax",
        "House Malinax",
        (
            household("elusive", "Elusive", "See your book.", unenforced=WHOLE),
            household("malinax-favoured-scion", "Favoured Scion", "See your book.", unenforced=WHOLE),
            household("trusted-bearer", "Trusted Bearer", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-mamaragon",
        "House Mamaragon",
        (
            household("prince-of-the-waves", "Prince of the Waves", "See your book.", unenforced=WHOLE),
            household("reaver-lord", "Reaver Lord", "See your book.", unenforced=WHOLE),
            household("sea-lord", "Sea Lord", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-morbidia",
        "House Morbidia",
        (
            household("blackhearted", "Blackhearted", "See your book.", unenforced=WHOLE),
            household("devoid-of-virtue", "Devoid of Virtue", "See your book.", unenforced=WHOLE),
            household("rule-through-fear", "Rule through Fear", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-mordred",
        "House Mordred",
        (
            household("aggression-unbound", "Aggression Unbound", "See your book.", unenforced=WHOLE),
            household("ancestral-pride", "Ancestral Pride", "See your book.", unenforced=WHOLE),
            household("tapestry-of-deeds", "Tapestry of Deeds", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-moritain",
        "House Moritain",
        (
            household(
                "iron-lord-of-conquered-dreams", "Iron Lord of Conquered Dreams", "See your book.", unenforced=WHOLE
            ),
            household(
                "one-who-walks-unshackled-by-reality",
                "One who Walks Unshackled by Reality",
                "See your book.",
                unenforced=WHOLE,
            ),
            household(
                "the-blade-that-rends-all-who-defy",
                "The Blade that Rends all who Defy",
                "See your book.",
                unenforced=WHOLE,
            ),
        ),
    ),
    Group(
        "house-orhlacc",
        "House Orhlacc",
        (
            household("indecipherable-commander", "Indecipherable Commander", "See your book.", unenforced=WHOLE),
            household("independent-warriors", "Independent Warriors", "See your book.", unenforced=WHOLE),
            household("shadow-fighter", "Shadow Fighter", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-oroborn",
        "House Oroborn",
        (
            household("all-but-dead", "All But Dead", "See your book.", unenforced=WHOLE),
            household("last-of-their-line", "Last of their Line", "See your book.", unenforced=WHOLE),
            household("noxious", "Noxious", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-perdaxia",
        "House Perdaxia",
        (
            household("chosen-warlord", "Chosen Warlord", "See your book.", unenforced=WHOLE),
            household("devoted-scion", "Devoted Scion", "See your book.", unenforced=WHOLE),
            household("ritualistic", "Ritualistic", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-procon-vi",
        "House Procon VI",
        (
            household("ancient-bulwark", "Ancient Bulwark", "See your book.", unenforced=WHOLE),
            household("shared-lineage", "Shared Lineage", "See your book.", unenforced=WHOLE),
            household("swift-hunter", "Swift Hunter", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-sidus",
        "House Sidus",
        (
            household("scion-of-ryza", "Scion of Ryza", "See your book.", unenforced=WHOLE),
            household("sidus-bombard-commander", "Bombard Commander", "See your book.", unenforced=WHOLE),
            household("sidus-favoured-scion", "Favoured Scion", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-taranis",
        "House Taranis",
        (
            household("grace-of-the-omnissiah", "Grace of the Omnissiah", "See your book.", unenforced=WHOLE),
            household("master-at-arms", "Master at Arms", "See your book.", unenforced=WHOLE),
            household("resolute-brotherhood", "Resolute Brotherhood", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-tazkhar",
        "House Tazkhar",
        (
            household("dervish-lord", "Dervish Lord", "See your book.", unenforced=WHOLE),
            household("kharii-savage", "Kharii Savage", "See your book.", unenforced=WHOLE),
            household("vizier-of-blades", "Vizier of Blades", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-terryn",
        "House Terryn",
        (
            household("glory-hound", "Glory Hound", "See your book.", unenforced=WHOLE),
            household("peerless-leader", "Peerless Leader", "See your book.", unenforced=WHOLE),
            household("terryn-resolute", "Resolute", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-vextrix",
        "House Vextrix",
        (
            household("dauntless", "Dauntless", "See your book.", unenforced=WHOLE),
            household("implacable-foe", "Implacable Foe", "See your book.", unenforced=WHOLE),
            household("soul-of-decay", "Soul of Decay", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-vornherr",
        "House Vornherr",
        (
            household("figure-of-legend", "Figure of Legend", "See your book.", unenforced=WHOLE),
            household("survivalist", "Survivalist", "See your book.", unenforced=WHOLE),
            household("unto-death", "Unto Death", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-vyronii",
        "House Vyronii",
        (
            household("independent-spirit", "Independent Spirit", "See your book.", unenforced=WHOLE),
            household("lord-of-felweather", "Lord of Felweather", "See your book.", unenforced=WHOLE),
            household("vyronii-resolute", "Resolute", "See your book.", unenforced=WHOLE),
        ),
    ),
    Group(
        "house-zavora",
        "House Zavora",
        (
            household("broken-soul", "Broken Soul", "See your book.", unenforced=WHOLE),
            household("progeny-of-mars", "Progeny of Mars", "See your book.", unenforced=WHOLE),
            household("sacred-armament", "Sacred Armament", "See your book.", unenforced=WHOLE),
        ),
    ),
)
