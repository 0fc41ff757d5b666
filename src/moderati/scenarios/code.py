"""Mission codes, such as 7KD4-M9XC: a whole briefing in a few characters that survive being read aloud.

A code is seven characters for the draw, then as many as its options, length and bans need, then a check character.
A draw with an extra card has a longer form, which names each card by a number made from its id.
Printed codes must keep their meaning: new kinds of draw can only take the numbers from `_UNUSED` up.
"""

import re
from collections.abc import Iterable, Sequence
from math import comb, perm, prod
from zlib import crc32

from moderati.errors import ModeratiError
from moderati.rules.log_text import counted
from moderati.scenarios.briefing import (
    BATTLEFIELDS,
    CARDS,
    LAYOUTS,
    MAPS,
    MISSIONS,
    OPTIONS,
    PLANETS,
    PRIMARIES,
    PRINTED_CARDS,
    SECONDARIES,
    Briefing,
    Hand,
)

__all__ = ["from_code", "to_code"]

# 29 is prime, so the check character catches any one wrong character, and any two that are swapped.
_ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
_LOOK_ALIKES = str.maketrans("OILZSBU", "011258V")
_SEPARATORS = re.compile(r"[\s\-_.,/\u2010-\u2015\u200b\u2212\ufeff]")
_BASE = len(_ALPHABET)
_HEAD, _LONGEST = 7, 60

_DRAW = (LAYOUTS, 1 + perm(12, 4), 9, 6, 10, 12)  # layout, deal, map, primary, planet, battlefield
_MISSION = (LAYOUTS, 11, 1 + 10, 1 + 12)  # layout, mission, planet or none, battlefield or none
_AGREEMENTS = (2**6, 1 + 12, 2**49)  # options, rounds or none, bans
_LONG_FORM = prod(_DRAW) + prod(_MISSION)
_LONG = (LAYOUTS, 1 + 11, 2**6, 1 + 12, 24)  # layout, mission or none, options, rounds or none, how many cards follow
_UNUSED = _LONG_FORM + prod(_LONG)
_NUMBERS = _BASE**2  # for a card in the long form; 0 is none
_STRIDE = 10_660_995_311  # spreads the numbers, so that like draws do not get like codes


def to_code(briefing: Briefing) -> str:
    """The code that rebuilds a briefing. It gives the hands away unless they are None."""
    head, tail = _short_form(briefing) if set(_named(briefing)) <= {"", *PRINTED_CARDS} else _long_form(briefing)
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
        raise ModeratiError(f"{shown} has {counted(len(letters), 'character')}; a code has {_HEAD + 1}, or a few more.")
    *digits, check = [_ALPHABET.index(letter) for letter in letters]
    if check != _check(digits) or digits[_HEAD:][-1:] == [0]:
        raise ModeratiError(f"{shown} does not add up: a character is wrong, missing or out of place.")
    head = (_pack(digits[:_HEAD], [_BASE] * _HEAD) * pow(_STRIDE, -1, _BASE**_HEAD) - 1) % _BASE**_HEAD
    tail = _pack(digits[_HEAD:], [_BASE] * len(digits[_HEAD:]))
    if head >= _UNUSED or (head < _LONG_FORM and tail >= prod(_AGREEMENTS)):
        raise ModeratiError(f"{shown} is mistyped, or comes from a newer Moderati.")
    try:
        return _from_short_form(head, tail) if head < _LONG_FORM else _from_long_form(head, tail)
    except ModeratiError as error:
        raise ModeratiError(f"{shown} gives no legal draw, so it may be mistyped. {error}") from error


def _short_form(briefing: Briefing) -> tuple[int, int]:
    if briefing.mission:
        planet, battlefield = ("", *PLANETS).index(briefing.planetary), ("", *BATTLEFIELDS).index(briefing.battlefield)
        head = prod(_DRAW) + _pack((briefing.layout, MISSIONS.index(briefing.mission), planet, battlefield), _MISSION)
    else:
        decks = zip((MAPS, PRIMARIES, PLANETS, BATTLEFIELDS), briefing.cards, strict=True)
        head = _pack((briefing.layout, _deal_number(briefing), *(deck.index(card) for deck, card in decks)), _DRAW)
    return head, _pack((_option_bits(briefing), briefing.rounds or 0, _bans_number(briefing.bans)), _AGREEMENTS)


def _from_short_form(head: int, tail: int) -> Briefing:
    option_bits, rounds, bans = _unpack(tail, _AGREEMENTS)
    options = _options(option_bits)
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


def _named(briefing: Briefing) -> list[str]:
    """The four face-up cards; the hands, if they are dealt or anything follows them; and the extra cards' bans."""
    bans = [card for card in briefing.bans if card not in PRINTED_CARDS]
    hands = [*briefing.hand("blue"), *briefing.hand("green")] or [""] * 4 * bool(bans)
    return [briefing.map, briefing.primary, briefing.planetary, briefing.battlefield, *hands, *bans]


def _numbered() -> dict[int, str]:
    """An extra card's number depends on its id alone, so that adding another changes no code."""
    cards = dict(enumerate(("", *PRINTED_CARDS)))
    first = len(cards)
    for card in (card for card in CARDS if card not in PRINTED_CARDS):
        if (other := cards.setdefault(first + crc32(card.encode()) % (_NUMBERS - first), card)) != card:
            raise ModeratiError(f"A mission code cannot tell {card} from {other}. Give one of them another id.")
    return cards


def _long_form(briefing: Briefing) -> tuple[int, int]:
    numbers, named = {card: number for number, card in _numbered().items()}, _named(briefing)
    if len(named) >= _LONG[-1]:
        raise ModeratiError("Too many extra cards are banned for a mission code to hold.")
    mission = ("", *MISSIONS).index(briefing.mission)
    head = _pack((briefing.layout, mission, _option_bits(briefing), briefing.rounds or 0, len(named)), _LONG)
    bans = _bans_number([card for card in briefing.bans if card in PRINTED_CARDS])
    return _LONG_FORM + head, _pack([*(numbers[card] for card in named), bans], [_NUMBERS] * len(named))


def _from_long_form(head: int, tail: int) -> Briefing:
    layout, mission, option_bits, rounds, count = _unpack(head - _LONG_FORM, _LONG)
    cards, numbers, bans = _numbered(), _unpack(tail, [_NUMBERS] * count), tail // _NUMBERS**count
    if bans >= _AGREEMENTS[-1] or not cards.keys() >= set(numbers):
        raise ModeratiError("It may have an extra card that this copy of Moderati lacks.")
    named = [cards[number] for number in numbers] + [""] * (8 - count)
    return Briefing(
        mission=("", *MISSIONS)[mission],
        map=named[0],
        primary=named[1],
        planetary=named[2],
        battlefield=named[3],
        options=_options(option_bits),
        bans=(*_bans(bans), *named[8:]),
        hands=((named[4], named[5]), (named[6], named[7])) if named[4] else None,
        layout=layout,
        rounds=rounds or None,
    )


def _option_bits(briefing: Briefing) -> int:
    return sum(1 << OPTIONS.index(option) for option in briefing.options)


def _options(bits: int) -> tuple[str, ...]:
    return tuple(option for bit, option in enumerate(OPTIONS) if bits >> bit & 1)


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
    smaller = sum(comb(len(PRINTED_CARDS), size) for size in range(len(bans)))
    return smaller + sum(comb(PRINTED_CARDS.index(card), place) for place, card in enumerate(bans, 1))


def _bans(number: int) -> tuple[str, ...]:
    size = 0
    while number >= comb(len(PRINTED_CARDS), size):
        number -= comb(len(PRINTED_CARDS), size)
        size += 1
    bans = []
    for place in range(size, 0, -1):
        index = max(each for each in range(len(PRINTED_CARDS)) if comb(each, place) <= number)
        number -= comb(index, place)
        bans.append(PRINTED_CARDS[index])
    return tuple(bans)
