from tests.cli.conftest import moderati, refusal  # noqa: F401
from tests.support.serving import client  # noqa: F401
