"""How a force is named in a sentence or a list."""

import re


def with_points(name: str, points: int) -> str:
    """ "Axiom, 1,240 points". A name that states them already, such as "Legio of 1,240 points", stays as it is."""
    stated = {number.replace(",", "") for number in re.findall(r"\d+(?:,\d{3})*", name)}
    return name if str(points) in stated else f"{name}, {points:,} point{'s' * (points != 1)}"
