from tests.support.browser import club  # noqa: F401
from tests.support.serving import client  # noqa: F401
