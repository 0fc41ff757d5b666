"""Rosters saved by BattleScribe and New Recruit."""

import pytest

from moderati.armoury.legality import rank_of
from moderati.armoury.muster import banner, titan
from moderati.rosters import RosterError, read_roster
from tests.rosters.saved import as_json, as_xml, force, pick, roster, venator, warhound, zipped


@pytest.fixture(params=[as_xml, as_json, lambda tree: zipped(as_xml(tree))], ids=["ros", "json", "rosz"])
def read(request):
    return lambda *forces, **fields: read_roster(request.param(roster(*forces, **fields)), "list.txt")


def errants(*extras, name="Lance Questoris Errant Banner"):
    def arms(knights):
        return pick("Thermal Cannon", 10 * knights, number=knights), pick(
            "Questoris Melee Weapon", 5 * knights, number=knights
        )

    troopers = pick("Questoris Knight Scion Martial", 70, *arms(2), number=2)
    return pick(name, 0, troopers, pick("Questoris Knight Lord Scion", 50, *arms(1), *extras))


def test_a_maniple_with_its_seniores(read):
    found = read(force(venator()), total=770)
    leader = {"name": "Dûr’s Oath", "maniple": "venator", "seniores": True, "trait": "swift-killer"}
    assert found.force.units == (
        titan("reaver", ["melta-cannon", "melta-cannon", "vulcan-mega-bolter"], **leader),
        *[titan("warhound", maniple="venator")] * 2,
    )
    assert (found.name, found.points, found.warnings) == ("Test list", 770, ())


def test_two_maniples_of_one_kind_stay_apart(read):
    found = read(force(venator(), venator(), warhound()))
    assert [(unit.maniple, unit.maniple_number) for unit in found.force.units[2::2]] == [
        ("venator", 0),
        ("venator", 1),
        ("", 0),
    ]
    assert found.warnings == ()


def test_ids_win_over_names(read):
    gun = pick("Gatling Blaster", 25, entryId="aaaa::375a-7b78-8edd-71d5")
    (unit,) = read(force(pick("Warlord Titan", 250, gun, entryId="bbbb::9ff1-81bc-203d-620c"))).force.units
    assert [weapon.id for weapon in unit.weapons] == ["reaver/laser-blaster"]


def test_the_mount_wins_over_the_name(read):
    guns = pick("Volcano Cannon", 25, category="Arm"), pick("Volcano Cannon", 55, category="Carapace")
    (unit,) = read(force(pick("Warbringer Nemesis Titan", 325, *guns))).force.units
    assert [weapon.id for weapon in unit.weapons] == ["warbringer/volcano-cannon", "warbringer/belicosa-volcano-cannon"]


def test_an_unfinished_list_with_old_points_loads_with_warnings(read):
    trackers = pick("Body", 0, pick("⦿⦿⦾⦾(2)")), pick("Ardex Defensor Cannon")
    found = read(force(pick("Axiom Battleline Maniple", 0, pick("Warlord Titan", 380, *trackers))), total=400)
    assert (found.points, found.force.units[0].reminders) == (380, ())
    for fault in ("says 400 points", "is unarmed", "listed at 380 points", "short of 1 Reaver and 1 Warhound"):
        assert any(fault in warning for warning in found.warnings)


def test_rules_are_all_kept_whether_or_not_we_know_them(read):
    gear = (
        pick("Vulcan Megabolter [WH]", 20, pick("=Vulturum= Storm Frag Shells", 25), number=2),
        pick("Corrupt Titan"),
        pick("Daemonic Bile", 15),
        pick("Next Year's Relic", 5),
        pick("Titan Legion", 0, pick("Legio Vulturum (Gore Crows)")),
    )
    rules = pick("Traitor"), pick("Thermal Mines"), pick("Vox Blackout"), pick("Next Year's Stratagem")
    found = read(force(venator(), pick("Warhound Titan", 180, *gear), *rules))
    unit = found.force.units[-1]
    assert (unit.points, unit.corrupted, unit.mutated) == (245, True, True)
    assert (unit.legio, unit.rules, unit.reminders) == ("legio-vulturum", ("daemonic-bile",), ("Next Year's Relic",))
    assert [weapon.rules for weapon in unit.weapons] == [("storm-frag-shells",), ()]
    assert (found.force.stratagems, found.force.legio_rules) == (("thermal-mines", "vox-blackout"), 1)
    assert (found.force.rules, found.force.reminders) == (("unbridled-hatred",), ("Next Year's Stratagem",))
    assert found.warnings == ("Warhound Titan (unit 4) is Corrupted, and must have a Base Mutation.",)


def test_a_titan_of_legend_is_its_chassis(read):
    arms = pick("Inferno Gun [WH]", 40, number=2)
    found = read(force(venator(), pick("Mantellum Fulmen", 205, arms)))
    unit = found.force.units[-1]
    assert (unit.name, unit.chassis.id, unit.points, found.warnings) == ("Mantellum Fulmen", "warhound", 245, ())


def test_a_unit_that_the_armoury_lacks_is_reported(read):
    found = read(force(venator(), pick("Warbreaker Titan", 1500)))
    assert "'Warbreaker Titan' (1,500 points) is not a unit in the armoury" in found.warnings[0]


def test_a_household_with_its_lances(read):
    court = pick(
        "Baronial Court",
        0,
        errants(pick("The Battle Standard", 50), name="Questoris Knight Banner"),
        pick("Seneschal", 0, pick("1 First Born")),
    )
    first = force(court, errants(), errants(), name="Lance")
    second = force(errants(), pick("Warrior Elite", 0, errants(pick("High Scion"))), errants(), name="Lance")
    found = read(force(errants(name="Questoris Knight Banner"), name="Household", forces=[first, second]))
    assert (found.force.kind, found.warnings, found.force.reminders) == ("household", (), ())
    assert [unit.rules for unit in found.force.units if unit.rules] == [("first-born",)]
    places = {(unit.lance, rank_of(unit), unit.points) for unit in found.force.units}
    assert places == {
        ("", "lord-scion", 165),
        ("Lance 1", "seneschal", 215),
        ("Lance 1", "lord-scion", 165),
        ("Lance 2", "high-scion", 165),
        ("Lance 2", "lord-scion", 165),
    }


def test_a_loadout_and_its_weapons_count_once(read):
    def lancers(knights):
        arms = (pick(name, number=knights) for name in ("Cerastus Shock Lance", "Ion Gauntlet Shield Shock Blast"))
        return pick("Cerastus Knight Lancer", 20 * knights, *arms, number=knights)

    knights = pick("Lord Scion", 70, lancers(1)), pick("Scion Martial", 120, lancers(2), number=2, type="upgrade")
    assert read(force(pick("Cerastus Knight Banner", 0, *knights))).force.units == (banner("cerastus", 3, ["lancer"]),)


def test_an_outflanking_titan_is_in_the_force(read):
    found = read(force(venator(), pick("Outflank", 0, warhound())))
    assert (len(found.force.units), found.force.stratagems) == (4, ("outflank",))


def test_a_warhammer_40000_list(read):
    marines = pick("Marine", 162, number=9, type="model"), pick("Sergeant", 18, pick("Fist", 10), type="model")
    detachment = force(pick("Tactical Squad", 0, *marines, category="Troops:"), name="Detachment")
    units = pick("Battle Size", category="Configuration"), pick("Captain", 85, type="model", category="Epic Hero")
    found = read(force(*units, forces=[detachment]), total=275, game="Warhammer 40,000")
    assert sorted((unit.name, unit.points, unit.models, unit.category, unit.slot) for unit in found.squads) == [
        ("Captain", 85, 1, "Epic Hero", "hq"),
        ("Tactical Squad", 190, 10, "Troops:", "troops"),
    ]
    assert found.warnings == ("Clash of Titans uses the old force chart, so it counts Epic Hero as HQ.",)


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        (pick("Reaver Titan", "many"), "the cost of 'Reaver Titan' is 'many'"),
        (pick("Reaver Titan", 250, number=-1), "the number of 'Reaver Titan' is -1"),
        (pick("Reaver Titan", 250, pick("Chainfist", number=99_999)), "limit of 12 weapons"),
        (pick("Loyalist"), "no units were found"),
    ],
)
def test_a_damaged_roster_is_refused_with_its_cause(read, unit, message):
    with pytest.raises(RosterError, match=f"list.txt: .*{message}"):
        read(force(unit))
