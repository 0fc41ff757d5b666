"""A QR code, as part of a drawing."""

from itertools import groupby

import segno

from moderati.render.drawing import Group, Path, Pen


def qr_square(address: str, x: float, y: float, side: float) -> Group:
    matrix, bars = segno.make_qr(address, error="m").matrix, []
    for row, modules in enumerate(matrix):
        at = 0
        for dark, run in groupby(modules):
            start, at = at, at + len(list(run))
            if dark:
                bars.append([(start, row), (at, row), (at, row + 1), (start, row + 1)])
    return Group([Path(bars, Pen("ink"), closed=True)], at=(x, y), scale=side / len(matrix))
