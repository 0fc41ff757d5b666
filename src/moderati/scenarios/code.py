"""Mission codes, such as 7KD4-M9XC: a whole briefing in a few characters that survive being read aloud.

A code is seven characters for the draw, then as many as its options, length and bans need, then a check character.
Printed codes must keep their meaning: new kinds of draw can only take the numbers from `_UNUSED` up.
"""

import re
from collections.abc import Iterable, Sequence
from math import comb, perm, prod

from moderati.errors import ModeratiError
from moderati.scenarios.briefing import (
    BATTLEFIELDS,
    CARDS,
    LAYOUTS,
    MAPS,
    MISSIONS,
    OPTIONS,
    PLANETS,
    PRIMARIES,
    SECONDARIES,
    Briefing,
    Hand,
)

# 29 is prime, so the check character catches any one wrong character, and any two that are swapped.
_ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
_LOOK_ALIKES = str.maketrans("OILZSBU", "011258V")
_SEPARATORS = re.compile(r"[\s\-_.,/\u2010-\u2015\u200b\u2212\ufeff]")
_BASE = len(_ALPHABET)
_HEAD, _LONGEST = 7, 21

_DRAW = (LAYOUTS, 1 + perm(12, 4), 9, 6, 10, 12)  # layout, deal, map, primary, planet, battlefield
_MISSION = (LAYOUTS, 11, 1 + 10, 1 + 12)  # layout, mission, planet or none, battlefield or none
_AGREEMENTS = (2**6, 1 + 12, 2**49)  # options, rounds or none, bans
_UNUSED = prod(_DRAW) + prod(_MISSION)
_STRIDE = 10_660_995_311  # spreads the numbers, so that like draws do not get like codes


def to_code(briefing: Briefing) -> str:
    """The code that rebuilds a briefing. It gives the hands away unless they are None."""
    if briefing.mission:
        planet, battlefield = ("", *PLANETS).index(briefing.planetary), ("", *BATTLEFIELDS).index(briefing.battlefield)
        head = prod(_DRAW) + _pack((briefing.layout, MISSIONS.index(briefing.mission), planet, battlefield), _MISSION)
    else:
        decks = zip((MAPS, PRIMARIES, PLANETS, BATTLEFIELDS), briefing.cards, strict=True)
        head = _pack((briefing.layout, _deal_number(briefing), *(deck.index(card) for deck, card in decks)), _DRAW)
    options = sum(2 ** OPTIONS.index(option) for option in briefing.options)
    tail = _pack((options, briefing.rounds or 0, _bans_number(briefing.bans)), _AGREEMENTS)
    digits = _unpack((head + 1) * _STRIDE % _BASE**_HEAD, [_BASE] * _HEAD)
    while tail:
        tail, digit = divmod(tail, _BASE)
        digits.append(digit)
    letters = "".join(_ALPHABET[digit] for digit in (*digits, _check(digits)))
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def from_code(code: str) -> Briefing:
    """The briefing of a code, in either case, spaced in any way, and with O for 0, I for 1 and the like."""
    shown = f"The mission code {code[:40]!r}"
    letters = _SEPARATORS.sub("", code[:200]).upper().translate(_LOOK_ALIKES)
    if strange := [letter for letter in letters if letter not in _ALPHABET]:
        raise ModeratiError(f"{shown} has {strange[0]!r} in it; a code is letters and digits.")
    if not _HEAD < len(letters) <= _LONGEST:
        raise ModeratiError(f"{shown} has {len(letters)} characters; a code has from {_HEAD + 1} to {_LONGEST}.")
    *digits, check = [_ALPHABET.index(letter) for letter in letters]
    if check != _check(digits) or digits[_HEAD:][-1:] == [0]:
        raise ModeratiError(f"{shown} does not add up: a character is wrong, missing or out of place.")
    head = (_pack(digits[:_HEAD], [_BASE] * _HEAD) * pow(_STRIDE, -1, _BASE**_HEAD) - 1) % _BASE**_HEAD
    tail = _pack(digits[_HEAD:], [_BASE] * len(digits[_HEAD:]))
    if head >= _UNUSED or tail >= prod(_AGREEMENTS):
        raise ModeratiError(f"{shown} is mistyped, or comes from a newer Moderati.")
    try:
        return _briefing(head, tail)
    except ModeratiError as error:
        raise ModeratiError(f"{shown} is mistyped, as it gives no legal draw. {error}") from error


def _briefing(head: int, tail: int) -> Briefing:
    option_bits, rounds, bans = _unpack(tail, _AGREEMENTS)
    options = tuple(option for bit, option in enumerate(OPTIONS) if option_bits >> bit & 1)
    if head >= prod(_DRAW):
        layout, mission, planet, battlefield = _unpack(head - prod(_DRAW), _MISSION)
        return Briefing(
            mission=MISSIONS[mission],
            planetary=("", *PLANETS)[planet],
            battlefield=("", *BATTLEFIELDS)[battlefield],
            options=options,
            bans=_bans(bans),
            layout=layout,
            rounds=rounds or None,
        )
    layout, deal, deployment, primary, planet, battlefield = _unpack(head, _DRAW)
    return Briefing(
        map=MAPS[deployment],
        primary=PRIMARIES[primary],
        planetary=PLANETS[planet],
        battlefield=BATTLEFIELDS[battlefield],
        options=options,
        bans=_bans(bans),
        hands=_hands(deal),
        layout=layout,
        rounds=rounds or None,
    )


def _check(digits: Sequence[int]) -> int:
    return (len(digits) + sum(weight * digit for weight, digit in enumerate(digits, 1))) % _BASE


def _pack(digits: Iterable[int], bases: Sequence[int]) -> int:
    return sum(digit * prod(bases[:place]) for place, digit in enumerate(digits))


def _unpack(number: int, bases: Sequence[int]) -> list[int]:
    return [number // prod(bases[:place]) % base for place, base in enumerate(bases)]


def _deal_number(briefing: Briefing) -> int:
    if not briefing.hands:
        return 0
    deck, places = list(SECONDARIES), []
    for card in (*briefing.hands[0], *briefing.hands[1]):
        places.append(deck.index(card))
        deck.remove(card)
    return 1 + _pack(places, (12, 11, 10, 9))


def _hands(number: int) -> tuple[Hand, Hand] | None:
    if not number:
        return None
    deck = list(SECONDARIES)
    first, second, third, fourth = [deck.pop(place) for place in _unpack(number - 1, (12, 11, 10, 9))]
    return (first, second), (third, fourth)


def _bans_number(bans: Sequence[str]) -> int:
    """The place of this set among all sets of cards, smaller sets first, so that a few bans make a short code."""
    smaller = sum(comb(len(CARDS), size) for size in range(len(bans)))
    return smaller + sum(comb(CARDS.index(card), place) for place, card in enumerate(bans, 1))


def _bans(number: int) -> tuple[str, ...]:
    size = 0
    while number >= comb(len(CARDS), size):
        number -= comb(len(CARDS), size)
        size += 1
    bans = []
    for place in range(size, 0, -1):
        index = max(each for each in range(len(CARDS)) if comb(each, place) <= number)
        number -= comb(index, place)
        bans.append(CARDS[index])
    return tuple(bans)
