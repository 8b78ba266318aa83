import logging

import pytest

from support.web import running


@pytest.fixture(scope="session")
def web(server):
    """A server with every front."""
    with running() as fronts:
        fronts.warm_up()
        yield fronts


@pytest.fixture(scope="session")
def address(web):
    return web.http_address


@pytest.fixture(autouse=True)
def _nothing_is_logged_as_a_fault(server, caplog):
    yield
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.WARNING]
