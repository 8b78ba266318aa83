"""Uncached Mothfolio moves a second, from a Go client, with one process and with two.

Each round has a new server, with its call log on, which gets each move once. The rounds of the two
servers take turns, so that they meet the same noise. The answers must be those of the library.
"""

import hashlib
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import positions
from benchmarks.measuring import BenchmarkError, expect, time_program
from benchmarks.options import Options
from benchmarks.report import Figure
from benchmarks.serving import new_server
from nextprobe_server.service import Service

_ROOT = Path(__file__).parents[1]
_CLIENT = "build/go/moves"
_CONNECTIONS = 8
"""Each has one call in flight. The kernel gives all to one process in one round of 128."""


class _Round(NamedTuple):
    seconds: float
    client_seconds: float


def run(options: Options) -> Iterator[Figure]:
    time_program("make", _CLIENT, folder=_ROOT)
    moves = positions.mothfolio_moves(options.moves)
    lines = "".join(move.SerializeToString().hex() + "\n" for move in moves)
    service = Service()
    answers = b"".join(service.suggest_probe(move).SerializeToString() for move in moves)
    digest = hashlib.sha256(answers).hexdigest()
    rounds: dict[int, list[_Round]] = {1: [], 2: []}
    for processes in [*rounds] * options.rounds:
        rounds[processes].append(_round(processes, lines, digest))
    alone = statistics.median(each.seconds for each in rounds[1])
    for processes, measured in rounds.items():
        seconds = statistics.median(each.seconds for each in measured)
        share = statistics.median(each.client_seconds / each.seconds for each in measured)
        rates = ", ".join(f"{len(moves) / each.seconds:,.0f}" for each in measured)
        yield Figure(
            f"Uncached moves a second, {_CONNECTIONS} connections, --processes {processes}",
            f"{len(moves) / seconds:,.0f}",
            f"{alone / seconds:.2f} times one process; by round {rates}; "
            f"the client took {share:.0%} of a core",
        )


def _round(processes: int, lines: str, digest: str) -> _Round:
    with new_server("--processes", str(processes)) as server:
        command = [str(_ROOT / _CLIENT), server.address, str(_CONNECTIONS)]
        ended = subprocess.run(command, input=lines, capture_output=True, text=True, check=False)
    if ended.returncode:
        raise BenchmarkError(f"a call failed: {ended.stderr.strip()}")
    seconds, client_seconds, found = ended.stdout.split()
    expect("the digest of the answers", found, digest)
    return _Round(float(seconds), float(client_seconds))
