"""The static site for tests and benchmarks: a plain host for it, and Chromium as a phone that has only that."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from moderati.site.build import build, usual_cache
from tests.support.browser import PHONE, chromium_path

SUB_PATH = "/club/moderati/"
PATIENCE = 120_000  # milliseconds; a busy machine is no failure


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
        return getattr(self.shell if name in ("viewport_size", "mouse", "keyboard", "screenshot") else self.frame, name)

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
        """Until every file has been downloaded."""
        self.wait_for_load_state()
        while not self.frame.evaluate("shell.device.facts()")["offline"]:
            self.shell.wait_for_timeout(200)
        return self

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

    def open(self, address=""):
        return Tab(self.context, f"{self.url}#{address}" if address else self.url, self.errors)


@contextmanager
def open_phone(playwright, profile, url):
    phone = Phone(playwright, profile, url)
    try:
        yield phone
    finally:
        phone.context.close()
