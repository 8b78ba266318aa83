"""Uncached moves and a long proof, beside commit 2a587b3.

One program runs on both sides, through the released library, in processor time on one thread. The
sides take turns, and each one's best run counts.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import expect, time_program
from benchmarks.options import Options
from benchmarks.report import Figure, race

_START = """
import random, sys, time
sys.path[:0] = [f"{sys.argv[1]}/solver", f"{sys.argv[1]}/seeds"]
from nextprobe_solver import Effort, Solver, compute_feedback

solver = Solver(threads=1)
solver.warm_up()
catalog, notebooks = solver.catalog, []
"""
_MOVES = """
game, rng, effort = catalog.game("mothfolio", 5), random.Random(0), Effort.NORMAL
while len(notebooks) < 1500:
    secret, *probes = (tuple(rng.choices(range(6), k=4)) for _ in range(rng.choice([3, 4])))
    rows = [(each, compute_feedback(game.rules.feedback_kind, secret, each)) for each in probes]
    notebooks += [] if secret in probes else [catalog.notebook(game, rows)]
"""
_PROOF = """
notebooks = [catalog.notebook(catalog.game(rules={"length": 4, "alphabet_size": 8}))]
effort = Effort.PROVE
"""
_END = """
started = time.process_time()
answers = [solver.suggest_probe(notebook, effort=effort) for notebook in notebooks]
seconds = time.process_time() - started
assert all(each.proven_optimal for each in answers)
totals = (a.suggestions[0].outlook.expected_probes * a.candidate_count.value for a in answers)
print(seconds, round(sum(totals)))
"""
_CASES = [
    ("1,500 uncached Mothfolio moves after two or three random rows", _MOVES, 3),
    ("Prove 4 by 8", _PROOF, 2),
]


def run(options: Options) -> Iterator[Figure]:
    sides = [Path(__file__).parents[1], *filter(None, [options.release])]
    for work, program, turns in _CASES:
        runs = [[_time(program, side) for side in sides] for _ in range(turns)]
        (ours, total), *others = map(min, zip(*runs, strict=True))
        for _, theirs in others:
            expect(f"{work}: the total", total, theirs)
        rival = others[0][0] if others else None
        yield race(work, ours, "commit 2a587b3", rival, f"{total:,} probes, all proven")


def _time(program: str, checkout: Path) -> tuple[float, int]:
    output = time_program(sys.executable, "-c", _START + program + _END, checkout).result
    seconds, total = output.split()
    return float(seconds), int(total)
