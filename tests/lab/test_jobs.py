from dataclasses import replace

import pytest

from moderati.armoury.presets import preset
from moderati.engine.battle import Battle
from moderati.engine.events import Event
from moderati.engine.state import Award, Verdict
from moderati.engine.units import DESTROYED, Loss
from moderati.lab.job import Job, Lineup
from moderati.lab.results import SideResult, play
from moderati.lab.running import run
from moderati.lab.tally import Tally
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.scenarios.house_rules import parse_house_rules
from tests.support.lab import force, quick_job


def test_open_cards_are_drawn_anew_and_locked_ones_stay():
    briefings = [quick_job(primary="conquest", bans=("mist",)).lineup(game).briefing for game in range(30)]
    assert {each.primary for each in briefings} == {"conquest"}
    assert len({each.map for each in briefings}) > 5
    assert "mist" not in {each.battlefield for each in briefings}


def test_forces_bots_and_hands_change_colours_every_other_battle():
    job = quick_job(code=to_code(draw(4)), green_bot="standard")
    first, second = job.lineup(0), job.lineup(1)
    assert (first.forces["blue"][0].name, first.bots["blue"]) == ("Big", "random")
    assert (second.forces["green"][0].name, second.bots["green"]) == ("Big", "random")
    assert second.briefing.hands == first.briefing.hands[::-1]
    assert first.seed != second.seed


@pytest.mark.parametrize(
    ("terms", "swapped"),
    [({"mission": "stronghold"}, False), ({"mission": "beast-nest"}, True), ({"swap": False}, False)],
)
def test_only_missions_without_roles_are_swapped(terms, swapped):
    assert quick_job(**terms).lineup(1).swapped is swapped


def test_a_swapped_battle_is_credited_to_the_force_and_only_harm_to_enemies_counts(monkeypatch):
    job = quick_job()
    battle = job.lineup(1).battle()  # the job's Blue, a Warlord and a Reaver, plays green
    state = battle.state
    state.verdict, state.awards = Verdict("green", ""), (Award("green", "secondary", 7, ""),)
    for victim, by in (("b3", "g2"), ("g1", "g2")):
        state.units[victim].status, state.units[victim].losses = DESTROYED, {victim: Loss(round=1, by=by)}
    blows = [("damage", ("b1", "g2"), 3), ("damage", ("b3", "g2"), 4), ("damage", ("g1", "g2"), 9)]
    blows += [("damage", ("b1",), 9), ("attack", ("b1", "g2"), 9)]
    events = [Event(1, "combat", "", kind, units=units, amount=amount) for kind, units, amount in blows]
    monkeypatch.setattr(Lineup, "battle", lambda _: battle)
    monkeypatch.setattr(Battle, "run", lambda self: self)
    monkeypatch.setattr(Battle, "events", lambda _: events)
    result = play(job, 1)
    assert (result.winner, result.winning_colour) == ("blue", "green")
    assert result.blue == SideResult(job.forces["blue"].points, 7, "", 7)
    unhurt, dead = (True, 0, 0), (False, 0, 0)
    assert result.units == {"b1": dead, "b2": (True, 7, 1), "g1": unhurt, "g2": unhurt, "g3": dead}


def test_every_battle_keeps_the_scale_limit_that_the_lists_were_built_for():
    job = Job(seed=3, mission="tunnel-war", options=("confined-tunnels",))
    lineups = [job.lineup(game) for game in range(12)]
    assert all(lineup.battle() for lineup in lineups)
    assert len({lineup.briefing.layout for lineup in lineups}) > 6


def test_a_battle_that_raises_is_counted_and_the_rest_go_on():
    tally = run(Tally(quick_job(blue_bot="tests.support.lab:Fickle")), 3)
    assert (tally.games, tally.errors, tally.record.played) == (3, 1, 2)
    assert (tally.first_error.game, tally.first_error.error) == (1, "ZeroDivisionError: =no luck")


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 2},
        {"map": "spearhead"},
        {"green_bot": "standard"},
        {"swap": False},
        {"blue": force("Big", "warlord", "warlord")},
        {"allies": {"blue": [preset("axiom")]}},
        {"house_rules": parse_house_rules("[rounds]\nopen-engine-war = 3")},
    ],
    ids=lambda change: next(iter(change)),
)
def test_whatever_changes_the_battles_changes_the_fingerprint(change):
    assert replace(quick_job(), **change).fingerprint != quick_job().fingerprint == quick_job(flags=("x",)).fingerprint
