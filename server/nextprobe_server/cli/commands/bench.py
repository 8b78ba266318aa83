"""Play every secret, or a sample, by following the advice.

nextprobe bench mothfolio --round 5
nextprobe bench --length 6 --alphabet-size 9 --sample 100 --seed 1
nextprobe bench word-guess --dictionary my-list.txt --learn 200
"""

import random
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from functools import partial

from nextprobe_server.cli import game_options, options, output, self_play
from nextprobe_server.cli.backend import open_backend
from nextprobe_server.cli.bench_adviser import TimedAdviser
from nextprobe_server.cli.bench_dictionary import accepts, learn, true_game
from nextprobe_server.cli.bench_report import print_report, summarize
from nextprobe_server.cli.exit_status import ExitStatus
from nextprobe_solver import Catalog, InputError, Rules
from nextprobe_solver.game.legality import all_secrets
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
    parser.add_argument(
        "--dictionary", metavar="FILE", help="the game's true words, which the solver is not told"
    )
    parser.add_argument(
        "--learn",
        type=options.whole_number,
        metavar="N",
        help="with --dictionary, first fill a memory by playing N games",
    )
    options.add_advice(parser)
    options.add_engine(parser)
    # The games are judged here, so this process needs their rules even when a server advises.
    options.add_backend(parser, games_with_server=True)


def run(arguments: Namespace) -> ExitStatus:
    if (arguments.learn or 0) > MAX_GAMES:
        raise InputError(
            f"{arguments.learn:,} games are too many; give up to {MAX_GAMES:,}", "--learn"
        )
    with open_backend(arguments) as backend:
        message = game_options.read_game(arguments, backend)
        game = true_game(message, Catalog(arguments.games), arguments)
        opening = game_options.read_opening(game, arguments.opening)
        secrets = _choose_secrets(game.rules, arguments.sample, arguments.seed)
        output.warnings(game.warnings)
        adviser = TimedAdviser(backend, message, game, opening, arguments)
        if arguments.learn:
            lessons = learn(game, adviser, arguments.learn, arguments.seed)
            _with_progress(lessons, arguments.learn, "Learning")
            adviser.answers.clear()
        games = self_play.play(game.rules, secrets, adviser, partial(accepts, game.rules))
        outcomes = _with_progress(games, len(secrets), "Playing")
    learning_games = None if arguments.dictionary is None else arguments.learn or 0
    report = summarize(game.rules, outcomes, adviser.answers, learning_games)
    if arguments.json:
        output.as_json(report)
    else:
        print_report(report)
    return ExitStatus.UNDECIDED if report["gamesUndecided"] else ExitStatus.ANSWER


def _choose_secrets(rules: Rules, sample: int | None, seed: int) -> list[Code]:
    size = min(sample or rules.secret_count, rules.secret_count)
    if size > MAX_GAMES:
        raise InputError(f"{size:.7g} games are too many; give --sample N, up to {MAX_GAMES:,}")
    if size == rules.secret_count:
        return all_secrets(rules)
    return self_play.sample_secrets(rules, size, random.Random(seed))


def _with_progress(
    outcomes: Iterable[self_play.Outcome], total: int, description: str
) -> list[self_play.Outcome]:
    with output.progress_bar() as progress:
        return list(progress.track(outcomes, total, description=description))
