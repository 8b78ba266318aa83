"""The `nextprobe` program."""

import gc
import io
import os
import signal
import sys
from pathlib import Path

_CLOSED_PIPE = 141  # What a shell reports of a program that SIGPIPE ended.


def main() -> int:
    """Run the process's own command line, and return its exit status."""
    # Python would hold Ctrl-C back until a kernel returned, and then print a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Python makes None of a stream that the process was started without.
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

    # To a client, gRPC's log only repeats our errors at length.
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR" if "serve" in sys.argv[1:2] else "NONE")
    gc.set_threshold(50_000)  # Loading Numba makes many objects and little garbage.

    # Imported only now, so that Ctrl-C is quiet while they load too.
    from nextprobe_server.cli import output
    from nextprobe_server.cli.exit_status import ExitStatus
    from nextprobe_server.cli.program import run

    try:
        try:
            return run(sys.argv[1:])
        finally:
            gc.freeze()  # Collecting Numba's objects at exit is a quarter of a warm run.
            sys.stdout.flush()
    except OSError as error:
        # Or Python would try to flush again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _CLOSED_PIPE
        output.error(str(error))
        return ExitStatus.BAD_INPUT
