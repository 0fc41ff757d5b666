"""parts.svg: the hulls, weapons, markers and gradients that the art refers to by id. A page includes it once."""

import re
from functools import cache
from pathlib import Path


@cache
def definitions() -> str:
    text = Path(__file__).with_name("parts.svg").read_text(encoding="utf-8")
    return re.sub(r"<!--.*?-->|\n *", "", text)


def has_part(name: str) -> bool:
    return f'id="{name}"' in definitions()
