from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moderati.errors import ModeratiError
from moderati.scenarios import briefing as ids
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.code import from_code, to_code
from moderati.scenarios.draw import draw

ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
CARDS = {"map": "spearhead", "primary": "conquest", "planetary": "war-world", "battlefield": "mist"}
HANDS = (("honour-duel", "hold-the-line"), ("virulent-messenger", "cut-off-the-head"))

# Players have these codes on paper. A change that fails here would give them another battle.
PRINTED = {
    "HHM9-FKRR": Briefing(**CARDS, hands=HANDS, layout=17),
    "FCQ3-1EKC": Briefing(**CARDS, layout=199),
    "4QXP-EX8A-9401-V": Briefing(
        **CARDS, hands=HANDS, options=("stray-shots",), bans=("geysers", "secure-ground"), rounds=6
    ),
    "F1Q3-ECYH-6": Briefing(mission="tunnel-war", battlefield="vox-screech", options=("confined-tunnels",), layout=3),
    "WYJD-VK9N": Briefing(mission="clash-of-titans"),
}


@pytest.mark.parametrize("code", PRINTED)
def test_a_printed_code_keeps_its_meaning(code):
    assert from_code(code) == PRINTED[code]
    assert to_code(PRINTED[code]) == code


def test_the_order_of_ids_that_codes_count_on_is_fixed():
    assert all(list(deck) == sorted(deck) for deck in ids.PRINTED_DECKS.values())
    sizes = [len(each) for each in (*ids.PRINTED_DECKS.values(), ids.MISSIONS, ids.OPTIONS)]
    assert sizes == [9, 6, 12, 10, 12, 11, 6]


@given(
    seed=st.integers(0, 10**9),
    mission=st.sampled_from((None, None, None, *ids.MISSIONS)),
    options=st.sets(st.sampled_from(ids.OPTIONS[:4])),
    bans=st.sets(st.sampled_from([card for deck in ids.DECKS.values() for card in deck[4:]])),
    rounds=st.none() | st.integers(1, ids.MOST_ROUNDS),
    secret=st.booleans(),
)
def test_any_draw_comes_back_from_its_code(seed, **terms):
    briefing = draw(seed, **terms)
    assert from_code(to_code(briefing)) == briefing


def test_a_plain_draw_is_eight_characters():
    draws = [draw(seed) for seed in range(50)]
    printed = [each for each in draws if {*each.cards, *each.hands[0], *each.hands[1]} <= set(ids.PRINTED_CARDS)]
    assert {len(to_code(each).replace("-", "")) for each in printed} == {8}


def test_case_spaces_and_look_alikes_are_forgiven():
    for seed in range(40):
        code = to_code(draw(seed))
        typed = code.translate(str.maketrans("01258V-", "OlZSBU ")).lower()
        assert from_code(f" {' '.join(typed)}\n") == from_code(code.replace("-", "\u2013")) == draw(seed)


@pytest.mark.parametrize("code", list(PRINTED)[::2])
def test_any_one_wrong_character_or_swapped_pair_is_caught(code):
    letters = code.replace("-", "")
    slips = {letters[:at] + other + letters[at + 1 :] for at in range(len(letters)) for other in ALPHABET}
    for a, b in combinations(range(len(letters)), 2):
        slips.add(letters[:a] + letters[b] + letters[a + 1 : b] + letters[a] + letters[b + 1 :])
    for slip in slips - {letters}:
        with pytest.raises(ModeratiError, match="does not add up"):
            from_code(slip)


@pytest.mark.parametrize(
    "code",
    [
        "",
        "ABC",
        "0000-0000",
        "AAAA-AAAA",
        "XXXX-XXXX",
        "ZZZZ-ZZZZ",
        "not-a-code",
        "nonsense",
        "1234-5678",
        "!!",
        "é" * 8,
        "7" * 10**6,
    ],
    ids=lambda code: ascii(code[:12]),
)
def test_what_is_no_code_gets_one_short_message(code):
    with pytest.raises(ModeratiError, match="mission code") as caught:
        from_code(code)
    assert len(str(caught.value)) < 200
