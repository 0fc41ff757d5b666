"""Unpacks a large library when it is first imported."""

import importlib
from collections.abc import Callable, Iterable

from moderati.errors import ModeratiError


class NotDownloadedError(ModeratiError):
    """The first visit ended before this library had come."""


class LaterPacks:
    """A finder for `sys.meta_path`. It only puts the files in place, for the usual finder to find."""

    def __init__(self, names: Iterable[str], unpack: Callable[[str], bool]) -> None:
        self._packed, self._unpack = set(names), unpack

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._packed:
            if not self._unpack(name):
                raise NotDownloadedError("This part of Moderati has not been downloaded yet. Connect, and try again.")
            self._packed.remove(name)
            importlib.invalidate_caches()
