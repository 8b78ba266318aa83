"""Scoring and tallying marks of six to eight positions, beside commit 2a587b3.

That commit scores them one pair at a time. Each side lays out the codes and allocates a search, as
a request does, and then rates or scans every probe. Times are processor times.
"""

import hashlib
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measuring import Timed, expect, median_of, on_cores, time_program
from benchmarks.options import Options
from benchmarks.report import Figure, race
from nextprobe_solver import Catalog, Stop
from nextprobe_solver.advice.kernels.rules import ENTROPY, EXPECTED_SIZE
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.costs import unpriced
from nextprobe_solver.advice.search.kernels.one_step import rate_root
from nextprobe_solver.advice.search.kernels.solve import queue_probes
from nextprobe_solver.advice.search.workspace import Workspace
from nextprobe_solver.base.codes import Codes, in_order
from nextprobe_solver.model.pool import CandidatePool

_PROBES, _SYMBOLS, _SCAN = 17_723, 15, -1
_CASES = [
    ("Rate by expected size", EXPECTED_SIZE, 8, 3_000),
    ("Rate by entropy", ENTROPY, 8, 3_000),
    ("Scan", _SCAN, 8, 3_000),
    ("Scan", _SCAN, 8, 30),
    ("Rate by expected size", EXPECTED_SIZE, 7, 1_000),
    ("Rate by expected size", EXPECTED_SIZE, 6, 1_000),
]

# This is `_time` in the names of the release. Its first call only loads the kernels.
_IN_RELEASE = """
import hashlib, sys, time
sys.path[:0] = [f"{sys.argv[1]}/solver", f"{sys.argv[1]}/seeds"]
import numpy as np
from nextprobe_solver import Catalog, Stop
from nextprobe_solver.advice.costs import Costs
from nextprobe_solver.advice.kernels.one_step import rate_root
from nextprobe_solver.advice.kernels.root import queue_probes
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.workspace import Workshop

rule, secrets, probes = np.load(sys.argv[2]).values()
catalog, length = Catalog(), probes.shape[1]
rules = {"length": length, "alphabet_size": int(probes.max()) + 1, "feedback_kind": "marks"}
notebook = catalog.notebook(catalog.game(rules=rules))
for some in secrets[:3], secrets:
    started = time.process_time()
    problem = Problem(notebook, some, None, probes, has_every_probe=True)
    costs = Costs(left=6, step=1, penalties=(0,) * length)
    search = Workshop(problem, costs, Stop(), heaviest_first=False).new_search()
    ratings = search.queue.bounds[0] if rule < 0 else np.empty(search.queue.bounds.shape[1])
    queue_probes(search) if rule < 0 else rate_root(search, int(rule), ratings)
    seconds = time.process_time() - started
print(seconds, hashlib.sha256(ratings[: len(probes)].round(2).tobytes()).hexdigest())
"""


def run(options: Options) -> Iterator[Figure]:
    for name, rule, length, size in _CASES:
        rng = np.random.default_rng(0)
        probes = in_order(rng.integers(_SYMBOLS, size=(_PROBES, length), dtype=np.uint8))
        secrets = in_order(rng.choice(probes, size, replace=False))
        work = f"{name}, {length} marks, {len(probes):,} probes by {size:,} candidates"
        _time(rule, secrets[:3], probes)
        with on_cores(1):
            ours, theirs = median_of(partial(_time, rule, secrets, probes)), None
            if options.release:
                theirs = median_of(partial(_time_release, options.release, rule, secrets, probes))
        result = f"{size * len(probes) / ours.seconds / 1e9:.2f} billion pairs a second"
        if theirs:
            expect(f"{work}: the digest of the results", ours.result, theirs.result)
            result = f"equal results; {result}"
        yield race(work, ours.seconds, "commit 2a587b3", theirs and theirs.seconds, result)


def _time(rule: int, secrets: Codes, probes: Codes) -> Timed[str]:
    """The result is a digest of each probe's rating, or of its bound after a scan."""
    catalog = Catalog()
    rules = {"length": probes.shape[1], "alphabet_size": _SYMBOLS, "feedback_kind": "marks"}
    notebook = catalog.notebook(catalog.game(rules=rules))
    started = time.process_time()
    problem = Problem(notebook, CandidatePool(secrets), probes, has_every_probe=True)
    costs = replace(unpriced(problem), left=6)
    search = Workspace(problem, costs, Stop(), heaviest_first=False).new_search()
    if rule == _SCAN:
        queue_probes(search)
        ratings = search.queue.bounds[0]
    else:
        ratings = np.empty(search.queue.bounds.shape[1])
        rate_root(search, rule, ratings)
    seconds = time.process_time() - started
    return Timed(seconds, hashlib.sha256(ratings[: len(probes)].round(2).tobytes()).hexdigest())


def _time_release(release: Path, rule: int, secrets: Codes, probes: Codes) -> Timed[str]:
    with tempfile.TemporaryDirectory() as folder:
        case = Path(folder, "case.npz")
        np.savez(case, rule, secrets, probes)
        output = time_program(sys.executable, "-c", _IN_RELEASE, release, case).result
    seconds, digest = output.split()
    return Timed(float(seconds), digest)
