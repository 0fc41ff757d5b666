"""Drawings as PDF, one to a page."""

from collections.abc import Iterable
from io import BytesIO
from typing import Final

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from moderati.render.drawing import Drawing, Ellipse, Item, Path, Pen, Text
from moderati.render.fonts import runs, text_width
from moderati.render.palette import LIGHT
from moderati.render.text import printable

_FILL: Final = 0
_OUTLINE: Final = 1


def to_pdf(*pages: Drawing, subject: str = "Adeptus Titanicus") -> bytes:
    """A drawing's units are taken as points. The same drawings give the same bytes."""
    file = BytesIO()
    canvas = Canvas(file, invariant=True, pageCompression=True)
    canvas.setTitle(printable(pages[0].title))
    canvas.setAuthor("Moderati")
    canvas.setCreator("Moderati")
    canvas.setSubject(subject)
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.transform(1, 0, 0, -1, -page.origin[0], page.height + page.origin[1])
        canvas.setLineJoin(1)
        _draw(canvas, page.items)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, items: Iterable[Item]) -> None:
    for item in items:
        canvas.saveState()
        if isinstance(item, Path):
            _path(canvas, item)
        elif isinstance(item, Ellipse):
            stroke, fill = _take(canvas, item.pen)
            canvas.ellipse(item.x - item.rx, item.y - item.ry, item.x + item.rx, item.y + item.ry, stroke, fill)
        elif isinstance(item, Text):
            _text(canvas, item)
        else:
            canvas.translate(*item.at)
            canvas.rotate(item.turn)
            canvas.scale(item.scale, item.scale)
            _draw(canvas, item.items)
        canvas.restoreState()


def _take(canvas: Canvas, pen: Pen) -> tuple[bool, bool]:
    if pen.fill:
        canvas.setFillColor(HexColor(LIGHT[pen.fill]), alpha=pen.tint)
    if pen.stroke:
        canvas.setStrokeColor(HexColor(LIGHT[pen.stroke]))
        canvas.setLineWidth(pen.width)
        canvas.setDash(list(pen.dash))
    return bool(pen.stroke), bool(pen.fill)


def _path(canvas: Canvas, item: Path) -> None:
    if not any(item.runs):
        return
    path = canvas.beginPath()
    for first, *rest in filter(None, item.runs):
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        if item.closed:
            path.close()
    canvas.drawPath(path, *_take(canvas, item.pen), fillMode=1)


def _text(canvas: Canvas, text: Text) -> None:
    shift = {"start": 0, "middle": 0.5, "end": 1}[text.anchor] * text_width(text.text, text.size, text.bold)
    canvas.transform(1, 0, 0, -1, text.x - shift, text.y)
    _take(canvas, Pen(text.colour, text.halo, text.size / 4))
    for outlined in (True, False) if text.halo else (False,):
        canvas.saveState()
        writer = canvas.beginText()
        writer.setTextRenderMode(_OUTLINE if outlined else _FILL)
        for font, piece in runs(text.text, text.bold):
            writer.setFont(font, text.size)
            writer.textOut(piece)
        canvas.drawText(writer)
        canvas.restoreState()
