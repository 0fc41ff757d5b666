"""What a first tap would otherwise wait for, done in short pieces while the player reads Home."""

import gc
from collections.abc import Iterable, Iterator
from importlib import import_module

from moderati.ui.templating import environment


def warm_up(modules: Iterable[str]) -> Iterator[object]:
    """It yields after each piece, so that a request can have its turn."""
    yield from map(import_module, modules)
    jinja = environment()
    yield from map(jinja.get_template, jinja.list_templates(filter_func=lambda name: name.startswith("table/")))
    yield _store_and_read_a_sheet()
    # All this lives for ever, and a tap should not wait while it is searched for garbage.
    gc.freeze()


def _store_and_read_a_sheet() -> object:
    """cattrs compiles the code for a class when it first meets one."""
    from moderati.engine.codec import decode
    from moderati.games.table.sheets.draft import USUAL_SHOT, Draft, Entry, Outcome, to_json

    attack = Entry(kind="fire", unit="", shot=USUAL_SHOT, outcomes={"": Outcome()})
    return decode(to_json(Draft(phase="combat", entries=[attack])), Draft)
