"""A hall full of table games, on loopback: how long a tap takes to be saved, and to reach the other phone.

Each game has two phones with an open stream. One acts every 2 s, following the game's own suggestions, and both then
fetch their page as a browser does. The peer is the least that such a server could do: FastAPI and SQLite with the same
durability, no rules and a fixed page.

    python benchmarks/server.py [--games 100] [--seconds 30]
"""

import argparse
import asyncio
import json
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

PACE = 2.0  # seconds between one game's actions


class Connection:
    """Just enough HTTP to keep the client's share of the machine small."""

    @classmethod
    async def open(cls, port):
        self = cls()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        return self

    def send(self, path, token, body=None):
        data = b"" if body is None else json.dumps(body).encode()
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: localhost\r\n"
        head += f"Accept-Encoding: {'identity' if path.startswith('/api') else 'gzip'}\r\n"
        head += f"Authorization: Bearer {token}\r\nCookie: seat={token}\r\nContent-Type: application/json\r\n"
        self.writer.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)

    async def ask(self, path, token="", body=None):
        self.send(path, token, body)
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        reply = await self.reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        if not head.startswith(b"http/1.1 20"):
            raise RuntimeError(f"{path}: {head[:12]} {reply[:200]}")
        return reply


async def rehearse(port):
    """The taps of one whole game. With the same seed, every game of the hall can then repeat them."""
    line = await Connection.open(port)
    game = json.loads(await line.ask("/api/games", body={"mode": "table", "seed": 1}))
    address, tokens, taps = f"/api/games/{game['id']}", game["seats"], []
    view = json.loads(await line.ask(address, tokens["blue"]))
    while not view["over"]:
        if not view["ask"] and view["waiting_for"]:
            view = json.loads(await line.ask(address, tokens[view["waiting_for"][0]]))
        if ask := view["ask"]:
            tap = view["seat"], "answer", {"ask": ask["id"], "answer": ask["suggestion"]}
        elif len(taps) % 2:
            tap = view["seat"], "edit", {"unit": "b1", "set": {"heat": 1 - min(view["units"][0]["heat"], 1)}}
        else:
            tap = view["seat"], "begin", {"due": view["due"][0]["id"]}
        view = json.loads(await line.ask(f"{address}/actions/{tap[1]}", tokens[tap[0]], tap[2]))
        taps.append(tap)
    return taps


class Table:
    async def set_up(self, port, taps):
        self.lines = {seat: await Connection.open(port) for seat in ("blue", "green", "taps")}
        game = json.loads(await self.lines["taps"].ask("/api/games", body={"mode": "table", "seed": 1}))
        self.port, self.address, self.tokens = port, f"/games/{game['id']}", game["seats"]
        self.sent, self.done = {}, 0
        for tap in taps:
            await self.tap(*tap)
        return self

    async def tap(self, seat, name, args):
        self.done += 1
        began = self.sent[self.done] = time.perf_counter()
        body = args | {"action_id": str(self.done)}
        await self.lines["taps"].ask(f"{self.address}/actions/{name}", self.tokens[seat], body)
        return time.perf_counter() - began

    async def watch(self, seat, times):
        stream, joined = await Connection.open(self.port), self.done
        stream.send(f"{self.address}/events", self.tokens[seat])
        async for line in stream.reader:
            if line.startswith(b"id:") and (version := int(line[3:])) > joined:
                await self.lines[seat].ask(self.address, self.tokens[seat])
                times["shown"].append(time.perf_counter() - self.sent[version])

    async def play(self, taps, start, times):
        for number, tap in enumerate(taps):
            await asyncio.sleep(start + number * PACE - time.perf_counter())
            times["saved"].append(await self.tap(*tap))


async def hall(port, pid, taps, games, seconds):
    turns, times = int(seconds / PACE), defaultdict(list)
    # The games stand at all stages, from the first tap to the last.
    starts = [number * max(len(taps) - turns, 0) // games for number in range(games)]
    tables = [await Table().set_up(port, taps[:start]) for start in starts]
    await tables[-1].lines["blue"].ask(tables[-1].address, tables[-1].tokens["blue"])  # compiles the templates
    for table in tables:  # the first connections have idled for as long as the set-up took
        table.lines = {name: await Connection.open(port) for name in table.lines}
    watchers = [asyncio.create_task(table.watch(seat, times)) for table in tables for seat in table.tokens]
    await asyncio.sleep(2)
    began, cpu = time.perf_counter(), usage(pid)[0]
    await asyncio.gather(
        *(
            table.play(taps[start : start + turns], began + number * PACE / games, times)
            for number, (table, start) in enumerate(zip(tables, starts, strict=True))
        )
    )
    await asyncio.sleep(1)
    for watcher in watchers:
        if watcher.done():
            watcher.result()
        watcher.cancel()
    spent, peak = usage(pid)
    return times, (spent - cpu) / len(times["saved"]), peak


async def ageing(port, pid):
    """The server's CPU time for an edit in a new game, and in one of 1,000 taps. Taking turns shares any noise."""
    edits = [("blue", "edit", {"unit": "b1", "set": {"heat": (number + 1) % 2}}) for number in range(1000)]
    old, spent = await Table().set_up(port, edits), [0, 0]
    for _ in range(8):
        for which, table in enumerate([await Table().set_up(port, []), old]):
            before = usage(pid)[0]
            for edit in edits[:50]:
                await table.tap(*edit)
            spent[which] += (usage(pid)[0] - before) / 400
    return spent


def usage(pid):
    """A process's CPU seconds and its peak memory in MB, where Linux's /proc gives them."""
    folder = Path(f"/proc/{pid}")
    if not folder.exists():
        return float("nan"), float("nan")
    ticks = (folder / "stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / 100, int((folder / "status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def peer(port, folder):
    import sqlite3

    import uvicorn
    from fastapi import FastAPI, Response
    from fastapi.responses import StreamingResponse

    app, versions, changed = FastAPI(), {}, defaultdict(asyncio.Event)
    database = sqlite3.connect(Path(folder, "peer"), isolation_level=None)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE taps (game, body)")

    @app.post("/api/games")
    async def create():
        versions[game := str(len(versions))] = 0
        return {"id": game, "seats": {"blue": "", "green": ""}}

    @app.post("/games/{game}/actions/{name}")
    async def act(game: str, name: str, body: dict):
        database.execute("INSERT INTO taps VALUES (?, ?)", (game, json.dumps(body)))
        versions[game] += 1
        changed.pop(game, asyncio.Event()).set()

    @app.get("/games/{game}")
    async def page(game: str):
        return Response(bytes(5000))

    @app.get("/games/{game}/events")
    async def events(game: str):
        async def stream():
            while await changed[game].wait():
                yield f"id: {versions[game]}\n\n"

        return StreamingResponse(stream())

    uvicorn.run(app, port=port, log_level="critical", timeout_keep_alive=75)


@contextmanager
def started(*program):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, *program, "--port", str(port), "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:
                while process.poll() is None and not _is_listening(port):
                    time.sleep(0.2)
                yield port, process.pid
            finally:
                process.kill()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def report(name, times, cpu, peak):
    saved, shown = (statistics.quantiles(times[what], n=20) for what in ("saved", "shown"))
    print(
        f"{name:9} {len(times['saved'])} taps: saved in {saved[9] * 1000:.0f} ms (p95 {saved[18] * 1000:.0f}),"
        f" shown in {shown[9] * 1000:.0f} ms (p95 {shown[18] * 1000:.0f});"
        f" {cpu * 1000:.1f} ms of CPU a tap; {peak:.0f} MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--port", type=int, help=argparse.SUPPRESS)  # with --data: be the peer
    parser.add_argument("--data", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.port:
        return peer(given.port, given.data)
    with started("-c", "from moderati.cli.main import main; main()", "serve", "--no-browser") as (port, pid):
        taps = asyncio.run(rehearse(port))
        report("Moderati", *asyncio.run(hall(port, pid, taps, given.games, given.seconds)))
        first, last = asyncio.run(ageing(port, pid))
    with started(__file__) as (port, pid):
        report("Bare peer", *asyncio.run(hall(port, pid, taps, given.games, given.seconds)))
    return print(f"An edit takes {first * 1000:.1f} ms of CPU in a new game, and {last * 1000:.1f} after 1,000 taps.")


if __name__ == "__main__":
    main()
