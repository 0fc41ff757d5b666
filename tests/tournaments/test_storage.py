"""Tournaments in the database: the migration, backups and damage."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from moderati.games.errors import NotSavedError
from moderati.games.storage import backups
from moderati.games.storage.database import FILE_NAME, Database
from moderati.games.storage.manager import GameManager
from moderati.tournaments import clock, entrants, lists, results, rounds
from moderati.tournaments.manager import TournamentManager
from moderati.tournaments.model import Allowance, ArmyList, Score
from moderati.tournaments.store import rows_of
from tests.support.serving import in_process
from tests.support.tournaments import Hall, made, play_round

PAGE = 4096
RELEASED = Path(__file__).with_name("event-format-1.sqlite3.gz")
"""Written by the first release: an event of two tables, made by the browser with this cookie."""
COOKIE, EVENT = "organiser-organiser-1234", "308b148847be"


def busy():
    """A tournament with a row in every table."""
    tournament = made(5, bans=("mist",), scoring="vp", sign_up=False)
    tournament.organisers.add("organiser")
    tournament.entrant(1).lists[Allowance()] = ArmyList('{"units": [{"chassis": "reaver"}]}', ("One", "Two"))
    entrants.claim(tournament, "first phone", tournament.entrant(2))
    entrants.claim(tournament, "second phone", tournament.entrant(2))
    clock.start(tournament, play_round(tournament))
    return tournament


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    """A folder whose tournament has one round in the backup and two in the database; and its rows in each."""
    folder = tmp_path_factory.mktemp("kept")
    with closing(GameManager(folder)) as games:
        manager = TournamentManager(games)
        older = rows_of(manager.add("cup", busy))
        games.database.back_up()
        manager.once("cup", "an action", rounds.pair_next)
        return folder, older, rows_of(manager.get("cup"))


def test_all_of_a_tournament_comes_back_from_the_disk(tmp_path):
    tournament = busy()
    round_ = rounds.pair_next(tournament)
    results.report(
        tournament, round_, round_.table(1), tournament.entrant(round_.table(1).second), Score.of(1, 2), from_game=False
    )
    for each in tournament.rounds:
        each.pairings.sort(key=lambda pairing: pairing.first)
    with closing(GameManager(tmp_path)) as games:
        loaded = TournamentManager(games).add("cup", lambda: tournament)
        assert (loaded is not tournament, loaded) == (True, tournament)
        assert lists.force_in(loaded.entrant(1).lists[Allowance()]).units[0].chassis.id == "reaver"


def test_a_write_that_fails_changes_nothing(tmp_path):
    with closing(GameManager(tmp_path)) as games:
        manager = TournamentManager(games)
        before = rows_of(manager.add("cup", busy))
        games.database.read("PRAGMA query_only=ON")
        with pytest.raises(NotSavedError):
            manager.once("cup", "", rounds.pair_next)
        assert rows_of(manager.get("cup")) == before


def test_a_backup_holds_the_tournaments(kept, tmp_path):
    folder = shutil.copytree(kept[0], tmp_path / "data")
    Database(folder, restore="latest").close()
    with closing(GameManager(folder)) as games:
        assert rows_of(TournamentManager(games).get("cup")) == kept[1]


def zeroed(source, folder, name):
    shutil.copytree(source, folder)
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))
    return folder


@pytest.mark.parametrize(
    ("name", "goes_back"),
    [
        ("tournaments", True),
        ("tournament_results", True),
        ("sqlite_autoindex_tournament_pairings_1", False),
        ("tournament_actions", False),
        ("games", False),
    ],
)
def test_after_damage_a_tournament_is_whole_and_any_loss_is_told(kept, tmp_path, name, goes_back):
    source, older, newer = kept
    with closing(GameManager(zeroed(source, tmp_path / "data", name))) as games:
        assert rows_of(TournamentManager(games).get("cup")) == (older if goes_back else newer)
        assert ("1 tournament went back to the backup" in games.database.warning) == goes_back


def test_with_no_backup_a_damaged_tournament_is_said_to_be_lost(kept, tmp_path):
    folder = zeroed(kept[0], tmp_path / "data", "tournament_results")
    shutil.rmtree(folder / backups.FOLDER)
    with closing(GameManager(folder)) as games:
        assert "1 tournament could not be recovered" in games.database.warning
        assert games.database.read("SELECT count(*) FROM tournament_pairings") == [(0,)]


def test_an_event_of_the_first_release_opens_at_its_old_address_beside_a_new_tournament(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(RELEASED.read_bytes()))
    with in_process(tmp_path) as client:
        client.cookies.set("moderati", COOKIE)
        Hall(client).act("pair", round=1)
        assert f"/events/{EVENT}" in client.get("/events").text
        board = client.get(f"/events/{EVENT}").text
        assert all(text in board for text in ("Club night", "Table 2", "Ann"))
        assert '"Ann"' in client.get(f"/events/{EVENT}/results.csv").text
