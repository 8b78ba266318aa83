"""Running the installed `nextprobe` program as a process."""

import re
import subprocess
import sysconfig
import threading
from contextlib import contextmanager
from pathlib import Path

SCRIPTS = Path(sysconfig.get_path("scripts"))
_SECONDS_TO_START = 600
"""This allows for compiling every kernel on a busy machine."""


@contextmanager
def started(*command, **options):
    """A process with its output in text pipes, which does not outlive the block."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def messages_until(process, pattern, seconds=_SECONDS_TO_START):
    """Reads standard error up to a line that matches. With none in time, it kills the process."""
    watchdog = threading.Timer(seconds, process.kill)
    watchdog.start()
    lines = []
    try:
        for line in process.stderr:
            lines.append(line)
            if re.search(pattern, line):
                return lines
    finally:
        watchdog.cancel()
    raise AssertionError(f"no message matched {pattern!r}:\n{''.join(lines)}")


def address_once_serving(process):
    serving = r"Serving on (\S+),"
    return re.search(serving, messages_until(process, serving)[-1])[1]
