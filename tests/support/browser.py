"""Phones for tests: the system's Chromium at 360 x 740, over plain HTTP and not on localhost, as on a club's network.

Import the `club` fixture.
"""

import os
import shutil
from contextlib import ExitStack, closing, contextmanager
from importlib.resources import files

import httpx2 as httpx
import pytest

from tests.support.serving import ApiGame, running

NAME = "moderati.test"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# Scripts for a live page: a tap by its name and arguments, and turning off the show on screen.
SEND = 'async ([name, args]) => (await import("/static/live.js")).send(name, args)'
NO_SHOW = "import('/static/screen/clock.js').then((clock) => clock.setSpeed(0))"


def chromium_path():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    message = "Chromium is not installed, so the browser tests cannot run."
    raise pytest.fail.Exception(message) if os.environ.get("CI") else pytest.skip.Exception(message)


class Club:
    """A server, and as many browsers as a test wants. A script error or a breach of the page's policy fails it."""

    def __init__(self, browser, folder, exits):
        self._browser, self._folder, self._exits = browser, folder, exits
        self._serving = exits.enter_context(ExitStack())
        self.server = self._serving.enter_context(running(folder))
        self.url = f"http://{NAME}:{self.server.port}"
        self.client = exits.enter_context(httpx.Client(base_url=self.server.origin, trust_env=False, timeout=120))
        self.errors = []

    @property
    def manager(self):
        return self.server.site.manager

    def phone(self, path=None, *, desktop=False, **options):
        """A page in a new browser, with its own cookies."""
        context = self._browser.new_context(base_url=self.url, **(DESKTOP if desktop else PHONE) | options)
        self._exits.callback(context.close)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))
        if path:
            page.goto(path)
        return page

    def close_phones(self):
        for context in self._browser.contexts:
            context.close()

    def game(self, mode="table", **wish):
        return ApiGame.create(self.client, mode, **wish)

    def seat(self, game, seat, path="", **options):
        """A new phone, showing this seat of a game."""
        page = self.phone(**options)
        cookie = {"name": "seat", "value": game.tokens[seat], "domain": NAME, "path": f"/games/{game.id}"}
        page.context.add_cookies([cookie])
        page.goto(f"/games/{game.id}{path}")
        return page

    @contextmanager
    def outage(self):
        """The server is down for the length of the block, and then starts again from its disk."""
        self._serving.close()
        yield
        self.server = self._serving.enter_context(running(self._folder, self.server.port))


def settle(page):
    """Wait until every tap has been answered and the page shows the outcome."""
    page.locator("body:not([data-busy])").wait_for(state="attached")


def tap(page, control):
    """Tap a selector or a locator, and wait for the outcome."""
    (page.locator(control) if isinstance(control, str) else control).click()
    settle(page)


def serious_faults(page):
    """What axe-core finds serious or critical on the page, and any sideways scrolling."""
    page.evaluate(files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    faults = [
        f"{fault['id']}: {node['html'][:160]}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
    too_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return faults + ["The page scrolls sideways."] * too_wide


@contextmanager
def open_chromium():
    path = chromium_path()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost", "--no-proxy-server"]
        with closing(playwright.chromium.launch(executable_path=path, args=flags)) as browser:
            yield browser


@contextmanager
def open_club(folder):
    with open_chromium() as browser, ExitStack() as exits:
        yield Club(browser, folder, exits)


@pytest.fixture
def club(chromium, tmp_path):
    with ExitStack() as exits:
        yield (club := Club(chromium, tmp_path / "data", exits))
        assert not club.errors
