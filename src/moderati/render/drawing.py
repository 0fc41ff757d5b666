"""A small drawing model, and its SVG form. `render.pdf` writes the same drawings as PDF.

x runs right and y runs down. Colours are names from `render.palette`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Literal

from moderati.engine.table import Point
from moderati.render.palette import LIGHT, Palette
from moderati.render.text import printable

FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"  # they share their widths, so text wraps as in the PDF


@dataclass(frozen=True, slots=True)
class Pen:
    fill: str = ""
    stroke: str = ""
    width: float = 0.1
    dash: tuple[float, ...] = ()
    tint: float = 1  # the opacity of the fill


@dataclass(frozen=True, slots=True)
class Path:
    """Runs of straight lines: polygons if closed."""

    runs: Sequence[Sequence[Point]]
    pen: Pen
    closed: bool = False


@dataclass(frozen=True, slots=True)
class Ellipse:
    x: float
    y: float
    rx: float
    ry: float
    pen: Pen


@dataclass(frozen=True, slots=True)
class Text:
    x: float
    y: float  # the baseline
    text: str
    size: float
    colour: str = "ink"
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    halo: str = ""  # an outline that keeps it legible over a busy ground


@dataclass(frozen=True, slots=True)
class Group:
    """Items that are scaled, turned clockwise and then moved together. A page finds it by its class and its data."""

    items: Sequence["Item"]
    at: Point = (0, 0)
    turn: float = 0
    scale: float = 1
    css_class: str = ""
    data: Mapping[str, str] = field(default_factory=dict)
    title: str = ""


Item = Path | Ellipse | Text | Group


@dataclass(frozen=True, slots=True)
class Drawing:
    width: float
    height: float
    items: Sequence[Item]
    title: str
    origin: Point = (0, 0)  # of the top left corner
    unit: str = ""  # "pt" gives the SVG a size on paper; otherwise it fills what holds it
    css_class: str = ""
    data: Mapping[str, str] = field(default_factory=dict)

    def placed(self, x: float, y: float, width: float) -> Group:
        """This drawing as a part of another."""
        scale = width / self.width
        return Group(self.items, (x - self.origin[0] * scale, y - self.origin[1] * scale), scale=scale)


def polygon(points: Sequence[Point], pen: Pen) -> Path:
    return Path([points], pen, closed=True)


def rectangle(x: float, y: float, width: float, height: float, pen: Pen) -> Path:
    return polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], pen)


def line(points: Sequence[Point], pen: Pen) -> Path:
    return Path([points], pen)


def circle(x: float, y: float, radius: float, pen: Pen) -> Ellipse:
    return Ellipse(x, y, radius, radius, pen)


def caption(x: float, y: float, text: str, size: float, colour: str = "ink", halo: str = "") -> Text:
    """Bold text, centred on a point."""
    return Text(x, y + size * 0.36, text, size, colour, "middle", bold=True, halo=halo)


def to_svg(drawing: Drawing, palette: Palette = LIGHT, *, themed: bool = False) -> str:
    """One `<svg>` element, for a file or a page. If `themed`, CSS variables override the palette."""
    colours = _themed(palette) if themed else palette
    root = _attributes(
        xmlns="http://www.w3.org/2000/svg",
        viewBox=_numbers([*drawing.origin, drawing.width, drawing.height]),
        width=drawing.unit and _number(drawing.width) + drawing.unit,
        height=drawing.unit and _number(drawing.height) + drawing.unit,
        role="img",
        aria_label=drawing.title,
        font_family=FONTS,
        stroke_linejoin="round",
        text_rendering="geometricPrecision",
    )
    body = "".join(_elements(drawing.items, colours))
    return f"<svg{root}{_hooks(drawing.css_class, drawing.data)}>{body}</svg>"


def svg_elements(items: Iterable[Item]) -> str:
    """Items for an `<svg>` that a page already has, in the page's theme."""
    return "".join(_elements(items, _themed(LIGHT)))


def _themed(palette: Palette) -> Palette:
    return {name: f"var(--map-{name},{value})" for name, value in palette.items()}


def _elements(items: Iterable[Item], colours: Palette) -> Iterator[str]:
    for item in items:
        if isinstance(item, Path):
            runs = ("M" + _numbers(n for point in run for n in point) + "Z" * item.closed for run in item.runs if run)
            if path := "".join(runs):
                yield f'<path d="{path}"{_paint(item.pen, colours)}/>'
        elif isinstance(item, Ellipse):
            shape = _attributes(cx=item.x, cy=item.y, rx=item.rx, ry=item.ry)
            yield f"<ellipse{shape}{_paint(item.pen, colours)}/>"
        elif isinstance(item, Text):
            yield _text(item, colours)
        else:
            moves = (
                f"translate({_numbers(item.at)})" * (item.at != (0, 0)),
                f"rotate({_number(item.turn)})" * (item.turn != 0),
                f"scale({item.scale:.5g})" * (item.scale != 1),
            )
            yield f"<g{_attributes(transform=' '.join(filter(None, moves)))}{_hooks(item.css_class, item.data)}>"
            if item.title:
                yield f"<title>{_escaped(item.title)}</title>"
            yield from _elements(item.items, colours)
            yield "</g>"


def _text(text: Text, colours: Palette) -> str:
    attributes = _attributes(
        x=text.x,
        y=text.y,
        font_size=text.size,
        fill=colours[text.colour],
        text_anchor="" if text.anchor == "start" else text.anchor,
        font_weight="bold" * text.bold,
    )
    if text.halo:
        attributes += _attributes(stroke=colours[text.halo], stroke_width=text.size / 4, paint_order="stroke")
    return f"<text{attributes}>{_escaped(text.text)}</text>"


def _paint(pen: Pen, colours: Palette) -> str:
    paint = _attributes(fill=colours[pen.fill] if pen.fill else "none", fill_opacity="" if pen.tint == 1 else pen.tint)
    if pen.stroke:
        paint += _attributes(stroke=colours[pen.stroke], stroke_width=pen.width, stroke_dasharray=_numbers(pen.dash))
    return paint


def _hooks(css_class: str, data: Mapping[str, str]) -> str:
    return _attributes(**{"class": css_class}, **{f"data-{key}": value for key, value in data.items()})


def _attributes(**values: str | float) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{_escaped(value) if isinstance(value, str) else _number(value)}"'
        for name, value in values.items()
        if value != ""
    )


def _escaped(text: str) -> str:
    return escape(printable(text))


def _number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def _numbers(values: Iterable[float]) -> str:
    return " ".join(map(_number, values))
