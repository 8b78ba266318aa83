"""Scoring and tallying every probe against every secret on one core, beside NumPy.

Each side starts from lists of codes, and ends with each probe's sum of squared part sizes.
"""

from collections.abc import Iterator

import numpy as np

from benchmarks import baseline
from benchmarks.measuring import BenchmarkError, median_of, on_cores, timed
from benchmarks.options import Options
from benchmarks.report import Figure, race
from nextprobe_solver import Notebook, Solver, Stop
from nextprobe_solver.advice.kernels.rules import EXPECTED_SIZE
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.costs import unpriced
from nextprobe_solver.advice.search.kernels.one_step import rate_root
from nextprobe_solver.advice.search.workspace import Workspace
from nextprobe_solver.base.codes import Codes
from nextprobe_solver.model.pool import CandidatePool

_BOARDS: dict[str, dict[str, object]] = {
    "4 by 6": {"length": 4, "alphabet_size": 6},
    "4 by 10": {"length": 4, "alphabet_size": 10},
    "5 by 8": {"length": 5, "alphabet_size": 8},
    "5 by 6 with marks": {"length": 5, "alphabet_size": 6, "feedback_kind": "marks"},
}


def run(options: Options) -> Iterator[Figure]:
    solver = Solver(threads=1)
    solver.warm_up()
    for name, rules in _BOARDS.items():
        yield _measure(name, solver.catalog.notebook(solver.catalog.game(rules=rules)))


def _measure(name: str, notebook: Notebook) -> Figure:
    codes = baseline.all_codes(notebook.rules, distinct=False)
    with on_cores(1):
        ours = median_of(lambda: timed(lambda: _by_kernels(notebook, codes)))
        theirs = median_of(lambda: timed(lambda: _by_numpy(notebook, codes)))
    if ours.result != theirs.result:
        raise BenchmarkError(f"the kernels and NumPy tally {name} differently")
    result = f"equal tallies; {len(codes) ** 2 / ours.seconds / 1e9:.2f} billion pairs a second"
    return race(f"Score and tally {name}, one core", ours.seconds, "NumPy", theirs.seconds, result)


def _by_kernels(notebook: Notebook, codes: Codes) -> bytes:
    """It lays out the board and allocates a search, as a request does."""
    problem = Problem(notebook, CandidatePool(codes), codes, has_every_probe=True)
    search = Workspace(problem, unpriced(problem), Stop(), heaviest_first=False).new_search()
    ratings = np.empty(search.queue.bounds.shape[1])
    rate_root(search, EXPECTED_SIZE, ratings)
    return ratings[: len(codes)].astype(np.int64).tobytes()


def _by_numpy(notebook: Notebook, codes: Codes) -> bytes:
    sizes = baseline.part_sizes(notebook.rules, codes, codes)
    return np.asarray(np.vecdot(sizes, sizes), np.int64).tobytes()
