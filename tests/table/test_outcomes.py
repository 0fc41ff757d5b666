"""The same dice, entered die by die or as outcomes on a sheet, leave the same battle."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderati.armoury import catalogue, muster
from moderati.engine.codec import encode
from moderati.engine.units import LOCATIONS, Titan
from moderati.games import views
from moderati.games.table.manual_activations import hears_attacks
from tests.support.companion import any_answer, staged
from tests.support.following.hands import Hands
from tests.support.following.sheets import SheetsFollower
from tests.support.following.trace import replay

TITANS = ("warhound", "reaver", "warlord", "warbringer", "dire-wolf", "warmaster")
BANNERS = ("questoris", "cerastus")
CARDS = (
    "mist",
    "death-world",
    "pitch-black",
    "thick-smog",
    "arctic-world",
    "overloading-void-shields",
    "martial-pride",
)


def any_unit(luck):
    chassis = luck.choice(TITANS + BANNERS)
    if chassis in BANNERS:
        return muster.banner(chassis)
    offered = catalogue.weapons(chassis)
    mounts = [weapon.mount for weapon in muster.titan(chassis).weapons]
    return muster.titan(chassis, [luck.choice([w for w in offered if w.mount == mount]).id for mount in mounts])


def wear(state, luck):
    for titan in (unit for unit in state.units.values() if isinstance(unit, Titan)):
        levels = len(titan.chassis.void_shields) - 1
        titan.heat, titan.shields_lost = luck.randrange(3), min(luck.randrange(2 * levels), levels)
        for location in LOCATIONS:
            titan.structure_lost[location] = luck.randrange(titan.structure_left(location))


def at_the_table(ask, luck, shots):
    """Real faces for a roll, and anything that might happen for the rest."""
    if ask.kind == "roll":
        return [luck.randint(1, ask.sides) for _ in range(ask.count)]
    if ask.kind == "sighting":
        shot = {"distance": luck.choice([1, 5, 7, 11, 17, 22]), "arc": luck.choice(["front", "flank", "rear"])}
        return [shots.setdefault((ask.unit, ask.target), shot | {"sight": {"obscured": luck.choice([0, 0, 1, 2])}})]
    if ask.topic == "out-of-reach":
        return ask.decline
    if ask.topic == "casualty":
        return ask.candidates()[0]  # Knights that are alike are not told apart
    return any_answer(
        views.ask_view(ask) | {"suggestion": ask.kind not in ("choose", "pick") and encode(ask.usual())}, luck
    )


def die_by_die(game, luck):
    hands, before, shots = Hands(game), game.battle.state, {}
    hands.press("blue", "start", step="activate", unit="b1")
    while game.battle.open:
        ask = game.battle.asks[0]
        hands.answer(ask, at_the_table(ask, luck, shots), "blue")
    entry = next(entry for entry in game.battle.log if entry.task.name == "activate")
    return replay(game.battle.rulebook, entry, before, game.battle.state)


def on_a_sheet(game, played):
    follower = SheetsFollower(Hands(game), [played])
    follower.activation(played)
    follower.hands.put_away("blue")
    follower.answer_questions()


def all_that_counts(game):
    """The whole state, but for whether a gun that missed was fired: a sheet hears that only if a card must know."""
    state = game.battle.state.clone()
    if not hears_attacks(game.battle.view(None).hooks, state.units["b1"]):
        for note in ("attacked", "fired"):
            state.units["b1"].this_round.pop(note, None)
    return encode(state)


def check(luck):
    blue, green = [any_unit(luck)], [any_unit(luck), any_unit(luck)]
    cards = [(card, "blue") if card == "martial-pride" else card for card in CARDS if luck.random() < 0.2]
    one = staged(blue, green, *cards, arrange=lambda state: wear(state, luck))("die-by-die")
    other = staged(blue, green, *cards)("outcomes")
    other.battle.state = one.battle.state.clone()
    played = die_by_die(one, luck)
    on_a_sheet(other, played)
    if played.deeds:
        assert all_that_counts(other) == all_that_counts(one)


@settings(max_examples=30)
@given(st.randoms(use_true_random=True))
def test_outcomes_leave_the_state_that_their_dice_would(luck):
    check(luck)


@pytest.mark.slow
@settings(max_examples=1000)
@given(st.randoms(use_true_random=True))
def test_outcomes_leave_the_state_that_their_dice_would_at_length(luck):
    check(luck)
