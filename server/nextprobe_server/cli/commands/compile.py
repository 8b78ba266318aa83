"""Holds `compile`."""

from argparse import Namespace

from nextprobe_server.cli import output
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_solver import InputError, Solver
from nextprobe_solver.base import kernel_cache


@command()
def compile(arguments: Namespace) -> ExitStatus:
    """Compile every kernel into the cache, so that no later command or server waits for one.

    nextprobe compile
    NUMBA_CACHE_DIR=/opt/kernels nextprobe compile

    The kernels serve only this release, on a processor with the same features.
    """
    Solver().warm_up()
    if not Solver.kernels_are_cached():
        raise InputError("the kernels could not be kept in the cache")
    output.line(f"The kernels are in {kernel_cache.folder()}.")
    return ExitStatus.ANSWER
