"""Swiss pairing, against searches that share no code with it."""

import subprocess
import sys
from collections import Counter
from functools import cache
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from moderati.errors import ModeratiError, StaleAskError
from moderati.tournaments import entrants, results, rounds
from moderati.tournaments.entry_list import Entry
from moderati.tournaments.model import Score
from moderati.tournaments.standings import standings
from moderati.tournaments.swiss import Player, pair
from tests.support.tournaments import made, play_round


def can_pair(players, met):
    """Whether they can all be seated with no rematch."""

    @cache
    def search(left):
        if not left:
            return True
        one = min(left, key=lambda each: len(left - met[each]))
        return any(search(left - {one, other}) for other in left - met[one] - {one})

    return search(frozenset(players))


def check_round(tournament, luck):
    rows = [row for row in standings(tournament) if not row.entrant.dropped]
    met, everyone = {row.entrant.id: set(row.opponents) for row in rows}, {row.entrant.id for row in rows}
    round_ = play_round(tournament, luck)
    assert Counter(each for pairing in round_.pairings for each in pairing.players) == Counter(everyone)
    assert len(round_.byes) == len(rows) % 2
    rematch = any(table.second in met[table.first] for table in round_.tables)
    if not round_.byes:
        assert not (rematch and can_pair(everyone, met))
        return
    possible = (
        row
        for row in sorted(rows, key=lambda row: (row.byes, -row.place))
        if can_pair(everyone - {row.entrant.id}, met)
    )
    if best := next(possible, None):
        bye = next(row for row in rows if row.entrant.id == round_.byes[0])
        assert (rematch, bye.byes, bye.place) == (False, best.byes, best.place)


def check_tournament(players, length, luck):
    tournament = made(players, length)
    for number in range(length):
        if number and len(tournament.playing) > 2 and luck.random() < 0.25:
            entrants.set_dropped(tournament, luck.choice(tournament.playing), True)
        if number and luck.random() < 0.15:
            entrants.enter(tournament, [Entry(f"Late {number}")])
        check_round(tournament, luck)


@settings(max_examples=8)
@given(st.integers(2, 64), st.integers(0, 2**32))
@example(63, 0)
def test_a_field_of_2_to_64_is_seated_once_with_no_avoidable_rematch_or_second_bye(players, seed):
    check_tournament(players, 4, Random(seed))


@settings(max_examples=25)
@given(st.integers(2, 11), st.integers(0, 2**32))
def test_so_is_a_small_field_that_runs_out_of_opponents(players, seed):
    check_tournament(players, players + 1, Random(seed))


@pytest.mark.slow
def test_so_is_every_field_from_2_to_64_over_eight_rounds():
    for players in range(2, 65):
        check_tournament(players, 8, Random(players))


def matchings(players):
    if not players:
        yield []
    for other in players[1:]:
        yield from ([(players[0], other), *rest] for rest in matchings([p for p in players[1:] if p is not other]))


@settings(max_examples=30)
@given(st.integers(0, 2**32))
def test_no_other_pairing_has_fewer_rematches_or_closer_records(seed):
    luck = Random(seed)
    met = {pair for pair in ((a, b) for a in range(8) for b in range(a)) if luck.random() < 0.5}
    records = sorted((luck.randrange(7) for _ in range(8)), reverse=True)
    ranked = [Player(n, records[n], [m for m in range(8) if {(n, m), (m, n)} & met]) for n in range(8)]

    def faults(tables):
        return sum(b.id in a.met for a, b in tables), sum((a.record - b.record) ** 2 for a, b in tables)

    assert faults(pair(ranked)[0]) == min(map(faults, matchings(ranked)))


def test_neighbours_meet_from_the_top_down():
    tables, bye = pair([Player(n) for n in range(7)])
    assert ([(a.id, b.id) for a, b in tables], bye.id) == ([(0, 1), (2, 3), (4, 5)], 6)


@pytest.mark.parametrize("apart", [True, False])
def test_clubmates_are_kept_apart_in_round_1_if_asked(apart):
    entries = [Entry(f"P{n}", ("Iron Hall", "iron hall", "Forge", "FORGE")[n % 4]) for n in range(12)]
    clashes = 0
    for seed in range(5):
        tournament = made(entries, clubs_apart=apart)
        for table in rounds.pair_next(tournament, Random(seed)).tables:
            clashes += len({tournament.entrants[each].club.lower() for each in table.players}) == 1
    assert bool(clashes) != apart


def test_a_round_waits_for_the_last_ones_results_and_there_is_none_after_the_last():
    tournament = made(6, 1)
    play_round(tournament)
    with pytest.raises(StaleAskError, match="last of its 1 round"):
        rounds.pair_next(tournament)
    tournament = made(6, 2)
    first = rounds.pair_next(tournament)
    results.record(tournament, first, first.table(2), Score.of(1, 0))
    with pytest.raises(StaleAskError, match="no result yet for tables 1 and 3"):
        rounds.pair_next(tournament)


def seating(round_):
    return {each.table: set(each.players) for each in round_.pairings}


@pytest.fixture
def five():
    """Its round 1, and the ids of the players at tables 1 and 2 and with the bye."""
    tournament = made(5)
    round_ = rounds.pair_next(tournament)
    return tournament, round_, [*round_.table(1).players, *round_.table(2).players, *round_.byes]


def test_seating_two_together_seats_their_opponents_together(five):
    tournament, round_, (a, b, c, d, e) = five
    rounds.match(tournament, round_, tournament.entrant(a), tournament.entrant(d))
    assert seating(round_) == {1: {a, d}, 2: {b, c}, 0: {e}}
    rounds.match(tournament, round_, tournament.entrant(b), None)
    assert seating(round_) == {1: {a, d}, 2: {c, e}, 0: {b}}
    rounds.move_table(tournament, round_, round_.table(1), 2)
    assert seating(round_) == {2: {a, d}, 1: {c, e}, 0: {b}}


def test_a_late_entry_plays_the_bye_and_so_does_the_opponent_of_a_drop(five):
    tournament, round_, (a, b, c, d, e) = five
    entrants.enter(tournament, [Entry("Late")])
    (late,) = rounds.unseated(tournament, round_)
    rounds.match(tournament, round_, late, tournament.entrant(e))
    assert seating(round_) == {1: {a, b}, 2: {c, d}, 3: {late.id, e}}
    entrants.set_dropped(tournament, tournament.entrant(a), True)
    rounds.match(tournament, round_, tournament.entrant(b), None)
    assert seating(round_) == {0: {b}, 2: {c, d}, 3: {late.id, e}}


def test_a_table_with_a_result_is_not_broken_up(five):
    tournament, round_, (a, _, c, *_) = five
    results.record(tournament, round_, round_.table(2), Score.of(5, 0))
    with pytest.raises(ModeratiError, match="Table 2 has a result"):
        rounds.match(tournament, round_, tournament.entrant(a), tournament.entrant(c))


@pytest.mark.slow
def test_the_server_starts_without_networkx():
    program = "import sys, moderati.web.app; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
