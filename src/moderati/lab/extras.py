"""The lab's optional packages."""

from importlib.util import find_spec

from moderati.errors import ModeratiError


def require(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise ModeratiError(f'{purpose} needs the extra "{extra}": pip install "moderati[{extra}]".')
