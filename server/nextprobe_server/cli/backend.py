"""What answers a command: this process, or the server that `--server` names."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nextprobe import AuthenticationError, BadRequestError
from nextprobe.connection import Connection
from nextprobe_server.cli import output
from nextprobe_server.cli.environment import TOKEN_VARIABLE, given_token
from nextprobe_server.service import Service
from nextprobe_solver import Advice, Catalog, InputError, Notebook, Solver

Backend = Service | Connection

_AS_TYPED = {"address": "--server", "tls_ca": "--tls-ca", "token": TOKEN_VARIABLE}


@contextmanager
def open_backend(arguments: Namespace) -> Iterator[Backend]:
    books, tls, tls_ca = map(vars(arguments).get, ("books", "tls", "tls_ca"))
    if not arguments.server:
        if tls or tls_ca:
            raise InputError("it needs --server HOST:PORT", "--tls" if tls else "--tls-ca")
        yield Service(_CompilingSolver(Catalog(arguments.games), books_dir=books))
        return
    if books:
        raise InputError("a server uses its own books; give --books to nextprobe serve", "--books")
    try:
        with _connect(arguments.server, bool(tls), tls_ca) as connection:
            yield connection
    except AuthenticationError as error:
        raise AuthenticationError(error.code, _advice_on_tokens(arguments.server)) from None


def compile_kernels(solver: Solver) -> None:
    if not solver.kernels_are_cached():
        output.note("compiling the kernels; this happens once, and can take a minute")
        solver.warm_up()


def _connect(address: str, tls: bool, tls_ca: Path | None) -> Connection:
    """With no deadline: a proof may be long, and a person can press Ctrl-C."""
    try:
        return Connection(address, timeout=None, tls=tls, tls_ca=tls_ca, token=given_token())
    except BadRequestError as error:
        raise InputError(error.message.partition(": ")[2], _AS_TYPED[error.field]) from None


def _advice_on_tokens(address: str) -> str:
    if given_token():
        return f"the server at {address} refuses the token in {TOKEN_VARIABLE}"
    return f"the server at {address} needs a token; put one from its operator in {TOKEN_VARIABLE}"


class _CompilingSolver(Solver):
    """Says why its first advice on a machine is slow. Bad input is refused before it is asked."""

    _is_compiled = False

    def suggest_probe(self, notebook: Notebook, **options: Any) -> Advice:
        if not self._is_compiled:
            compile_kernels(self)
        self._is_compiled = True
        return super().suggest_probe(notebook, **options)
