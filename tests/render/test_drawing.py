import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from moderati.render.drawing import Drawing, Group, Pen, Text, circle, to_svg
from moderati.render.fonts import runs, text_width
from moderati.render.palette import DARK, LIGHT
from moderati.render.pdf import to_pdf
from moderati.render.typesetting import shortened, wrapped

AWKWARD = '</text><script>&"\x00\ud800'


def test_text_stays_text_in_svg():
    group = Group([Text(0, 0, AWKWARD, 1)], title=AWKWARD, data={"unit": AWKWARD})
    root = ElementTree.fromstring(to_svg(Drawing(9, 9, [group], AWKWARD)))
    assert [element.tag.partition("}")[2] for element in root.iter()] == ["svg", "g", "title", "text"]
    assert root[0][1].text.strip() == root[0].get("data-unit").strip() == '</text><script>&"'


def test_only_a_themed_svg_takes_css_variables():
    drawing = Drawing(9, 9, [circle(1, 1, 1, Pen("blue"))], "A dot")
    assert f'fill="{LIGHT["blue"]}"' in to_svg(drawing)
    assert f'fill="var(--map-blue,{DARK["blue"]})"' in to_svg(drawing, DARK, themed=True)


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_colours_of_text_have_enough_contrast(palette):
    for ink in ("ink", "muted", "brass", "blue", "green", "harm", "effect"):
        for ground in ("paper", "panel", "ground"):
            dark, light = sorted(luminance(palette[name]) for name in (ink, ground))
            assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, ground)


def test_other_scripts_get_a_font_that_has_them():
    pieces = list(runs("Zoë Молот 鉄槌 망치"))
    assert "".join(text for _, text in pieces) == "Zoë Молот 鉄槌 망치"
    assert all(text.encode("cp1252") for font, text in pieces if font == "Helvetica")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_a_pdf_holds_its_words_as_text():
    words = "(Zoë) \\ <b> Молот"
    pdf = to_pdf(Drawing(300, 50, [Text(10, 30, words, 12)], words))
    read = subprocess.run(["pdftotext", "-enc", "UTF-8", "-", "-"], input=pdf, capture_output=True, check=True)
    assert read.stdout.decode().strip() == words


def test_wrapping_keeps_every_word_inside_the_width():
    text = "Each side keeps one of its two Secondaries; show both together."
    rows = list(wrapped(text, 10, 90))
    assert " ".join(rows) == text
    assert max(text_width(row, 10) for row in rows) <= 90
    assert text_width(shortened("W" * 500, 10, 90), 10) <= 90
