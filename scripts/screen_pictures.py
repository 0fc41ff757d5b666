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

COLOURS = 128


def save(name, *shots):
    """The shots side by side, in few enough colours to be small."""
    images = [Image.open(BytesIO(shot)) for shot in shots]
    (width, height), gap = images[0].size, 12
    sheet = Image.new("RGB", (len(images) * (width + gap) - gap, height), "#333d4a")
    for place, image in enumerate(images):
        sheet.paste(image, (place * (width + gap), 0))
    path = ROOT / "docs" / "images" / f"screen-{name}.png"
    path.parent.mkdir(exist_ok=True)
    sheet.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def main():
    with TemporaryDirectory() as folder, open_club(Path(folder)) as club:
        cards = {
            "map": "line-of-battle",
            "primary": "seize-and-hold",
            "planetary": "forge-world",
            "battlefield": "mist",
        }
        game = club.game("screen", seed=11, bots={"green": "standard"}, **cards)
        with club.manager.changing(game.id) as served:
            served.record.chosen_seed = False  # as in a game that people start

        def at(topic, phase, **options):
            def arrived(view):
                ask = view["ask"]
                quick = ask["unit"] in ("b4", "b5")  # the Warhounds
                return quick and view["round"] >= 2 and (view["phase"], ask["topic"]) == (phase, topic)

            ask = game.play(until=arrived)["ask"]
            return Pointer(club.seat(game, "blue", reduced_motion="reduce", **options)), ask

        shots = []
        for desktop in (True, False):
            blue, _ = at("boost", "movement", desktop=desktop)
            blue.press("#hint")
            shots.append(blue.page.screenshot())
        save("desktop", shots.pop(0))

        blue, ask = at("target", "combat")
        blue.page.goto(f"/games/{game.id}?ask={ask['id']}&unit={ask['options'][0]['id']}")
        shots.append(blue.page.screenshot())

        game.play()
        blue.page.goto(f"/games/{game.id}/replay?step=120")
        blue.page.evaluate("document.documentElement.dataset.theme = 'light'")
        save("phone", *shots, blue.page.screenshot())


if __name__ == "__main__":
    main()
