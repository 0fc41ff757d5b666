import json
import re
from collections import Counter
from dataclasses import replace
from html import unescape
from random import Random

import pytest

from moderati.abilities.lists.legality import check
from moderati.armoury.force import Force
from moderati.armoury.muster import titan
from moderati.armoury.presets import preset
from moderati.cli.main import run
from moderati.lab.executors import Executor
from moderati.lab.list_tally import Comparison
from moderati.lab.list_test import ListTest
from moderati.lab.paired import mean_difference
from moderati.lab.queue import Bounds, JobQueue
from moderati.lab.results import Result, play
from moderati.lab.swaps import suggestions
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from tests.support.browser import club, serious_faults  # noqa: F401
from tests.support.lab import Oracle, force

BIG, SMALL, RIVAL = force("Big", "warlord", "reaver"), force("Small", "warhound"), force("Rival", "reaver")


def quick_test(*lists, **terms):
    return ListTest(**{"lists": lists, "opponents": (RIVAL,), "rounds": 2, "seed": 1} | terms)


def results(*winners):
    code = to_code(draw(1, secret=True))
    return [Result(game=game, seed=0, code=code, swapped=False, winner=each) for game, each in enumerate(winners)]


@pytest.mark.parametrize(("truth", "weights"), [(0, (3, 4, 3)), (0.3, (1, 5, 4)), (-0.02, (1, 49, 0))])
def test_the_interval_seldom_leaves_out_the_truth_however_often_it_is_looked_at(truth, weights):
    luck, misses = Random(1), 0
    for _ in range(100):
        counts, intervals = Counter(), []
        for _ in range(10):
            counts.update(luck.choices((-1, 0, 1), weights, k=15))
            intervals.append(mean_difference(counts))
        misses += any(not each.low <= truth <= each.high for each in intervals)
    assert misses <= 5


def test_the_interval_narrows_and_is_the_same_from_either_side():
    few, many = (mean_difference({1: 4 * n, 0: 4 * n, -1: 2 * n}) for n in (5, 50))
    assert few.low < 0 < many.low < many.value == 0.2 < many.high < few.high
    assert mean_difference({-1: 200, 0: 200, 1: 100}) == pytest.approx((-0.2, -many.high, -many.low))


def test_both_lists_meet_the_same_draws_dice_colours_and_opponents():
    test = quick_test(BIG, SMALL, opponents=(RIVAL, preset("household")))
    seen = set()
    for pair in range(16):
        first, second = test.lineup(2 * pair), test.lineup(2 * pair + 1)
        ours, theirs = ("green", "blue") if first.swapped else ("blue", "green")
        assert (first.seed, first.briefing.cards, first.swapped) == (second.seed, second.briefing.cards, second.swapped)
        assert (first.forces[ours][0], second.forces[ours][0]) == (BIG, SMALL)
        assert first.forces[theirs] == second.forces[theirs]
        seen.add((first.swapped, first.forces[theirs][0].name))
    assert len(seen) == 4


def test_a_list_keeps_its_role_and_both_meet_one_preset():
    test = ListTest(lists=(preset("axiom"), preset("legio-1000")), mission="hell-forge", side="green")
    lineups = [test.lineup(game) for game in range(8)]
    assert [each.forces["green"][0] for each in lineups] == [*test.lists] * 4
    assert {each.forces["blue"][0].points for each in lineups} == {test.rivals[0].points}
    assert Comparison(test, results("green", "blue")).difference.value == 1


@pytest.mark.parametrize(
    ("pair", "finding", "most"),
    [(("blue", "green"), "first", 20), ((None, "blue"), "second", 20), (("blue", "blue"), "alike", 140)],
)
def test_it_ends_once_the_answer_is_clear(pair, finding, most):
    comparison = Comparison(quick_test(BIG, SMALL))
    for result in results(*pair * 200):
        if not comparison.settled:
            comparison.add(result)
    assert comparison.finding == finding
    assert 20 <= comparison.games <= most


def test_a_failed_battle_takes_its_twin_out_too():
    first, second, *rest = results("blue", "green", "green", "green", "blue")
    comparison = Comparison(quick_test(BIG, SMALL), [first, replace(second, error="No luck"), *rest])
    assert (comparison.games, comparison.errors, comparison.difference.value) == (1, 1, 0)


def test_weapons_account_for_their_units_damage():
    test = quick_test(BIG, rounds=4)
    (tally,) = Comparison(test, [play(test, game) for game in range(2)]).lists
    warlord = tally.units[0]
    assert warlord.whole.shields + warlord.whole.damage > 0
    assert sum(each.damage for each in warlord.weapons) == pytest.approx(warlord.whole.damage)
    assert sum(each.shields for each in warlord.weapons) == pytest.approx(warlord.whole.shields)
    assert warlord.whole.per_100_points == 100 * (warlord.whole.shields + warlord.whole.damage) / BIG.units[0].points


def test_suggested_swaps_are_legal_and_keep_to_the_limit():
    test = ListTest(lists=(preset("axiom"),))
    for spare in (0, 100):
        swaps = suggestions(test, test.lists[0].points + spare)
        assert swaps
        assert all(swap.points <= spare and not check(swap.result) for swap in swaps)


def test_a_swap_depends_on_the_opponent():
    ours = Force(
        name="Ours", units=(titan("warlord", ["arioch-titan-power-claw"] * 2 + ["apocalypse-missile-launchers"]),)
    )
    against = (force("Titans", "warlord"), preset("household"))
    (one,), (other,) = (suggestions(ListTest(lists=(ours,), opponents=(each,)), 1000) for each in against)
    assert one.gain != other.gain
    assert "claw" in one.old.id


def test_the_command_finds_no_difference_between_a_list_and_itself(capsys):
    line = "compare legio-1000 legio-1000 --against legio-1000 --games 2 --rounds 1 --workers 1 --seed 1 --json"
    assert run(line.split()) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["games"], found["difference"], found["interval"][0]) == (2, 0, -found["interval"][1])
    assert found["lists"][0] == found["lists"][1]


@pytest.fixture
def saved(client):
    """The address of a saved force's test, in which a list with more points always wins."""

    class AtOnce(JobQueue):
        def _start(self):
            self._later = self._work

        def ask(self, *terms):
            super().ask(*terms)
            self._later()

    def winner(lineup, _):
        points = [each[0].points for each in lineup.forces.values()]
        return "blue" if points[lineup.swapped] > points[not lineup.swapped] else "green"

    client.app.state.queue = AtOnce(lambda _: None, Bounds(games=10), lambda: Oracle(winner))
    return client.post("/forces", data={"preset": "axiom"}).url.path + "/test"


def test_the_page_plays_nothing_until_asked_and_then_stops_when_clear(client, saved):
    terms = {"other": "legio-1000", "against": ["legio-1500", "", ""]}
    assert "battles" not in client.get(saved, params=terms).text.partition("What to try")[0].partition("<h1>")[2]
    assert not client.app.state.queue._jobs
    page = client.post(saved, data=terms).text
    assert "A does better than B." in page
    assert "It stopped after 20 of 30 battles, as the answer was clear." in page


def test_a_suggested_swap_is_tested_and_saved_once(client, saved):
    swap = unescape(re.search(r'name="swap" value="([^"]+)"', client.post(saved, data={"limit": 2000}).text)[1])
    assert "Save B as a new force" in client.post(saved, data={"swap": swap, "limit": 2000}).text
    kept = {client.post(f"{saved}/keep", data={"swap": swap, "action_id": "once"}).url.path for _ in range(2)}
    assert len(kept) == 1
    assert swap.rpartition("/")[2] in client.get(kept.pop() + "/list.toml").text


@pytest.mark.parametrize("terms", [{"other": "<xmp>"}, {"swap": "9.9.<xmp>"}, {"mission": "<xmp>"}, {"rules": "<xmp>"}])
def test_bad_terms_are_refused(client, saved, terms):
    reply = client.post(saved, data=terms, headers={"Accept": "text/html"})
    assert (reply.is_client_error, "<xmp>" in reply.text) == (True, False)


@pytest.mark.slow
def test_a_player_tests_a_saved_force_and_stops_it(club):  # noqa: F811
    club.server._app.state.queue = JobQueue(club.server.site.streams.announce, Bounds(games=500), Executor)
    page = club.phone("/forces")
    page.get_by_role("button", name="Build a force").wait_for()
    page.get_by_text(preset("legio-1000").name).click()
    page.get_by_role("button", name="Copy and edit").click()
    page.get_by_role("link", name="Test this list").click()
    page.get_by_label("Compare it with").select_option("axiom")
    page.get_by_role("button", name="Start the test").click()
    page.get_by_role("rowheader", name="A less B").wait_for(timeout=120_000)
    page.get_by_role("button", name="Stop").click()
    page.get_by_text("It stopped after").wait_for(timeout=60_000)
    assert serious_faults(page) == []
