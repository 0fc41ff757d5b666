"""Times play on screen: how soon the bot's activation arrives, and how smoothly a drag and the show run.

    python benchmarks/screen.py

The first figures are CPU time. Frames are wall time, so they are timed beside the same page left alone.
"""

import gzip
import platform
import sys
from itertools import pairwise
from math import cos, sin, tau
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1]))  # the tests' server, browser and pointer

from moderati.armoury import muster
from moderati.ui.screen.art import board, sprites
from moderati.ui.screen.field import frame_of
from moderati.ui.templating import STATIC
from tests.screen.pointer import Pointer
from tests.screen.staged import Sketcher, serve
from tests.support.browser import open_club
from tests.support.serving import ApiGame, in_process
from tests.support.staging import Stage, terrain

BATTLES = (("axiom", "venator"), ("venator", "household"), ("legio-2500", "legio-2500"))
LAPS, STEPS = 3, 60
WATCHED = 12_000  # milliseconds of the show
RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const note = (now) => (frameTimes.push(now), requestAnimationFrame(note));
  if (!window.recording) window.recording = requestAnimationFrame(note);
}"""


def report(name, seconds):
    p95 = quantiles(seconds, n=20, method="inclusive")[-1]
    figures = "".join(f"{1000 * each:9.1f}" for each in (median(seconds), p95, max(seconds)))
    print(f"{name:52}{len(seconds):6}{figures}")


def waits(client):
    """From a person's answer to the next page, with all that the bot does in between."""
    with_bot, without = [], []
    for seed, (blue, green) in enumerate(BATTLES):
        wish = {"seed": seed, "forces": {"blue": blue, "green": green}, "bots": {"green": "standard"}}
        game = ApiGame.create(client, "screen", **wish)
        view, cookie = game.view(), {"Cookie": f"seat={game.tokens['blue']}"}
        with client.app.state.site.manager.reading(game.id) as served:
            world = served.battle.world
        while not view["over"]:
            answer = {"ask": view["ask"]["id"], "answer": view["ask"]["suggestion"]}
            decisions, began = world.decisions, process_time()
            client.post(f"/games/{game.id}/actions/answer", json=answer, headers=cookie).raise_for_status()
            game.page("blue")
            (with_bot if world.decisions > decisions else without).append(process_time() - began)
            view = game.view()
    report("answer to next page, the bot acting in between", with_bot)
    report("answer to next page, the bot not acting", without)


def crowded(mover):
    """30 models and 40 terrain pieces, with room to move round (24, 24)."""
    kinds = ("blocking", "difficult", "blocking", "dangerous")
    corners = [(2 + 6.6 * column, 8 + 5 * row) for row in range(7) for column in range(7)]
    corners.sort(key=lambda corner: -max(abs(corner[0] - 23), abs(corner[1] - 23)))
    styles = ("urban", "industrial", "rock", "forest", "urban")
    pieces = [
        terrain(kinds[n % 4], x, y, x + 3, y + 2.5, 4, style=styles[n % 5]) for n, (x, y) in enumerate(corners[:40])
    ]
    banner = muster.banner("questoris", 3)
    blue = [mover, *[banner] * (4 if mover == "warhound" else 3), *["reaver"] * (2 if mover == "warhound" else 3)]
    stage = Stage(blue, [*[banner] * 4, *["reaver"] * 3], pieces=pieces)
    for side, y in (("blue", 3), ("green", 45)):
        for number, unit in enumerate(stage.state.units_of(side)):
            stage.stand(unit.id, 2 + 6.5 * number, y)
    stage.stand("b1", 24, 24)
    assert (len(stage.state.table.poses), len(stage.state.table.terrain)) == (30, 40)
    return stage


def circling(radius):
    return [(24 + radius * cos(tau * n / STEPS), 24 + radius * sin(tau * n / STEPS)) for n in range(LAPS * STEPS)]


def begin_moving(game):
    game.act("blue", "answer", ask=game.view()["ask"]["id"], answer="b1")
    return game


def previews(client):
    for name, mover in (("Titan", "warhound"), ("Banner", muster.banner("questoris", 3))):
        sketch, seconds = Sketcher(begin_moving(serve(client, crowded(mover)))), []
        for x, y in circling(9):
            began = process_time()
            sketch.drag(x, y)
            seconds.append(process_time() - began)
        report(f"one whole sketch of a {name}'s move", seconds)


def frames(club, *, desktop):
    blue = Pointer(
        club.seat(begin_moving(serve(club.client, crowded("warhound"), manager=club.manager)), "blue", desktop=desktop)
    )
    page, device = blue.page, "desktop" if desktop else "phone"
    start, *path = blue.pixels((24, 24), *circling(5))
    blue.session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy():
        metrics = blue.session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def timed(name, work):
        page.evaluate(RECORD_FRAMES)
        before = busy()
        work()
        times = page.evaluate("frameTimes")
        report(f"{device}, between frames, {name}", [(b - a) / 1000 for a, b in pairwise(times)])
        print(f"{'  CPU of the page, for each frame':58}{1000 * (busy() - before) / len(times):9.1f}")

    def drag():
        if desktop:
            page.mouse.move(*start)
            page.mouse.down()
        else:
            blue.fingers("touchStart", start)
        for pixel in path:
            page.mouse.move(*pixel) if desktop else blue.fingers("touchMove", pixel)

    timed("left alone", lambda: page.wait_for_timeout(3000))

    def watch():
        page.locator("body[data-showing]").wait_for(state="attached")
        page.wait_for_timeout(WATCHED)

    timed("dragging", drag)
    page.close()

    game = serve(club.client, crowded("warhound"), phase="combat", manager=club.manager, bots={"green": "standard"})
    blue = Pointer(page := club.seat(game, "blue", desktop=desktop), show=True)
    blue.session.send("Performance.enable", {"timeDomain": "threadTicks"})
    game.play(until=lambda view: view["phase"] == "damage-control")
    timed("the show", watch)
    page.close()


def art_size():
    state = crowded("warhound").state
    frame = frame_of(state, False)
    drawn = sprites.definitions() + board.scenery(frame, state) + "".join(board.pieces(frame, state).values())
    grain = (STATIC / "screen" / "grain.png").stat().st_size
    plain, sent = len(drawn) + grain, len(gzip.compress(drawn.encode(), 1)) + grain
    print(f"The art of 30 models and 40 terrain pieces is {plain / 1000:.0f} KB, and {sent / 1000:.0f} KB as sent.")


def main():
    print(f"Python {platform.python_version()} on {platform.machine()}; milliseconds")
    print(f"{'':52}{'count':>6}{'median':>9}{'p95':>9}{'most':>9}")
    with TemporaryDirectory() as folder:
        with in_process(Path(folder, "routes")) as client:
            waits(client)
            previews(client)
        with open_club(Path(folder, "browser")) as club:
            frames(club, desktop=True)
            frames(club, desktop=False)
    art_size()


if __name__ == "__main__":
    main()
