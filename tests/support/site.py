"""The static site for tests and benchmarks: a plain host for it, and Chromium as a phone that has only that."""

import gzip
import os
import threading
from contextlib import closing, contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from json import dumps
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import httpx2 as httpx
from playwright.sync_api import Error

from moderati.games.storage.database import FILE_NAME
from moderati.games.storage.manager import GameManager
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.site.build import build, usual_cache
from moderati.site.phone.cookies import CookieJar
from tests.support.browser import PHONE, chromium_path
from tests.support.serving import ApiGame

SUB_PATH = "/club/moderati/"
_OF_A_TAB = ("keyboard", "mouse", "screenshot", "touchscreen", "viewport_size")
PATIENCE = int(os.environ.get("SITE_PATIENCE", 120_000))  # milliseconds; a busy machine is no failure


def build_site(folder):
    return build(Path(folder), usual_cache(), tell=lambda _: None)


class Host:
    """Serves a folder under SUB_PATH with no special headers, and notes every path that it is asked for."""

    def __init__(self, folder):
        self.folder, self.asked, self.withheld, self.port, self._server = folder, [], set(), 0, None
        self.start()
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                host.asked.append(path)
                name = path.removeprefix(SUB_PATH)
                self.directory = str(host.folder)
                return super().translate_path("/nothing" if name == path or name in host.withheld else f"/{name}")

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def sent(self):
        files = (Path(self.folder, path.removeprefix(SUB_PATH) or "index.html") for path in self.asked)
        return [file for file in files if file.is_file()]

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class Tab:
    """A tab of the site. It passes for a Playwright page of the app, which is really in a frame; `shell` is the tab."""

    def __init__(self, context, url, errors):
        self.shell, self._site = context.new_page(), url.partition("#")[0]
        self.shell.on("pageerror", lambda error: errors.append(f"{error}\n{error.stack}"))
        self.shell.on("console", lambda said: _is_a_fault(said.text) and errors.append(said.text))
        self.shell.on("dialog", lambda dialog: dialog.accept())
        self.shell.goto(url)

    def wait_for_load_state(self):
        self.shell.wait_for_selector("body:not([data-loading]) iframe.shown", state="attached")

    @property
    def frame(self):
        self.wait_for_load_state()
        return self.shell.main_frame.child_frames[-1]

    def __getattr__(self, name):
        # A locator follows the app from one page's frame to the next.
        if name == "locator" or name.startswith("get_by_"):
            self.wait_for_load_state()
            return getattr(self.shell.frame_locator("body:not([data-loading]) iframe.shown"), name)
        return getattr(self.shell if name in _OF_A_TAB else self.frame, name)

    @property
    def context(self):
        """`Pointer` makes its touches through a session on its page, which here is the tab."""
        return SimpleNamespace(new_cdp_session=lambda _: self.shell.context.new_cdp_session(self.shell))

    @property
    def address(self):
        self.wait_for_load_state()
        return self.shell.url.partition("#")[2] or "/"

    def goto(self, address):
        self.wait_for_load_state()
        self.frame.evaluate(
            "(href) => document.body.appendChild(Object.assign(document.createElement('a'), {href})).click()", address
        )
        self.wait_for_load_state()
        return self

    def wait_until_whole(self):
        """Until the first visit has downloaded every file."""
        self.shell.get_by_text("Moderati now works with no signal.").wait_for()
        self.shell.get_by_role("button", name="OK").click()
        return self

    def kill(self):
        """End the tab's process, with no chance to tidy up."""
        with self.shell.expect_event("crash"), suppress(Error):
            self.shell.goto("chrome://crash")

    def download(self, control):
        with self.shell.expect_download() as coming:
            control.click()
        return coming.value


def _is_a_fault(text):
    return "Content Security Policy" in text or "Traceback" in text


class Phone:
    """A browser with its own storage on the disk. A script's error, or Python's, is noted in `errors`."""

    def __init__(self, playwright, profile, url):
        self._playwright, self._profile, self.url, self.errors = playwright, profile, url, []
        self.switch_on()

    def switch_on(self):
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        launch = self._playwright.chromium.launch_persistent_context
        self.context = launch(self._profile, executable_path=chromium_path(), args=flags, **PHONE)
        self.context.set_default_timeout(PATIENCE)

    def switch_off_and_on(self):
        self.context.close()
        self.switch_on()

    def open(self, address=""):
        return Tab(self.context, f"{self.url}#{address}" if address else self.url, self.errors)


@contextmanager
def open_phone(playwright, profile, url):
    phone = Phone(playwright, profile, url)
    try:
        yield phone
    finally:
        phone.context.close()


class _Client:
    """Enough of an HTTP client for `ApiGame`, whose requests go to a tab's worker."""

    _FETCH = """async ([request, text]) => {
      const { status, body } = await moderati.fetch({ ...request, body: new TextEncoder().encode(text) });
      return [status, new TextDecoder().decode(body)];
    }"""

    def __init__(self, tab):
        self._tab = tab

    def get(self, address, headers):
        return self.post(address, None, headers, "GET")

    def post(self, address, json, headers, method="POST"):
        request = {"address": address, "method": method, "headers": {k.lower(): v for k, v in headers.items()}}
        status, text = self._tab.shell.evaluate(self._FETCH, [request, "" if json is None else dumps(json)])
        return httpx.Response(status, text=text)


def stored_database(tab, folder):
    """Unpack a backup of the tab's games into a folder."""
    with tab.shell.expect_download() as coming:
        tab.goto("/phone/backup")
    Path(folder, FILE_NAME).write_bytes(gzip.decompress(Path(coming.value.path()).read_bytes()))
    return Path(folder, FILE_NAME)


def api_game(tab):
    """The game that a tab shows, as a script would see it. The seat's token is read from a backup."""
    address = tab.address.partition("?")[0]
    with TemporaryDirectory() as folder, closing(GameManager(stored_database(tab, folder).parent)) as manager:
        token = CookieJar(manager).header(address).rpartition("seat=")[2]
    return ApiGame(_Client(tab), {"id": address.split("/")[2], "seats": {"blue": token, "green": token}})


def sides_that_acted(log):
    """An event's last unit is the one that acted, and a unit's id begins as its side does."""
    acts = [each for each in log if each["kind"] in ("order", "move", "attack") and each["units"]]
    return {side for side in ("blue", "green") if any(each["units"][-1][0] == side[0] for each in acts)}


def start_game(tab, way, *, seed=1, points=None, force="", **terms):
    """Open a mission and start it as a player would. `way` is the label of a way to play."""
    tab.goto(f"/mission?code={to_code(draw(seed, secret=True, **terms))}")
    tab.get_by_label(way).check()
    tab.get_by_label("Your force").select_option(force)
    tab.get_by_text("Names, points and seed").click()
    tab.get_by_label("Dice seed").fill(str(seed))
    tab.get_by_label("Points of presets").fill(str(points or ""))
    tab.get_by_role("button", name="Start the game").click()
    assert tab.address.startswith("/games/"), tab.locator("main").inner_text()
    return tab
