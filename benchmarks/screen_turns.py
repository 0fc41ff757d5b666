"""Times a turn against the bot, from the tap until the next question is on the screen, with the show skipped or off.

    python benchmarks/screen_turns.py [CHECKOUT]

Given another checkout, such as an older release, it plays the same opening there too, all taking turns.
"""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from itertools import zip_longest
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import sleep

import httpx2 as httpx
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))  # the tests' client and browser

from tests.support.browser import DESKTOP, NO_SHOW, chromium_path  # noqa: E402
from tests.support.serving import ApiGame  # noqa: E402

ROUNDS = 3
BATTLE = {"seed": 1, "forces": {"blue": "axiom", "green": "venator"}, "bots": {"green": "standard"}}
# Taps a button that gives this answer, and taps Skip in the first frame that has it.
TURN = """async (args) => {
  const frame = () => new Promise(requestAnimationFrame);
  const button = Object.assign(document.createElement("button"), { type: "button" });
  Object.assign(button.dataset, { action: "answer", args: JSON.stringify(args) });
  document.querySelector(".ask").append(button);
  const began = performance.now();
  button.click();
  while (!document.querySelector(`.ask:not([data-ask="${args.ask}"]), #verdict`)?.offsetParent) {
    await frame();
    if ("showing" in document.body.dataset) document.getElementById("skip").click();
  }
  await frame();
  return performance.now() - began;
}"""


@contextmanager
def served(checkout):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as data, httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        command = [sys.executable, "-m", "moderati", "serve", "--no-browser", "--port", str(port), "--data", data]
        environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as server:
            try:
                client.timeout = 60
                while server.poll() is None:
                    with suppress(httpx.ConnectError):
                        client.get("/")
                        break
                    sleep(0.2)
                else:
                    sys.exit(f"The server of {checkout} did not start. Are its dependencies installed?")
                yield client
            finally:
                server.terminate()


def turns(browser, client, *, off=False):
    """The milliseconds of each turn in which the bot moved or attacked."""
    game = ApiGame.create(client, "screen", **BATTLE)
    view = game.play(until=lambda view: view["round"] > 0)
    page = browser.new_context(base_url=str(client.base_url), **DESKTOP).new_page()
    page.context.add_cookies([{"name": "seat", "value": game.tokens["blue"], "url": str(client.base_url)}])
    page.goto(f"/games/{game.id}")
    if off:
        page.evaluate(NO_SHOW)

    def bot_actions():
        actions = [each for each in game.get("blue", "/log").json() if each["kind"] in ("move", "attack")]
        return sum(actor.startswith("g") for each in actions for actor in each["units"][-1:])

    while not view["over"] and view["round"] <= ROUNDS:
        before = bot_actions()
        took = page.evaluate(TURN, {"ask": view["ask"]["id"], "answer": view["ask"]["suggestion"]})
        if bot_actions() > before:
            yield took
        view = game.view()


def main():
    with ExitStack() as exits, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=["--no-proxy-server"])
        ours = exits.enter_context(served(ROOT))
        games = {"the show skipped": turns(browser, ours), "the show off": turns(browser, ours, off=True)}
        games |= {each: turns(browser, exits.enter_context(served(Path(each)))) for each in sys.argv[1:]}
        rows = list(zip_longest(*games.values()))
        browser.close()
    print(f"{'milliseconds':40}{'turns':>6}{'median':>9}{'p95':>9}")
    for name, column in zip(games, zip(*rows, strict=True), strict=True):
        times = [each for each in column if each is not None]
        print(f"{name:40}{len(times):6}{median(times):9.0f}{quantiles(times, n=20, method='inclusive')[-1]:9.0f}")


if __name__ == "__main__":
    main()
