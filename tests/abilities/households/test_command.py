import pytest

from moderati.rules import orders
from tests.support.army import command_roll, rolls
from tests.support.households import behind, household, open_orders, without_seneschal

ORDERS = ("first-fire", "full-stride", "charge", "split-fire", "coordinated-strike")
BLOODTHIRSTY = ("bloodlust", "forsaken-indarii", "glory-hound", "lord-of-felweather")


def unchecked(battle, unit_id="b2"):
    return [order for order in ORDERS if command_roll(battle, unit_id, order=order).certain]


def strategy(quality, round=2):
    battle = household(quality, apart=30, phase="strategy")
    battle.state.round = round
    return battle


@pytest.mark.parametrize(
    ("quality", "order"),
    [
        *[(each, "full-stride") for each in ("first-born", "swift-hunter")],
        *[(each, "charge") for each in ("young-blood", "prideful-hunter", "kharii-savage", "last-of-their-line")],
        *[(each, "charge") for each in BLOODTHIRSTY],
        *[(each, "coordinated-strike") for each in ("outcast-bloodline", "dervish-lord", "master-at-arms")],
        ("former-freeblade", "split-fire"),
        ("progeny-of-mars", "first-fire"),
    ],
)
def test_the_living_seneschal_gives_an_order_to_the_lance_with_no_check(quality, order):
    battle = strategy(quality)
    assert (unchecked(battle, "b1"), unchecked(battle, "b2"), unchecked(battle, "b4")) == ([order], [order], [])
    assert not unchecked(without_seneschal(battle))


@pytest.mark.parametrize(
    "quality",
    [
        *("outcast-bloodline", "dervish-lord", "master-at-arms", "second-son", "rule-through-fear", "all-but-dead"),
        *("caesarean-esteemed-ancestry", "drunken-lord", "malinax-favoured-scion", "broken-soul"),
    ],
)
def test_the_seneschal_loses_the_command_bonus(quality):
    battle = strategy(quality)
    assert [command_roll(battle, each).bonus for each in ("b1", "b2")] == [0, 2]


@pytest.mark.parametrize(
    ("quality", "own", "mate"),
    [
        ("methodical-butcher", "coordinated-strike", ""),
        ("trusted-bearer", "charge", ""),
        ("sacred-armament", "full-stride charge", "full-stride charge"),
        *[(each, "first-fire", "first-fire") for each in ("skirmisher", "prideful-hunter", "kharii-savage")],
    ],
)
def test_forbidden_orders(quality, own, mate):
    battle = strategy(quality)
    for unit_id, barred in (("b1", own), ("b2", mate)):
        assert [each for each in ORDERS if each not in open_orders(battle, unit_id)] == barred.split()


@pytest.mark.parametrize("quality", ["guardian-preceptor", "sea-lord"])
def test_the_lance_rerolls_failed_checks(quality):
    battle = strategy(quality)
    assert [command_roll(battle, each).reroll_failures for each in ("b2", "b4")] == [True, False]


def test_peerless_leader():
    battle = behind(strategy("peerless-leader"), "b4", 7.9)
    assert not unchecked(battle, "b4")
    battle.answer(peerless_leader="yes").moment("phase_opens")
    assert unchecked(battle, "b4") == unchecked(battle, "b1") == list(ORDERS)
    assert not unchecked(behind(battle, "b4", 8.1), "b4")
    assert not battle.play_phase("strategy").asked("peerless-leader")
    assert not unchecked(battle, "b1")


@pytest.mark.parametrize("quality", ["sidus-bombard-commander", "colkhak-bombard-commander"])
def test_bombard_commander(quality):
    battle = strategy(quality)
    assert not unchecked(battle)
    assert len(battle.answer(**{quality: "yes"}).moment("phase_opens").asked(quality)) == 1
    assert unchecked(battle) == ["first-fire", "split-fire", "coordinated-strike"]
    assert battle.do(orders.issue, battle.b3, "split-fire").result
    assert (unchecked(battle), unchecked(battle, "b4")) == (["split-fire"], [])
    assert not battle.play_phase("strategy").asked(quality)


@pytest.mark.parametrize(("alive", "bonus"), [(True, -1), (False, 0)])
def test_swift_hunter_is_harder_to_hit_only_on_the_seneschals_order(alive, bonus):
    battle = household("swift-hunter", facing="b2", phase="strategy")
    usual = rolls(battle, by="g1", at="b2").hit.bonus
    (battle if alive else without_seneschal(battle)).load(command=10).do(orders.issue, battle.b2, "full-stride")
    assert rolls(battle, by="g1", at="b2").hit.bonus == usual + bonus


@pytest.mark.parametrize("quality", ["ancestral-pride", "ritualistic"])
def test_a_lance_that_does_nothing_in_round_one_needs_no_checks_in_round_two(quality):
    battle = household(quality).answer(**{quality: "yes"})
    assert not battle.activate("b2").asked("target")
    assert ["combat" in battle.state.units[each].this_round for each in ("b1", "b3", "b4")] == [True, True, False]
    for battle.state.round, free in ((2, ORDERS), (3, ())):
        assert unchecked(battle, "b3") == list(free)


def test_the_rites_are_not_offered_once_the_lance_has_begun():
    battle = household("ancestral-pride")
    assert battle.activate("b1").asked("ancestral-pride")
    assert not battle.activate("b2").asked("ancestral-pride")


@pytest.mark.parametrize(("fails", "left"), [("b2", ["b1", "b3", "b4"]), ("b4", [])])
def test_independent_spirit(fails, left):
    battle = strategy("independent-spirit")
    assert not battle.do(orders.issue, battle.state.units[fails], "charge").result
    assert [unit.id for unit in orders.orderable(battle.state, "blue")] == left


@pytest.mark.parametrize("quality", BLOODTHIRSTY)
@pytest.mark.parametrize(("face", "order"), [(3, "charge"), (4, "first-fire")])
def test_a_banner_that_fails_its_check_charges(quality, face, order):
    battle = strategy(quality).load(command=face)
    battle.do(orders.issue, battle.b2, "first-fire")
    assert (battle.b2.order, battle.b3.order) == (order, "")


@pytest.mark.parametrize("quality", ["old-guard", "prince-of-the-waves", "last-of-their-line"])
@pytest.mark.parametrize("round", [1, 2])
def test_one_banner_must_charge_from_round_two(quality, round):
    battle = strategy(quality, round)
    battle.b1.order = "first-fire"
    assert open_orders(battle, "b3") == ORDERS
    battle.b2.order = "first-fire"
    assert open_orders(battle, "b3") == (ORDERS if round == 1 else ("charge",))
    battle.state.phase = "movement"
    battle.load(command=10).moment("phase_opens")
    assert (battle.b1.order, battle.b3.order) == ("first-fire", "" if round == 1 else "charge")


def test_a_charge_that_failed_its_check_is_not_tried_again():
    battle = strategy("old-guard")
    battle.do(orders.issue, battle.b2, "charge")
    battle.state.phase = "movement"
    assert not battle.moment("phase_opens").asks


def test_chosen_warlord():
    assert open_orders(strategy("chosen-warlord", 1), "b2") == ORDERS
    battle = strategy("chosen-warlord")
    assert open_orders(battle, "b2") == ("charge",)
    battle.load(command=10).do(orders.issue, battle.b3, "charge")
    assert open_orders(battle, "b2") == ORDERS
