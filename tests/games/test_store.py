import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from moderati.engine.state import Verdict
from moderati.errors import IllegalAnswerError, SaveError
from moderati.games.errors import NoSuchGameError, NotSavedError, TooManyError
from moderati.games.new_game import GameOptions, new_game
from moderati.games.storage import database, manager
from moderati.games.storage.database import Database
from moderati.scenarios.draw import draw


def heat(sitting, unit="b1"):
    return sitting.game.battle.state.units[unit].heat


@pytest.mark.parametrize("mode", ["table", "screen"])
def test_a_game_comes_back_from_the_disk_as_it_was_at_any_moment(sit, mode):
    sitting = sit(mode)
    for number in range(12):
        sitting.step()
        if number % 4 == 3:
            before = sitting.view("blue"), sitting.view("green")
            sitting.restart()
            assert (sitting.view("blue"), sitting.view("green")) == before


def test_an_action_id_is_done_once_even_across_a_restart(sit):
    sitting = sit()
    sitting.act("blue", "edit", unit="b1", add={"heat": 1}, action_id="tap")
    sitting.restart()
    version = sitting.act("blue", "edit", unit="b1", add={"heat": 1}, action_id="tap")["version"]
    assert (heat(sitting), version) == (1, 1)


def test_two_seats_may_use_the_same_action_id(sit):
    sitting = sit()
    for seat in ("blue", "green"):
        sitting.act(seat, "edit", unit="b1", add={"heat": 1}, action_id="1")
    assert heat(sitting) == 2


def test_edits_at_the_same_moment_all_land(sit):
    sitting = sit()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda seat: sitting.act(seat, "edit", unit="b1", add={"heat": 1}), ["blue", "green"] * 2))
    sitting.restart()
    assert heat(sitting) == 4


def test_a_full_disk_is_an_error_and_leaves_memory_as_the_disk_has_it(sit):
    sitting = sit()
    ((pages,),) = sitting.manager.database.read("PRAGMA page_count")
    sitting.manager.database.read(f"PRAGMA max_page_count = {pages}")  # SQLite then fails as it does on a full disk
    for number in range(500):
        before = sitting.view()
        try:
            sitting.act("blue", "edit", unit="b1", set={"heat": (number + 1) % 2}, action_id=str(number))
        except NotSavedError as error:
            refusal = str(error)
            break
    assert "not saved" in refusal
    assert "full" in refusal
    assert sitting.view() == before
    sitting.restart()
    assert sitting.view() == before
    sitting.act("blue", "edit", unit="b1", set={"heat": (number + 1) % 2}, action_id=str(number))
    assert heat(sitting) == (number + 1) % 2


def test_an_action_that_fails_half_way_changes_nothing(sit):
    sitting = sit()
    before = sitting.view()

    def half():
        with sitting.manager.changing(sitting.id) as game:
            game.seats["blue"].player = "Half"
            game.note("Half done.")
            game.battle.abandon(game.battle.open[0])
            raise IllegalAnswerError("No.")

    with pytest.raises(IllegalAnswerError):
        half()
    assert sitting.view() == before


def test_a_late_action_writes_no_more_rows_than_an_early_one(sit):
    sitting, written = sit(), []
    for number in range(30):
        sitting.act("blue", "edit", unit="b1", set={"heat": (number + 1) % 2})
        written.append(sitting.manager.database.read("SELECT total_changes()")[0][0])
    assert written[-1] - written[-2] == written[1] - written[0]


def test_a_busy_game_holds_up_no_other(sit):
    sitting, done = sit(), threading.Event()

    def look_elsewhere():
        with pytest.raises(NoSuchGameError), sitting.manager.reading("another"):
            pass
        done.set()

    with sitting.manager.reading(sitting.id):
        threading.Thread(target=look_elsewhere).start()
        assert done.wait(20)


def test_the_number_of_games_is_limited(sit, monkeypatch):
    sitting = sit()
    monkeypatch.setattr(manager, "MOST_GAMES", 1)
    with pytest.raises(TooManyError, match="limit of 1 games"):
        sitting.manager.add("second", lambda: sitting.game)


def test_a_deleted_game_leaves_nothing_behind(sit):
    sitting = sit()
    sitting.act("blue", "edit", unit="b1", add={"heat": 1}, action_id="tap")
    sitting.manager.delete(sitting.id)
    for table in ("games", "states", "entries", "marks", "actions"):
        assert sitting.manager.database.read(f"SELECT * FROM {table}") == []


def test_every_commit_reaches_the_disk(tmp_path):
    opened = Database(tmp_path)
    assert (opened.read("PRAGMA journal_mode"), opened.read("PRAGMA synchronous")) == ([("wal",)], [(2,)])
    assert opened.read("PRAGMA fullfsync") == [(1,)]
    opened.close()


def test_an_older_file_is_migrated_and_a_newer_one_refused(tmp_path, monkeypatch):
    Database(tmp_path).close()
    with monkeypatch.context() as later:
        later.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, "CREATE TABLE added (x)"))
        upgraded = Database(tmp_path)
        assert upgraded.read("SELECT * FROM added") == []
        upgraded.close()
    with pytest.raises(SaveError, match="newer Moderati"):
        Database(tmp_path)


def test_two_servers_cannot_share_a_folder(tmp_path):
    Database(tmp_path).close()
    first = Database(tmp_path)
    with pytest.raises(SaveError, match="another Moderati"):
        Database(tmp_path)
    first.close()


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / database.FILE_NAME
    path.write_text("shopping list " * 100)
    with pytest.raises(SaveError, match="moderati.sqlite3.*not a database") as refused:  # noqa: RUF043
        Database(tmp_path)
    assert isinstance(refused.value.__cause__, sqlite3.Error)
    assert path.read_text() == "shopping list " * 100


def test_games_leave_memory_by_their_size_and_the_least_used_first(sit, monkeypatch):
    sitting = sit()
    opening = GameOptions(mode="table", briefing=draw(1))
    for name in "abc":
        sitting.manager.add(name, partial(new_game, name, opening))
    sitting.restart()

    def read(name):
        with sitting.manager.reading(name) as game:
            return game

    size = sitting.manager.store.load("a")[1].size
    monkeypatch.setattr(manager, "MOST_BYTES_IN_MEMORY", size)
    monkeypatch.setattr(manager, "MOST_BYTES_WHILE_PLAYED", 2.5 * size)
    first, second, _, _ = map(read, "abac")
    assert read("a") is first
    assert read("b") is not second

    first.battle.state.verdict = Verdict("blue", "It is over.")
    read("b")
    assert read("a") is not first


def test_a_games_size_grows_as_it_is_played(sit):
    sitting = sit()
    game, saved = sitting.manager.store.load(sitting.id)
    game.note("x" * 5000)
    assert sitting.manager.store.save(game, saved).size > saved.size + 5000
