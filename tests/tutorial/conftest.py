import pytest
from site_building import ROOT, build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder of the real site, and the finished command that built it."""
    folder = tmp_path_factory.mktemp("site")
    return folder, build(ROOT, "--output", folder)


@pytest.fixture(scope="session")
def site(built):
    return built[0]
