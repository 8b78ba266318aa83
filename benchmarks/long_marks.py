"""Scoring and tallying marks of six to eight positions, in processor time.

Each run lays out the codes and allocates a search, as a request does, and then rates or scans every
probe.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.measuring import Timed, median_of, on_cores
from benchmarks.options import Options
from benchmarks.report import Figure, duration
from nextprobe_solver import Catalog, Stop
from nextprobe_solver.advice.kernels.rules import ENTROPY, EXPECTED_SIZE
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.costs import unpriced
from nextprobe_solver.advice.search.kernels.one_step import rate_root
from nextprobe_solver.advice.search.kernels.solve import queue_probes
from nextprobe_solver.advice.search.workspace import Workspace
from nextprobe_solver.base.codes import Codes, in_order
from nextprobe_solver.model.pool import CandidatePool

_PROBES = 17_723
_SYMBOLS = 15
_SCAN = -1
"""This stands for the search's scan, in place of a one-step rule."""
_CASES = [
    ("Rate by expected size", EXPECTED_SIZE, 8, 3_000),
    ("Rate by entropy", ENTROPY, 8, 3_000),
    ("Scan", _SCAN, 8, 3_000),
    ("Scan", _SCAN, 8, 30),
    ("Rate by expected size", EXPECTED_SIZE, 7, 1_000),
    ("Rate by expected size", EXPECTED_SIZE, 6, 1_000),
]


def run(options: Options) -> Iterator[Figure]:
    for name, rule, length, size in _CASES:
        rng = np.random.default_rng(0)
        probes = in_order(rng.integers(_SYMBOLS, size=(_PROBES, length), dtype=np.uint8))
        secrets = in_order(rng.choice(probes, size, replace=False))
        work = f"{name}, {length} marks, {len(probes):,} probes by {size:,} candidates"
        _time(rule, secrets[:3], probes)
        with on_cores(1):
            seconds = median_of(partial(_time, rule, secrets, probes)).seconds
        result = f"{size * len(probes) / seconds / 1e9:.2f} billion pairs a second"
        yield Figure(work, duration(seconds), result)


def _time(rule: int, secrets: Codes, probes: Codes) -> Timed[None]:
    catalog = Catalog()
    rules = {"length": probes.shape[1], "alphabet_size": _SYMBOLS, "feedback_kind": "marks"}
    notebook = catalog.notebook(catalog.game(rules=rules))
    started = time.process_time()
    problem = Problem(notebook, CandidatePool(secrets), probes, has_every_probe=True)
    costs = replace(unpriced(problem), left=6)
    search = Workspace(problem, costs, Stop(), heaviest_first=False).new_search()
    if rule == _SCAN:
        queue_probes(search)
    else:
        rate_root(search, rule, np.empty(search.queue.bounds.shape[1]))
    return Timed(time.process_time() - started, None)
