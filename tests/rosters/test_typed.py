"""Lists as people type them."""

import random
import re

import pytest

from moderati.armoury.legality import rank_of
from moderati.armoury.muster import banner, titan
from moderati.errors import ModeratiError
from moderati.rosters import read_roster

HOUND = titan("warhound", ["plasma-blastgun", "vulcan-mega-bolter"])
REAVER = titan("reaver", ["gatling-blaster", "laser-blaster", "apocalypse-missile-launcher"])
ERRANTS = banner("questoris", 3, ["errant"])
LANCERS = banner("cerastus", 3, ["lancer"])

ARTICLE = """Warlord Bash - 1,750 pts

Legio Mortis (Death's Heads)
Myrmidon Battleline Maniple - 1,325pts
1. Warlord Titan Iron Vigil (Princeps Seniores, Will of Iron) - 510pts
   Left arm: Belicosa Volcano Cannon
   Right arm: Belicosa Volcano Cannon
   Carapace: Apocalypse Missile Launchers
2. Hound of Terra - Warlord - Sunfury x2, paired gatlings (505)
3. Reaver: laser blaster, gatling, turbo laser (carapace) = 310
Reinforcements:
Warbringer Nemesis w/ volcano cannon, laser blaster, quake, bastion shielding 405pts
Stratagems: Thermal Mines, Vox Blackout
"""
HOUSEHOLD = """House Vyronii Knight Household

Lance 1
Seneschal's Banner: 3 Questoris Knights, thermal cannon + melee, battle standard
Banner 2: 4 Knights Paladin with stormspear rocket pods
Banner 3: 2 Cerastus Lancers

Second Lance
- Cerastus Knight Banner (High Scion) - 3 Castigators - 250pts
- 2 Acherons
- 3 Errants

Freeblades
Acastus Knight Porphyrion with twin lascannon 195
"""
NOT_AUDAX = "Reaver Titan (unit 1) cannot be of Legio Audax."
EXPORT = """++ Battlegroup [1,005 Points, 2 Stratagem Points] ++

+ Configuration +
Battle Level: 1. Skirmish (< 1250 Battle rating)

+ Maniple +
Venator Light Maniple [750 Points]
. Reaver Titan [310 Points]: Princeps Seniores, 2x Reaver Titan Power Fist [40 Points], Volkite Eradicator [RVR]
. Titan Legion: Legio Audax (Ember Wolves)
. Warhound Titan [220 Points]
. . =Audax= Ursus Claw [10 Points]
. . Plasma Blast Gun [WH] [30 Points]
. Warhound Titan [220 Points]: 2x Inferno Gun [WH] [40 Points]

+ Banner +
Moirax Knight Banner [105 Points]
. Ionic Flare Shield
. 2x Moirax Knight Scion Auxilia [60 Points]
. . 2x Two Lightning Locks: 4x Lightning Lock
. Moirax Knight Scion Martial [45 Points]
. . Volkite Veuglaire and Gyges Siege Claw: Gyges Siege Claw, Volkite Veuglaire

Questoris Knight Styrix Banner [150 Points]
. Questoris Knight Lord Styrix [80 Points]: Hekaton Siege Claw [10 Points], Volkite Chieorovile [15 Points]
. Questoris Knight Scion Styrix [70 Points]: Hekaton Siege Claw [10 Points], Volkite Chieorovile [15 Points]

++ Total: [1,005 Points, 2 Stratagem Points] ++
"""


def arms(unit):
    models = getattr(unit, "knights", [unit])
    kits = [sorted(gun.id for gun in (*model.weapons, *getattr(model, "auto_attacks", ()))) for model in models]
    return unit.chassis.id, unit.points, kits


def own_warnings(found):
    """Without those about the force's shape, which a list of one or two units always has."""
    return [warning for warning in found.warnings if "at least one" not in warning and "the limit is" not in warning]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("WARHOUND TITAN: PLASMA BLASTGUN, VULCAN MEGA-BOLTER", [HOUND]),
        ("hound pbg vmb", [HOUND]),
        ("220pts - Warhound #1 - Plasma Blastgun (Warhound), VMB", [HOUND]),
        ("| Warhound | Plasma Blastgun | Vulcan Mega-bolter | 220 |", [HOUND]),
        ('"Warhound","Plasma Blastgun, Vulcan Mega-bolter","220"', [HOUND]),
        ("[b]Warhound[/b] [220] PBG [30] VMB [10]", [HOUND]),
        ("Warhound Titan\nPoints: 220\nLeft Arm – Plasma Blastgun\nRight Arm – Vulcan Mega-Bolter", [HOUND]),
        ("WARHOUND 180\nPLASMA BLASTGUN 30\nVULCAN MEGA-BOLTER 10\nTOTAL 220", [HOUND]),
        ("2x Warhounds – PBG/VMB – 220pts each", [HOUND] * 2),
        ("Warhound x2 (plasma + vulcan) 440", [HOUND] * 2),
        ("A pair of Warhound Scout Titans\n- Plasma blastgun and vulcan each\n440 points", [HOUND] * 2),
        ("Warhounds:\n- plasma, vulcan\n- turbo, turbo", [HOUND, titan("warhound", ["turbo-laser-destructor"] * 2)]),
        ("Double plasma Warhound", [titan("warhound", ["plasma-blastgun"] * 2)]),
        ("Reaver (gat, laser, apoc), 2 hounds (plasma, vulcan)", [REAVER, HOUND, HOUND]),
        (
            "Reaver\nReaver Titan Chainfist x2\nWarp missile",
            [titan("reaver", ["chainfist"] * 2 + ["warp-missile-support-rack"])],
        ),
        ("Warlord - 3x gatling", [titan("warlord", ["macro-gatling-blaster"] * 2 + ["paired-gatling-blasters"])]),
        ("Dire Wolf - volcano cannon", [titan("dire-wolf")]),
        ("3 Errants", [ERRANTS]),
        ("3 questoris knights, all thermal cannon & chainsword", [ERRANTS]),
        ("Questoris Knight Banner\n3x Thermal Cannon\n3x Questoris Melee Weapon", [ERRANTS]),
        ("Questoris Banner\n • Lord Scion + 2 Scions Martial\n • Thermal Cannon\n • Melee Weapon", [ERRANTS]),
        ("Questoris Banner\n" + "".join(f" Knight {n}: thermal, melee\n" for n in "123"), [ERRANTS]),
        ("Lord Scion + 2 Errants", [ERRANTS]),
        ("2 Banners of 3 Errants", [ERRANTS] * 2),
        ("3 Errants\n3 Errants", [ERRANTS] * 2),
        ("3 Errants, 1 with meltagun", [banner("questoris", weapons=[["errant", "meltagun"], ["errant"], ["errant"]])]),
        (
            "3 Questoris, 2 with thermal and melee, 1 with avenger and melee",
            [banner("questoris", weapons=[["errant"], ["errant"], ["warden"]])],
        ),
        ("Cerastus Knight Lancer Banner - 250", [LANCERS]),
        ("3x Cerastus Knight Banner, shock lances, 250 pts", [LANCERS]),
        ("2 Cerastus (1 Lancer, 1 Acheron)", [banner("cerastus", weapons=[["lancer"], ["acheron"]])]),
        ("Styrix banner, 2 knights, volkite and claw", [banner("styrix")]),
        ("Armigers (6), helverins", [banner("armiger", 6, ["helverin"])]),
        ("Atrapos x2", [banner("atrapos")]),
        ("Acastus Knight Asterius Banner - 210", [banner("asterius")]),
        (
            "Errax Stalker Banner\n. Errax Stalker: Stalker Meltagun\n. Errax Stalker: Stalker Meltagun",
            [banner("errax")],
        ),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_way_of_writing_a_unit(text, units):
    found = read_roster(text)
    assert [arms(unit) for unit in found.force.units] == [arms(unit) for unit in units]
    assert own_warnings(found) == []


def test_an_article_with_names_headings_and_rules():
    found = read_roster(ARTICLE)
    assert [(unit.name, unit.chassis.id, unit.points, unit.maniple, unit.trait) for unit in found.force.units] == [
        ("Iron Vigil", "warlord", 510, "myrmidon", "will-of-iron"),
        ("Hound of Terra", "warlord", 505, "myrmidon", ""),
        ("", "reaver", 310, "myrmidon", ""),
        ("", "warbringer", 405, "", ""),
    ]
    assert (found.name, found.force.stratagems) == ("Warlord Bash", ("thermal-mines", "vox-blackout"))
    assert (found.force.legio, found.force.units[3].rules) == ("legio-mortis", ("bastion-shielding",))
    assert found.warnings == ("The list says 1,750 points, but its units add up to 1,730.",)


def test_a_household():
    found = read_roster(HOUSEHOLD)
    assert [(unit.lance, rank_of(unit), len(unit.knights), unit.points) for unit in found.force.units] == [
        ("Lance 1", "seneschal", 3, 215),
        ("Lance 1", "lord-scion", 4, 275),
        ("Lance 1", "lord-scion", 2, 170),
        ("Lance 2", "high-scion", 3, 250),
        ("Lance 2", "lord-scion", 2, 180),
        ("Lance 2", "lord-scion", 3, 165),
        ("", "lord-scion", 1, 195),
    ]
    assert (found.force.kind, found.warnings) == ("household", ())


def test_battlescribe_text():
    found = read_roster(EXPORT)
    assert [unit.points for unit in found.force.units] == [310, 220, 220, 105, 150]
    assert (found.stated_points, found.warnings, found.skipped) == (1005, (NOT_AUDAX,), ())


def test_a_summary_and_an_afterword_add_no_titans():
    found = read_roster(
        "Venator (Reaver, 2 Warhounds)\nReaver: gat, laser, apoc\n2 Warhounds: plasma, vulcan\nSeniores: Reaver"
    )
    assert ([unit.seniores for unit in found.force.units], found.warnings) == ([True, False, False], ())


@pytest.mark.parametrize("name", ["Dominus Rex", "Hound of Terra", "Vengeance", "Death to Traitors"])
def test_a_name_may_hold_words_that_mean_something_else(name):
    assert read_roster(f"{name} - Warhound - plasma, vulcan").force.units == (titan("warhound", name=name),)


def test_squadrons_legends_and_corruption():
    text = "2 Warhounds in a squadron: plasma, vulcan\nIracundos (Reaver), corrupted: gatling, laser, apoc"
    first, second, legend = read_roster(text).force.units
    assert first.squadron == second.squadron != legend.squadron
    assert (legend.name, legend.points, legend.corrupted) == ("Iracundos", 310, True)


@pytest.mark.parametrize("total", ["1,750 pts", "1.750pts", "1 750 points", "1\u00a0750 Pts.", "1750", "1750.0 pts"])
def test_a_total_however_it_is_written(total):
    assert read_roster(f"Warhound: plasma, vulcan\nTotal: {total}").stated_points == 1750


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("Might swap it for a Reaver with gatling", "was taken as a remark"),
        ("Warbreaker Titan - 1,500pts", "names no unit that the armoury has"),
        ("Warhound: volcano cannon, plasma", "'volcano cannon' is no weapon or rule known for a Warhound"),
        ("Warhound: melta cannon, plasma", "'melta cannon' is no weapon or rule known for a Warhound"),
        ("Reaver: gattling blaster, laser, apoc", "'gattling blaster' was read as 'gatling-blaster'"),
        ("Warlord: 2x quake, lasers", "was read as Paired Laser Blasters, not Paired Turbo"),
        ("Questoris Banner: thermal, melee", "does not say how many models"),
        ("Reaver - 290 pts - gatling, laser, apoc", "listed at 290 points"),
    ],
)
def test_a_guess_or_a_gap_is_never_silent(line, warning):
    found = read_roster(f"Warhound: plasma, vulcan\n\n{line}")
    assert found.force.units[0] == HOUND
    assert any(warning in each for each in found.warnings)


@pytest.mark.parametrize(
    "text",
    [
        "Marines\n\nHQ\nCaptain - power sword - 100pts\n\nTROOPS\nTactical Squad (5) - flamer - 95pts\nTotal: 195",
        "Captain (HQ) - 100 pts\n5x Tactical Squad (Troops) - 95 pts",
        "HQ: Captain - 100\nTroops: 5 Tactical Squad (95)",
        "+ HQ +\nCaptain [5 PL, 100pts]: Warlord\n+ Troops +\nTactical Squad [5 PL, 95pts]\n"
        ". 4x Marine [72pts]: 4x Boltgun\n. Sergeant [23pts]\n. . Flamer [5pts]\n++ Total: [10 PL, 195pts] ++",
        "CHARACTERS\nCaptain (100 Points)\n  • Warlord\n  • 1x Pistol\nBATTLELINE\nTactical Squad (95 Points)\n"
        "  • 1x Sergeant\n     ◦ 1x Pistol\n  • 4x Marine\n     ◦ 4x Boltgun",
    ],
    ids=["forum", "tagged", "inline", "battlescribe", "app"],
)
def test_a_warhammer_40000_list(text):
    squads = [(squad.name, squad.points, squad.models, squad.slot) for squad in read_roster(text).squads]
    assert squads == [("Captain", 100, 1, "hq"), ("Tactical Squad", 95, 5, "troops")]


def test_remarks_and_blank_lines_are_passed_over_and_listed():
    found = read_roster("Warhound: plasma, vulcan\n" + " \n" * 60_000 + "I think that it is a fine day for it")
    assert (found.force.units, found.skipped) == ((HOUND,), ("I think that it is a fine day for it",))


def test_a_scrambled_list_loads_or_is_refused_but_never_crashes():
    pieces = re.findall(r"\w+|\W", ARTICLE + HOUSEHOLD + EXPORT + " 0 x0 600x 9999999 ² \x1b")
    rng, loaded = random.Random(1), 0
    for _ in range(200):
        text = re.findall(r"\w+|\W", rng.choice([ARTICLE, HOUSEHOLD, EXPORT]))
        for _ in range(15):
            text[rng.randrange(len(text))] = rng.choice(pieces) + " "
        try:
            loaded += bool(read_roster("".join(text)).points)
        except ModeratiError:
            continue
    assert loaded > 150


def test_swapped_letters_are_mended_to_the_word_that_has_them():
    assert [unit.chassis.id for unit in read_roster("Revaer Titan").force.units] == ["reaver"]


def test_an_unknown_stratagem_is_kept_as_a_stratagem():
    force = read_roster("Reaver: gatling, laser, apoc\nStratagems: Vox Blackout, Zorbo Gambit", "a list").force
    assert (force.stratagems, force.reminders) == (("vox-blackout",), ("Stratagem: Zorbo Gambit",))
