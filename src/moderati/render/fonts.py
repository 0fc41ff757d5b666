"""Fonts for PDF, and the widths of text. Helvetica writes Western European text; other scripts borrow a font."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from platformdirs import user_data_path
from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from moderati.render.text import printable

_BROAD_FONTS = (
    "dejavusans.ttf",
    "arial unicode.ttf",
    "arial.ttf",
    "notosans-regular.ttf",
    "liberationsans-regular.ttf",
)
_FONT_FOLDERS = ("/System/Library/Fonts", "/Library/Fonts", "/usr/share/fonts", "C:/Windows/Fonts")
# PDF readers supply these themselves; each is listed with an encoding that tells which letters it has.
_EAST_ASIAN = (("HeiseiKakuGo-W5", "shift_jis"), ("STSong-Light", "gbk"), ("HYGothic-Medium", "euc_kr"))
_LOOK_ALIKES = str.maketrans({"−": "–", "\u2033": '"'})


def runs(text: str, bold: bool = False) -> Iterator[tuple[str, str]]:
    """The text in pieces, each with a font that can write it. A letter that no font has becomes a question mark."""
    usual = "Helvetica-Bold" if bold else "Helvetica"
    if text.isascii() and text.isprintable():
        yield usual, text
        return
    for font, letters in groupby(printable(text).translate(_LOOK_ALIKES), _font_for):
        piece = "".join(letters)
        yield (usual, "?" * len(piece)) if font is None else (font or usual, piece)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(pdfmetrics.stringWidth(piece, font, size) for font, piece in runs(text, bold))


@cache
def _font_for(letter: str) -> str | None:
    if letter.encode("cp1252", "ignore"):
        return ""
    if (broad := _broad_font()) and ord(letter) in broad.face.charToGlyph:
        return str(broad.fontName)
    for name, encoding in _EAST_ASIAN:
        if letter.encode(encoding, "ignore"):
            pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return None


@cache
def _broad_font() -> TTFont | None:
    """The installed font that is likeliest to have Greek, Cyrillic and the rest of Latin."""
    folders = [*map(Path, (*_FONT_FOLDERS, *rl_config.TTFSearchPath)), user_data_path("fonts")]
    installed = {file.name.lower(): file for folder in folders if folder.is_dir() for file in folder.rglob("*.ttf")}
    for name in filter(installed.__contains__, _BROAD_FONTS):
        try:
            font = TTFont("Broad", installed[name])
        except (TTFError, OSError):
            continue
        pdfmetrics.registerFont(font)
        return font
    return None
