import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def chromium():
    """One for a module, and no longer: while Playwright runs, no other event loop can."""
    from tests.support.browser import open_chromium

    with open_chromium() as browser:
        yield browser
