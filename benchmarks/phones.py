"""How long a tap on one phone takes to show on the other, in two Chromium browsers on loopback.

The peer is a bare request for a static file from the same page. It needs the extra `test`, and Chromium.

    python benchmarks/phones.py
"""

import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.browser import open_club, tap

TAPS = 40
NOTE_THE_TAP = "addEventListener('click', () => { window.tapped = Date.now(); }, true)"
AWAIT_THE_CHANGE = """() => {
    window.shown = new Promise((done) => document.addEventListener(
        'live:updated', () => requestAnimationFrame(() => done(Date.now())), {once: true}));
}"""
BARE_REQUEST = """async () => {
    const began = performance.now();
    await fetch('/static/icons.svg', {cache: 'no-store'});
    return performance.now() - began;
}"""


def main():
    shown, bare = [], []
    with TemporaryDirectory() as folder, open_club(Path(folder)) as club:
        game = club.game("table", seed=1)
        game.play(until=lambda view: view["phase"] == "combat")
        blue, green = club.seat(game, "blue", "?unit=b1"), club.seat(game, "green")
        blue.evaluate(NOTE_THE_TAP)
        for number in range(TAPS):
            green.evaluate(AWAIT_THE_CHANGE)
            tap(blue, blue.get_by_role("button", name=f"{1 - number % 2} heat"))
            shown.append(green.evaluate("window.shown") - blue.evaluate("window.tapped"))
            bare.append(green.evaluate(BARE_REQUEST))
    for name, times in (("A tap shows on the other phone", shown), ("A bare request", bare)):
        print(f"{name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms, over {TAPS}")


if __name__ == "__main__":
    main()
