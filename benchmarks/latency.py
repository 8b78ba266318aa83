"""What a user waits for at the default effort, and the memory that it takes, on all cores.

Each server is new and is asked about no notebook twice, so no answer comes from its cache.
"""

import json
import statistics
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from benchmarks import baseline, positions
from benchmarks.measuring import BenchmarkError, expect, median_of, time_program, timed
from benchmarks.options import Options
from benchmarks.report import Figure, duration, megabytes
from benchmarks.serving import PROGRAM, Server, new_server
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import Catalog, Game, Notebook, Solver

_FOUR_PEG_GAMES = {
    ("mothfolio", 1): 905,
    ("mothfolio", 3): 2_463,
    ("mothfolio", 5): 5_625,
    ("codebreaker", None): 1_435,
    ("mastermind", None): 5_625,
    ("bulls-and-cows", None): 26_274,
}
"""The best total of each game and round."""

_FOUR_PEG_NOTEBOOKS = 100
_HARD_NOTEBOOKS = 400


class _Answer(NamedTuple):
    seconds: float
    rows: list[str]
    advice: pb.SuggestProbeResponse


def run(options: Options) -> Iterator[Figure]:
    Solver().warm_up()  # A server that has to compile holds on to the compiler's memory.
    with new_server() as server:
        yield Figure("An idle server's resident memory", megabytes(server.resident_bytes("now")))
        for (name, round), best_total in _FOUR_PEG_GAMES.items():
            yield from _four_pegs(server, name, round, best_total)
    yield _command_line()
    with new_server() as server:
        yield from _codebreaker_hard(server)


def _four_pegs(server: Server, name: str, round: int | None, best_total: int) -> Iterator[Figure]:
    game = Catalog().game(name, round)
    title = f"{name} round {round}" if round else name
    later = [*positions.first_rows(game), *positions.wasteful_notebooks(game, _FOUR_PEG_NOTEBOOKS)]
    answers = _ask(server, game, round, [Notebook(game), *later])
    total = _opening_total(title, answers[0].advice, best_total)
    median = statistics.median(answer.seconds for answer in answers)
    result = f"{_proven(answers)}; the opening totals {total:,}"
    yield Figure(f"{title} over gRPC: median", duration(median), result)
    yield _worst(f"{title} over gRPC", answers)


def _opening_total(title: str, advice: pb.SuggestProbeResponse, best_total: int) -> int:
    total = round(advice.suggestions[0].expected_probes * advice.candidate_count.value)
    if advice.proven_optimal or total < best_total:
        expect(f"the total of {title}", total, best_total)
    return total


def _command_line() -> Figure:
    command = "suggest", "mothfolio", "--round", "5", "--json"
    time_program(PROGRAM, *command)  # Fills the disk's cache.
    seconds, output = median_of(lambda: time_program(PROGRAM, *command))
    mean = json.loads(output)["suggestions"][0]["expectedProbes"]
    expect("the command line's total", round(mean * 6**4), _FOUR_PEG_GAMES["mothfolio", 5])
    return Figure(f"`nextprobe {' '.join(command)}`, warm", duration(seconds), "totals 5,625")


def _codebreaker_hard(server: Server) -> Iterator[Figure]:
    game = Catalog().game("codebreaker-hard")
    title = "codebreaker-hard after 1 to 4 random rows"
    answers = _ask(server, game, None, positions.random_notebooks(game, 4, _HARD_NOTEBOOKS))
    times = [answer.seconds for answer in answers]
    yield Figure(f"{title}: median", duration(statistics.median(times)), _proven(answers))
    yield Figure(f"{title}: 99th percentile", duration(np.quantile(times, 0.99, method="higher")))
    yield _worst(title, answers)
    yield Figure(f"{title}: peak memory", megabytes(server.resident_bytes("peak")))


def _ask(
    server: Server, game: Game, round: int | None, notebooks: Iterable[Notebook]
) -> list[_Answer]:
    """Each answer must advise a probe, and count the candidates as NumPy does."""
    rules = game.rules
    score = baseline.scorer(rules, baseline.all_codes(rules, rules.distinct_secret_symbols))

    def ask(notebook: Notebook) -> _Answer:
        rows = [f"{game.text(probe)}={feedback}" for probe, feedback in notebook.rows]
        seconds, advice = timed(lambda: server.client.suggest_probe(game.name, rows, round=round))
        probes = np.array([row.probe for row in notebook.rows], np.uint8).reshape(-1, rules.length)
        given = [rules.pack(row.feedback) for row in notebook.rows]
        count = np.all(given == score(probes).T, axis=1).sum()
        expect(f"the candidates of {game.name} after {rows}", advice.candidate_count.value, count)
        if not advice.suggestions:
            raise BenchmarkError(f"there is no advice for {game.name} after {rows}")
        return _Answer(seconds, rows, advice)

    return [ask(notebook) for notebook in dict.fromkeys(notebooks)]


def _proven(answers: list[_Answer]) -> str:
    return f"{sum(answer.advice.proven_optimal for answer in answers)} of {len(answers)} proven"


def _worst(title: str, answers: list[_Answer]) -> Figure:
    worst = max(answers, key=lambda answer: answer.seconds)
    position = f"after `{' '.join(worst.rows)}`" if worst.rows else "the opening"
    return Figure(f"{title}: worst", duration(worst.seconds), position)
