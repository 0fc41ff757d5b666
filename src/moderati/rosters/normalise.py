"""Reduce a name to plain words, so that `Vulcan Mega-Bolters [WH]` and `vulcan megabolter` are the same."""

import re
import unicodedata
from functools import lru_cache

from moderati.inputs.files import composed

Words = tuple[str, ...]

WORD = r"[^\W\d_]+(?:['’][^\W\d_]+)*"
COLOUR_CODE = r"\x1b\[[\d;]*m"  # left in text that was copied from a terminal

_MARKS = re.compile(r"\[(?:WH|WHD|RVR|WLD|WBG|WM|DW|WB)\]|(?<!=)=[a-z]++= (?=\w)|\(\d+ dice\)", re.IGNORECASE)
_SPELLINGS = {
    "ærthegn": "aerthegn",
    "armor": "armour",
    "batteline": "battleline",
    "battlecannon": "battle cannon",
    "bellicosa": "belicosa",
    "blastgun": "blast gun",
    "chaincleaver": "chain cleaver",
    "chainfist": "chain fist",
    "chainsword": "chain sword",
    "direwolf": "dire wolf",
    "direwolve": "dire wolf",
    "exoplanar": "exo planar",
    "favored": "favoured",
    "flamecannon": "flame cannon",
    "ironclad": "iron clad",
    "laserblaster": "laser blaster",
    "lazer": "laser",
    "lighting": "lightning",
    "megabolter": "mega bolter",
    "meltagun": "melta gun",
    "porhpyrion": "porphyrion",
    "powerclaw": "power claw",
    "powerfist": "power fist",
    "rapidfire": "rapid fire",
    "regi": "regia",
    "senior": "seniore",
    "seniori": "seniore",
    "sinistraamanu": "sinistramanu",
    "turbolaser": "turbo laser",
    "wolve": "wolf",
}


def unmarked(text: str) -> str:
    """Without BattleScribe's tags for the chassis or the Legio that an entry belongs to."""
    return _MARKS.sub("", text.replace("=Audax= Ursus Claw", "Ursus Claw Audax"))


def words(text: str) -> Words:
    return tuple(stem for word in re.findall(WORD, unmarked(text)) for stem in stems(word))


@lru_cache(maxsize=4096)
def stems(word: str) -> Words:
    """One typed word in lower case, with no accent and no plural; a compound gives its parts."""
    plain = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word.casefold())))
    if len(plain) > 3 and not plain.endswith("ss"):
        plain = plain.removesuffix("s")
    return tuple(_SPELLINGS.get(plain, plain).split())


def label(text: str, limit: int = 120) -> str:
    """A user's name for something, on one line, with no control characters, and of a length fit to show."""
    plain = composed(re.sub(COLOUR_CODE, "", text[: limit * 4]))
    shown = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in plain)
    return " ".join("".join(shown).split())[:limit]
