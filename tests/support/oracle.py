"""Our shapes as shapely sees them, and seeded random ones to compare."""

from math import cos, sin, tau

import numpy as np
import shapely
from hypothesis import settings
from hypothesis import strategies as st
from shapely import affinity

from moderati.geometry.outline import Outline
from moderati.geometry.oval import Oval

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
lucks = st.randoms(use_true_random=True)


def drawn(shape, corners=720):
    """With 720 corners a base is within 4e-5 of its ellipse, and with 8,000 within 3e-7."""
    if isinstance(shape, Outline):
        kind = {1: shapely.MultiPoint, 2: shapely.LineString}.get(len(shape.points), shapely.Polygon)
        return kind(shape.points)
    if not shape.radius:
        return shapely.Point(shape.x, shape.y)
    angles = np.linspace(0, tau, corners, endpoint=False)
    ellipse = shapely.Polygon(np.column_stack([shape.along * np.cos(angles), shape.across * np.sin(angles)]))
    return affinity.translate(affinity.rotate(ellipse, shape.facing, origin=(0, 0)), shape.x, shape.y)


def any_oval(luck, spread=14):
    across, along = luck.choice([(120, 92), (105, 70), (170, 105), (80, 80), (25, 25)])
    return Oval(luck.uniform(0, spread), luck.uniform(0, spread), across / 50.8, along / 50.8, luck.uniform(0, 360))


def any_polygon(luck, spread=14):
    """A star, usually concave, wound either way."""
    x, y, count = luck.uniform(0, spread), luck.uniform(0, spread), luck.randrange(4, 10)
    rays = [(tau * (index + luck.uniform(0, 0.8)) / count, luck.uniform(0.7, 5)) for index in range(count)]
    return Outline([(x + out * cos(angle), y + out * sin(angle)) for angle, out in rays][:: luck.choice((1, -1))])


def any_shape(luck):
    kind = luck.randrange(7)
    if kind == 0:
        return Outline(any_polygon(luck).points[: luck.choice((1, 2))])
    return any_oval(luck) if kind < 4 else any_polygon(luck)
