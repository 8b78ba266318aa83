"""One real server on a free loopback port, shared by the tests that ask for it.

The fixtures import late, so that the tests of one layer do not load the layers above it.
"""

import gc

import pytest

# Numba and pytest keep many objects alive, so collecting at the default rate is costly.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def no_probe_is_dropped(caplog):
    """The solver's last check drops an illegal probe and logs it. No path may rely on that."""
    yield
    assert not [r.message for r in caplog.get_records("call") if "illegal probe" in r.message]


@pytest.fixture(scope="session")
def server():
    """Its warm-up loads the kernels for the whole process, so later servers need none."""
    from nextprobe_server.service import Service
    from nextprobe_server.serving import Server
    from nextprobe_solver import Solver

    with Server(Service()) as server, pytest.MonkeyPatch.context() as patch:
        patch.setattr(Solver, "warm_up", lambda self: None)
        yield server


@pytest.fixture(scope="session")
def client(server):
    from nextprobe import Client

    with Client(server.address) as client:
        yield client


@pytest.fixture(scope="session")
def connection(server):
    """For requests that the client would not build."""
    from nextprobe.connection import Connection

    with Connection(server.address) as connection:
        yield connection


@pytest.fixture(scope="session")
def catalog():
    from nextprobe_solver import Catalog

    return Catalog()


@pytest.fixture
def word_game(catalog):
    """Builds Wordle on the secrets in a string, with further `words` fields and rules."""

    def build(secrets, extra_probes="", weights=(), **rules):
        words = {"secrets": secrets.split(), "extra_probes": extra_probes.split()}
        return catalog.game("wordle", rules={"words": words | {"weights": weights}, **rules})

    return build
