"""When a process that only plays battles looks for garbage.

Left alone, Python would look dozens of times in each battle, mostly through the bots' tables, and find next to nothing.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time

_SECONDS_BETWEEN = 30  # by time, since a slow bot leaves more in each battle
_MOST_NEW_OBJECTS = 1_000_000  # in case someone's own bot leaves a great deal

_last_look = 0.0


def tidy_rarely() -> None:
    gc.set_threshold(_MOST_NEW_OBJECTS)


@contextmanager
def tidying_rarely() -> Iterator[None]:
    """For a process that has other work afterwards."""
    usual = gc.get_threshold()
    tidy_rarely()
    try:
        yield
    finally:
        if usual[0] != _MOST_NEW_OBJECTS:  # or else whoever raised it will put it back
            gc.set_threshold(*usual)


def after_a_battle() -> None:
    global _last_look
    if process_time() - _last_look > _SECONDS_BETWEEN:
        gc.collect()
        _last_look = process_time()
