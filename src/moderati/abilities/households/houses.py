"""The Houses, with their Knightly Qualities."""

from moderati.abilities.households import attack, command, defence, manoeuvre, nerve, seneschal
from moderati.abilities.rows.rule import Group, same_as

HOUSES = (
    Group("house-aerthegn", "House Aerthegn", (attack.FURIOUS_ASSAULT, command.Bloodlust, attack.METHODICAL_BUTCHER)),
    Group(
        "house-caesarean",
        "House Caesarean",
        (
            same_as(nerve.RULE_THROUGH_FEAR, "caesarean-esteemed-ancestry", "Esteemed Ancestry"),
            manoeuvre.LIGHTNING_ASSAULT,
            defence.CAESAREAN_URBAN_FIGHTER,
        ),
    ),
    Group(
        "house-coldshroud", "House Coldshroud", (attack.ESTEEMED_ANCESTRY, manoeuvre.VanguardLeader, attack.Skirmisher)
    ),
    Group(
        "house-colkhak",
        "House Colkhak",
        (
            same_as(attack.FAVOURED_BY_MARS, "child-of-the-omnissiah", "Child of the Omnissiah", needs=()),
            same_as(command.BombardCommander, "colkhak-bombard-commander", "Bombard Commander"),
            defence.ConsecratedAutosimulacra,
        ),
    ),
    Group("house-devine", "House Devine", (command.OldGuard, manoeuvre.PridefulHunter, nerve.SERPENT_CULTIST)),
    Group("house-donar", "House Donar", (attack.BEAST_KILLER, command.GUARDIAN_PRECEPTOR, manoeuvre.KushVeteran)),
    Group(
        "house-gotrith",
        "House Gotrith",
        (
            attack.DESTROYER_OF_CIVILISATIONS,
            same_as(attack.FURIOUS_ASSAULT, "gotrith-furious-assault", "Furious Assault"),
            defence.GOTRITH_URBAN_FIGHTER,
        ),
    ),
    Group(
        "house-hyboras",
        "House Hyboras",
        (
            attack.BOASTFUL_HUNTER,
            same_as(nerve.DevoidOfVirtue, "legacy-of-blood", "Legacy of Blood"),
            same_as(attack.FURIOUS_ASSAULT, "savage-fighter", "Savage Fighter"),
        ),
    ),
    Group(
        "house-indra",
        "House Indra",
        (
            seneschal.BannerOfTheHighKing,
            attack.DANCING_BLADE,
            same_as(command.Bloodlust, "forsaken-indarii", "Forsaken Indarii"),
        ),
    ),
    Group("house-ioeden", "House Ioeden", (attack.DISHONOURABLE, manoeuvre.FromTheShadows, defence.HiddenLoyalties)),
    Group(
        "house-kaska",
        "House Kaska",
        (
            defence.DrunkenLord,
            same_as(manoeuvre.KushVeteran, "lord-of-rain-and-ruin", "Lord of Rain and Ruin"),
            same_as(nerve.ELDER_PATRIARCH, "scion-of-the-storm", "Scion of the Storm"),
        ),
    ),
    Group(
        "house-kaushik",
        "House Kaushik",
        (
            nerve.HARDENED_SOUL,
            same_as(attack.DANCING_BLADE, "iron-of-the-earth", "Iron of the Earth"),
            manoeuvre.Stoneblind,
        ),
    ),
    Group("house-krast", "House Krast", (nerve.CHARISMATIC_LEADER, defence.Unwavering, attack.VengeanceAboveAll)),
    Group(
        "house-malinax",
        "House Malinax",
        (
            seneschal.Elusive,
            same_as(defence.DrunkenLord, "malinax-favoured-scion", "Favoured Scion"),
            attack.TRUSTED_BEARER,
        ),
    ),
    Group(
        "house-mamaragon",
        "House Mamaragon",
        (
            same_as(command.OldGuard, "prince-of-the-waves", "Prince of the Waves"),
            nerve.REAVER_LORD,
            same_as(command.GUARDIAN_PRECEPTOR, "sea-lord", "Sea Lord"),
        ),
    ),
    Group("house-morbidia", "House Morbidia", (attack.BLACKHEARTED, nerve.DevoidOfVirtue, nerve.RULE_THROUGH_FEAR)),
    Group(
        "house-mordred", "House Mordred", (attack.AggressionUnbound, command.AncestralPride, nerve.TAPESTRY_OF_DEEDS)
    ),
    Group(
        "house-moritain", "House Moritain", (nerve.IRON_LORD, defence.UNSHACKLED_BY_REALITY, attack.BLADE_THAT_RENDS)
    ),
    Group(
        "house-orhlacc",
        "House Orhlacc",
        (manoeuvre.IndecipherableCommander, manoeuvre.INDEPENDENT_WARRIORS, defence.SHADOW_FIGHTER),
    ),
    Group("house-oroborn", "House Oroborn", (defence.ALL_BUT_DEAD, command.LastOfTheirLine, attack.Noxious)),
    Group(
        "house-perdaxia",
        "House Perdaxia",
        (command.CHOSEN_WARLORD, attack.DEVOTED_SCION, same_as(command.AncestralPride, "ritualistic", "Ritualistic")),
    ),
    Group("house-procon-vi", "House Procon VI", (defence.AncientBulwark, nerve.SHARED_LINEAGE, command.SwiftHunter)),
    Group(
        "house-sidus",
        "House Sidus",
        (
            same_as(attack.FAVOURED_BY_MARS, "scion-of-ryza", "Scion of Ryza", needs=()),
            command.BombardCommander,
            seneschal.SIDUS_FAVOURED_SCION,
        ),
    ),
    Group(
        "house-taranis",
        "House Taranis",
        (
            defence.GraceOfTheOmnissiah,
            same_as(command.OUTCAST_BLOODLINE, "master-at-arms", "Master at Arms"),
            attack.ResoluteBrotherhood,
        ),
    ),
    Group(
        "house-tazkhar",
        "House Tazkhar",
        (
            same_as(command.OUTCAST_BLOODLINE, "dervish-lord", "Dervish Lord"),
            same_as(manoeuvre.PridefulHunter, "kharii-savage", "Kharii Savage"),
            same_as(attack.DANCING_BLADE, "vizier-of-blades", "Vizier of Blades"),
        ),
    ),
    Group(
        "house-terryn",
        "House Terryn",
        (
            same_as(command.Bloodlust, "glory-hound", "Glory Hound"),
            command.PEERLESS_LEADER,
            same_as(nerve.RESOLUTE, "terryn-resolute", "Resolute"),
        ),
    ),
    Group(
        "house-vextrix",
        "House Vextrix",
        (
            nerve.DAUNTLESS,
            attack.IMPLACABLE_FOE,
            same_as(defence.GraceOfTheOmnissiah, "soul-of-decay", "Soul of Decay"),
        ),
    ),
    Group("house-vornherr", "House Vornherr", (nerve.FIGURE_OF_LEGEND, defence.Survivalist, defence.UntoDeath)),
    Group(
        "house-vyronii",
        "House Vyronii",
        (
            command.IndependentSpirit,
            same_as(command.Bloodlust, "lord-of-felweather", "Lord of Felweather"),
            nerve.RESOLUTE,
        ),
    ),
    Group(
        "house-zavora",
        "House Zavora",
        (same_as(defence.DrunkenLord, "broken-soul", "Broken Soul"), command.PROGENY_OF_MARS, attack.SACRED_ARMAMENT),
    ),
)
