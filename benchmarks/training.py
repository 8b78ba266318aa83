"""Grades the positions of a training run, in batches through the service, on one thread.

Each turn of an episode is one position with eight probes, of which the first is then played. On the
first turn they are drawn from ten everyday openings. Later each is a random candidate six times in
ten, and otherwise a random secret.
"""

import random
import resource
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from benchmarks.measuring import expect
from benchmarks.options import Options
from benchmarks.report import Figure, duration, megabytes
from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.conversion import to_game
from nextprobe_server.service import Service
from nextprobe_solver import Game, Solver

_EPISODES = 2_000
_PROBES = 8
_CANDIDATE_SHARE = 0.6
_BATCH = 256
WORDLE_OPENINGS = "crane slate audio house stare raise about train plant water"
_CODE_OPENINGS = "0011 0012 0123 1234 1122 0001 2345 5544 1123 3333"


class Turn(NamedTuple):
    rows: list[str]
    probes: list[str]


def run(options: Options) -> Iterator[Figure]:
    yield from _figures("4 by 6", requests.game("mastermind"), _CODE_OPENINGS)
    if options.word_lists:
        secrets = (options.word_lists / "answers-2315.txt").read_text().split()
        probes = (options.word_lists / "guesses-12972.txt").read_text().split()
        wordle = requests.game(
            "wordle", rules={"words": {"secrets": secrets, "extra_probes": probes}}
        )
        yield from _figures("Wordle", wordle, WORDLE_OPENINGS)


def turns(game: Game, openings: Sequence[str], episodes: int) -> Iterator[Turn]:
    """Give every turn of so many seeded episodes."""
    rules = game.rules
    secrets = {game.text(code): code for code in rules.secret_space}
    every = list(secrets)
    solver = Solver()
    for episode in range(episodes):
        rng = random.Random(episode)
        secret = rng.choice(every)
        probes = [rng.choice(openings).upper() for _ in range(_PROBES)]
        rows: list[str] = []
        yield Turn(rows, probes)
        while probes[0] != secret and len(rows) + 1 < rules.max_probes:
            rows = [*rows, f"{probes[0]}={rules.feedback(secrets[secret], secrets[probes[0]])}"]
            page = solver.list_candidates(solver.catalog.notebook(game, rows), page_size=len(every))
            left = list(map(game.text, page.candidates))
            draws = (left if rng.random() < _CANDIDATE_SHARE else every for _ in range(_PROBES))
            probes = [rng.choice(codes) for codes in draws]
            yield Turn(rows, probes)


def _figures(name: str, game: pb.Game, openings: str) -> Iterator[Figure]:
    service = Service(Solver(threads=1))
    service.solver.warm_up()
    every = list(turns(to_game(service.solver.catalog, game), openings.split(), _EPISODES))
    first = _graded(service, game, [turn for turn in every if not turn.rows])
    later = [turn for turn in every if turn.rows]
    early = _graded(service, game, later[: len(later) // 2])
    halfway = _peak_memory()
    late = _graded(service, game, later[len(later) // 2 :])
    seconds = early.seconds + late.seconds
    in_all = seconds + first.seconds
    proven = (early.proven + late.proven) / (_PROBES * len(later))
    rate = f"{_PROBES * len(every) / in_all:,.0f} grades a second"
    memory = f"{megabytes(halfway)} halfway and {megabytes(_peak_memory())} at the end"
    yield Figure(f"{_EPISODES:,} episodes of {name}", duration(in_all), f"{rate}; {memory}")
    rate = f"{_PROBES * len(later) / seconds:,.0f} grades a second"
    yield Figure("The same without first turns", duration(seconds), f"{rate}; {proven:.1%} proven")


class _Graded(NamedTuple):
    seconds: float
    proven: int


def _graded(service: Service, game: pb.Game, every: list[Turn]) -> _Graded:
    started = time.process_time()
    proven = 0
    for start in range(0, len(every), _BATCH):
        positions = (requests.position(None, *turn) for turn in every[start : start + _BATCH])
        results = service.grade_probes(requests.grade_probes(positions, game=game)).results
        expect("positions with an error", sum(each.HasField("error") for each in results), 0)
        proven += sum(each.basis == pb.BASIS_OPTIMAL for own in results for each in own.grades)
    return _Graded(time.process_time() - started, proven)


def _peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
