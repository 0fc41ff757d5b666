"""Retakes the pictures of docs/players/table.md. Run it as: python -m scripts.table_screenshots"""

import io
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image

from moderati.armoury.presets import preset
from tests.support.browser import open_club, tap
from tests.support.companion import TableGame

IMAGES = Path(__file__).parent.parent / "docs" / "images"
CARDS = ("open-engine-war", "chokepoint", "arctic-world", "mist", ("hold-the-line", "blue"), ("martial-pride", "green"))
COLOURS = 96


def save(page: Any, name: str) -> None:
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE).save(
        IMAGES / f"table-{name}.png", optimize=True
    )


def taps(page: Any, *controls: str) -> None:
    for control in controls:
        tap(page, control)


def show(page: Any, selector: str) -> None:
    page.locator(selector).evaluate("(it) => it.scrollIntoView()")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, open_club(Path(folder)) as club:
        forces = preset("axiom").units, preset("venator").units
        game = TableGame.stage(
            club.client, *forces, *CARDS, manager=club.manager, phase="damage-control", title="Chokepoint, Arctic World"
        )
        game.edit("b1", set={"heat": 3, "shields_lost": 3, "structure_lost.body": 4, "critical.body": 1})
        game.edit(set={"round": 3, "new_marker": "objective"})
        game.edit("b2", set={"order": "first-fire", "heat": 1})
        blue, green = club.seat(game, "blue"), club.seat(game, "green")
        save(blue, "terminals")

        taps(blue, "#onward", "#go-b2", "#dock [data-option=g2]", '#dock .choice:has-text("25%") >> nth=0')
        show(blue, "#unit-b2")
        save(blue, "sighting")
        taps(blue, ".reaches button:has-text('15–')")
        save(blue, "weapons")
        taps(blue, "#dock [data-option='0']", "#dock [data-count='3']")
        green.locator("[data-topic=defence]").wait_for()
        show(green, "#unit-g2")
        save(green, "saves")

        game.act("blue", "abandon", ask=game.asked()["id"])
        game.edit(set={"round": 5, "ended": True})
        game.next_phase()
        game.reply("within", ["b1", "b2", "g3"])
        game.play()
        blue.locator("#result").wait_for()
        save(blue, "result")


if __name__ == "__main__":
    main()
