"""How near the sampler's counts come to the truth, and Number Mind puzzles."""

import random
import statistics
from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import BenchmarkError, timed
from benchmarks.options import Options
from benchmarks.report import Figure, duration
from nextprobe_solver import Game, Notebook, Row, Solver, Stop, compute_feedback
from nextprobe_solver.engines.params import EngineParams
from nextprobe_solver.engines.sampler.engine import SamplerEngine
from nextprobe_solver.engines.table import TableEngine

_NOTEBOOKS = 200
_PUZZLES = 9
_MATCHES = (0, *(1,) * 6, *(2,) * 7, *(3,) * 8)
"""The counts of a puzzle's first 22 rows."""


def run(options: Options) -> Iterator[Figure]:
    solver = Solver(threads=1)
    rng = random.Random(0)
    solver.warm_up()
    yield _counts(solver.catalog.game(rules={"length": 7, "alphabet_size": 8}), rng)
    rules = {"length": 16, "alphabet_size": 10, "feedback_kind": "in-place-only"}
    yield _number_mind(solver, solver.catalog.game(rules=rules), rng)


def _counts(game: Game, rng: random.Random) -> Figure:
    """The board is small enough for the table to give the truth."""
    rules = game.rules
    factors = []
    for _ in range(_NOTEBOOKS):
        secret, *probes = (tuple(rng.choices(range(8), k=7)) for _ in range(rng.randint(2, 5)))
        rows = tuple(Row(p, compute_feedback(rules.feedback_kind, secret, p)) for p in probes)
        notebook = Notebook(game, rows)
        count = (
            SamplerEngine(rules, Stop(), EngineParams.budget)
            .candidates(notebook.clues)
            .count(notebook)
            .value
        )
        ratio = count / len(TableEngine(rules, Stop()).candidates(notebook.clues))
        factors.append(max(ratio, 1 / ratio))
    near = sum(factor <= 1.5 for factor in factors)
    result = f"the worst is off by a factor of {max(factors):.2f}"
    return Figure(
        "Sampled counts within a factor of 1.5, 7 by 8", f"{near} of {_NOTEBOOKS}", result
    )


def _number_mind(solver: Solver, game: Game, rng: random.Random) -> Figure:
    """A puzzle gets more rows until it has only one."""
    seconds = []
    sizes = []
    for _ in range(_PUZZLES):
        secret = tuple(rng.choices(range(10), k=16))
        rows = tuple(_row(game, secret, matches, rng) for matches in _MATCHES)
        while True:
            took, check = timed(partial(solver.check_notebook, Notebook(game, rows)))
            if check.unique is not False:
                break
            rows += (_row(game, secret, 3, rng),)
        if (check.witness, check.unique) != (secret, True):
            raise BenchmarkError("a Number Mind puzzle was not solved and proved unique")
        seconds.append(took)
        sizes.append(len(rows))
    result = (
        f"{_PUZZLES} puzzles of {min(sizes)} to {max(sizes)} rows; worst {duration(max(seconds))}"
    )
    work = "Solve Number Mind and prove it unique: median"
    return Figure(work, duration(statistics.median(seconds)), result)


def _row(game: Game, secret: tuple[int, ...], matches: int, rng: random.Random) -> Row:
    kept = rng.sample(range(len(secret)), matches)
    probe = tuple(s if i in kept else (s + rng.randint(1, 9)) % 10 for i, s in enumerate(secret))
    return Row(probe, compute_feedback(game.rules.feedback_kind, secret, probe))
