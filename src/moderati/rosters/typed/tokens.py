"""Find the units, weapons, rules and numbers in one typed line."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache, lru_cache

from moderati.armoury import catalogue
from moderati.rosters.normalise import WORD, Words, stems, words
from moderati.rosters.typed.lines import NUMBER, POINTS, number
from moderati.rosters.vocabulary import GENERIC, Reading, Term, terms, weapon_names, weapon_phrases

_LEXEME = re.compile(
    rf"""
    (?P<skip>https?://\S+|\b\d\d?:[0-5]\d\b(?!\s?p(?:ts|oints))
        |\d{{1,2}}\s?(?:stratagem\ points?|SP)\b|\#\s?\d+|\bw/|\b\d(?:st|nd|rd|th)\b)
    |(?P<name>["“„«][^"“”„«»,;+/]{{1,120}}["”“»]|(?<!\w)['\u2018][^\W\d][^"“”,;]{{1,80}}?['’](?!\w))
    |(?P<points>{POINTS}|(?:points|pts)\s?[:=]\s?(?:[1-9]\ \d{{3}}|{NUMBER}))
    |(?P<count>\d{{1,7}}\s?(?:[×*]|x(?!\s?\d)))
    |(?P<times>(?<![^\W\d])[x×*]\s?\d{{1,7}}+)
    |(?P<number>{NUMBER})
    |(?P<word>{WORD})
    |(?P<stop>[,;:/+&()\[\]{{}}|=\t–—•!?]|\s-|-\s|\.(?:\s|$))
    """,
    re.IGNORECASE | re.VERBOSE,
)
_COUNTS = dict(zip(words("one two three four five six seven eight nine"), range(1, 10), strict=True)) | {
    **dict.fromkeys(words("dual double twin pair both"), 2),
    "single": 1,
    "triple": 3,
}
DOUBTS = frozenset(
    words(
        "id was were would might maybe may should could can cant not no without but if they he about instead swap "
        "swapping drop dropping replace thinking vs against like want think sure what any you or because probably "
        "perhaps considering opponent"
    )
)
"""Words after which a unit may not be in the list."""

# Words that show a sentence about the list, rather than a part of it.
_PROSE = DOUBTS | set(words("i im ive ill we is are be will it its this that these those them for to have got so"))
# The Banners that are a kind of another: a Questoris Knight Styrix is a Styrix.
FAMILY = {
    "styrix": "questoris",
    "magaera": "questoris",
    "atrapos": "cerastus",
    "asterius": "acastus",
    "moirax": "armiger",
    "warlord-sinister": "warlord",
    "warmaster-iconoclast": "warmaster",
}
_BARE_KNIGHTS = re.compile(r"(\b(?:\d|two|three|four|five|six) ?[x×]? )(knights?\b)", re.IGNORECASE)
_NO_TERM = Term("")
RULES = ("rule", "force-rule", "trait", "stratagem")
"""The kinds of token that name army rules."""

_UNTELLING = ("noise", "mount", *RULES)
_LONGEST = 8  # words in a phrase
_LEAST_POINTS = 20  # a bare number this large is no count


@dataclass(frozen=True, slots=True)
class Token:
    """`kind` is a Term's, or one of: unit, weapon, count, times, number, points, name, word, prose."""

    kind: str
    text: str
    part: int  # tokens with no comma, dash or bracket between them share a part
    number: int = 0
    term: Term = _NO_TERM
    readings: tuple[Reading, ...] = ()
    guessed: bool = False  # a misspelling, read as the nearest word
    after: str = ""  # the comma, slash or bracket just before it
    # A unit token gathers the words of a title such as "Cerastus Knight Lord Scion".
    chassis: str = ""
    pattern: str = ""
    role: str = ""
    banner: bool = False


@lru_cache(maxsize=2048)
def scan(text: str, chassis: str) -> tuple[Token, ...]:
    """The line's tokens. `chassis` is that of the unit being read, as a weapon's name depends on it."""
    plain = _lex(text)
    tokens = _gather_units(_match(plain, chassis))
    first = next((token for token in tokens if token.chassis), None)
    if not first or first.chassis == chassis:
        return tuple(tokens)
    # The Knights of an Atrapos Banner are listed as Cerastus, and an Asterius may ride with other Acastus.
    if _family(first.chassis) == _family(chassis) and (first.role or (chassis == "acastus" and not first.banner)):
        return tuple(_gather_units(_match(plain, chassis, follow=False)))
    return tuple(_gather_units(_match(plain, first.chassis)))  # "Double plasma Warhound" has its weapons first


def is_chatter(text: str) -> bool:
    """Whether a line is plainly a sentence about something else. This costs far less than `scan`."""
    found = {stem for word in re.findall(WORD, text) for stem in stems(word)}
    return len(found & _PROSE) >= 3 and found.isdisjoint(_telling_words())


def _lex(text: str) -> list[Token]:
    """Numbers and names as they are, and a `word` for each stem, which is its term's value."""
    tokens: list[Token] = []
    part, stops = 0, {}
    for match in _LEXEME.finditer(text):
        kind, found = match.lastgroup or "", match[0]
        if kind == "stop":
            part += 1
            stops[part] = found.strip()
        elif kind == "word":
            tokens += [
                Token(kind, "" if at else found, part, term=Term("", stem)) for at, stem in enumerate(stems(found))
            ]
        elif kind == "name":
            tokens.append(Token(kind, found[1:-1].strip(), part))
        elif kind != "skip":
            value = number(found)
            tokens.append(Token("points" if kind == "number" and value >= _LEAST_POINTS else kind, found, part, value))
        elif found.lower() == "w/":
            tokens.append(Token("word", found, part, term=Term("", "with")))
    firsts = {token.part: index for index, token in reversed(list(enumerate(tokens))) if token.part}
    for part, index in firsts.items():
        tokens[index] = replace(tokens[index], after=stops[part])
    return tokens


def _match(plain: list[Token], chassis: str, follow: bool = True) -> list[Token]:
    """With `follow`, the weapons after the name of a chassis are read as its own."""
    tokens: list[Token] = []
    at, named_in = 0, -1
    while at < len(plain):
        if plain[at].kind != "word":
            token, size = plain[at], 1
        else:
            token, size = _phrase(plain[at : at + _LONGEST], chassis)
            if token.chassis and follow:
                chassis = _narrower(chassis, token.chassis) if named_in == token.part else token.chassis
                named_in = token.part
        tokens.append(token)
        at += size
    return _strays(tokens)


def _phrase(ahead: list[Token], chassis: str) -> tuple[Token, int]:
    """The longest known phrase that starts here, and its length."""
    first = ahead[0]
    run: list[str] = []
    for token in ahead:
        if token.kind != "word" or token.part != first.part:
            break
        run.append(token.term.value)
    weapons = weapon_phrases(chassis) if chassis else {}
    mended = [_mended(stem) for stem in run]
    for size in range(len(run), 0, -1):
        phrase = tuple(mended[:size])
        term, readings = terms().get(phrase), weapons.get(phrase, ())
        if readings or (term and (size == len(run) or _stands_in_a_phrase(term, size))):
            text = " ".join(token.text for token in ahead[:size] if token.text)
            token = Token("weapon", text, first.part, readings=readings, guessed=mended[:size] != run[:size])
            token = replace(token, after=first.after)
            if term and (not readings or term.kind == "pattern" or term.value == "support"):
                token = replace(token, kind=term.kind, term=term, readings=(), chassis=term.chassis)
            return token, size
    if run[0] in _COUNTS:
        return Token("number" if run[0] == "one" else "count", first.text, first.part, _COUNTS[run[0]]), 1
    return replace(first, kind="prose" if run[0] in _PROSE else "word"), 1


def _stands_in_a_phrase(term: Term, size: int) -> bool:
    """A one-word rule, such as Vengeance, is likelier part of a name when other words follow it."""
    return size > 1 or term.kind not in RULES


def _strays(tokens: list[Token]) -> list[Token]:
    """Let a weapon take in a loose `cannon` or `gun` after it, unless that makes it another chassis' weapon."""
    kept: list[Token] = []
    for token in tokens:
        last = kept[-1] if kept and kept[-1].part == token.part else None
        if last and {last.kind, token.kind} == {"weapon", "word"}:
            text = f"{last.text} {token.text}"
            stray = (token if token.kind == "word" else last).term.value
            if stray in GENERIC and token.kind == "word" and words(text) not in weapon_names():
                kept[-1] = replace(last, text=text)
                continue
            if stray in _weapon_words():
                kept[-1] = Token("word", text, token.part, term=Term("", stray))
                continue
        kept.append(token)
    return kept


def _gather_units(tokens: list[Token]) -> list[Token]:
    gathered: list[Token] = []
    for token in tokens:
        if not (unit := _as_unit(token)):
            gathered.append(token)
        elif gathered and (joined := _joined(gathered[-1], unit)):
            gathered[-1] = joined
        else:
            gathered.append(unit)
    return gathered


def _as_unit(token: Token) -> Token | None:
    kind, value = token.term.kind, token.term.value
    if kind not in ("chassis", "pattern", "role", "legend") and not (kind == "noise" and value in _TITLE_WORDS):
        return None
    return replace(
        token,
        kind="unit",
        pattern=value if kind == "pattern" else "",
        role=value if kind == "role" else "",
        banner=value == "banner",
    )


_TITLE_WORDS = ("unit", "knight", "banner")


def _joined(first: Token, second: Token) -> Token | None:
    if first.kind != "unit" or first.part != second.part or (first.pattern and second.pattern):
        return None
    if first.chassis and second.chassis:
        repeated = first.term.kind == second.term.kind == "chassis" and first.chassis == second.chassis
        if repeated or _family(first.chassis) != _family(second.chassis):
            return None
    return replace(
        first,
        text=f"{first.text} {second.text}",
        term=max(first.term, second.term, key=lambda term: (term.kind == "legend", term.value == "knight")),
        guessed=first.guessed or second.guessed,
        chassis=_narrower(first.chassis, second.chassis),
        pattern=first.pattern or second.pattern,
        role=first.role or second.role,
        banner=first.banner or second.banner,
    )


def _family(chassis: str) -> str:
    return FAMILY.get(chassis, chassis)


def _narrower(before: str, now: str) -> str:
    return before if not now or FAMILY.get(before) == now else now


def with_knights_named(text: str) -> tuple[str, str]:
    """In "4 Knights with battlecannon", the weapons tell which Knights. The result is the text, and their chassis."""

    def named(chassis: str) -> str:
        return _BARE_KNIGHTS.sub(rf"\1{chassis} \2", text, count=1)

    def weapons(chassis: str) -> int:
        tokens = scan(named(chassis), "")
        start = next((index for index, token in enumerate(tokens) if token.chassis == chassis), len(tokens))
        return sum(len(token.text) for token in tokens[start:] if token.kind == "weapon")

    if not _BARE_KNIGHTS.search(text) or any(token.chassis in catalogue.BANNER_IDS for token in scan(text, "")):
        return text, ""
    best = max(catalogue.BANNER_IDS, key=weapons)
    return (named(best), best) if weapons(best) else (text, "")


@cache
def _weapon_words() -> frozenset[str]:
    return frozenset(word for name in weapon_names() for word in name) - set(words("with and titan pattern class"))


@cache
def _known_words() -> frozenset[str]:
    shorthand = (word for chassis in catalogue.CHASSIS_IDS for word in words(chassis))
    return frozenset((*shorthand, *_weapon_words(), *(word for phrase in terms() for word in phrase), *_PROSE))


@cache
def _telling_words() -> frozenset[str]:
    named = {word for phrase, term in terms().items() if term.kind not in _UNTELLING for word in phrase}
    return frozenset(named | _weapon_words() | set(words("pts points"))) - _PROSE - set(words("a an of the by and"))


@cache
def _mendable() -> Words:
    kinds = ("chassis", "pattern", "maniple", "flag", "rank")
    named = {word for phrase, term in terms().items() if term.kind in kinds for word in phrase}
    return tuple(sorted(word for word in named | _weapon_words() if len(word) > 4))


@lru_cache(maxsize=4096)
def _mended(stem: str) -> str:
    """The word that a slip of one letter (two, in a long word) was meant to be."""
    if not 5 < len(stem) < 20 or stem in _known_words():
        return stem
    slips = {word: _slips(stem, word) for word in _mendable() if word[0] == stem[0]}
    near = [word for word, count in slips.items() if count <= (2 if len(stem) > 8 else 1)]
    # Of two as near, the one with the same letters: "revaer" is a Reaver, not a reaper.
    return min(near, key=lambda word: (slips[word], sorted(word) != sorted(stem)), default=stem)


def _slips(typed: str, word: str) -> int:
    """How many letters are wrong, missing, added or swapped."""
    shared = sum(block.size for block in SequenceMatcher(None, typed, word).get_matching_blocks())
    return max(len(typed), len(word)) - shared


def is_weapon_word(stem: str) -> bool:
    return stem in _weapon_words()
