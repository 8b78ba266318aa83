"""The installed `nextprobe` program, and a server that runs in a process of its own."""

import re
import subprocess
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from benchmarks.measuring import BenchmarkError
from nextprobe import Client, NextprobeError

PROGRAM = Path(sysconfig.get_path("scripts"), "nextprobe")


@dataclass(frozen=True)
class Server:
    address: str
    client: Client
    pid: int

    def resident_bytes(self, when: Literal["now", "peak"]) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        field = {"now": "VmRSS", "peak": "VmHWM"}[when]
        return 1024 * int(re.findall(rf"{field}:\s*(\d+) kB", status)[0])

    def reset_peak(self) -> None:
        Path(f"/proc/{self.pid}/clear_refs").write_text("5")

    def is_runnable(self) -> bool:
        """Whether some thread runs, or waits for a core."""
        for thread in Path(f"/proc/{self.pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):  # A thread may end meanwhile.
                if (thread / "stat").read_text().rpartition(") ")[2].startswith("R"):
                    return True
        return False

    def cpu_seconds(self) -> float:
        """The time that its threads have run, as the kernel counts it."""
        clock = ~self.pid << 3 | 2  # What clock_getcpuclockid gives on Linux.
        return time.clock_gettime(clock)


@contextmanager
def new_server(*options: str) -> Iterator[Server]:
    """A server on a free loopback port, warmed up, that has answered nothing. It logs each call."""
    command = [str(PROGRAM), "serve", "--port", "0", *options]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            address = _address_when_ready(process)
            with Client(address, timeout=None) as client:
                client.list_games()  # Connects, which a timed call would otherwise have to.
                yield Server(address, client, process.pid)
        except NextprobeError as error:
            raise BenchmarkError(f"a call failed: {error}") from error
        finally:
            process.terminate()


def _address_when_ready(process: subprocess.Popen[str]) -> str:
    line = ""
    for line in process.stderr or ():
        if ready := re.search(r"Serving on (\S+),", line):
            return ready[1]
    raise BenchmarkError(f"the server ended before it was ready: {line.strip()}")
