"""How long a tap takes to show on its own phone and on the other, in two Chromium browsers on loopback.

The taps are a hole of a terminal, and a key of an attack sheet in a game of five Titans and a Banner a side. Each time
runs from the click to the next frame that is drawn. The peer is a bare request for a static file from the same page.
It needs the extra `test`, and Chromium.

    python benchmarks/phones.py
"""

import statistics
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.browser import open_club
from tests.support.companion import TableGame
from tests.support.following.battles import with_a_banner

TAPS = 40
PAUSE = 0.7  # seconds in which the script asks nothing of the browsers, which share its cores
NOTE_THE_TAP = """() => addEventListener("click", () => {
    window.tapped = Date.now();
    window.lit = new Promise((done) => requestAnimationFrame(() => done(Date.now())));
}, true)"""
AWAIT_THE_CHANGE = """() => {
    window.shown = new Promise((done) => document.addEventListener(
        "live:updated", () => requestAnimationFrame(() => done(Date.now())), {once: true}));
}"""
BARE_REQUEST = """async () => {
    const began = performance.now();
    await fetch("/static/icons.svg", {cache: "no-store"});
    return performance.now() - began;
}"""


def time_taps(own, other, keys):
    """Tap the keys by turns. Returns the milliseconds to each thing that follows."""
    times = defaultdict(list)
    own.evaluate(NOTE_THE_TAP)
    for number in range(TAPS):
        for page in (own, other):
            page.evaluate(AWAIT_THE_CHANGE)
        box = keys[number % len(keys)].bounding_box()
        own.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        sleep(PAUSE)
        tapped = own.evaluate("window.tapped")
        times["the key lights"].append(own.evaluate("window.lit") - tapped)
        times["its outcome is on its own phone"].append(own.evaluate("window.shown") - tapped)
        times["its outcome is on the other phone"].append(other.evaluate("window.shown") - tapped)
        times["a bare request"].append(other.evaluate(BARE_REQUEST))
    return times


def report(title, times):
    print(f"{title}, over {TAPS} taps")
    for name, each in times.items():
        p95 = statistics.quantiles(each, n=20)[-1]
        print(f"  {name}: median {statistics.median(each):.0f} ms, 95th percentile {p95:.0f}, worst {max(each):.0f}")


def main():
    with TemporaryDirectory() as folder, open_club(Path(folder)) as club:
        forces = [with_a_banner(name).units for name in ("axiom", "venator")]
        game = TableGame.stage(club.client, *forces, "mist", manager=club.manager)
        blue, green = club.seat(game, "blue", "?unit=b1"), club.seat(game, "green")
        report("A terminal", time_taps(blue, green, [blue.get_by_role("button", name=f"{n} heat") for n in (1, 0)]))

        game.act("blue", "sheet", unit="b2", show=True, target="g2")
        blue.goto(f"/games/{game.id}")
        gun = blue.get_by_role("region", name="Gatling Blaster")
        keys = [gun.get_by_role("button", name=f"Shields lost: {n}") for n in (1, 2)]
        report("A sheet", time_taps(blue, green, keys))


if __name__ == "__main__":
    main()
