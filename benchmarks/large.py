"""Seeded games on large boards, on one core, beside playing any candidate of CP-SAT's."""

import random
import resource
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.options import Options
from benchmarks.report import Figure, duration, megabytes
from nextprobe_solver import Game, Notebook, Row, Rules, Solver
from nextprobe_solver.arena.deals import Deal
from nextprobe_solver.arena.samples import choose_sample
from nextprobe_solver.arena.self_play import Ending, Rows, play
from nextprobe_solver.base.codes import Code
from nextprobe_solver.engines.cpsat.model import SecretModel
from nextprobe_solver.engines.cpsat.search import Search
from nextprobe_solver.model.clues import row_clues

GAMES = {"6x9": 1_000, "8x12": 1_000, "12x12": 100, "16x16": 50, "24x24": 10}
_BASELINE_BUDGET = 10.0


def run(options: Options) -> Iterator[Figure]:
    solver = Solver(threads=1)
    solver.warm_up()
    for board in options.boards or GAMES:
        length, size = map(int, board.split("x"))
        game = solver.catalog.game(rules={"length": length, "alphabet_size": size})
        deals = choose_sample(game, GAMES[board], random.Random(0)).deals
        seconds: list[float] = []
        ours = _mean_probes(game.rules, deals, partial(_advise, solver, game, seconds))
        peak = megabytes(1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        slow = duration(np.quantile(seconds, 0.99).item())
        result = f"99% of answers within {slow} of CPU; {peak}"
        yield Figure(f"Mean probes of {len(deals):,} games, {length} by {size}", ours, result)
        theirs = _mean_probes(
            game.rules, deals, partial(_any_candidate, game.rules, random.Random(0))
        )
        yield Figure("The same by any candidate of CP-SAT's", theirs)


def _mean_probes(
    rules: Rules, deals: list[Deal], advise: Callable[[tuple[Row, ...]], Code | None]
) -> str:
    outcomes = list(play(rules, deals, lambda rows, _: advise(_only_board(rows))))
    probes = [outcome.probes for outcome in outcomes if outcome.ending is Ending.WON]
    if len(probes) < 2:
        return f"{len(probes)} won"
    error = statistics.stdev(probes) / len(probes) ** 0.5
    won = "" if len(probes) == len(outcomes) else f", of the {len(probes)} won"
    return f"{statistics.fmean(probes):.3f} ± {error:.3f}{won}"


def _only_board(rows: Rows) -> tuple[Row, ...]:
    return tuple(Row(probe, feedback) for probe, (feedback,) in rows if feedback)


def _advise(solver: Solver, game: Game, seconds: list[float], rows: tuple[Row, ...]) -> Code | None:
    started = time.process_time()
    advice = solver.suggest_probe(Notebook(game, rows))
    seconds.append(time.process_time() - started)
    return advice.suggestions[0].probe if advice.suggestions else None


def _any_candidate(rules: Rules, rng: random.Random, rows: tuple[Row, ...]) -> Code | None:
    """With no random hint CP-SAT would play codes of one or two symbols, which tell little."""
    model = SecretModel(rules.secret_space, row_clues(rules, rows))
    for position in model.cells:
        model.cp.add_hint(rng.choice(position), True)
    return next(iter(Search(_BASELINE_BUDGET).solve(model, 1).codes), None)
