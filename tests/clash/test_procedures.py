from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from moderati.errors import IllegalAnswerError
from moderati.rules.default_tables import default_tables
from moderati.scenarios.clash import command, ground
from moderati.scenarios.clash.armies import deployment_fault
from moderati.scenarios.clash.chart import chart_faults
from moderati.scenarios.clash.deployment import goes_to_come
from moderati.scenarios.clash.forces import troops_of
from moderati.scenarios.clash.squads import change, find_squad
from moderati.scenarios.clash.troops import RANKS, SLOTS
from tests.support.clash import SEATS, Script, event_of, holding, squad

BLUE_LOWER, GREEN_LOWER = {"clash-order-roll": [1, 6]}, {"clash-order-roll": [6, 1]}


def set_up(script, *squads, **terms):
    return script.battle(event_of(*squads, **terms)).run(until=lambda state: state.round == 1)


def deployed(battle):
    return [event.units[0] for event in battle.events() if event.kind == "deploy" and "Reserve" not in event.text]


UNEVEN = (
    squad("b-hq", "blue-1", "hq"),
    squad("b-tank", "blue-1", "heavy-support"),
    squad("b-gun", "blue-1", "heavy-support"),
    squad("b-walker", "blue-1", "heavy-support"),
    squad("b-scouts", "blue-2", infiltrates=True),
    squad("b-bikes", "blue-2", "fast-attack"),
    squad("b-mortar", "blue-3", "heavy-support"),
    squad("b-line", "blue-3"),
    squad("g-titan", "green-3", "war-machine"),
    squad("g-tank", "green-2", "heavy-support"),
    squad("g-mob", "green-1"),
    squad("g-horde", "green-1"),
    squad("g-guard", "green-2", "elites"),
    squad("g-hq", "green-1", "hq"),
)


def test_uneven_forces_deploy_rank_by_rank_and_the_lower_roller_starts_each():
    assert deployed(set_up(Script(BLUE_LOWER), *UNEVEN)) == [
        "g-titan",
        *("b-gun", "b-mortar", "g-tank", "b-tank", "b-walker"),
        *("b-line", "g-mob", "g-horde"),
        "g-guard",
        *("b-hq", "g-hq"),
        "b-bikes",
        "b-scouts",
    ]


def test_the_other_side_starts_when_it_rolls_lower():
    order = deployed(set_up(Script(GREEN_LOWER), *UNEVEN))
    assert order[:9] == ["g-titan", "g-tank", "b-gun", "b-mortar", "b-tank", "b-walker", "g-mob", "b-line", "g-horde"]


def test_holding_a_unit_in_reserve_does_not_use_the_go():
    battle = set_up(Script(BLUE_LOWER, {"clash-deploy": holding("b-gun", "b-mortar")}), *UNEVEN)
    assert deployed(battle)[1:4] == ["b-tank", "g-tank", "b-walker"]
    assert [each.id for each in troops_of(battle.state).reserves(battle.state)] == ["b-gun", "b-mortar"]


@pytest.mark.parametrize("seed", range(25))
def test_any_forces_deploy_in_the_order_of_a_sort(seed):
    luck = Random(seed)
    squads = [
        squad(f"u{number:02}", luck.choice(SEATS), luck.choice(list(SLOTS)), infiltrates=luck.random() < 0.15)
        for number in range(luck.randint(0, 50))
    ]
    held = [each.id for each in squads if luck.random() < 0.25]
    lower = luck.choice(["blue", "green"])
    # A detachment's nth choice of a rank is placed in its side's nth go of that rank.
    seen, places = Counter(), {}
    for each in (each for each in squads if each.id not in held):
        seen[each.seat, each.rank] += 1
        places[each.id] = list(RANKS).index(each.rank), seen[each.seat, each.rank], each.side != lower, each.seat
    script = Script(BLUE_LOWER if lower == "blue" else GREEN_LOWER, {"clash-deploy": holding(*held)})
    assert deployed(set_up(script, *squads)) == sorted(places, key=places.get)


def test_the_calls_to_come_are_those_that_are_made():
    state, script = event_of(*UNEVEN), Script(BLUE_LOWER)
    foretold = [seat for go in goes_to_come(troops_of(state).waiting(state), "blue") for seat in go.seats]
    set_up(script, *UNEVEN)
    assert foretold == [ask.seat for ask in script.asked["clash-deploy"]]


def test_the_higher_roller_chooses_and_a_tie_is_rolled_again():
    script = Script({"clash-edge-roll": [3, 3, 2, 5], "clash-first-roll": [4, 1]}, {"clash-first-turn": ["last"]})
    battle = set_up(script, commanders={"green": "green-3"})
    assert [ask.seat for ask in script.asked["clash-edge"]] == ["green-3"]
    assert "roll again" in script.asked["clash-edge-roll"][2].prompt
    assert {roll.sides for roll in script.asked["clash-edge-roll"]} == {6}
    assert battle.state.first_player == "green"


def test_each_detachment_gets_the_zone_that_its_commander_sealed():
    script = Script(answers={"clash-zones": ["blue-3,blue-1,blue-2", "green-2,green-3,green-1"]})
    state = set_up(script).state
    assert [ground.zone_of(state, seat) for seat in SEATS] == [2, 3, 1, 3, 1, 2]
    assert all(ask.secret for ask in script.asked["clash-zones"])


def test_only_the_detachment_beside_a_flank_may_infiltrate_it():
    script = Script()
    set_up(script, *(squad(seat, seat, infiltrates=True) for seat in SEATS[:3]))
    left, right = script.asked["clash-infiltrate"]  # the middle one has no choice
    assert (left.candidates(), right.candidates()) == (["between", "flank-1"], ["between", "flank-3"])
    with pytest.raises(IllegalAnswerError, match="next to it"):
        left.check("flank-3")


@pytest.mark.parametrize(
    ("unit", "spot", "fault"),
    [
        ("line", (24, 12), ""),
        ("line", (23.9, 6), "flank"),
        ("line", (72.1, 6), "zone 1"),
        ("line", (50, 12.1), "zone 1"),
        ("scouts", (5, 45), ""),
        ("scouts", (170, 20), "flank"),
        ("scouts", (160, 20), ""),
        ("scouts", (96, 22), 'more than 18"'),
        ("scouts", (96, 21.9), ""),
    ],
)
def test_where_a_unit_may_start(unit, spot, fault):
    squads = squad("line", "blue-1"), squad("scouts", "blue-1", infiltrates=True), squad("foe", "green-2")
    state = set_up(Script(), *squads).state
    change(state, "foe", at=(96, 40))
    found = deployment_fault(state, find_squad(state, unit), spot)
    assert fault in found if fault else not found


def in_reserve(dice, answers=None, tables=None, **facts):
    script = Script(dice | {"clash-length": [1]}, {"clash-deploy": holding("late"), **(answers or {})})
    battle = script.battle(event_of(squad("late", "green-2", models=5, **facts), tables=tables)).run()
    return script, [event for event in battle.events() if "late" in event.units][-1], find_squad(battle.state, "late")


@pytest.mark.parametrize(("faces", "turn"), [([4], 2), ([3, 3], 3), ([3, 2, 2], 4), ([3, 2, 1, 1, 2], 6)])
def test_a_reserve_arrives_on_a_four_then_a_three_then_a_two(faces, turn):
    script, arrival, late = in_reserve({"clash-reserve": faces})
    assert (arrival.round, arrival.phase, late.status) == (turn, "movement", "fielded")
    assert "Green's edge" in arrival.text
    assert [roll.seat for roll in script.asked["clash-reserve"]] == ["green-2"] * len(faces)


def test_the_reserve_numbers_can_be_set():
    tables = replace(default_tables(), figures=default_tables().figures | {"clash-reserves-turn-2": 6})
    assert in_reserve({"clash-reserve": [5, 5]}, tables=tables)[1].round == 3


def test_a_reserve_that_never_arrives_controls_nothing():
    assert not in_reserve({"clash-reserve": [1] * 5})[2].controls


@pytest.mark.parametrize(
    ("die", "on_table", "told", "alive"),
    [(5, "no", "on the Deep Strike marker", 5), (4, "yes", '9" from', 5), (4, "no", '9" off the table', 0)],
)
def test_a_deep_strike_stays_on_a_hit_and_is_lost_off_the_table(die, on_table, told, alive):
    dice = {"clash-reserve": [6], "clash-scatter": [die], "clash-distance": [4, 5]}
    _, arrival, late = in_reserve(
        dice, {"clash-entry": ["deep-strike"], "clash-landing": [on_table]}, deep_strikes=True
    )
    assert told in arrival.text
    assert late.alive == alive


def test_each_side_moves_shoots_and_assaults_in_its_turn():
    script = Script({"clash-first-roll": [1, 6], "clash-length": [1]})
    script.battle(event_of()).run()
    calls = [(ask.side, ask.prompt.split()[2]) for ask in script.asked["clash-phase"]]
    assert calls == [(side, phase) for side in ("green", "blue") for phase in ("Movement", "Shooting", "Assault")] * 6


@pytest.mark.parametrize(
    ("faces", "turns"), [([1], 6), ([2, 2], 7), ([2, 3, 3], 8), ([2, 3, 4, 4], 9), ([2, 3, 4, 5, 5], 10), ([6] * 9, 11)]
)
def test_each_further_turn_needs_one_more(faces, turns):
    assert Script({"clash-length": faces}).battle(event_of()).run().state.round == turns


def test_an_agreed_length_is_played_exactly():
    state = event_of()
    state.rounds = 2
    assert Script({"clash-length": [6] * 9}).battle(state).run().state.round == 2


def test_the_length_over_many_seeds_is_6_to_11_turns_with_a_mean_of_7_77():
    games, lengths = 2000, Counter()
    for seed in range(games):
        state = event_of()
        state.round, state.agenda = command.LEAST_TURNS, state.agenda[-1:]
        lengths[Script().battle(state, seed).run().state.round] += 1
    goes_on, expected = 1.0, {}
    for turns, sixths in zip(range(6, 12), range(1, 7), strict=True):
        expected[turns], goes_on = games * goes_on * sixths / 6, goes_on * (1 - sixths / 6)
    assert sorted(lengths) == list(range(6, 12))
    assert sum((lengths[turns] - count) ** 2 / count for turns, count in expected.items()) < 20.5  # p = 0.001
    assert sum(turns * count for turns, count in lengths.items()) / games == pytest.approx(7.775, abs=0.08)


def test_the_force_chart_is_checked_for_a_player_or_for_a_side():
    legal = [
        squad(f"{seat}-{n}", seat, slot) for seat in SEATS[:3] for n, slot in enumerate(["hq", "troops", "troops"])
    ]
    giants = [squad(f"giant-{n}", "blue-1", "war-machine") for n in range(5)]
    assert chart_faults(event_of(*legal, *giants), "blue-1") == []
    assert chart_faults(event_of(*legal[1:]), "blue-1") == ["HQ: 0, and the chart needs at least 1."]
    assert chart_faults(event_of(*legal, one_chart_a_side=True), "blue-2") == ["HQ: 3, and the chart allows 2."]
