from collections import Counter
from dataclasses import replace

import pytest

from moderati.armoury.presets import preset
from moderati.bots.random_bot import RandomBot
from moderati.errors import IllegalAnswerError, ModeratiError
from moderati.scenarios.briefing import DECKS, MISSIONS, PRIMARIES, SECONDARIES
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw, hands_for
from moderati.scenarios.house_rules import parse_house_rules
from moderati.scenarios.start import briefing_of, default_forces, mission_of, new_battle, opening_state, suggested_table
from tests.support.battles import answer_as_a_bot

MIXED = {"blue": preset("axiom"), "green": preset("household")}
HANDS = (("honour-duel", "hold-the-line"), ("martial-pride", "secure-ground"))


def offered(battle):
    return {ask.side: tuple(ask.candidates()) for ask in battle.asks}


def test_every_card_is_drawn_about_as_often_as_the_others_of_its_deck():
    draws = [draw(seed) for seed in range(1200)]
    seen = Counter(card for each in draws for card in (*each.cards, each.hands[0][0]))
    for deck in DECKS.values():
        assert all(0.7 < seen[card] * len(deck) / len(draws) < 1.3 for card in deck)


def test_locking_one_card_leaves_the_others_as_they_were():
    assert draw(5, planetary="Hive World") == replace(draw(5), planetary="hive-world")


def test_banned_cards_are_never_drawn():
    bans = [*PRIMARIES[1:], *SECONDARIES[4:]]
    for briefing in (draw(seed, bans=bans) for seed in range(20)):
        assert briefing.primary == PRIMARIES[0]
        assert {*briefing.hands[0], *briefing.hands[1]} == set(SECONDARIES[:4])


def test_a_mission_takes_only_the_cards_that_are_named():
    assert draw(1, mission="stronghold").cards == ()
    assert draw(1, mission="stronghold", battlefield="mist").cards == ("mist",)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"map": "spearhed"}, "Did you mean 'spearhead'"),
        ({"mission": "strong"}, "Did you mean 'stronghold'"),
        ({"bans": ["mists"]}, "Did you mean 'mist'"),
        ({"options": ["stray"]}, "Did you mean 'stray-shots'"),
        ({"battlefield": "mist", "bans": ["mist"]}, "both chosen and banned"),
        ({"bans": PRIMARIES}, "Every primary card is banned"),
        ({"bans": SECONDARIES[3:]}, "leave 3 secondary cards"),
        ({"bans": SECONDARIES[4:], "forces": MIXED}, "leave 2 secondary cards that both of these forces can play"),
        ({"mission": "stronghold", "map": "spearhead"}, "its own map"),
        ({"mission": "clash-of-titans", "planetary": "war-world"}, "without cards"),
        ({"options": ["confined-tunnels"]}, "only for the mission tunnel-war"),
        ({"code": to_code(draw(1)), "map": "spearhead"}, "already holds the whole draw"),
        ({"rounds": 13}, "from 1 to 12 rounds"),
    ],
)
def test_an_impossible_draw_says_why(terms, message):
    with pytest.raises(ModeratiError, match=message):
        draw(1, **terms)


def test_a_code_gives_the_same_hands_with_the_forces_or_without():
    for seed in range(40):
        briefing = draw(seed, forces=MIXED)
        hands = hands_for(briefing, MIXED)
        assert "honour-duel" not in hands["blue"] + hands["green"]
        assert hands_for(draw(code=to_code(briefing))) == hands


def test_forced_redraws_follow_from_the_code_and_the_battle_makes_the_same():
    briefing = replace(draw(3), hands=HANDS)
    hands = hands_for(briefing, MIXED)
    assert hands["blue"][0] == "hold-the-line"
    assert hands["blue"][1] not in {*HANDS[0], *HANDS[1], "expedient-strike"}
    assert hands["green"] == HANDS[1]
    battle = new_battle(briefing, MIXED, seed=99).run()
    battle.answer(battle.asks[0].id, "keep")
    assert offered(battle) == hands


def test_an_offered_redraw_replaces_the_card():
    battle = new_battle(replace(draw(3), hands=HANDS)).run()
    assert offered(battle) == {"green": ("martial-pride", "keep")}
    battle.answer(battle.asks[0].id, "martial-pride")
    kept, new = offered(battle)["green"]
    assert kept == "secure-ground"
    assert new not in {*HANDS[0], *HANDS[1]}


def test_a_secret_deal_depends_on_the_dice_and_not_on_the_code():
    briefing, forces, deals = draw(3, secret=True), dict.fromkeys(MIXED, preset("axiom")), set()
    for seed in range(10):
        battle = new_battle(briefing, forces, seed=seed).run()
        assert all(ask.secret for ask in battle.asks)
        assert not any(event.dice for event in battle.events())
        hands = offered(battle)
        assert len({*hands["blue"], *hands["green"]}) == 4
        deals.add(hands["blue"])
    assert len(deals) > 5


def test_neither_secondary_is_shown_until_both_are_chosen():
    battle = new_battle(replace(draw(3), hands=HANDS), dict.fromkeys(MIXED, preset("axiom"))).run()
    before = battle.events("green"), battle.view("green").state
    battle.answer(battle.asks[0].id, "hold-the-line")
    assert (battle.events("green"), battle.view("green").state) == before
    battle.answer(battle.asks[0].id, "secure-ground")
    assert [event.rules for event in battle.events()[-2:]] == [("hold-the-line",), ("secure-ground",)]


def test_the_code_that_a_battle_shows_holds_no_hands():
    briefing = draw(3, options=["stray-shots"])
    assert briefing_of(new_battle(briefing).view("green").state) == replace(briefing, hands=None)


def test_players_with_their_own_deck_name_any_card_that_they_can_play():
    battle = new_battle(draw(3, secret=True, bans=["hold-the-line"]), MIXED, own_deck=True).run()
    assert set(SECONDARIES) - set(offered(battle)["blue"]) == {"hold-the-line", "honour-duel", "expedient-strike"}


def _at_the_terrain(briefing, **options):
    battle = new_battle(briefing, **options).run()
    while battle.asks[0].topic != "terrain":
        answer_as_a_bot(battle)
    return battle


def test_a_code_rebuilds_the_table_that_the_sheet_shows():
    briefing = draw(7)
    terrain = suggested_table(briefing).terrain
    assert terrain != suggested_table(replace(briefing, layout=(briefing.layout + 1) % 200)).terrain
    for seed in (1, 2):
        assert _at_the_terrain(draw(code=to_code(briefing), secret=True), seed=seed).asks[0].candidates()[0] == terrain


def test_players_may_adjust_the_terrain_but_not_wall_off_the_table():
    battle = _at_the_terrain(draw(7, map="line-of-battle"))
    wall = {
        "id": "wall",
        "name": "Wall",
        "kind": "blocking",
        "height": 3,
        "shape": [[0, 20], [48, 20], [48, 22], [0, 22]],
    }
    with pytest.raises(IllegalAnswerError):
        battle.answer(battle.asks[0].id, [wall])
    battle.answer(battle.asks[0].id, [wall | {"shape": [[0, 20], [9, 20], [9, 22], [0, 22]]}])
    assert [piece.id for piece in battle.state.table.terrain] == ["wall"]


def test_house_rules_replace_a_map_with_its_edges():
    rules = parse_house_rules(
        "[maps.spearhead]\nblue = [[0, 0, 10, 48]]\ngreen = [[38, 0, 48, 48]]\n"
        "blue_edge = [[[0, 0], [0, 48]]]\ngreen_edge = [[[48, 0], [48, 48]]]\n"
    )
    bots = dict.fromkeys(MIXED, RandomBot(1))
    battle = new_battle(draw(1, map="spearhead"), house_rules=rules, bots=bots, recording=False)
    table = battle.run(until=lambda state: state.round == 1).state.table
    assert table.edges["blue"].shapes == (((0, 0), (0, 48)),)
    assert all(table.poses[unit.id][0] < 10 for unit in battle.state.fielded("blue"))
    assert not any("Reconstructed" in event.text for event in battle.events())


@pytest.mark.parametrize("mission", [None, *MISSIONS[:10]])
@pytest.mark.parametrize("rating", [None, 1000, 1750])
def test_default_forces_suit_the_scenario(mission, rating):
    briefing = draw(1, mission=mission)
    blue, green = (force.points for force in default_forces(briefing, rating).values())
    assert abs(green - blue - (mission_of(briefing).gap if mission else 0)) <= 100
    assert rating is None or rating - 100 <= min(blue, green) <= rating


def test_a_force_left_out_matches_the_one_given():
    assert abs(default_forces(draw(1), blue=preset("household-2500"))["green"].points - 2500) <= 150


def test_confined_tunnels_limits_the_forces():
    briefing = next(
        b
        for b in (draw(s, mission="tunnel-war", options=["confined-tunnels"]) for s in range(30))
        if all(u.chassis.scale < 8 for u in default_forces(b)["blue"].units)
    )
    assert opening_state(briefing, default_forces(briefing)).units
    with pytest.raises(ModeratiError, match="Iron Verdict"):
        opening_state(briefing, MIXED)
