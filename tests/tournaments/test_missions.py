"""Each round's mission, and the lists that it calls for."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from moderati.armoury.presets import preset
from moderati.errors import ModeratiError
from moderati.games.drafts import ForceDraft
from moderati.games.errors import NotYoursError
from moderati.scenarios.briefing import PRIMARIES
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from moderati.scenarios.house_rules import parse_house_rules
from moderati.scenarios.house_rules.links import to_link
from moderati.tournaments import lists, missions, rounds, settings
from moderati.tournaments.missions import MissionChoice
from moderati.tournaments.model import Allowance
from tests.support.tournaments import made, play_round

STRONGHOLD = to_code(draw(1, mission="stronghold"))
AXIOM = lists.army_list(ForceDraft.of(preset("axiom")))


def uses(tournament):
    return Counter(card for each in tournament.rounds for card in each.briefing.cards)


def test_no_card_comes_up_twice_until_its_deck_runs_out():
    assert set(uses(made(length=6)).values()) == {1}
    assert [uses(made(length=12))[card] for card in PRIMARIES] == [2] * 6
    assert max(uses(made(length=20, every_round=MissionChoice(repeats=True)))[card] for card in PRIMARIES) > 3


def test_a_drawn_round_gives_up_a_chosen_card_and_a_chosen_round_does_not():
    tournament = made(length=5)
    first, second, third = tournament.rounds[:3]
    choice = MissionChoice(cards={"primary": third.briefing.primary})
    missions.set_mission(tournament, first, choice)
    assert (first.briefing.primary, set(uses(tournament).values())) == (choice.cards["primary"], {1})
    with pytest.raises(ModeratiError, match=r"Round 1 has .* too. Choose another, or allow repeats"):
        missions.set_mission(tournament, second, choice)
    missions.set_mission(tournament, third, replace(choice, repeats=True))
    assert first.briefing.primary == third.briefing.primary


def test_bans_leave_the_rounds_to_come_and_reach_their_secondaries():
    tournament = made(bans=("honour-duel",))
    played = play_round(tournament).code
    banned = tuple(each.briefing.primary for each in tournament.rounds)
    settings.amend(tournament, replace(tournament.settings, bans=(*banned, "martial-pride")), 4)
    assert tournament.rounds[0].code == played
    for briefing in (each.briefing for each in tournament.rounds[1:]):
        assert set(briefing.bans) == {*banned, "martial-pride"}
    assert set(uses(tournament).values()) == {1}


def test_a_code_loses_its_hands_and_a_change_of_rules_keeps_the_terrain():
    dealt = draw(4)
    tournament = made(codes=["", to_code(dealt)])
    assert tournament.rounds[1].briefing == replace(dealt, hands=None)
    cards = {kind: getattr(dealt, kind) for kind in ("map", "primary", "planetary", "battlefield")}
    missions.set_mission(tournament, tournament.rounds[1], MissionChoice(cards=cards, options=("stray-shots",)))
    assert tournament.rounds[1].briefing == replace(dealt, hands=None, options=("stray-shots",))


def test_a_mission_that_two_cannot_play_at_the_limit_is_refused():
    with pytest.raises(ModeratiError, match=r"round 1: .* needs a points limit of at least 1,250"):
        made(codes=[STRONGHOLD], points=1000)
    with pytest.raises(ModeratiError, match="six players"):
        made(codes=[to_code(draw(mission="clash-of-titans"))])


def test_the_larger_force_has_the_limit_and_players_take_turns_to_attack():
    tournament = made(2, 4, codes=[STRONGHOLD] * 4, every_round=MissionChoice(repeats=True))
    assert missions.points_of(tournament, tournament.rounds[0]) == {"blue": 750, "green": 1750}
    assert list(lists.allowances(tournament)) == [Allowance(), Allowance(1000)]
    for seed in range(4):
        play_round(tournament, Random(seed))
    attackers = [each.table(1).second for each in tournament.rounds]
    assert set(attackers[:2]) == set(attackers[2:]) == {1, 2}


def test_a_list_is_checked_at_the_prices_of_the_house_rules():
    points = preset("axiom").points
    lists.hand_in(plain := made(points=points), plain.entrant(1), Allowance(), AXIOM)
    dearer = to_link(parse_house_rules("[units.warlord]\npoints = 600"))
    tournament = made(points=points, every_round=MissionChoice(rules=dearer))
    with pytest.raises(ModeratiError, match=r"under the house rules of round 1, which is .* over the limit"):
        lists.hand_in(tournament, tournament.entrant(1), Allowance(), AXIOM)
    lists.hand_in(tournament, tournament.entrant(1), Allowance(), AXIOM, by_organiser=True, overrule=True)
    assert "over the limit" in tournament.log[-1].text


def test_confined_tunnels_calls_for_a_list_within_its_scale():
    tunnels = next(
        code
        for code in (to_code(draw(seed, mission="tunnel-war", options=["confined-tunnels"])) for seed in range(20))
        if missions.allowance_of(made(codes=[code]).rounds[0], "blue").scale == 6
    )
    tournament = made(codes=[tunnels])
    with pytest.raises(ModeratiError, match="the limit is Scale 6"):
        lists.hand_in(tournament, tournament.entrant(1), Allowance(scale=6), AXIOM)


def test_a_list_cannot_be_changed_once_its_player_knows_their_opponent():
    tournament, venator = made(), lists.army_list(ForceDraft.of(preset("venator")))
    lists.hand_in(tournament, tournament.entrant(1), Allowance(), AXIOM)
    rounds.pair_next(tournament)
    lists.hand_in(tournament, tournament.entrant(2), Allowance(), AXIOM)
    with pytest.raises(NotYoursError, match="only the organiser"):
        lists.hand_in(tournament, tournament.entrant(1), Allowance(), venator)
    lists.hand_in(tournament, tournament.entrant(1), Allowance(), venator, by_organiser=True)
    assert tournament.entrant(1).lists == {Allowance(): venator}
