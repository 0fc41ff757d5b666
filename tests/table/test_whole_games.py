"""Every card and mission, played to its score through the routes; and what the pages give away on the road."""

from html import unescape

import pytest

from moderati.scenarios.briefing import (
    BATTLEFIELDS,
    DECKS,
    MAPS,
    MISSIONS,
    OPTIONS,
    PLANETS,
    PRIMARIES,
    PRINTED_CARDS,
    SECONDARIES,
)
from tests.support.companion import TableGame, play_out

TABS = ("", "?unit=b1", "?unit=g1", "?tab=cards", "?tab=log", "?tab=hand")
MOST_QUESTIONS = 12


def draw_number(number):
    """Twelve draws hold every card between them. Each leaves four Secondaries, and keeps a different one."""
    dealt = [SECONDARIES[(number + step) % 12] for step in range(4)]
    decks = {"map": MAPS, "primary": PRIMARIES, "planetary": PLANETS, "battlefield": BATTLEFIELDS}
    cards = {kind: deck[number % len(deck)] for kind, deck in decks.items()}
    return cards | {"bans": [card for card in DECKS["secondary"] if card not in dealt]}, dealt[0]


def played(game, seed, **options):
    """The last view, and how many questions the scoring asked. Each new kind of question is drawn once."""
    drawn, scoring = set(), set()

    def watch(view):
        ask = next(iter(view["asks"]), None)
        if ask and view["phase"] == "scoring":
            scoring.add(ask["id"])
        if ask and (ask["kind"], ask["topic"]) not in drawn:
            drawn.add((ask["kind"], ask["topic"]))
            assert f'id="ask-{ask["id"]}"' in game.page(view["seat"])

    view = play_out(game, seed, watch=watch, **options)
    assert view["verdict"]["reason"] in unescape(game.page(list(game.tokens)[-1]))
    return view, len(scoring)


def test_the_twelve_draws_hold_all_49_cards():
    draws = [draw_number(number) for number in range(12)]
    held = {card for cards, kept in draws for card in (kept, *[cards[kind] for kind in cards if kind != "bans"])}
    assert held == set(PRINTED_CARDS)
    assert len(held) == 49


def play_draw(client, number, **wish):
    cards, kept = draw_number(number)
    game = TableGame.create(client, seed=number, **cards, **wish)
    view, questions = played(game, number, keep=kept, aided=number % 2 == 0, activations=0 if "rounds" in wish else 2)
    assert {cards["primary"], kept} <= {award["rule"] for award in view["awards"]}
    assert {cards["planetary"], cards["battlefield"], cards["map"]} <= set(view["rules"])
    assert questions <= MOST_QUESTIONS


def play_mission(client, mission, aided, **wish):
    view, questions = played(
        TableGame.create(client, seed=1, mission=mission, **wish), 1, aided=aided, activations=int("rounds" not in wish)
    )
    assert mission in view["rules"]
    assert questions <= MOST_QUESTIONS


@pytest.mark.parametrize("number", range(12))
def test_every_card_reaches_its_score(client, number):
    play_draw(client, number, rounds=1)


@pytest.mark.parametrize("mission", MISSIONS[:10])
def test_every_mission_reaches_its_verdict_with_no_attack_help(client, mission):
    play_mission(client, mission, aided=False, rounds=1)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(12))
def test_every_card_lasts_five_rounds_with_the_optional_rules(client, number):
    play_draw(client, number, options=list(OPTIONS[:4]))


@pytest.mark.slow
@pytest.mark.parametrize("aided", [True, False])
@pytest.mark.parametrize("mission", MISSIONS[:10])
def test_every_mission_lasts_its_full_length(client, mission, aided):
    own = {"tunnel-war": ["confined-tunnels"], "forge-fane": ["forge-fane-draw-band"]}
    play_mission(client, mission, aided, options=own.get(mission, []) if aided else [])


def pages_of_green(client, target, stratagem):
    """All that Green is shown, at each moment of a first round, in a game where Blue keeps these secrets."""
    dealt = ("make-them-suffer", "hold-the-line", "preserve-the-past", "virulent-messenger")
    bans = [card for card in DECKS["secondary"] if card not in dealt]
    game, shown = TableGame.create(client, seed=5, bans=bans, primary="conquest", battlefield="mist"), []
    view = game.view()
    while view["phase"] != "damage-control":
        view = view if view["ask"] or not view["waiting_for"] else game.view(view["waiting_for"][0])
        ask = view["ask"] or {"secret": False}
        if ask["secret"] and view["seat"] == "blue" and ask["topic"] != "secondary":
            options = [option["id"] for option in ask["options"]]
            chosen = {"stratagems": [stratagem], "stratagem": "pass"}.get(ask["topic"])
            view = game.act(
                "blue", "answer", ask=ask["id"], answer=chosen or (options[target:] + options)[: ask["least"]]
            )
            shown += [game.page("green", tab).replace(game.id, "") for tab in TABS]
        else:
            view = game.step(view)
    return [*shown, *[game.page("green", tab).replace(game.id, "") for tab in TABS]], game.page("blue", "?tab=cards")


def test_no_page_depends_on_the_other_sides_secrets(client):
    one, own = pages_of_green(client, 0, "thermal-mines")
    other, _ = pages_of_green(client, 1, "blind-barrage")
    assert one == other
    assert "Thermal Mines" in own
    assert "secretly chooses" in own


@pytest.mark.slow
def test_a_clash_of_six_seats_reaches_its_score(client):
    game = TableGame.create(client, seed=1, mission="clash-of-titans")
    assert played(game, 1, activations=1)[0]["round"] >= 6
    assert game.page("green-2").split('id="unit-')[1].startswith(("g6", "g5", "g7"))
