"""Whole Mastermind games on one core, beside the C++ solvers, and what a second core adds."""

import os
from collections.abc import Iterator
from functools import partial

from benchmarks import peers
from benchmarks.measuring import BenchmarkError, expect, proven_total_of, time_solver, total_of
from benchmarks.options import Options
from benchmarks.report import Figure, race
from nextprobe_solver import Advice, Effort, Solver, Strategy

_BEST_TOTALS = {(4, 6): 5_625, (4, 7): 11_228}
_MOST_PARTS_TOTAL = 181_834
"""Of 5 by 8 from 00112, which mikemag's solver is given and ours has to find."""


def run(options: Options) -> Iterator[Figure]:
    proofs = {}
    for (length, size), total in _BEST_TOTALS.items():
        ours = proofs[length, size] = time_solver(partial(_open, length, size, Strategy.BEST_SCORE))
        expect(f"our total of {length} by {size}", proven_total_of(ours.result), total)
        theirs = peers.time_peer(options.fancidev, peers.fancidev(length, size), total)
        work = f"Prove {length} by {size}, one core"
        yield race(work, ours.seconds, "fancidev", theirs, f"{total:,}, proven")

    yield _most_parts(options)

    if len(os.sched_getaffinity(0)) > 1:
        one = proofs[4, 7]
        two = time_solver(partial(_open, 4, 7, Strategy.BEST_SCORE), cores=2)
        if two.result != one.result:
            raise BenchmarkError("two cores advise on 4 by 7 otherwise than one does")
        work = "Prove 4 by 7, two cores"
        yield race(work, two.seconds, "nextprobe on one core", one.seconds, "equal answers")


def _most_parts(options: Options) -> Figure:
    seconds, advice = time_solver(partial(_open, 5, 8, Strategy.MOST_PARTS))
    expect("our total of 5 by 8 by most parts", total_of(advice), _MOST_PARTS_TOTAL)
    theirs = peers.time_peer(options.mikemag, peers.mikemag, _MOST_PARTS_TOTAL)
    work = "The whole 5 by 8 tree by most parts, one core"
    result = f"{_MOST_PARTS_TOTAL:,}; only nextprobe has to choose the opening"
    return race(work, seconds, "mikemag", theirs, result if theirs else f"{_MOST_PARTS_TOTAL:,}")


def _open(length: int, alphabet_size: int, strategy: Strategy, solver: Solver) -> Advice:
    game = solver.catalog.game(rules={"length": length, "alphabet_size": alphabet_size})
    notebook = solver.catalog.notebook(game)
    return solver.suggest_probe(notebook, strategy=strategy, effort=Effort.PROVE)
