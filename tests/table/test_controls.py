"""The controls that take more than one tap send what the player meant."""

import pytest
from playwright.sync_api import expect

from moderati.armoury import muster
from moderati.armoury.presets import preset
from moderati.engine.table import Marker, Terrain
from moderati.scenarios.briefing import SECONDARIES
from tests.support.browser import NAME, open_club, tap
from tests.support.companion import TableGame

WARLORD, REAVER = preset("axiom").units[:2]


class Phone:
    """One browser, which each test points at a game of its own."""

    def __init__(self, club):
        self.club, self.page = club, club.phone()

    def stage(self, *units_and_effects, **options):
        return TableGame.stage(self.club.client, *units_and_effects, manager=self.club.manager, **options)

    def show(self, game):
        cookie = {"name": "seat", "value": game.tokens["blue"], "domain": NAME, "path": f"/games/{game.id}"}
        self.page.context.add_cookies([cookie])
        self.page.goto(f"/games/{game.id}")
        return self.page.locator(".asking")

    def send(self, button):
        """Tap, and return what was sent, once the game has taken it."""
        with self.page.expect_response("**/actions/*") as reply:
            tap(self.page, button)
        assert reply.value.status == 200, reply.value.text()
        sent = reply.value.request.post_data_json
        return sent["answers"][-1] if "answers" in sent else sent["answer"]


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    with open_club(tmp_path_factory.mktemp("data")) as club:
        yield Phone(club)
        assert not club.errors


def tick(asking, *labels):
    for label in labels:
        asking.get_by_label(label, exact=True).first.check()


def test_a_sighting_and_a_blast(phone):
    game = phone.stage([WARLORD], [muster.banner("questoris", 3), "reaver"])
    game.start("attack", "b1")
    game.reply("target", "g1")
    asking = phone.show(game)
    asking.locator("summary").click()
    tick(asking, "Front arc", "Rear", "50%", "Legs hidden")
    asking.get_by_role("group", name="carapace").get_by_label("None").check()
    asking.get_by_label("Paired").select_option("[0, 2]")
    asking.get_by_label("2", exact=True).uncheck()
    (shot,) = phone.send(asking.get_by_role("button", name='10–24"'))
    assert shot == {
        "corridor": False,
        "arc": "rear",
        "sight": {"obscured": 2, "legs": False},
        "high": {"obscured": 0},
        "paired": [0, 2],
        "seen": ["g1.1", "g1.3"],
        "distance": 17,
    }

    tap(phone.page, "[data-option='0']")
    for topic, faces in (("reactor", [1]), ("hit", [6])):
        game.reply(topic, faces)
    asking.get_by_label("Green Questoris Knights, Knight 1", exact=True).uncheck()
    asking.get_by_label("Under the hole: Green Questoris Knights, Knight 2").check()
    assert phone.send(asking.locator(".confirm")) == {"touched": ["g1.2"], "under_hole": ["g1.2"]}


def test_each_knight_may_see_its_target_differently(phone):
    game = phone.stage([muster.banner("cerastus", 2)], ["reaver"])
    game.start("attack", "b1")
    game.reply("target", "g1")
    asking = phone.show(game)
    asking.get_by_text("It differs").click()
    for number in (1, 0):
        asking.get_by_label("Range").nth(number).select_option(index=number + 1)
    asking.get_by_label("Flank").nth(1).check()
    shots = phone.send(asking.locator(".confirm"))
    assert [(shot["arc"], shot["distance"]) for shot in shots] == [("front", 0.5), ("flank", 1.5)]


def test_the_next_question_takes_the_focus(phone):
    game = phone.stage([REAVER], ["warhound"])
    game.start("attack", "b1")
    for topic, answer in (("target", "g1"), ("sighting", [{"distance": 9}]), ("weapon", "0")):
        game.reply(topic, answer)
    asking = phone.show(game)
    phone.send(asking.locator("[data-count='3']"))
    expect(asking.locator("h2")).to_be_focused()
    assert phone.send(asking.locator("[data-count='1']")) == {"counts": [1, 2]}


def test_a_line_keeps_the_order_of_the_taps(phone):
    game = phone.stage([REAVER], ["warhound"] * 4, "stray-shots")
    game.start("attack", "b1")
    for topic, answer in (("target", "g1"), ("sighting", [{"distance": 9}]), ("weapon", "1"), ("hit", [1, 2, 2])):
        game.reply(topic, answer)
    asking = phone.show(game)
    for unit in ("g4", "g2", "g3", "g2"):
        asking.locator(f"[type=checkbox][value={unit}]").click()
    assert phone.send(asking.locator(".confirm")) == ["g4", "g3"]


def test_a_move_and_a_forced_move_tell_what_they_met(phone):
    def arrange(state):
        state.table.terrain = (Terrain(id="pool", name="Pool", kind="dangerous"),)
        state.table.markers["relay"] = Marker(id="relay", kind="asset", name="the relay")

    game = phone.stage([REAVER], ["warhound"], phase="movement", arrange=arrange)
    game.start("activate", "b1")
    asking = phone.show(game)
    asking.get_by_label("Dangerous").select_option("1")
    tick(asking, "Ended on it")
    met = {"hazards": {"dangerous": 1}, "crossed": ["relay"], "stood_on": ["relay"]}
    assert phone.send(asking.get_by_role("button", name="Moved")) == {"moved": True, **met}

    game.act("blue", "undo")
    expect(asking).to_have_attribute("data-topic", "boost")
    assert "moved" not in phone.send(asking.get_by_role("button", name="Stood still"))

    game.start("catastrophe", "b1")
    tap(phone.page, asking.get_by_role("button", name="Laid Low"))
    asking.get_by_label("It ran into").select_option("g1")
    assert phone.send(asking.get_by_role("button", name="Done"))["struck"] == "g1"


def test_set_up_names_a_piece_of_the_real_table_and_keeps_to_a_budget(phone):
    dealt = ("secure-ground", "hold-the-line", "seize-the-quadrants", "make-them-suffer")
    bans = [card for card in SECONDARIES if card not in dealt]
    game = TableGame.create(phone.club.client, seed=1, bans=bans, primary="conquest", planetary="arctic-world")
    for seat in ("blue", "green"):
        held = [option["id"] for option in game.asked(seat)["options"]]
        game.reply("secondary", min(held, key=dealt.index), seat)
    asking = phone.show(game)
    assert phone.send(asking.get_by_role("button", name="our own")) == []
    game.play(until=lambda view: view["asks"][0]["topic"] == "strongpoint")
    asking.get_by_label("name").fill("The <b>old</b> silo")
    phone.send(asking.get_by_role("button", name="Done"))
    assert "must hold The <b>old</b> silo" in game.told()

    game.play(until=lambda view: view["asks"][0]["topic"] == "stratagems")
    asking.get_by_label("Artillery Bombardment").check()
    expect(asking.get_by_label("Thermal Mines")).to_be_disabled()
    expect(asking.locator(".confirm")).to_contain_text("1 left")
    assert phone.send(asking.locator(".confirm")) == ["artillery-bombardment"]
