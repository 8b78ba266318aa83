"""Uncached moves and a long proof, through the library, in processor time on one thread.

Each run has a new solver, and the best run counts.
"""

import random
import time
from collections.abc import Iterator

from benchmarks.measuring import expect
from benchmarks.options import Options
from benchmarks.report import Figure, duration
from nextprobe_solver import Catalog, Effort, Notebook, Solver

_MOVES = 1_500


def run(options: Options) -> Iterator[Figure]:
    catalog = Catalog()
    Solver(catalog).warm_up()
    work = f"{_MOVES:,} uncached Mothfolio moves after two or three random rows"
    yield _figure(work, _random_positions(catalog), Effort.NORMAL, runs=3)
    opening = catalog.notebook(catalog.game(rules={"length": 4, "alphabet_size": 8}))
    yield _figure("Prove 4 by 8", [opening], Effort.PROVE, runs=2)


def _random_positions(catalog: Catalog) -> list[Notebook]:
    game = catalog.game("mothfolio", 5)
    rng = random.Random(0)
    notebooks: list[Notebook] = []
    while len(notebooks) < _MOVES:
        secret, *probes = (tuple(rng.choices(range(6), k=4)) for _ in range(rng.choice([3, 4])))
        if secret not in probes:
            rows = [(probe, game.rules.feedback(secret, probe)) for probe in probes]
            notebooks.append(catalog.notebook(game, rows))
    return notebooks


def _figure(work: str, notebooks: list[Notebook], effort: Effort, runs: int) -> Figure:
    seconds, total = min(_time(notebooks, effort) for _ in range(runs))
    return Figure(work, duration(seconds), f"{total:,} probes, all proven")


def _time(notebooks: list[Notebook], effort: Effort) -> tuple[float, int]:
    """Give the seconds that the advice takes, and its total of probes over every candidate."""
    solver = Solver(threads=1)
    started = time.process_time()
    answers = [solver.suggest_probe(notebook, effort=effort) for notebook in notebooks]
    seconds = time.process_time() - started
    expect("every answer is proven", all(each.proven_optimal for each in answers), True)
    total = 0.0
    for answer in answers:
        outlook = answer.suggestions[0].outlook
        assert outlook
        total += outlook.expected_probes * answer.candidate_count.value
    return seconds, round(total)
