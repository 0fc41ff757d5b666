"""Times the static site in Chromium, beside bare Pyodide: its start, a table game's taps, and the bot.

    python benchmarks/phone_alone.py [start] [taps] [bot]

Left out, it runs all three. Times are by the browser's clock, so run it on a quiet machine.
"""

import gzip
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))  # the tests' host and phone

import httpx2 as httpx
from playwright.sync_api import sync_playwright

from moderati.site.build import usual_cache
from moderati.site.downloads import fetch_pyodide
from tests.support.browser import NO_SHOW, SEND
from tests.support.serving import ApiGame
from tests.support.site import Host, api_game, build_site, open_phone, sides_that_acted, start_game, stored_database
from tests.support.thumbs import Thumbs

STARTS, GAMES_KEPT = 3, 50
PAUSE = 0.2  # seconds after a tap. Playwright's searches run in the page, and would be timed as part of the tap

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
# From a tap until it is stored, and the page has been changed and laid out.
STOPWATCH = """{
  let began;
  addEventListener("live:taps", ({ detail }) => {
    began ??= document.body.hasAttribute("data-busy") ? performance.now() : undefined;
    if (!detail.tap) return;
    document.body.offsetHeight;
    (top.tapTimes ??= []).push(performance.now() - began);
    began = undefined;
  }, true);
}"""


class TappedGame(ApiGame):
    """Reads the game through the API, but acts through the page's own queue of taps."""

    def __init__(self, tab):
        game = api_game(tab)
        super().__init__(game.client, {"id": game.id, "seats": game.tokens})
        self.tab = tab

    def post(self, seat, route, /, **body):
        reply = self.tab.evaluate(SEND, ["answer" if route == "answers" else route.removeprefix("actions/"), body])
        time.sleep(PAUSE)
        return httpx.Response(reply["status"], json=self.view(seat) if reply["ok"] else reply)


def times_of_taps(tab):
    """Since it was last asked."""
    return tab.shell.evaluate("window.tapTimes?.splice(0) ?? []")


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
    return working, mark(tab, "imported")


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
    bare, (ours, imported) = median(bare[1:]), map(median, zip(*ours[1:], strict=True))
    print(f"Bare Pyodide starts in {bare:.0f} ms, with a heap of {bare_heap / 1e6:.0f} MB.")
    print(f"A later start to a working Home takes {ours:.0f} ms, {ours / bare:.2f} times that, and {heap(tab)}.")
    print(f"The rest of the app, imported while Home is read, is ready at {imported:.0f} ms.")


def table_game(tab, name):
    """It returns the game's id."""
    Thumbs(start_game(tab, "Opponent on cardboard"), seed=1, pause=PAUSE).play()
    times = times_of_taps(tab)
    third = len(times) // 3
    report(f"{name}: all", times)
    report(f"{name}: first third", times[:third])
    report(f"{name}: last third", times[-third:])
    return tab.address.partition("?")[0].split("/")[2]


def keep_copies(tab, game_id, scratch):
    """Restore a backup that holds the finished game many times over."""
    path = stored_database(tab, scratch)
    with closing(sqlite3.connect(path)) as database, database:
        for table in ("games", "states", "entries", "marks", "actions", "holders"):
            rows = database.execute(f"SELECT * FROM {table}").fetchall()
            copies = [
                [each.replace(game_id, f"copy{number:08}") if isinstance(each, str) else each for each in row]
                for number in range(1, GAMES_KEPT)
                for row in rows
                if row[0] == game_id
            ]
            database.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", copies)
    backup = {"name": "many.backup", "mimeType": "", "buffer": gzip.compress(path.read_bytes(), 1)}
    tab.goto("/phone").get_by_label("Restore").set_input_files(backup)
    tab.get_by_text("The backup is restored").wait_for()
    working, _ = later_start(tab)
    print(f"With {GAMES_KEPT} games kept, {path.stat().st_size / 1e6:.0f} MB, it starts in {working:.0f} ms.")


def taps(phone, tab, scratch):
    keep_copies(tab, table_game(tab, "A table game"), scratch)
    table_game(tab, f"With {GAMES_KEPT} games kept")
    print(f"The heap is then {heap(tab)}.")


def bot(phone, tab, scratch):
    """A wait holds all that the bot does between two of the player's answers, which may be several activations."""
    game, waits, others = TappedGame(start_game(tab, "Against a bot")), [], []
    tab.evaluate(NO_SHOW)  # a show would hold back the next question, and laying that out is part of a tap
    view, told = game.view(), 0
    while not view["over"]:
        view = game.step(view)
        log = game.get("blue", "/log").json()
        (waits if "green" in sides_that_acted(log[told:]) else others).extend(times_of_taps(tab))
        told = len(log)
    report("A battle: the standard bot activates in between", waits)
    report("A battle: the other taps, with its set-up", others)
    report("A battle: the last third of those", others[-len(others) // 3 :])
    print(f"The heap is then {heap(tab)}.")


def main(parts):
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        scratch = Path(name)
        built, host = build_site(scratch / "site"), Host(scratch / "site")
        with open_phone(playwright, scratch / "phone", host.url) as phone:
            phone.context.add_init_script(STOPWATCH)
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
