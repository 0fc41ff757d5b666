"""Areas of unions, and quick tests against upright boxes."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, hypot

from moderati.geometry.outline import Outline
from moderati.geometry.plane import Box, merged


def union_area(shapes: Sequence[Outline], step: float = 0.25) -> float:
    """The area under any of the shapes, summed in level slices that end at every corner and are `step` deep at most.

    It is exact but for the slices in which two sloping edges cross.
    """
    area = 0.0
    for low, high in pairwise(sorted({y for shape in shapes for _, y in shape.points})):
        present = [shape for shape in shapes if shape.box[1] < high and shape.box[3] > low]
        slices = ceil((high - low) / step) if len(present) > 1 else 1
        for index in range(slices):
            spans: list[tuple[float, float]] = []
            for shape in present:
                xs = shape.crossings(low + (high - low) * (index + 0.5) / slices)
                spans += zip(xs[::2], xs[1::2], strict=True)
            area += sum(end - start for start, end in merged(spans)) * (high - low) / slices
    return area


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def box_gap(first: Box, second: Box) -> float:
    across, along = max(first[0] - second[2], second[0] - first[2]), max(first[1] - second[3], second[1] - first[3])
    return hypot(across if across > 0.0 else 0.0, along if along > 0.0 else 0.0)


def cuts_box(edges: Sequence[Box], box: Box) -> bool:
    """Whether any of the segments meets the box."""
    left, low, right, high = box
    for x0, y0, x1, y1 in edges:
        if x0 < left > x1 or x0 > right < x1 or y0 < low > y1 or y0 > high < y1:
            continue
        dx, dy = x1 - x0, y1 - y0
        aside = (left + right - 2 * x0) * dy - (low + high - 2 * y0) * dx
        if abs(aside) <= (right - left) * abs(dy) + (high - low) * abs(dx):
            return True
    return False


def meets_box(shape: Outline, box: Box) -> bool:
    x0, y0, x1, y1 = shape.box
    if x0 > box[2] or x1 < box[0] or y0 > box[3] or y1 < box[1]:
        return False
    return cuts_box(shape.edges, box) or shape.encloses(box[0], box[1])
