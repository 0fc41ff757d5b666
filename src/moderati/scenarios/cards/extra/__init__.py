"""Cards beyond the printed 49. Each card that a file of this folder defines joins its deck."""

from importlib import import_module
from pkgutil import iter_modules

from moderati.engine.effects import Effect


def _defined_in(name: str) -> list[type[Effect]]:
    module = import_module(f"{__name__}.{name}")
    own = [each for each in vars(module).values() if isinstance(each, type) and each.__module__ == module.__name__]
    return [each for each in own if issubclass(each, Effect) and "id" in vars(each)]


EXTRA_CARDS = tuple(card for file in iter_modules(__path__) for card in _defined_in(file.name))
