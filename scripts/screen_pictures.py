"""Retakes the pictures of docs/players/screen.md. It needs Chromium and the test dependencies.

python scripts/screen_pictures.py
"""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))  # the tests' server, browser and pointer

from tests.screen.pointer import Pointer  # noqa: E402
from tests.support.browser import open_club  # noqa: E402

COLOURS = 256
CARDS = {"map": "line-of-battle", "primary": "seize-and-hold", "planetary": "forge-world", "battlefield": "vox-screech"}


def save(name, *shots):
    """The shots side by side, in few enough colours to be small."""
    images = [Image.open(BytesIO(shot)) for shot in shots]
    (width, height), gap = images[0].size, 12
    sheet = Image.new("RGB", (len(images) * (width + gap) - gap, height), "#333d4a")
    for place, image in enumerate(images):
        sheet.paste(image, (place * (width + gap), 0))
    path = ROOT / "docs" / "images" / f"screen-{name}.png"
    path.parent.mkdir(exist_ok=True)
    sheet.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)


def in_the_thick_of_it(view):
    """The Warlord is about to move, with the armies close."""
    return view["round"] >= 3 and (view["ask"]["topic"], view["ask"]["unit"]) == ("boost", "b1")


def main():
    with TemporaryDirectory() as folder, open_club(Path(folder)) as club:
        game = club.game("screen", seed=11, bots={"green": "standard"}, **CARDS)
        with club.manager.changing(game.id) as served:
            served.record.chosen_seed = False  # as in a game that people start

        game.play(until=in_the_thick_of_it)
        for desktop in (True, False):
            blue = Pointer(page := club.seat(game, "blue", desktop=desktop, color_scheme="dark"))
            blue.press("#hint")
            page.mouse.move(0, 0)
            if desktop:
                save("desktop", page.screenshot())
        move = page.screenshot()
        page.close()

        view = game.play(until=lambda view: view["ask"]["topic"] == "weapon")
        page = club.seat(game, "blue", color_scheme="dark")
        page.evaluate("import('/static/screen/clock.js').then((clock) => clock.setSpeed(0.3))")
        game.step(view)
        page.locator("#effects").wait_for()
        page.wait_for_timeout(1200)  # the shots are in the air
        show = page.screenshot()
        page.close()

        game.play()
        page = club.seat(game, "blue")
        page.evaluate("document.documentElement.dataset.theme = 'light'")
        save("phone", move, show, page.screenshot())


if __name__ == "__main__":
    main()
