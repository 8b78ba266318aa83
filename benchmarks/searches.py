"""Uncached moves and a long proof, through the library, in processor time on one thread.

Each run has a new solver, and the best run counts. The moves are then sent to a server in turn.
"""

import random
import time
from collections.abc import Iterator

from benchmarks.measuring import expect
from benchmarks.options import Options
from benchmarks.report import Figure, duration
from benchmarks.serving import new_server
from nextprobe_solver import Catalog, Effort, Notebook, Solver

_MOVES = 1_500


def run(options: Options) -> Iterator[Figure]:
    catalog = Catalog()
    Solver(catalog).warm_up()
    work = f"{_MOVES:,} uncached Mothfolio moves after two or three random rows"
    moves = _random_positions(catalog)
    yield _figure(work, moves, Effort.NORMAL, runs=3)
    yield _through_grpc(moves)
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


def _through_grpc(notebooks: list[Notebook]) -> Figure:
    """Time the server's part in the moves, and then in the same calls, which its cache answers."""
    texts = [[f"{each.game.text(p)}={feedback}" for p, feedback in each.rows] for each in notebooks]
    times = []
    with new_server() as server:
        for _ in range(2):
            started = server.cpu_seconds()
            answers = [server.client.suggest_probe("mothfolio", rows, round=5) for rows in texts]
            times.append(server.cpu_seconds() - started)
            expect("every answer is proven", all(each.proven_optimal for each in answers), True)
    uncached, cached = times
    result = f"{uncached / cached:.1f} times as long as from its cache"
    return Figure("The same over gRPC, in the server", duration(uncached), result)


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
