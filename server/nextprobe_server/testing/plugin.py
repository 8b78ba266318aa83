"""Defines the fixtures. Every run of pytest loads this file, so their imports are deferred."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from nextprobe import Client
    from nextprobe_server.serving import Server
    from nextprobe_solver import Solver


@pytest.fixture(scope="session")
def nextprobe_solver() -> "Solver":
    """Provide a solver in this process. Override it to give the server other games or books."""
    from nextprobe_solver import Solver

    return Solver()


@pytest.fixture(scope="session")
def nextprobe_server(nextprobe_solver: "Solver") -> Iterator["Server"]:
    """Run a gRPC server on a free loopback port. Its `address` is HOST:PORT."""
    from nextprobe_server.service import Service
    from nextprobe_server.serving import Server

    with Server(Service(nextprobe_solver)) as server:
        yield server


@pytest.fixture(scope="session")
def nextprobe_client(nextprobe_server: "Server") -> Iterator["Client"]:
    """Provide a client of `nextprobe_server`."""
    from nextprobe import Client

    with Client(nextprobe_server.address) as client:
        yield client
