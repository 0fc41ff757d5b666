import pytest

from tests.support.companion import TableGame
from tests.support.serving import in_process


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with in_process(tmp_path_factory.mktemp("data")) as client:
        yield client


@pytest.fixture
def stage(client):
    return lambda *units_and_effects, **options: TableGame.stage(client, *units_and_effects, **options)
