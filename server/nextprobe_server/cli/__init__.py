"""This package is the `nextprobe` program."""

import gc
import io
import os
import signal
import sys
from pathlib import Path

_CLOSED_PIPE = 141  # A shell reports this status for a program that SIGPIPE ended.


def main() -> int:
    """Run the process's own command line, and return its exit status."""
    # Python would hold Ctrl-C back until a kernel returned, and then print a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A standard stream is None if the process was started with it closed.
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

    is_server = "serve" in sys.argv[1:2]
    if is_server and hasattr(signal, "pthread_sigmask"):
        # A reload that is asked for while the server starts waits for it, and does not kill it.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    # In a client, gRPC's own log would only repeat our error messages.
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR" if is_server else "NONE")
    gc.set_threshold(50_000)  # Loading Numba makes many objects and little garbage.

    # These are imported only now, so that Ctrl-C is also quiet while they load.
    from nextprobe_server.cli import output
    from nextprobe_server.cli.commands import ExitStatus
    from nextprobe_server.cli.program import run

    try:
        try:
            return run(sys.argv[1:])
        finally:
            gc.freeze()  # Collecting Numba's objects at exit is a quarter of a warm run.
            sys.stdout.flush()
    except OSError as error:
        # Without this, Python would flush again as it exits, and print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _CLOSED_PIPE
        output.error(str(error))
        return ExitStatus.BAD_INPUT
