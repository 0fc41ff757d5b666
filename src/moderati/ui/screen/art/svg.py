"""SVG elements as strings, and the few colour and shape sums that the art needs. The light is from the top left."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise, starmap
from math import cos, dist, hypot, sin, tau
from random import Random

from moderati.engine.table import Point
from moderati.geometry.outline import Outline
from moderati.geometry.plane import direction
from moderati.render.text import printable

Shape = Sequence[Point]
Disc = tuple[float, float, float]

OUTLINE = "#0b0d11"
_LIGHT = (-0.6, -0.8)


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """`children` are markup. In an attribute's name, `_` stands for a hyphen, and is dropped from the end."""
    written = "".join(starmap(_attribute, attributes.items()))
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


@lru_cache(maxsize=2048)  # every page draws the same models again
def _attribute(key: str, value: str | float) -> str:
    text = plain(value) if isinstance(value, str) else number(value)
    return f' {key.rstrip("_").replace("_", "-")}="{text}"' if value != "" else ""


def plain(text: str) -> str:
    return escape(printable(text))


def placed(x: float, y: float, turn: float = 0, scale: float = 1) -> str:
    """A transform."""
    return (
        f"translate({number(x)} {number(y)})"
        + f"rotate({turn:.1f})" * bool(turn)
        + f"scale({scale:.3g})" * (scale != 1)
    )


def use(part: str, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1, **attributes: str | float) -> str:
    """One of parts.svg."""
    return tag("use", href=f"#{part}", transform=placed(x, y, turn, scale), **attributes)


def _short(hundredths: Iterable[int]) -> str:
    """Path data as briefly as SVG allows, since a table has thousands of points."""
    return (
        "".join(f" {each / 100:g}" for each in hundredths).replace(" 0.", " .").replace(" -0.", "-.").replace(" -", "-")
    )


def _run(points: Shape) -> str:
    exact = [(round(x * 100), round(y * 100)) for x, y in points]
    steps = (each for (x0, y0), (x1, y1) in pairwise(exact) for each in (x1 - x0, y1 - y0))
    return f"M{_short(exact[0]).lstrip()}l{_short(steps).lstrip()}"


def polygons(shapes: Iterable[Shape], fill: str = "none", **attributes: str | float) -> str:
    runs = "".join(_run(shape) + "Z" for shape in shapes)
    return runs and tag("path", d=runs, fill=fill, **attributes)


def lines(runs: Iterable[Shape], stroke: str, width: float, **attributes: str | float) -> str:
    drawn = "".join(map(_run, runs))
    return drawn and tag("path", d=drawn, fill="none", stroke=stroke, stroke_width=width, **attributes)


def discs(circles: Iterable[Disc], fill: str = "none", **attributes: str | float) -> str:
    """As one path. For a gradient on each, use `disc`."""
    drawn = "".join(f"M{x:.2f} {y - r:.2f}a{_short([round(r * 100)] * 2).lstrip()} 0 1 0 .01 0" for x, y, r in circles)
    return drawn and tag("path", d=drawn, fill=fill, **attributes)


def disc(x: float, y: float, radius: float, fill: str = "none", **attributes: str | float) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def shade(colour: str, amount: float) -> str:
    """Towards white as `amount` nears 1, and towards a cool black as it nears -1."""
    towards = (255, 252, 240) if amount > 0 else (8, 10, 18)
    channels = zip(bytes.fromhex(colour[1:]), towards, strict=True)
    return "#" + bytes(round(own + (other - own) * min(1, abs(amount))) for own, other in channels).hex()


def edges(shape: Shape) -> Iterator[tuple[Point, Point]]:
    return pairwise([*shape, shape[0]])


def clockwise(shape: Shape) -> list[Point]:
    """As seen on screen, and with no corner repeated. `inset` and `slopes` need it so."""
    corners = [a for a, b in edges(shape) if a != b] or [shape[0]]
    return corners if sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(corners)) > 0 else corners[::-1]


def centre(shape: Shape) -> Point:
    return sum(x for x, _ in shape) / len(shape), sum(y for _, y in shape) / len(shape)


def shifted(shape: Shape, dx: float, dy: float) -> list[Point]:
    return [(x + dx, y + dy) for x, y in shape]


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def inset(shape: Shape, gap: float) -> list[Point]:
    corners = []
    for before, (x, y), after in zip([shape[-1], *shape], shape, [*shape[1:], shape[0]], strict=False):
        (ax, ay), (bx, by) = direction(*before, x, y), direction(x, y, *after)
        mitre = gap / max(0.4, 1 + ax * bx + ay * by)
        corners.append((x - (ay + by) * mitre, y + (ax + bx) * mitre))
    return corners


def along(shape: Shape, gap: float) -> list[Point]:
    """Points round an outline, about `gap` apart, with one on every corner."""
    return [
        between(a, b, n / count)
        for a, b in edges(shape)
        for count in [max(1, round(dist(a, b) / gap))]
        for n in range(count)
    ]


def lit(a: Point, b: Point) -> float:
    """How squarely a slope that rises from this edge faces the light, from -1 to 1."""
    dx, dy = direction(*a, *b)
    return dy * _LIGHT[0] - dx * _LIGHT[1]


def slopes(foot: Shape, top: Shape, colour: str, relief: float = 0.4) -> str:
    """The faces between two outlines, each lit by its bearing. With a negative `relief` they lead down."""
    faces: dict[str, list[Shape]] = {}
    for (a, b), (c, d) in zip(edges(foot), edges(top), strict=True):
        light = round(lit(a, b) * 3) / 3 * relief
        faces.setdefault(shade(colour, light * (0.7 if light > 0 else 1.3)), []).append((a, b, d, c))
    return "".join(polygons(shapes, tone) for tone, shapes in faces.items())


def cast_shadow(shape: Shape, height: float) -> str:
    length = min(1.5, 0.15 + 0.2 * height)
    dx, dy = -_LIGHT[0] * length, -_LIGHT[1] * length
    swept = [(a, (a[0] + dx, a[1] + dy), (b[0] + dx, b[1] + dy), b) for a, b in edges(shape) if lit(a, b) < 0]
    return polygons(swept, "#04060c", opacity=0.38)


def scatter(shape: Shape, luck: Random, gap: float, margin: float = 0, most: int = 120) -> list[Point]:
    """Points inside a shape, on a shaken grid, and `margin` clear of its edge."""
    area = Outline(shape)
    x0, y0, x1, y1 = area.box
    gap = max(gap, ((x1 - x0) * (y1 - y0) / most) ** 0.5, hypot(x1 - x0, y1 - y0) / most)
    found = [
        (x0 + gap * (column + luck.uniform(0.1, 0.9)), y0 + gap * (row + luck.uniform(0.1, 0.9)))
        for row in range(int((y1 - y0) / gap) + 1)
        for column in range(int((x1 - x0) / gap) + 1)
    ]
    return [each for each in found if area.encloses(*each) and dist(each, area.nearest_edge_point(*each)) >= margin]


def lump(x: float, y: float, radius: float, luck: Random, corners: int = 5, rough: float = 0.4) -> list[Point]:
    """An uneven polygon, clockwise."""
    start = luck.random() * tau
    spokes = ((radius * (1 - rough * luck.random()), start + tau * n / corners) for n in range(corners))
    return [(x + reach * cos(angle), y + reach * sin(angle)) for reach, angle in spokes]


def crack(x: float, y: float, length: float, luck: Random, bends: int = 5) -> list[Point]:
    angle, points = luck.random() * tau, [(x, y)]
    for _ in range(bends):
        swerve = angle + luck.uniform(-0.9, 0.9)
        x, y = x + cos(swerve) * length / bends, y + sin(swerve) * length / bends
        points.append((x, y))
    return points
