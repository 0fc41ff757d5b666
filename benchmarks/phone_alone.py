"""Times the static site in Chromium, beside bare Pyodide: its start, a table game's taps, and the bot.

    python benchmarks/phone_alone.py [start] [taps] [bot]

Left out, it runs all three. Times are by the browser's clock, so run it on a quiet machine.
"""

import gzip
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))  # the tests' host and phone

import httpx2 as httpx
from playwright.sync_api import Error, sync_playwright

from moderati.site.build import usual_cache
from moderati.site.downloads import fetch_pyodide
from tests.support.companion import play_out
from tests.support.serving import ApiGame
from tests.support.site import Host, api_game, build_site, open_phone, start_game, stored_database

STARTS, GAMES_KEPT = 3, 50
BOT_EVENTS = ("order", "move", "attack")

BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
postMessage(python._module.HEAPU8.length);"""
BARE_PAGE = """<script>window.started = new Promise((resolve) => {
  new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => resolve([performance.now(), data]);
})</script>"""
MARK = """(name) => new Promise((resolve) => {
  const look = (list) => list.getEntriesByName(name).forEach((mark) => resolve(mark.startTime));
  new PerformanceObserver(look).observe({ type: "mark", buffered: true });
})"""
# From the tap until it is stored, and the page has been changed and laid out.
TAP = """async ([name, args]) => {
  const { send } = await import("/static/live.js");
  const began = performance.now();
  const { status, error } = await send(name, args);
  document.body.offsetHeight;
  return [status, error, performance.now() - began];
}"""


class TappedGame(ApiGame):
    """Reads the game through the API, but acts through the page's own queue of taps."""

    def __init__(self, tab):
        game = api_game(tab)
        super().__init__(game.client, {"id": game.id, "seats": game.tokens})
        self.tab, self.times = tab, []

    def post(self, seat, route, /, **body):
        name = "answer" if route == "answers" else route.removeprefix("actions/")
        try:
            status, error, took = self.tab.evaluate(TAP, [name, body])
        except Error:  # the tap led to another page
            return httpx.Response(200, json=self.view(seat))
        if status != 200:
            return httpx.Response(status, text=error)
        self.times.append(took)
        return httpx.Response(200, json=self.view(seat))

    def view(self, seat="blue"):
        """The phone changes hands when a secret is asked. That loads another page, and is not timed."""
        view = super().view(seat)
        if not view["asks"] and view["waiting_for"]:
            address = self.tab.address
            self.tab.goto("/")
            view = super().post(seat, "actions/hand-over", seat=view["waiting_for"][0]).json()
            self.tab.goto(address)
        return view


def report(name, times):
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    print(f"{name:48}{len(times):5} taps, median {median(times):5.0f} ms, p95 {p95:5.0f}, most {max(times):5.0f}")


def heap(tab):
    return f"{tab.shell.evaluate('moderati.call(`heapBytes`)') / 1e6:.0f} MB"


def mark(tab, name):
    return tab.shell.evaluate(MARK, name)


def later_start(tab):
    tab.goto("/").shell.reload()
    working = mark(tab, "working")
    mark(tab, "imported")
    return working


def start(phone, tab, scratch):
    folder = shutil.copytree(fetch_pyodide(usual_cache()), scratch / "bare")
    (folder / "worker.js").write_text(BARE_WORKER, encoding="utf-8")
    (folder / "index.html").write_text(BARE_PAGE, encoding="utf-8")
    host, page, bare, ours = Host(folder), phone.context.new_page(), [], []
    for _ in range(STARTS + 1):  # the first of each fills the browser's caches
        page.goto(host.url)
        took, bare_heap = page.evaluate("started")
        bare.append(took)
        page.goto("about:blank")
        ours.append(later_start(tab))
    page.close()
    host.stop()
    bare, ours = median(bare[1:]), median(ours[1:])
    print(f"Bare Pyodide starts in {bare:.0f} ms, with a heap of {bare_heap / 1e6:.0f} MB.")
    print(f"A later start to a working Home takes {ours:.0f} ms, {ours / bare:.2f} times that, and {heap(tab)}.")


def table_game(tab, name):
    game = TappedGame(start_game(tab, "Opponent on cardboard"))
    play_out(game, seed=1)
    third = len(game.times) // 3
    report(f"{name}: all", game.times)
    report(f"{name}: first third", game.times[:third])
    report(f"{name}: last third", game.times[-third:])
    return game


def keep_copies(tab, game, scratch):
    """Restore a backup that holds the finished game many times over."""
    path = stored_database(tab, scratch)
    with closing(sqlite3.connect(path)) as database, database:
        for table in ("games", "states", "entries", "marks", "actions", "holders"):
            rows = database.execute(f"SELECT * FROM {table}").fetchall()
            copies = [
                [each.replace(game.id, f"copy{number:08}") if isinstance(each, str) else each for each in row]
                for number in range(1, GAMES_KEPT)
                for row in rows
                if row[0] == game.id
            ]
            database.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", copies)
    backup = {"name": "many.backup", "mimeType": "", "buffer": gzip.compress(path.read_bytes(), 1)}
    tab.goto("/phone").get_by_label("Restore").set_input_files(backup)
    tab.get_by_text("The backup is restored").wait_for()
    print(f"With {GAMES_KEPT} games kept, {path.stat().st_size / 1e6:.0f} MB, it starts in {later_start(tab):.0f} ms.")


def taps(phone, tab, scratch):
    keep_copies(tab, table_game(tab, "A table game"), scratch)
    table_game(tab, f"With {GAMES_KEPT} games kept")
    print(f"The heap is then {heap(tab)}.")


def bot(phone, tab, scratch):
    """A wait holds all that the bot does between two of the player's answers, which may be several activations."""
    game, waits = TappedGame(start_game(tab, "Against a bot")), []
    view, told = game.view(), 0
    while not view["over"]:
        view = game.step(view)
        log = game.get("blue", "/log").json()
        if any(each.get("kind") in BOT_EVENTS and each.get("units", "-")[-1][0] == "g" for each in log[told:]):
            waits.append(game.times[-1])
        told = len(log)
    report("A battle: the standard bot activates in between", waits)
    report("A battle: all, with its set-up", game.times)
    print(f"The heap is then {heap(tab)}.")


def main(parts):
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        scratch = Path(name)
        built, host = build_site(scratch / "site"), Host(scratch / "site")
        with open_phone(playwright, scratch / "phone", host.url) as phone:
            tab = phone.open().wait_until_whole()
            host.stop()
            plain = sum(each.stat().st_size for each in host.sent() if each.parent.name != "files")
            print(f"A first visit fetches {(built.before_home + plain) / 1e6:.1f} MB before Home works,", end=" ")
            print(f"and {(built.offline + plain) / 1e6:.1f} MB in all.")
            for part in (start, taps, bot):
                if part.__name__ in parts or not parts:
                    part(phone, tab, scratch)
            assert not phone.errors, phone.errors


if __name__ == "__main__":
    main(sys.argv[1:])
