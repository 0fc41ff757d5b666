import pytest

from tests.support.site import build_site


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder of a site built from this source. Downloads and compiled packs are cached between runs."""
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder
