"""A damaged database: what is said, what is kept, and the backups."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from moderati.cli.main import run
from moderati.errors import SaveError
from moderati.games.errors import DamagedError
from moderati.games.storage import backups
from moderati.games.storage.database import FILE_NAME, Database
from moderati.games.storage.manager import GameManager
from moderati.web.serving import Server
from tests.support.serving import ApiGame, in_process, running

PAGE = 4096
BROWSER = {"Accept": "text/html"}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder of three games, each with 1 heat on b1 in the backup and 2 in the database."""
    folder = tmp_path_factory.mktemp("played")
    with in_process(folder) as client:
        manager = client.app.state.site.manager
        manager.saved_items("browser", "force").put("mine", "Mine", {})
        games = [ApiGame.create(client, seed=seed) for seed in range(3)]
        for heat in (1, 2):
            for game in games:
                game.act("blue", "edit", unit="b1", set={"heat": heat}, action_id=str(heat))
            if heat == 1:
                manager.database.back_up()
    return folder, [{"id": game.id, "seats": game.tokens} for game in games]


@pytest.fixture
def folder(played, tmp_path):
    return shutil.copytree(played[0], tmp_path / "data")


def heats(folder, games):
    """Each game's heat, or None if it is gone; and Home. Every game that is there must take a tap."""
    found = []
    with in_process(folder) as client:
        for game in (ApiGame(client, each) for each in games):
            gone = game.get("blue").status_code == 404
            found.append(None if gone else game.act("blue", "edit", unit="b2", add={"heat": 1})["units"][0]["heat"])
        return found, client.get("/").text


def zero(folder, page):
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


def roots(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        return dict(connection.execute("SELECT name, rootpage FROM sqlite_master"))


def last_page_of_a_state(folder):
    """A page that ends a long value. SQLite's own check does not notice when one is zeroed."""
    data = (folder / FILE_NAME).read_bytes()
    pages = [data[start : start + PAGE] for start in range(0, len(data), PAGE)]
    return max(n for n, page in enumerate(pages, 1) if page.startswith(bytes(4)) and b'"verdict":null}' in page)


def test_whichever_page_is_zeroed_every_game_opens_whole(played, tmp_path):
    source, games = played
    pages = (source / FILE_NAME).stat().st_size // PAGE
    for page in {1, *roots(source).values(), *range(2, pages, 7)}:
        folder = shutil.copytree(source, tmp_path / str(page))
        zero(folder, page)
        with closing(GameManager(folder)) as manager:
            assert [item.name for item in manager.saved_items("browser", "force").items()] == ["Mine"]
            for game in games:
                with manager.changing(game["id"]) as opened:
                    heat = opened.battle.state.units["b1"].heat
                assert heat == 2 or (heat == 1 and "went back" in manager.database.warning), page


def test_a_damaged_game_comes_from_the_backup_and_the_others_lose_nothing(folder, played):
    zero(folder, last_page_of_a_state(folder))
    damaged = (folder / FILE_NAME).read_bytes()
    found, home = heats(folder, played[1])
    assert sorted(found) == [1, 2, 2]
    assert "was damaged, and has been repaired. 1 game went back to the backup" in home
    assert next(folder.glob(f"replaced-*/{FILE_NAME}")).read_bytes() == damaged
    assert "damaged" not in heats(folder, played[1])[1]


def test_with_no_backup_only_the_damaged_game_is_lost(folder, played):
    shutil.rmtree(folder / backups.FOLDER)
    zero(folder, last_page_of_a_state(folder))
    found, home = heats(folder, played[1])
    assert (found.count(2), found.count(None)) == (2, 1)
    assert "1 game could not be recovered" in home


@pytest.mark.parametrize("name", ["sqlite_autoindex_entries_1", "sqlite_autoindex_games_1", "marks", "secret"])
def test_damage_to_what_a_game_can_do_without_loses_no_game(folder, played, name):
    shutil.rmtree(folder / backups.FOLDER)
    zero(folder, roots(folder)[name])
    found, home = heats(folder, played[1])
    assert found == [2, 2, 2]
    assert "Every game was kept" in home


def test_an_empty_file_is_never_taken_for_a_new_database(folder, played):
    (folder / FILE_NAME).write_bytes(b"")
    found, home = heats(folder, played[1])
    assert found == [1, 1, 1]
    assert "every game went back to the backup" in home
    (folder / FILE_NAME).write_bytes(b"")
    shutil.rmtree(folder / backups.FOLDER)
    with pytest.raises(SaveError, match=r"damaged \(it is empty\) and has no backup"):
        Database(folder)


def test_damage_while_running_is_told_and_spoils_neither_home_nor_the_backups(folder, played):
    holders, page = roots(folder)["games_of_a_browser"], last_page_of_a_state(folder)
    with in_process(folder) as client:
        database = client.app.state.site.manager.database
        database.read("PRAGMA shrink_memory")  # so that the pages are read from the disk again
        zero(folder, holders)
        zero(folder, page)
        for path in ("/", "/games"):
            reply = client.get(path, headers=BROWSER)
            assert (reply.status_code, "is damaged. Restart" in reply.text) == (200, True)
        assert sorted(ApiGame(client, each).get("blue").status_code for each in played[1]) == [200, 200, 503]
        before = backups.listed(database.path)
        ApiGame.create(client)
        with pytest.raises(DamagedError):
            database.back_up()
        assert list((folder / backups.FOLDER).iterdir()) == before


def test_the_latest_backups_are_kept_with_the_last_of_each_recent_day(tmp_path):
    (tmp_path / backups.FOLDER).mkdir()
    for day in range(1, 8):
        for hour in (18, 19, 20):
            (tmp_path / backups.FOLDER / f"2020-01-0{day}_{hour}-00-00.sqlite3").touch()
    with closing(Database(tmp_path)) as database:
        database.back_up()
        kept = [backup.stem[8:13] for backup in backups.listed(database.path)]
    assert kept[1:] == ["07_20", "07_19", "06_20", "05_20", "04_20"]


def test_a_server_backs_up_as_it_stops(tmp_path):
    with running(tmp_path) as server:
        server.site.manager.saved_items("browser", "force").put("mine", "Mine", {})
    with closing(Database(tmp_path, restore="latest")) as restored:
        assert restored.read("SELECT name FROM shelf") == [("Mine",)]


def test_serve_restores_a_backup_by_name(folder, played, monkeypatch, capsys):
    monkeypatch.setattr(Server, "run", lambda server: server.site.manager.close())
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)
    name = backups.listed(folder / FILE_NAME)[0].stem
    command = ["serve", "--data", str(folder), "--port", "0", "--no-browser", "--restore"]
    assert run([*command, "yesterday"]) == 2
    assert name in capsys.readouterr().err
    assert run([*command, name]) == 0
    assert heats(folder, played[1])[0] == [1, 1, 1]


def test_a_restore_refuses_a_damaged_backup_and_a_folder_in_use(folder):
    with closing(Database(folder)), pytest.raises(SaveError, match="another Moderati"):
        Database(folder, restore="latest")
    backups.listed(folder / FILE_NAME)[0].write_bytes(b"")
    with pytest.raises(SaveError, match="damaged, or is not a backup"):
        Database(folder, restore="latest")
    assert not list(folder.glob("replaced-*"))
