"""Play every secret, or a sample, by following the advice.

nextprobe bench mothfolio --round 5
nextprobe bench --length 6 --alphabet-size 9 --sample 100 --seed 1
"""

import random
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, options, output, self_play
from nextprobe_server.cli.backend import Backend, open_backend
from nextprobe_server.cli.bench_report import Answer, print_report, summarize
from nextprobe_server.cli.exit_status import ExitStatus
from nextprobe_solver import Catalog, Game, InputError, Limits, Row, Rules
from nextprobe_solver.game.errors import within
from nextprobe_solver.game.legality import all_secrets
from nextprobe_solver.game.notation import read_code
from nextprobe_solver.game.rules import Code

MAX_GAMES = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_game(parser)
    parser.add_argument(
        "--sample", type=options.positive_number, metavar="N", help="play N random secrets"
    )
    parser.add_argument(
        "--seed", type=options.whole_number, default=0, metavar="S", help="of the sample (0)"
    )
    parser.add_argument("--opening", metavar="PROBE", help="start every game with this probe")
    options.add_advice(parser)
    options.add_engine(parser)
    # The games are judged here, so this process needs their rules even when a server advises.
    options.add_backend(parser, games_with_server=True)


def run(arguments: Namespace) -> ExitStatus:
    with open_backend(arguments) as backend:
        message = game_options.read_game(arguments, backend)
        game = game_options.resolve(message, Catalog(arguments.games))
        opening = game_options.read_opening(game, arguments.opening)
        secrets = _choose_secrets(game.rules, arguments.sample, arguments.seed)
        output.warnings(game.warnings)
        adviser = _TimedAdviser(backend, message, game, opening, arguments)
        outcomes = _with_progress(self_play.play(game.rules, secrets, adviser), len(secrets))
    report = summarize(game.rules, outcomes, adviser.answers)
    if arguments.json:
        output.as_json(report)
    else:
        print_report(report)
    return ExitStatus.UNDECIDED if report["gamesUndecided"] else ExitStatus.ANSWER


class _TimedAdviser:
    def __init__(
        self,
        backend: Backend,
        message: pb.Game,
        game: Game,
        opening: Code | None,
        arguments: Namespace,
    ) -> None:
        self.answers: list[Answer] = []
        self._backend = backend
        self._message = message
        self._game = game
        self._opening = opening
        self._options = {name: vars(arguments)[name] for name in ("strategy", "effort", "engine")}

    def __call__(self, rows: tuple[Row, ...]) -> Code | None:
        if self._opening and not rows:
            return self._opening
        if len(rows) > Limits.max_rows:
            return None
        pairs = [(probe, str(feedback)) for probe, feedback in rows]
        request = requests.suggest_probe(self._message, pairs, **self._options)
        started = time.perf_counter()
        advice = self._backend.suggest_probe(request)
        self.answers.append(Answer(time.perf_counter() - started, advice.proven_optimal))
        if not advice.suggestions:
            return None
        with within("the suggested probe"):  # A server may know another game by the same name.
            return read_code(self._game, advice.suggestions[0].probe.symbols)


def _choose_secrets(rules: Rules, sample: int | None, seed: int) -> list[Code]:
    size = min(sample or rules.secret_count, rules.secret_count)
    if size > MAX_GAMES:
        raise InputError(f"{size:.7g} games are too many; give --sample N, up to {MAX_GAMES:,}")
    if size == rules.secret_count:
        return all_secrets(rules)
    return self_play.sample_secrets(rules, size, random.Random(seed))


def _with_progress(outcomes: Iterable[self_play.Outcome], total: int) -> list[self_play.Outcome]:
    with output.progress_bar() as progress:
        return list(progress.track(outcomes, total, description="Playing"))
