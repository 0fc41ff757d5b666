import csv
from fractions import Fraction

import pytest

from moderati.tournaments import exports
from moderati.tournaments.entry_list import Entry
from moderati.tournaments.model import Pairing, Result, Score
from moderati.tournaments.standings import standings
from tests.support.tournaments import made


def played(*rounds, names="ABCD", **terms):
    """A table is the two ids and the score; a bye is one id."""
    tournament = made([Entry(name) for name in names], **terms)
    for round_, tables in zip(tournament.rounds, rounds, strict=False):
        for number, (first, *rest) in enumerate(tables, 1):
            result = Result(Score.of(*rest[1:]), "organiser") if rest else None
            second, table = (rest[0], number) if rest else (None, 0)
            round_.pairings.append(Pairing(first=first, second=second, table=table, result=result))
    return tournament


def order(tournament):
    return "".join(row.entrant.name for row in standings(tournament))


@pytest.mark.parametrize(
    ("scoring", "ranked", "points"),
    [("wins", "BADC", [1, 1, 0, 0]), ("match-points", "ABDC", [4, 3, 2, 1]), ("vp", "DABC", [185, 156, 130, 120])],
)
def test_each_scoring_ranks_in_its_own_way(scoring, ranked, points):
    tournament = played([(1, 2, 1, 0), (3, 4, 70, 70)], [(1, 4, 5, 5), (2, 3, 30, 0)], scoring=scoring)
    tournament.rounds[1].table(1).result = Result(Score.of(5, 15, "draw"), "organiser")
    assert (order(tournament), [row.points for row in standings(tournament)]) == (ranked, points)


def test_strength_of_schedule_breaks_a_tie_and_players_level_on_it_share_a_place():
    first = [(1, 2, 10, 0), (3, 4, 10, 0), (5, 6, 10, 0)]
    tournament = played(first, [(1, 3, 10, 0), (5, 2, 10, 0), (4, 6, 10, 0)], names="ABCDEF")
    rows = [(row.entrant.name, row.place, row.schedule) for row in standings(tournament)]
    assert rows[:4] == [("A", 1, Fraction(1, 4)), ("E", 2, 0), ("C", 3, Fraction(3, 4)), ("D", 4, Fraction(1, 4))]
    assert [row.place for row in standings(played(first, names="ABCDEF"))] == [1, 1, 1, 4, 4, 4]


def test_a_bye_is_a_win_and_a_winner_may_have_fewer_vp():
    tournament = played([(1, 2, 30, 5, "second"), (3,)], names="ABC", bye_vp=20)
    assert [(row.entrant.name, row.wins, row.vp) for row in standings(tournament)] == [
        ("C", 1, 20),
        ("B", 1, 5),
        ("A", 0, 30),
    ]


def test_one_players_word_does_not_count():
    tournament = played([(1, 2, 0, 9)], names="AB")
    tournament.rounds[0].table(1).result = Result(Score.of(0, 9), "second")
    assert [row.played for row in standings(tournament)] == [0, 0]


def test_names_stay_text_in_both_csv_files():
    names = ["=1+1", '@x, "y"', "007", "Zoë", "March 3"]
    tournament = played([(1, 2, 9, 3), (3, 4, 2, 2), (5,)], names=names)
    kept = {"'=1+1", '\'@x, "y"', "'007", "Zoë", "'March 3"}
    assert {row["player"] for row in csv.DictReader(exports.standings_csv(tournament).splitlines())} == kept
    games = list(csv.DictReader(exports.results_csv(tournament).splitlines()))
    assert {row[side] for row in games for side in ("blue", "green")} == kept | {""}
    assert [(row["blue_vp"], row["result"], row["winner"]) for row in games] == [
        ("9", "win", "'=1+1"),
        ("2", "draw", ""),
        ("0", "bye", "'March 3"),
    ]
