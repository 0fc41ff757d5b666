"""Retakes the pictures of docs/players/table.md. Run it as: python -m scripts.table_screenshots [FOLDER]

Given a folder, it puts a picture of every screen of a round there instead.
"""

import io
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

from tests.support.browser import open_club, tap
from tests.support.companion import TableGame
from tests.support.following.battles import with_a_banner

IMAGES = Path(__file__).parent.parent / "docs" / "images"
IN_THE_DOCS = ("force", "orders", "attack", "terminals", "end", "result")
CARDS = ("open-engine-war", "chokepoint", "arid-world", "mist", ("hold-the-line", "blue"), ("martial-pride", "green"))
COLOURS = 128


def press(page: Any, *names: str, within: str = "") -> None:
    scope = page.get_by_role("region", name=within, exact=True) if within else page
    for name in names:
        tap(page, scope.get_by_role("button", name=name, exact=True))


def play_a_round(club: Any, save: Callable[[Any, str], None]) -> None:
    forces = [with_a_banner(name).units for name in ("axiom", "venator")]
    game = TableGame.stage(club.client, *forces, *CARDS, manager=club.manager, phase="strategy", title="Chokepoint")
    game.edit(set={"round": 3, "new_marker": "objective"})
    game.edit("b1", set={"heat": 3, "shields_lost": 3, "structure_lost.body": 4, "critical.body": 1})
    game.edit("b3", set={"shields_lost": 4, "structure_lost.legs": 5, "critical.legs": 2, "disabled.1": True})
    game.edit("b4", set={"heat": 1, "shields_lost": 1})
    game.edit("g2", set={"heat": 2, "shields_lost": 1})
    blue, green = club.seat(game, "blue"), club.seat(game, "green")
    save(blue, "first-player")
    press(blue, "Blue goes first", "Iron Verdict: First Fire", "Flint: Charge")
    save(blue, "orders")

    press(blue, "Movement", "Cinder: Push, 1 heat")
    save(blue, "force")
    press(blue, "Last Argument: Move")
    save(blue, "move")
    press(blue, "Next: Flint", '6–8" +2 dice', "Thorn", 'to 1"')
    save(blue, "charge")
    press(blue, "Done", "Repairs", "Cinder: Vent Plasma")
    save(blue, "repairs")

    press(blue, "Combat", "Ember Oath: Attack", "Briar", "25%")
    tap(blue, blue.get_by_role("group", name="Range").get_by_role("button").nth(-3))
    save(blue, "shields")
    press(blue, "Shields lost: 2", within="Apocalypse Missile Launcher")
    press(blue, "Legs, Direct", "Legs, Devastating", within="Laser Blaster")
    save(blue, "attack")
    green.get_by_role("region", name="Laser Blaster").wait_for()
    press(green, "Next: Winter Crown", "Last Argument")
    save(green, "warlord")
    save(club.seat(game, "blue", desktop=True), "laptop")
    save(club.seat(game, "blue", viewport={"width": 820, "height": 1100}), "tablet")
    press(green, "Done")

    tap(blue, blue.get_by_role("link", name="Iron Verdict"))
    save(blue, "terminals")
    press(blue, "End")
    blue.get_by_role("checkbox", name="Cinder").first.check()
    save(blue, "end")

    legios = [with_a_banner(name).units for name in ("legio-fureans", "legio-gryphonicus")]
    page = club.seat(TableGame.stage(club.client, *legios, manager=club.manager, phase="strategy"), "blue")
    press(page, "Blue goes first")
    save(page, "legio-orders")
    press(page, "Movement", "Amber Stare: Move")
    save(page, "legio-move")
    press(page, "Done", "Repairs", "Combat", "Amber Stare: Attack", "Fledgling")
    save(page, "legio")

    game.edit(set={"round": 5, "ended": True})
    game.next_phase()
    game.reply("within", ["b1", "b2", "g3"])
    game.play()
    blue.locator("#result").wait_for()
    save(blue, "result")


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else None

    def save(page: Any, name: str) -> None:
        page.mouse.move(0, 0)
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        if folder:
            picture.save(folder / f"{name}.png")
        elif name in IN_THE_DOCS:
            small = picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
            small.save(IMAGES / f"table-{name}.png", optimize=True)

    with tempfile.TemporaryDirectory() as data, open_club(Path(data)) as club:
        play_a_round(club, save)


if __name__ == "__main__":
    main()
