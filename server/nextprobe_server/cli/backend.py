"""Opens what answers a command: a service in this process, or the server that `--server` names."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nextprobe import AuthenticationError, BadRequestError
from nextprobe.connection import Connection
from nextprobe.endpoint import is_local
from nextprobe_server.cli import output
from nextprobe_server.service import Service
from nextprobe_solver import Catalog, InputError, Solver

Backend = Service | Connection

_TOKEN = "NEXTPROBE_TOKEN"
_OPTION_OF_FIELD = {"address": "--server", "tls_ca": "--tls-ca", "token": _TOKEN}


@contextmanager
def open_backend(arguments: Namespace) -> Iterator[Backend]:
    server = arguments.server
    tls = arguments.tls
    tls_ca = arguments.tls_ca
    games = vars(arguments).get("games")
    books = vars(arguments).get("books")
    if not server:
        if tls or tls_ca:
            raise InputError("it needs --server HOST:PORT", "--tls" if tls else "--tls-ca")
        yield Service(Solver(Catalog(games), books_dir=books))
        return
    if books:
        raise InputError("a server uses its own books; give --books to nextprobe serve", "--books")
    if token() and tls is None and tls_ca is None and not is_local(server):
        raise InputError(
            f"the token would cross the network to {server} in the clear; "
            "give --tls, or --no-tls if that network is trusted",
            _TOKEN,
        )
    try:
        with _connect(server, tls, tls_ca) as connection:
            yield connection
    except AuthenticationError as error:
        problem = "refuses the token" if token() else "needs a token; put one from its operator"
        message = f"the server at {server} {problem} in {_TOKEN}"
        raise AuthenticationError(error.code, message) from None


def token() -> str:
    """Read the bearer token. It has no flag, as every user of a machine can see a command line."""
    return os.environ.get(_TOKEN, "").strip()


def _connect(address: str, tls: bool | None, tls_ca: Path | None) -> Connection:
    """Connect with no deadline, since a proof may be long and a person can press Ctrl-C."""
    try:
        return _WaitingConnection(
            address, timeout=None, tls=tls, tls_ca=tls_ca, token=token(), wait_when_busy=True
        )
    except BadRequestError as error:
        raise InputError(error.problem, _OPTION_OF_FIELD[error.field]) from None


class _WaitingConnection(Connection):
    """This connection announces its first wait for a busy server."""

    _has_waited = False

    def _wait(self, seconds: float) -> None:
        if not self._has_waited:
            self._has_waited = True
            output.note("the server is busy; waiting for it (Ctrl-C gives up)")
        super()._wait(seconds)
