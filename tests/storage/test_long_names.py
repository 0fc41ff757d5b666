"""The longest names that are accepted, with no space to break at, on every page that shows one."""

from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from moderati.armoury.force import OwnRule
from moderati.armoury.presets import preset
from moderati.games import joining
from moderati.games.new_game import GameOptions, new_game
from moderati.rosters import write_toml
from moderati.scenarios.draw import draw
from tests.support.browser import club  # noqa: F401
from tests.support.clash import SEATS, Event
from tests.support.serving import ApiGame
from tests.support.tournaments import form_of

NAME = "W" * 120
AXIOM = preset("axiom")
OWN = tuple(OwnRule(name=NAME[:60], text=NAME, moment=each) for each in ("orders", "move", "attack", "end"))
FORCE = replace(
    AXIOM,
    name=NAME,
    units=tuple(replace(unit, name=NAME) for unit in AXIOM.units),
    own_rules=OWN,
    own_stratagems=OWN[:1],
)
ASIDE = ["/menu", "/review"]
CULPRITS = """() => [...new Set([...document.querySelectorAll("body *")]
    .filter((each) => !each.children.length && each.textContent.includes("WWW"))
    .filter((each) => each.getBoundingClientRect().left + each.scrollWidth > innerWidth)
    .map((each) => `${each.parentElement.tagName}.${each.parentElement.className} > ${each.tagName}`))]"""


def too_wide(page, addresses):
    """The pages that scroll sideways, on a phone or on a TV, with everything unfolded."""
    found = []
    for address in addresses:
        assert page.goto(address).status == (403 if address.endswith("/rejoin") else 200), address
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        for width in (360, 1280):
            page.set_viewport_size({"width": width, "height": 740})
            if (wide := page.evaluate("document.documentElement.scrollWidth")) > width:
                found.append((address, width, wide, page.evaluate(CULPRITS)))
    return found


def named_game(club, mode):  # noqa: F811
    def make(game_id):
        game = new_game(game_id, GameOptions(mode=mode, briefing=draw(1), forces={"blue": FORCE, "green": FORCE}))
        game.record.title = NAME[:80]
        for seat in game.seats.values():
            seat.player = NAME[:40]
        return game

    return ApiGame.adopt(club.client, club.manager, make)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["table", "screen"])
def test_a_games_pages_keep_their_width(club, mode):  # noqa: F811
    game = named_game(club, mode)
    game.play(until=lambda view: view["phase"] == "movement")
    with club.manager.changing(game.id) as opened:
        joining.invite(opened, "green")
        own = [f"/watch/{opened.record.watch_key}", f"/join/{opened.seats['green'].invitation}"]
    tabs = ["?tab=cards", "?tab=log", "?tab=hand"] if mode == "table" else ["/replay?unit=b1"]
    base = f"/games/{game.id}"
    assert too_wide(club.phone(desktop=True), [base + path for path in (*own, "/rejoin")]) == []
    paths = ["", "?unit=b1", *tabs, *ASIDE, "/invite", "/briefing"]
    assert too_wide(club.seat(game, "blue", desktop=True), [base + path for path in paths]) == []


@pytest.mark.slow
def test_the_sheets_keep_their_width(club):  # noqa: F811
    game = named_game(club, "table")
    page, found = club.seat(game, "blue", desktop=True), []
    for phase in ("strategy", "movement", "combat", "end"):
        game.play(until=lambda view, phase=phase: view["phase"] == phase)
        if phase in ("movement", "combat"):
            game.act("blue", "sheet", unit="b2", show=True, **{"target": "g1"} if phase == "combat" else {})
        found += [(phase, *each) for each in too_wide(page, [f"/games/{game.id}"])]
        if phase in ("movement", "combat"):
            game.act("blue", "finish-sheet", unit="b2")
    assert found == []


@pytest.mark.slow
def test_a_clashs_pages_keep_their_width(club):  # noqa: F811
    lists, players = dict.fromkeys(SEATS, f"HQ\n{NAME} 90"), dict.fromkeys(SEATS, NAME)
    event = Event.open(club.client, club.manager, lists=lists, players=players, title=NAME)
    page, base = club.seat(event, "blue-1", desktop=True), f"/games/{event.id}"
    paths = ["", "?tab=score", "?tab=forces", "?tab=log", "/clash", "/clash/lists/blue-1", *ASIDE]
    for topic in ("clash-ready", "clash-zones", "clash-deploy", "clash-phase"):
        page.goto("about:blank")  # or the page may reload itself as the event moves on
        event.until(topic)
        assert too_wide(page, [event.watch, *(base + path for path in paths)]) == [], topic


@pytest.mark.slow
def test_the_lists_of_games_forces_and_events_keep_their_width(club):  # noqa: F811
    page = club.phone("/", desktop=True)
    forms = [
        ("/forces/import", {"text": write_toml(FORCE)}),
        ("/events", {"tables": "1", "name": NAME}),
        ("/clash", {"own": "blue-1", "title": NAME, "player-blue-1": NAME}),
        ("/tournaments", form_of([NAME[:60], NAME[:59]], name=NAME[:60])),
    ]
    post = "([to, form]) => fetch(to, {method: 'POST', body: new URLSearchParams(form)}).then((reply) => reply.url)"
    made = [page.evaluate(post, list(form)) for form in forms]
    force = urlsplit(made[0]).path
    lists = ["/", "/games", "/forces", "/events", "/clash", "/draw", "/odds", "/tournaments", "/quick"]
    assert too_wide(page, [*made, f"{force}/test", f"/links{force}", *lists]) == []
