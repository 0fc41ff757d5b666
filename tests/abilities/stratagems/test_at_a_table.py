"""Stratagems at a real table, through the routes."""

import re
from dataclasses import replace

import pytest

from moderati.abilities.lists.allegiance import ALLEGIANCES
from moderati.abilities.stratagems.index import STRATAGEMS
from moderati.abilities.stratagems.timings import phases_of
from moderati.armoury.force import OwnRule
from moderati.armoury.muster import titan
from moderati.engine.units import DESTROYED, Loss
from moderati.rules.armour import CRITICAL
from tests.support.companion import TableGame
from tests.support.serving import in_process
from tests.support.stratagems import LASER


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with in_process(tmp_path_factory.mktemp("data")) as client:
        yield client


def table(client, card_id, blue=(LASER,), green=(LASER,), *, held=True, then=lambda state: None, **options):
    card = STRATAGEMS[card_id]

    def arrange(state):
        rules = tuple(rule for need in card.needs if need in ALLEGIANCES for rule in ALLEGIANCES[need].rules)
        kind = "household" if "household" in card.needs else "legio"
        state.armies["blue"] = replace(state.armies["blue"], rules=rules, kind=kind)
        state.secrets["blue"]["stratagems"], state.memory["stratagems/unshown/blue"] = (card_id,) * held, 3
        then(state)

    blue = [each if isinstance(each, str) else replace(each, legio=card.owner, refitted=True) for each in blue]
    return TableGame.stage(client, blue, green, stratagems=True, arrange=arrange, **options)


def exposed(state):
    state.units["b1"].shields_lost = len(LASER.chassis.void_shields) - 1


def strike(game, *grades):
    game.act("green", "sheet", unit="g1", target="b1", show=True)
    for grade in grades:
        game.act("green", "sheet", unit="g1", gun="0", grade=grade, location="body")


def test_a_sheet_is_the_same_whatever_the_enemy_holds(client):
    def seen(held):
        game = table(client, "endurance-of-terra", held=held, then=exposed)
        strike(game, CRITICAL)
        return [ask["topic"] for seat in ("blue", "green") for ask in game.view(seat)["asks"]], game.told("green")

    assert seen(True) == seen(False)
    assert "stratagem" not in seen(True)[0]


def test_a_stratagem_that_is_shown_answers_the_hit_on_the_open_sheet(client):
    game = table(client, "endurance-of-terra", then=exposed)
    strike(game, CRITICAL)
    assert game.unit("b1")["critical"]["body"] == 1
    game.act("blue", "stratagem", card="endurance-of-terra")
    game.reply("endures", [3])
    assert (game.unit("b1")["critical"]["body"], game.unit("b1")["structure_lost"]["body"]) == (0, 2)
    assert game.post("blue", "actions/stratagem", card="endurance-of-terra").status_code == 422


def test_a_stratagem_that_is_shown_takes_the_place_of_the_roll_that_is_being_asked_for(client):
    game = table(client, "vindictive-in-death", then=exposed)
    strike(game, *[CRITICAL] * 4)
    assert game.asked("blue")["topic"] == "catastrophe"
    game.act("blue", "stratagem", card="vindictive-in-death")
    assert "Catastrophic Meltdown" in game.told()


def test_a_stratagem_for_the_round_is_counted_on_the_sheet(client):
    game = table(client, "marked-prey", phase="strategy")
    assert "Marked Prey" not in game.page("green", "?tab=cards")
    assert "Play it in Strategy, before orders." in game.page("blue", "?tab=cards")
    game.act("blue", "stratagem", card="marked-prey")
    for _ in range(3):
        game.act("blue", "checklist", part="closing", first="blue")
    game.act("blue", "sheet", unit="b1", target="g1", show=True)
    assert "Marked Prey +1" in game.page("blue")


def test_a_stratagem_is_refused_out_of_its_phase(client):
    refusal = table(client, "weapons-to-full", phase="movement").post(
        "blue", "actions/stratagem", card="weapons-to-full"
    )
    assert (refusal.status_code, "can be played now" in refusal.text) == (422, True)


def test_a_players_own_stratagem_is_secret_until_it_is_shown(client):
    def written(state):
        own = OwnRule(name="Smoke <b>", text="Nobody sees.", moment="defence", cost=1)
        state.armies["blue"] = replace(state.armies["blue"], own_stratagems=(own,))
        state.secrets["blue"]["stratagems"] = ("own-1",)

    game = table(client, "sabotage", then=written)
    assert ["Smoke &lt;b&gt;" in game.page(seat, "?tab=cards") for seat in ("blue", "green")] == [True, False]
    game.act("blue", "stratagem", card="own-1")
    assert "Nobody sees." in game.told("green")


def in_the_thick_of_it(state):
    """Something for every Stratagem to answer."""
    for titan_ in (state.units["b1"], state.units["b2"]):
        titan_.heat = titan_.shields_lost = titan_.critical["head"] = titan_.structure_lost["legs"] = 1
        titan_.structure_lost["head"] = len(titan_.chassis.locations["head"].structure) - 1
    state.units["b2"].order, state.units["b3"].order, state.units["g1"].order = "charge", "full-stride", "charge"
    state.units["b3"].this_round["combat"] = 1
    for fallen in (state.units["b4"], state.units["g3"]):
        fallen.status, fallen.losses = DESTROYED, {fallen.id: Loss(round=1)}
    knights = state.units["b5"]
    knights.losses = dict.fromkeys(knights.models[1:], Loss(round=1))


PLAYED_BY_A_TAP = [card for card in STRATAGEMS.values() if phases_of(card)]


@pytest.mark.slow
@pytest.mark.parametrize("card", PLAYED_BY_A_TAP, ids=lambda card: card.id)
def test_every_stratagem_is_played_to_its_end(client, card):
    warlord = titan("warlord", ["sunfury-plasma-annihilator", "mori-quake-cannon", "apocalypse-missile-launchers"])
    blue = [replace(warlord, maniple="axiom"), LASER, titan("warhound"), LASER, "questoris"]
    green = [LASER, titan("warhound"), LASER, "questoris"]
    game = table(client, card.id, blue, green, then=in_the_thick_of_it, phase=phases_of(card)[-1])
    game.act("blue", "stratagem", card=card.id)
    game.play(until=lambda view: not view["asks"])
    assert f"Blue plays {card.name}." in game.told("green")
    for seat in ("blue", "green"):
        game.page(seat)


def test_the_stratagems_of_a_list_come_up_ticked(client):
    game = TableGame.create(client, seed=1, forces={"blue": "legio-fureans", "green": "axiom"})
    game.play(until=lambda view: any(ask["topic"] == "stratagems" for ask in view["asks"]))
    assert re.findall(r'value="([^"]+)" data-cost="\d+" checked', game.page("blue")) == ["offensive-surge"]
    assert "Offensive Surge" not in game.page("green")
