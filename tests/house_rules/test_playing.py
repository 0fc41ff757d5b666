from random import Random

import pytest

from moderati.armoury import muster
from moderati.armoury.builder import build_force
from moderati.armoury.force import Force, TitanEntry
from moderati.engine.table import box
from moderati.errors import ModeratiError
from moderati.rules import armour, reactor
from moderati.rules.damage import CRITICAL_EFFECTS
from moderati.scenarios.briefing import MAPS, MISSIONS, Briefing
from moderati.scenarios.draw import draw
from moderati.scenarios.house_rules import maps, parse_house_rules, profiles
from moderati.scenarios.house_rules.links import from_link, to_link
from moderati.scenarios.house_rules.tables import our_tables, results_of
from moderati.scenarios.house_rules.wording import describe
from moderati.scenarios.house_rules.writer import toml_value
from moderati.scenarios.missions.convoy_assault import ConvoyAssault
from moderati.scenarios.start import new_battle, suggested_table
from tests.support.battles import reloaded
from tests.support.missions import OPTIONAL_RULES, fought
from tests.support.staging import Stage, duel


def test_a_cards_map_is_replaced_and_green_follows_blue():
    rules = parse_house_rules("[maps.spearhead]\nblue = [[0, 0, 10, 48]]\nblue_edge = [[[0, 0], [0, 48]]]")
    table = new_battle(draw(1, map="spearhead"), house_rules=rules).state.table
    assert table.zones["blue"].shapes == (box(0, 0, 10, 48),)
    assert set(table.zones["green"].shapes[0]) == set(box(38, 0, 48, 48))
    assert table.edges["green"].shapes == (((48, 48), (48, 0)),)


def test_a_missions_moat_is_replaced_and_its_bridges_follow():
    rules = parse_house_rules("[maps.stronghold]\nblue = [[0, 0, 48, 14]]\nmoat = [[0, 14, 48, 22]]")
    for table in (
        suggested_table(Briefing(mission="stronghold"), rules),
        fought(Briefing(mission="stronghold", rounds=1), 0, house_rules=rules).state.table,
    ):
        assert {y for piece in table.terrain if piece.style in ("moat", "bridge") for _, y in piece.shape} == {14, 22}
        assert table.zones["green"].shapes == (box(0, 36, 48, 48),)


def test_the_convoy_follows_a_road_that_is_turned():
    rules = parse_house_rules("[maps.convoy-assault]\nroad = [[0, 20, 48, 28]]\nblue_edge = [[[48, 0], [48, 48]]]")
    battle = Stage(["warhound"], ["warhound"], effects=["convoy-assault"], table=ConvoyAssault.table(rules))
    battle.stand("b1", 44, 18).answer(convoy=[((45, 24, 0),)]).moment("place_tokens")
    battle.moment("movement_ends")
    assert battle.pose("convoy")[:2] == pytest.approx((39, 24))


def test_a_table_is_replaced():
    rules = parse_house_rules('reactor_overload = [{roll = 1, result = "shields-collapse", hits = 1}]')
    battle = duel("warhound", "reaver", tables=rules.tables)
    battle.b1.heat = 3
    battle.do(reactor.overload, battle.b1)
    assert battle.b1.shield_save == 0


def test_lengths_costs_and_switches_reach_the_battle_and_the_players_own_length_wins():
    text = "rounds = {open-engine-war = 4, precipice = 3}\nstratagem_costs.sabotage = 4\nswitches.wipe-out-wins = true"
    rules = parse_house_rules(text)
    briefings = draw(1), Briefing(mission="precipice"), Briefing(mission="precipice", rounds=6)
    states = [new_battle(briefing, house_rules=rules).state for briefing in briefings]
    assert [state.rounds for state in states] == [4, 3, 6]
    assert (states[0].tables.stratagem_costs["sabotage"], states[0].tables.switches["wipe-out-wins"]) == (4, True)


def test_a_weapon_and_a_chassis_are_replaced_in_play():
    rules = parse_house_rules('units.reaver.bs = 2\n[weapons."reaver/gatling-blaster"]\ndice = 3\nrange = [30, 40]')
    battle = duel(rules.entry(muster.titan("reaver", ["gatling-blaster"])), "warhound", apart=35)
    assert battle.load(hit=[2] * 6).fire("gatling-blaster").hits == 3


def test_a_weapons_detonation_is_replaced():
    rules = parse_house_rules('weapons."reaver/gatling-blaster" = {disabled = 10, heavy_detonation = 12}')
    weapon = rules.entry(muster.titan("reaver", ["gatling-blaster"])).weapons[0]
    assert [armour.detonation_strength(weapon, total) for total in (9, 10, 11, 12)] == [0, 7, 7, 9]


def test_points_move_with_their_parts_and_only_once():
    rules = parse_house_rules(
        'units.warhound.points = 190\nunits.questoris.model_points = 100\nweapons."warhound/inferno-gun".points = 25\n'
        'weapons."questoris/meltagun".strength = 9'
    )
    knights = muster.banner("questoris", 3, ["thermal-cannon", "meltagun"])
    before = Force(name="", units=(muster.titan("warhound", ["inferno-gun"] * 2, points=300), knights))
    titan, banner = rules.force(before).units
    per_knight = profiles.unit_figures("questoris")["model_points"]
    assert (titan.points, banner.points) == (320, knights.points + 2 * (100 - per_knight))
    assert banner.knights[0].auto_attacks[0].strength == 9
    assert rules.force(rules.force(before)) == rules.force(before)


def test_a_saved_game_keeps_the_house_rules_that_it_began_with():
    text = "rounds.precipice = 2\nunits.warhound.bs = 6\nfall.hits = 1\nmaps.precipice.green = [[0, 30, 48, 48]]"
    forces = {side: Force(name=side, units=(muster.titan("warhound"),)) for side in ("blue", "green")}
    state = reloaded(new_battle(Briefing(mission="precipice"), forces, house_rules=parse_house_rules(text)).run()).state
    assert (state.rounds, state.units["b1"].chassis.bs, state.tables.fall.hits) == (2, 6, "1")
    assert state.table.zones["green"].shapes == (box(0, 30, 48, 48),)


def wild_settings(luck, map_id, forces):
    """Settings from all over what the reader takes, and beyond."""
    pick, between = luck.choice, luck.randint

    def rows(table):
        rolls = [1, *sorted(luck.sample(range(2, 7), between(0, 3)))]
        dice = [0, 1, "D3", "4D10", "2D6+3"]
        return [
            {"roll": roll, "result": pick(results_of(table)), "hits": pick(dice), "strength": pick([0, 1, 20])}
            | {"distance": pick(dice), "reach": pick([0, 0.5, 4])}
            for roll in rolls
        ]

    def shape(low, high):
        corners = [[pick([0, 48, between(0, 48)]), between(low, high)] for _ in range(pick([2, 2, 3, 5]))]
        return corners if len(corners) > 2 else [*corners[0], *corners[1]]

    for table in ("reactor_overload", "machine_spirit", "catastrophic_damage"):
        yield table, rows(table)
    yield from ((f"switches.{name}", pick([True, False])) for name in our_tables().switches)
    yield from ((f"figures.{name}", pick([0, 1, 2, 5, 10])) for name in our_tables().figures)
    yield from ((f"stratagem_costs.{name}", pick([1, 1, 99])) for name in our_tables().stratagem_costs)
    for part in maps.our_plan(map_id):
        lines = [[[0, 0], [0, 48]]], [[[9, 48], [10, 48]], [[48, 0], [48, 9]]]
        low, high = (26, 48) if part == "green" else (0, 22) if part == "blue" else (0, 48)
        yield (
            f"maps.{map_id}.{part}",
            pick(lines) if "edge" in part else [shape(low, high) for _ in range(between(1, 2))],
        )
    entries = {entry.chassis.id: entry for force in forces.values() for entry in force.units}
    for chassis, entry in entries.items():
        figures = {"points": pick([0, 5000]), "scale": pick([1, 7, 20]), "command": pick([2, 10]), "bs": 2, "ws": 6}
        if isinstance(entry, TitanEntry):
            figures |= {
                "speed": pick([[1, 1], [24, 24]]),
                "manoeuvre": pick([[0, 0], [0, 8], [8, 8]]),
                "servitor_clades": pick([1, 12]),
                "void_shields": [6] * pick([1, 11]),
                "reactor": [pick(["green", "orange", "red"]) for _ in range(pick([2, 16]))],
                "base_mm": pick([[20, 20], [200, 20], [200, 200]]),
                f"locations.{pick(['head', 'body', 'legs'])}": {
                    "structure": [6, 0],
                    "direct": 2,
                    "critical_effects": [
                        luck.sample(list(CRITICAL_EFFECTS), between(0, 4)) for _ in range(between(1, 6))
                    ],
                },
            }
        else:
            figures |= {"speed": pick([1, 24]), "structure_per_model": pick([1, 12]), "ion_shields": []}
            figures |= {"base_mm": pick([[20, 20], [200, 200]]), "leader_points": 0, "model_points": 0}
        yield from ((f"units.{chassis}.{key}", value) for key, value in figures.items())
        for weapon in profiles.arms_of(chassis):
            names = luck.sample(list(profiles._TRAITS), 4)
            figures = {"points": 0, "dice": pick([1, 12]), "strength": pick([0, 20]), "arc": pick(["360", "corridor"])}
            figures |= {"range": pick([[0, 1], [0, 240], [30, 30]]), "needs_draining": []}
            figures |= {"traits": dict.fromkeys(names[:3], 3), pick(["at_short", "at_long"]): {"traits": {names[3]: 3}}}
            yield f'weapons."{weapon}"', figures | ({"repair": pick([0, 7])} if isinstance(entry, TitanEntry) else {})


def fight_by_wild_rules(seed):
    luck = Random(seed)
    map_id = luck.choice([*MAPS[:5], *MISSIONS[:10]])
    options = OPTIONAL_RULES if luck.random() < 0.5 else ()
    forces = {
        "blue": build_force(900, seed=seed),
        "green": build_force(900, luck.choice(["legio", "household"]), seed=seed),
    }
    text = ""
    lines = [
        f"{key} = {toml_value(value)}\n" for key, value in wild_settings(luck, map_id, forces) if luck.random() < 0.6
    ]
    for line in lines:
        trial = "".join(
            each for each in text.splitlines(keepends=True) if each.startswith("maps") and line.startswith("maps")
        )
        try:
            parse_house_rules(trial + line)
        except ModeratiError:
            continue
        text += line
    rules = parse_house_rules(text)
    assert len(rules.changes) > 10
    assert from_link(to_link(rules)) == rules
    assert not any("_" in change for change in describe(rules))
    briefing = draw(seed, options=options, forces=forces, **{"map" if map_id in MAPS else "mission": map_id})
    fought(briefing, seed, forces, house_rules=rules)


@pytest.mark.parametrize("seed", [1])
def test_whatever_loads_can_be_played(seed):
    fight_by_wild_rules(seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 60))
def test_whatever_loads_can_be_played_many_times_over(seed):
    fight_by_wild_rules(seed)
