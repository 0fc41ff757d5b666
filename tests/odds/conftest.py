from tests.cli.conftest import moderati, refusal  # noqa: F401
