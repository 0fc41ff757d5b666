import pytest

from moderati.games.clash import timer
from tests.support.browser import club  # noqa: F401
from tests.support.serving import client  # noqa: F401


@pytest.fixture
def clock(monkeypatch):
    """The server's clock, as a list of one number of seconds."""
    now = [1_000_000.0]
    monkeypatch.setattr(timer, "time", lambda: now[0])
    return now
