from dataclasses import replace
from itertools import product

import pytest

from moderati.armoury.presets import preset
from moderati.render.drawing import Text
from moderati.render.fonts import text_width
from moderati.render.handout import handout_for
from moderati.render.sheet import MARGIN, PAPERS, mission_sheet
from moderati.scenarios import reference
from moderati.scenarios.briefing import BATTLEFIELDS, MAPS, MISSIONS, ONLY_WITH, OPTIONS, PLANETS, PRIMARIES, Briefing

COMMON_OPTIONS = tuple(option for option in OPTIONS if option not in ONLY_WITH)


def wordiest(kind):
    def length(entry):
        return len(" ".join((entry.summary, *entry.set_up, *entry.scoring, *entry.reminders.values())))

    return [entry.id for entry in sorted(reference.entries(kind), key=length, reverse=True)]


def longest(**cards):
    held = wordiest("secondary")
    usual = {kind: wordiest(kind)[0] for kind in ("map", "primary", "planetary", "battlefield")}
    return Briefing(**usual | cards, hands=(tuple(held[:2]), tuple(held[2:4])))


def check_fit(handout, paper, smallest):
    """Every line is inside the margins, clear of every other line, and large enough to read."""
    sheet = mission_sheet(handout, paper)
    texts = [item for item in sheet.items if isinstance(item, Text)]
    boxes = []
    for text in texts:
        width = text_width(text.text, text.size, text.bold)
        left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        box = left, text.y - text.size * 0.72, left + width, text.y + text.size * 0.2
        assert MARGIN - 0.01 <= box[0] <= box[2] <= sheet.width - MARGIN + 0.01, text
        assert box[3] <= sheet.height - MARGIN + 4, text
        assert not any(box[0] < b[2] and b[0] < box[2] and box[1] < b[3] and b[1] < box[3] for b in boxes), text
        boxes.append(box)
    assert next(text.size for text in texts if text.text == "Strategy") >= smallest
    words = " ".join(text.text for text in texts)
    assert all(step in words for step in handout.set_up)
    assert all(card.summary in words for card in (*handout.cards, *handout.hands["blue"], *handout.hands["green"]))
    return words


@pytest.mark.parametrize("paper", PAPERS)
def test_the_wordiest_cards_fit(paper):
    assert "reconstructed" in check_fit(handout_for(longest(), rating=1500), paper, 7)


@pytest.mark.parametrize("paper", PAPERS)
def test_everything_at_once_fits(paper):
    bans = [card for kind in ("map", "primary", "planetary", "battlefield") for card in wordiest(kind)[1::2]]
    briefing = replace(longest(), options=COMMON_OPTIONS, bans=tuple(bans), rounds=12)
    forces = dict.fromkeys(("blue", "green"), replace(preset("axiom"), name="Легио 鉄槌 " + "W" * 300))
    assert "Легио 鉄槌" in check_fit(handout_for(briefing, rating=1500, forces=forces), paper, 6)


@pytest.mark.parametrize("mission", MISSIONS[:10])
def test_each_mission_fits_with_all_that_can_be_added(mission):
    options = tuple(option for option in OPTIONS if ONLY_WITH.get(option, mission) == mission)
    cards = {kind: wordiest(kind)[0] for kind in ("planetary", "battlefield")}
    handout = handout_for(Briefing(mission=mission, options=options, **cards), rating=1500)
    assert reference.entry(mission).scoring[0] in check_fit(handout, "letter", 6.6)


def test_set_up_steps_are_in_the_order_of_play():
    steps = handout_for(longest(primary="acquisition", planetary="hive-world", battlefield="radiation")).set_up
    order = (
        "Secondaries",
        "Hive World",
        "Roll off",
        "Acquisition",
        "Stratagems",
        "to deploy",
        "Radiation",
        "secret ch",
    )
    places = [next(number for number, step in enumerate(steps) if words in step) for words in order]
    assert places == sorted(set(places))


@pytest.mark.slow
@pytest.mark.parametrize("primary", PRIMARIES)
def test_every_primary_planet_and_battlefield_fit_together(primary):
    for number, (planet, battlefield) in enumerate(product(PLANETS, BATTLEFIELDS)):
        briefing = longest(map=MAPS[number % len(MAPS)], primary=primary, planetary=planet, battlefield=battlefield)
        check_fit(handout_for(briefing, rating=1500), "letter", 7)
