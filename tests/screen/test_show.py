import pytest

from moderati.armoury import muster
from tests.screen.pointer import Pointer
from tests.screen.staged import Sketcher, serve
from tests.support.browser import serious_faults
from tests.support.serving import ApiGame
from tests.support.staging import Stage, duel, terrain

near = pytest.approx

# Notes each line as it is told, with whose action it is, and whether the question could be seen.
WATCH = """() => {
  window.lines = [];
  window.places = new Set();
  const note = (line) => lines.push([
    document.querySelector("#show h2").textContent,
    line.querySelector("p").textContent,
    [...line.querySelectorAll("[data-face]")].map((die) => Number(die.dataset.face)),
    Boolean(document.querySelector(".ask")?.offsetParent),
  ]);
  new MutationObserver((changes) => changes.flatMap((each) => [...each.addedNodes]).forEach(note))
    .observe(document.getElementById("show-lines"), { childList: true });
  new MutationObserver((changes) => changes.forEach(({ target }) => {
    if (target.dataset.model === "g1") places.add(target.getAttribute("transform"));
  })).observe(document.getElementById("stand-ins"), { subtree: true, attributeFilter: ["transform"] });
}"""


def script(game, since=0, seat="blue"):
    return game.client.get(
        f"/games/{game.id}/show?since={since}", headers={"Cookie": f"seat={game.tokens[seat]}"}
    ).json()


def beats(told):
    return [beat for action in told["actions"] for beat in action["beats"]]


def test_a_move_is_shown_along_the_path_that_it_took(client):
    stage = Stage(["warhound"], ["warhound"], pieces=[terrain("blocking", 30, 30, 32, 32)]).stand("b1", 24, 10, 90)
    game = serve(client, stage)
    Sketcher(game).drag(24, 13).do("bend").drag(26, 16).confirm()
    (move,) = beats(script(game))
    assert [pose[:2] for pose in move["routes"]["b1"]] == [near([24, 35]), near([26, 32])]
    assert beats(script(game, seat="green"))[0]["routes"]["b1"][-1][:2] == near([22, 16])  # its map is turned


def test_a_whole_battle_is_told_once_in_order_and_without_its_secrets(client):
    game = ApiGame.create(client, "screen", seed=6, rounds=3, bots={"green": "standard"})
    shown, seen = [], 0

    def look(_):
        nonlocal seen
        told = script(game, seen)
        shown.extend(beats(told))
        seen = told["told"]

    game.play(until=lambda view: view["version"] % 3 == 0 and look(view))
    look(None)
    log, watched = game.get("blue", "/log").json(), ("attack", "move", "shields", "damage", "destroyed", "stratagem")
    public = [event["text"] for event in log if event["kind"] in watched and not event["audience"]]
    assert [beat["text"] for beat in shown if beat["kind"] in watched] == public
    assert len(public) < len([event for event in log if event["kind"] in watched])
    assert {beat["family"] for beat in shown if beat.get("blasts")} >= {"plasma", "volcano"}


def test_a_titan_dies_as_its_result_says(client):
    stage = duel("warlord", "warhound", apart=12)
    stage.g1.shields_lost, stage.g1.critical = 3, dict.fromkeys(stage.g1.critical, 3)
    game = serve(client, stage, phase="combat", bots={"green": "standard"})
    game.play(until=lambda view: view["units"][1]["status"] == "destroyed")
    action, death = next(
        (each, beat) for each in script(game)["actions"] for beat in each["beats"] if beat.get("result")
    )
    assert death["lost"] == "g1"
    assert death["result"].replace("-", " ") in death["text"].lower()
    assert action["pieces"]["model g1"] is None
    assert 'class="fallen"' in action["pieces"]["fallen g1"]


def bots_turn(club, **options):
    """Blue stands still. Then the bot moves one Titan, and fires with the other."""
    green = [muster.titan("warhound", name="Runner"), muster.titan("reaver", name="Gunner")]
    stage = Stage(["warlord"], green).stand("b1", 24, 8, 90).stand("g1", 8, 44, 270).stand("g2", 30, 30, 270)
    stage.state.units["g2"].order = "first-fire"
    game = serve(club.client, stage, manager=club.manager, bots={"green": "standard"})
    game.act("blue", "stand", id="shields")
    page = club.seat(game, "blue", desktop=True, **options)
    page.set_default_timeout(60_000)
    page.evaluate(WATCH)
    return game, page


def stand_still(page):
    page.get_by_role("button", name="Stand still").click()
    page.get_by_role("button", name="Skip").wait_for()


@pytest.mark.parametrize("motion", ["no-preference", pytest.param("reduce", marks=pytest.mark.slow)])
def test_the_bots_turn_plays_action_by_action_before_the_question_opens(club, motion):
    game, page = bots_turn(club, reduced_motion=motion)
    stand_still(page)
    page.get_by_role("button", name="Fast").first.click()
    page.locator(".ask").wait_for()
    told = [
        [action["title"], beat["text"], [face for roll in beat["dice"] for face in roll["faces"]], False]
        for action in script(game)["actions"]
        for beat in action["beats"]
    ]
    assert page.evaluate("lines") == told
    assert any(title == "Runner" and " moves " in text for title, text, _, _ in told)
    assert any(title == "Gunner" and " attacks " in text and dice for title, text, dice, _ in told)
    # Runner is seen on its way, or else only at the end of each leg.
    legs = sum(len(beat.get("routes", {}).get("g1", ())) for beat in beats(script(game)))
    assert (page.evaluate("places.size") > 2 * legs) == (motion != "reduce")


@pytest.mark.slow
def test_a_tap_skips_the_show_and_sound_waits_to_be_asked_for(club):
    _, page = bots_turn(club)
    page.evaluate(
        "() => { AudioContext = class extends AudioContext { constructor() { super(); window.audible = true; } }; }"
    )
    stand_still(page)
    page.get_by_role("button", name="Slow").first.click()
    assert not page.evaluate("window.audible")
    page.get_by_role("button", name="Sound").first.click()
    assert page.evaluate("window.audible")
    assert serious_faults(page) == []
    page.locator("#field").click(position={"x": 20, "y": 20})
    assert page.locator(".ask").is_visible()
    assert page.locator("#stand-ins > *").count() == 0


@pytest.mark.slow
def test_what_happened_while_the_page_was_closed_is_shown_on_return(club):
    game = serve(club.client, duel("reaver", "warhound", apart=30), manager=club.manager)
    page = club.seat(game, "green")
    page.goto("/")
    Sketcher(game).drag(24, 8).confirm()
    page.goto(f"/games/{game.id}")
    page.get_by_role("region", name="What is happening").get_by_text("Blue Reaver moves").wait_for()
    Pointer(page, show=True).settle()
    page.reload()
    assert page.locator(".ask").is_visible()
