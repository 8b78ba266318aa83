"""What answers a command: this process, or the server that `--server` names."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nextprobe.connection import Connection
from nextprobe_server.cli import output
from nextprobe_server.service import Service
from nextprobe_solver import Advice, Catalog, InputError, Notebook, Solver

Backend = Service | Connection


@contextmanager
def open_backend(arguments: Namespace) -> Iterator[Backend]:
    books = vars(arguments).get("books")
    if not arguments.server:
        yield Service(_CompilingSolver(Catalog(arguments.games), books_dir=books))
        return
    if books:
        raise InputError("a server uses its own books; give --books to nextprobe serve", "--books")
    with Connection(arguments.server) as connection:
        yield connection


def compile_kernels(solver: Solver) -> None:
    if not solver.kernels_are_cached():
        output.note("compiling the kernels; this happens once, and can take a minute")
        solver.warm_up()


class _CompilingSolver(Solver):
    """Says why its first advice on a machine is slow. Bad input is refused before it is asked."""

    _is_compiled = False

    def suggest_probe(self, notebook: Notebook, **options: Any) -> Advice:
        if not self._is_compiled:
            compile_kernels(self)
        self._is_compiled = True
        return super().suggest_probe(notebook, **options)
