"""The fixtures. Every run of pytest loads this, so each imports what it needs only when used."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from nextprobe import Client
    from nextprobe_server.serving import Server
    from nextprobe_solver import Solver


@pytest.fixture(scope="session")
def nextprobe_solver() -> "Solver":
    """A solver in this process. Override it to give the server other games or books."""
    from nextprobe_solver import Solver

    return Solver()


@pytest.fixture(scope="session")
def nextprobe_server(nextprobe_solver: "Solver") -> Iterator["Server"]:
    """A live gRPC server on a free loopback port. Its `address` is HOST:PORT."""
    from nextprobe_server.service import Service
    from nextprobe_server.serving import Server

    with Server(Service(nextprobe_solver)) as server:
        yield server


@pytest.fixture(scope="session")
def nextprobe_client(nextprobe_server: "Server") -> Iterator["Client"]:
    """A client of `nextprobe_server`."""
    from nextprobe import Client

    with Client(nextprobe_server.address) as client:
        yield client
