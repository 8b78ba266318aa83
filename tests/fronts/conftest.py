import pytest

from support.fronts import open_fronts


@pytest.fixture(scope="session")
def fronts(server, tmp_path_factory):
    with open_fronts(tmp_path_factory.mktemp("fronts")) as fronts:
        yield fronts
