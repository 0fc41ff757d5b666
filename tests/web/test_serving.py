"""The real server: its command, its streams, and what is left when it is killed."""

import errno
import json
import random
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx2 as httpx
import pytest

from moderati.cli.main import run
from moderati.web import serving, sharing
from moderati.web.limits import Limits
from tests.support.serving import ApiGame, running


def connect(origin):
    return httpx.Client(base_url=origin, trust_env=False, timeout=60)


@contextmanager
def command(folder, prelude=""):
    """`moderati serve` in a process of its own, and a client for it."""
    program = f"{prelude}\nfrom moderati.cli.main import main; main()"
    arguments = ["serve", "--port", "0", "--data", str(folder), "--no-browser", "--json"]
    with subprocess.Popen([sys.executable, "-c", program, *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not said.rstrip().endswith("}"):
                said += process.stdout.readline() or pytest.fail("The server did not start.")
            with connect(json.loads(said)["url"]) as client:
                yield process, client
        finally:
            process.kill()


def toggle(game, number):
    return game.post("blue", "edits", unit="b1", add={"heat": 1 if number % 2 else -1}, action_id=str(number))


@pytest.mark.parametrize("kills", [2, pytest.param(50, marks=pytest.mark.slow)])
def test_every_acknowledged_action_survives_being_killed(tmp_path, kills):
    luck, game, acknowledged = random.Random(kills), None, 0
    for _ in range(kills + 1):
        with command(tmp_path) as (process, client):
            game = game or ApiGame.create(client)
            game.client = client
            view = game.view()
            assert view["version"] in (acknowledged, acknowledged + 1)  # the one in flight may have been saved
            assert view["units"][0]["heat"] == view["version"] % 2
            threading.Timer(luck.uniform(0.02, 0.4), process.kill).start()
            try:
                while True:
                    assert toggle(game, acknowledged + 1).json()["version"] == acknowledged + 1
                    acknowledged += 1
            except httpx.TransportError:
                pass
    assert acknowledged


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot cap the size of a process's files")
def test_a_write_that_the_system_refuses_is_never_called_saved(tmp_path):
    with command(tmp_path, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))") as (
        _,
        client,
    ):
        game = ApiGame.create(client)
        refused, reply = next((n, reply) for n in range(1, 200) if (reply := toggle(game, n)).status_code != 200)
        assert (reply.status_code, "not saved" in reply.json()["error"]) == (507, True)
        assert game.view()["version"] == refused - 1
    with command(tmp_path) as (_, game.client):
        assert game.view()["version"] == refused - 1
        assert toggle(game, refused).json()["version"] == refused


def test_a_stream_resumes_from_the_last_version_seen(tmp_path):
    with running(tmp_path, limits=Limits(streams=2)) as server, connect(server.origin) as client:
        game = ApiGame.create(client)
        toggle(game, 1)

        def listen(seen):
            headers = game.headers("green") | {"Last-Event-ID": seen}
            return client.stream("GET", f"/api/games/{game.id}/events", headers=headers)

        with listen("0") as behind, listen("1") as level:
            assert level.headers["x-accel-buffering"] == "no"
            behind, level = ((line for line in each.iter_lines() if line[:5] == "data:") for each in (behind, level))
            assert next(behind) == 'data: {"version": 1}'
            toggle(game, 2)
            assert next(behind) == next(level) == 'data: {"version": 2}'
            assert game.get("blue", "/events").status_code == 429


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_it_listens_on_the_network_only_once_told_to(tmp_path, monkeypatch):
    monkeypatch.setattr(sharing, "network_addresses", lambda: ["127.0.0.2"])
    with (
        running(tmp_path) as server,
        connect(server.origin) as host,
        connect(f"http://127.0.0.2:{server.port}") as phone,
    ):
        with pytest.raises(httpx.ConnectError):
            phone.get("/")
        page = host.post("/share", follow_redirects=True).text
        assert f'value="http://127.0.0.2:{server.port}"' in page
        assert 'class="qr"' in page
        assert phone.get("/").status_code == 200


def test_a_port_in_use_is_one_clear_message(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert run(["serve", "--port", port, "--data", str(tmp_path), "--no-browser"]) == 2
    assert f"port {port}" in capsys.readouterr().err


def test_a_port_that_the_system_reserves_is_passed_over(monkeypatch):
    create, tried = socket.create_server, []

    def reserving(address, **options):
        tried.append(address[1])
        if address[1] == serving.USUAL_PORT:
            raise PermissionError(errno.EACCES, "Forbidden")
        return create((address[0], 0), **options)

    monkeypatch.setattr(socket, "create_server", reserving)
    serving.listen("127.0.0.1", None).close()
    assert tried == [8000, 8001]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no gentle way to end another process")
def test_a_stopped_server_leaves_its_games_in_one_file_that_can_be_restored(tmp_path):
    with command(tmp_path / "data") as (process, client):
        game = ApiGame.create(client)
        toggle(game, 1)
        process.terminate()
        process.wait()
    assert sorted(file.name for file in (tmp_path / "data").iterdir()) == ["backups", "moderati.sqlite3"]
    with (
        running(shutil.copytree(tmp_path / "data", tmp_path / "copy")) as server,
        connect(server.origin) as game.client,
    ):
        assert game.view()["units"][0]["heat"] == 1
