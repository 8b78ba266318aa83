"""Running the installed `nextprobe` program as a process."""

import re
import subprocess
import sysconfig
from contextlib import contextmanager
from pathlib import Path

SCRIPTS = Path(sysconfig.get_path("scripts"))


@contextmanager
def started(*command, **options):
    """A process with its output in text pipes, which does not outlive the block."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def address_once_serving(process):
    log = []
    for line in process.stderr:
        if match := re.search(r"Serving on (\S+),", line):
            return match[1]
        log.append(line)
    raise AssertionError("".join(log))
