"""Labels as Chromium lays them out."""

from itertools import combinations
from math import dist, hypot
from random import Random

import pytest

from moderati.armoury import muster
from tests.screen.staged import serve
from tests.support.staging import Stage

NAMES = ("Io", "Cinder", "Last Argument", "The Unforgiving Hammer of the Seventh Forge", "Patient Hunter")
ZOOMS = (1, 1.7, 1.7)
MEASURE = """async (factor) => {
  const { zoom, pixelsAnInch } = await import("/static/screen/camera.js");
  const field = document.getElementById("field").getBoundingClientRect();
  zoom(factor, [field.x + field.width / 2, field.y + field.height / 2]);
  const shown = [...document.querySelectorAll(".label")].filter((each) => each.style.visibility !== "hidden");
  const bases = [...document.querySelectorAll("#pieces .model")].map((model) => {
    const { e, f } = model.getScreenCTM();
    return [e, f, model.dataset.radius * pixelsAnInch()];
  });
  return [shown.map((each) => each.getBoundingClientRect().toJSON()), bases];
}"""


def melee(seed):
    """Twelve units with orders, thrown together in the middle of the table."""
    luck = Random(seed)

    def force():
        titans = ("warlord", "reaver", "reaver", "warhound", "warhound")
        return [*(muster.titan(each, name=luck.choice(NAMES)) for each in titans), muster.banner("questoris", 3)]

    stage, spread, bases = Stage(force(), force()), (13, 16, 22)[seed % 3], []
    for unit in stage.state.units.values():
        unit.order, radius = luck.choice(("", "charge", "full-stride")), max(unit.chassis.base_radii)
        for model in unit.models:
            while True:
                spot = (24 + luck.uniform(-spread, spread), 24 + luck.uniform(-spread, spread))
                if all(dist(spot, other) > radius + reach for other, reach in bases):
                    break
            bases.append((spot, radius))
            stage.state.table.poses[model] = (*spot, luck.uniform(0, 360))
    return stage


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def covers(box, x, y, radius):
    return hypot(max(box["left"] - x, 0, x - box["right"]), max(box["top"] - y, 0, y - box["bottom"])) < radius


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 14), marks=pytest.mark.slow)])
def test_no_label_covers_another_or_a_model(club, seeds):
    pages = {True: club.phone(desktop=True), False: club.phone()}
    for seed in seeds:
        game = serve(club.client, melee(seed), manager=club.manager)
        page = pages[desktop := seed % 2 == 0]
        page.context.add_cookies([{"name": "seat", "value": game.tokens["blue"], "url": club.url}])
        page.goto(f"/games/{game.id}")
        for number, factor in enumerate(ZOOMS):
            labels, bases = page.evaluate(MEASURE, factor)
            assert not [pair for pair in combinations(labels, 2) if overlap(*pair)]
            assert not [label for label in labels for base in bases if covers(label, *base)]
            if number == 0:  # hiding them all would pass the two above
                assert len(labels) >= (12 if desktop else 9)


@pytest.mark.slow
def test_a_range_is_not_written_over_a_model(club):
    def ranges_shown(x, y):
        stage = Stage(["reaver"], ["warlord"]).stand("b1", 10, 6, 90).stand("g1", x, y)
        page = club.seat(serve(club.client, stage, manager=club.manager), "blue", desktop=True)
        page.locator(".label").first.wait_for()
        return page.locator("#ghosts .arcs text:visible").all_text_contents()

    assert '24"' in ranges_shown(44, 4)
    assert '24"' not in ranges_shown(26, 26.5)
