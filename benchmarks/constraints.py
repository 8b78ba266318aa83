"""What a constraint costs advice, beside the same position without it, in process on one core.

Neither side has a book. Times are processor times, and each is the least of some alternating runs.
"""

import time
from collections.abc import Iterator
from itertools import product

from benchmarks.measuring import expect, on_cores
from benchmarks.options import Options
from benchmarks.report import Figure, race
from nextprobe_solver import Notebook, Solver

_CONSTRAINTS = "p1 != 0", "sum == 11", "distinct == 4", "count(1) >= 1", "p2 == 3"
_GAMES = {
    (4, 6): ("1352", "0011", "2234"),
    (5, 8): ("13601", "00112", "23445"),
}
"""Each board has a secret and two probes. The secret meets every constraint."""
_RUNS = 3


def run(options: Options) -> Iterator[Figure]:
    Solver(threads=1).warm_up()
    catalog = Solver().catalog
    with on_cores(1):
        for (length, size), rows in product(_GAMES, range(3)):
            # No book has this limit on probes, and no game comes near it.
            rules = {"length": length, "alphabet_size": size, "max_probes": 30}
            game = catalog.game(rules=rules)
            secret, *probes = (tuple(map(int, text)) for text in _GAMES[length, size])
            played = [(probe, game.rules.feedback(secret, probe)) for probe in probes[:rows]]
            notebooks = [catalog.notebook(game, played, constraints=[c]) for c in _CONSTRAINTS]
            runs = [
                list(map(_advise, [catalog.notebook(game, played), *notebooks]))
                for _ in range(_RUNS)
            ]
            (plain, _), *others = map(min, zip(*runs, strict=True))
            for text, (seconds, result) in zip(_CONSTRAINTS, others, strict=True):
                work = f"Advice on {length} by {size} before row {rows + 1}, with `{text}`"
                yield race(work, seconds, "no constraint", plain, result)


def _advise(notebook: Notebook) -> tuple[float, str]:
    solver = Solver(threads=1)
    started = time.process_time()
    advice = solver.suggest_probe(notebook)
    seconds = time.process_time() - started
    expect("the number of suggestions", len(advice.suggestions), 1)
    proven = "proven" if advice.proven_optimal else "not proven"
    return seconds, f"{advice.candidate_count.value:,.0f} candidates, {proven}"
