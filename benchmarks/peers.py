"""How to run each peer's binary once, and read its total.

A peer runs in a folder of its own, so that it neither leaves files nor finds those of a run before.
"""

import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import BenchmarkError, Timed, expect, median_of, on_cores, time_program

Peer = Callable[[Path, Path], Timed[int]]
"""From a binary and an empty folder to one run's time and total."""


def time_peer(binary: Path | None, peer: Peer, known_total: int) -> float | None:
    """Its seconds on one core, or None if no binary was given."""
    if binary is None:
        return None

    def run() -> Timed[int]:
        with TemporaryDirectory() as folder:
            return peer(binary, Path(folder))

    with on_cores(1):
        seconds, total = median_of(run)
    expect(f"the total of {binary.name}", total, known_total)
    return seconds


def fancidev(length: int, alphabet_size: int) -> Peer:
    """mastermind-strategy's mmstrat, proving the best total."""

    def run(binary: Path, folder: Path) -> Timed[int]:
        options = "-r", f"p{length}c{alphabet_size}r", "-s", "optimal", "-q", "-S"
        seconds, output = time_program(binary, *options, folder=folder)
        return Timed(seconds, _read_total(binary, r"^(\d+):\d+:\d+$", output))

    return run


def mikemag(binary: Path, folder: Path) -> Timed[int]:
    """mikemag/Mastermind, playing every secret of the one game that the binary knows."""
    (folder / "valid_solutions.json").write_text("{}")  # It cannot start without one.
    seconds, _ = time_program(binary, folder=folder)
    stats = "".join(file.read_text() for file in folder.glob("mastermind_run_stats*.json"))
    return Timed(seconds, _read_total(binary, r'"Total Turns":(\d+)', stats))


def selby(secrets: Path, probes: Path, opening: str | None = None) -> Peer:
    """alex1770/wordle, proving the best total within six probes, after the opening if given."""

    def run(binary: Path, folder: Path) -> Timed[int]:
        options = ("-w", opening) if opening else ()
        seconds, output = time_program(binary, "-h", secrets, "-a", probes, *options, folder=folder)
        return Timed(seconds, _read_total(binary, r"^Best first guess score = (\d+)$", output))

    return run


def _read_total(binary: Path, pattern: str, output: str) -> int:
    if total := re.search(pattern, output, re.MULTILINE):
        return int(total[1])
    raise BenchmarkError(f"{binary} gave no total; is it the right peer's binary?")
