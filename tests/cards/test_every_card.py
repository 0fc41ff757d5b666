"""What must hold of each card, and of whole battles under them."""

from dataclasses import replace
from itertools import count, product, takewhile

import pytest

from moderati.bots.random_bot import RandomBot
from moderati.engine.questions import Question
from moderati.engine.step import Step
from moderati.rules.sequence import PHASES
from moderati.scenarios import reference
from moderati.scenarios.briefing import BATTLEFIELDS, DECKS, MAPS, PLANETS, PRIMARIES, PRINTED_CARDS, SECONDARIES
from moderati.scenarios.draw import draw
from moderati.scenarios.maps import map_table
from moderati.scenarios.start import new_battle
from scripts import sweep
from tests.support.battles import answer_as_a_bot, reloaded
from tests.support.cards import kill, objective, seniores
from tests.support.staging import Stage, terrain


@pytest.mark.parametrize("kind", DECKS)
def test_each_card_is_listed_with_its_words(kind):
    cards = reference.entries(kind)
    assert tuple(card.id for card in cards) == DECKS[kind]
    for card in cards:
        assert card.name.lower().replace(" ", "-") == card.id
        assert card.summary
        assert card.rulings or card.id not in PRINTED_CARDS
        assert set(card.reminders) <= set(PHASES)
        assert bool(card.scoring) == (kind in ("primary", "secondary"))


@pytest.mark.parametrize(
    ("map_id", "inside", "outside"),
    [
        ("line-of-battle", [(47, 8)], [(24, 8.1)]),
        ("fortified-position", [(12, 10), (36, 10)], [(11.9, 5), (36.1, 5), (24, 10.1)]),
        ("confrontation", [(30, 18)], [(30.1, 5), (5, 18.1)]),
        ("chance-engagement", [(12, 8), (36, 8)], [(12.1, 4), (35.9, 4), (5, 8.1), (40, 8.1)]),
        ("scattered-front", [(12, 12), (24, 12), (36, 12)], [(12.1, 4), (23.9, 4), (36.1, 4), (30, 12.1)]),
        ("staggered-front", [(1, 8), (24, 16), (47, 8)], [(12, 8.1), (24.1, 7.9), (30, 16.1)]),
        ("flank-engagement", [(12, 7), (36, 7)], [(12, 7.1), (36, 7.1), (24, 0.1)]),
        ("spearhead", [(24, 12), (2, 23)], [(24, 12.1)]),
        ("strengthened-flank", [(24, 5), (48, 10)], [(24, 5.1), (2, 1)]),
    ],
)
def test_a_map_has_its_zones_and_names_itself(map_id, inside, outside):
    battle = Stage([], [], effects=[map_id], table=map_table(map_id))
    for (x, y), side in product(inside + outside, ("blue", "green")):
        token = objective(battle, 1, *((x, y) if side == "blue" else (48 - x, 48 - y)))
        found = battle.do(lambda step, s=side, t=token: step.tape.ids_within(0, step.tape.zone(s), [t], how="centre"))
        assert bool(found.result) == ((x, y) in inside)
    (event,) = battle.moment("muster").events
    assert event.rules == (map_id,)
    assert "Reconstructed" in event.text


def test_hive_world_names_itself_as_its_city_is_laid():
    battle = new_battle(draw(2, planetary="hive-world"), bots=_bots(2), recording=False)
    battle.run(until=lambda state: bool(state.table.terrain))
    assert battle.events()[-1].rules == ("hive-world",)


def _bots(seed):
    return {"blue": RandomBot(seed), "green": RandomBot(seed)}


@pytest.mark.parametrize("primary", PRIMARIES)
def test_a_real_table_is_scored_in_twelve_questions_at_most(primary):
    """Each card is given its worst case: everything is on the table, and each answer leads to the next question."""
    costs = {}
    for card in (primary, *SECONDARIES):
        effects = ["open-engine-war", card if card == primary else (card, "blue")]
        battle = Stage(
            [seniores(), "reaver"], [seniores(), "reaver"], effects=effects, pieces=[terrain("difficult", 1, 1, 4, 4)]
        )
        battle.load(control=[2, 1])
        for moment in ("take_control", "place_tokens", "after_deployment"):
            battle.moment(moment)
        kill(battle, "b1")
        battle.stand("b1", 24, 24).stand("b2", 30, 40).stand("g2", 30, 8)
        costs[card] = sum(isinstance(ask, Question) for ask in battle.score().asks)
    break_through = 2
    assert costs.pop(primary) + 2 * max(costs.values()) + break_through <= 12


def _each_card_once():
    for number in range(12):
        hands = [SECONDARIES[(2 * number + place) % 12] for place in (0, 6, 1, 7)]
        cards = {"map": MAPS[number % 9], "primary": PRIMARIES[number % 6], "planetary": PLANETS[number % 10]}
        briefing = draw(number, **cards, battlefield=BATTLEFIELDS[number], rounds=2)
        yield replace(briefing, hands=(tuple(hands[:2]), tuple(hands[2:])))


class KeepsTheFirstCard(RandomBot):
    def choose(self, view, ask):
        return ask.candidates()[0] if ask.topic == "secondary" else super().choose(view, ask)


@pytest.mark.parametrize("briefing", list(_each_card_once()), ids=lambda briefing: briefing.battlefield)
def test_a_battles_answers_give_the_same_score_on_a_table_with_no_positions(briefing):
    screen, table = (new_battle(briefing, seed=5, on_screen=each) for each in (True, False))
    world = replace(screen.world, bots={"blue": KeepsTheFirstCard(5), "green": KeepsTheFirstCard(5)})
    for serial in takewhile(lambda _: not screen.over, count()):
        task, answers = screen.state.agenda.pop(0), {}
        assert table.state.agenda.pop(0) == task
        Step(screen.rulebook, world, screen.state, serial, answers).run(task)
        Step(table.rulebook, table.world, table.state, serial, answers).run(task)
    assert not table.state.table.poses
    assert (table.state.units, table.state.awards) == (screen.state.units, screen.state.awards)


def test_set_up_can_be_saved_and_reloaded_at_every_ask():
    briefing = draw(6, secret=True, primary="seize-and-hold", battlefield="radiation")
    straight = new_battle(briefing, seed=6, bots=_bots(6)).run(until=lambda state: state.round == 1)
    battle = new_battle(briefing, seed=6).run()
    while battle.current.round < 1:
        battle = reloaded(answer_as_a_bot(battle))
    assert (battle.state.table, battle.state.secrets) == (straight.state.table, straight.state.secrets)


@pytest.mark.parametrize(
    "battlefield", [BATTLEFIELDS[0], *(pytest.param(each, marks=pytest.mark.slow) for each in BATTLEFIELDS[1:])]
)
def test_standard_bots_fight_on_every_planet_under_this_effect(battlefield):
    """Maps, objectives and forces rotate: Legio against Legio, Legio against Household, and two Households."""
    for row, planet in enumerate(PLANETS):
        turn = row + 10 * BATTLEFIELDS.index(battlefield)
        number = sweep.COMBINATIONS.index((MAPS[turn % 9], PRIMARIES[turn // 3 % 6], planet, battlefield))
        outcome = sweep.play(number, "standard", list(sweep.MATCHES)[(turn + turn // 9) % 3])
        assert not outcome.fault, f"{outcome.code}, {outcome.match}: {outcome.fault}"
        assert MAPS[turn % 9] in outcome.took_effect


@pytest.mark.parametrize(
    ("sabotage", "fault"),
    [
        (lambda state: setattr(state.units["b1"], "heat", 99), "heat is 99"),
        (lambda state: state.table.poses.update(b1=state.table.poses["b2"]), "overlaps"),
        (lambda state: setattr(state.units["b1"], "status", "destroyed"), "destroyed with 1 models standing"),
    ],
)
def test_the_sweep_notices_a_broken_state(sabotage, fault):
    battle = new_battle(draw(1), bots=_bots(1), recording=False).run(until=lambda state: state.round == 1)
    watch = sweep.Watch()
    watch(battle)
    sabotage(battle.state)
    with pytest.raises(sweep.InvariantError, match=fault):
        watch(battle)


def test_the_sweep_fails_when_a_card_never_takes_effect(capsys):
    assert sweep.main(["--sample", "1", "--workers", "1"]) == 1
    printed = capsys.readouterr().out
    assert "NEVER" in printed
    assert "1 battles, 0 with a fault" in printed


def test_the_sweep_deals_each_secondary_alike():
    dealt = [card for number in range(6480) for hand in sweep.briefing_for(number).hands for card in hand]
    assert all(2000 < dealt.count(card) < 2300 for card in SECONDARIES)
