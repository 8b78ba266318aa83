"""Search a whole game ahead of time, and save the strategy as a book.

nextprobe book build bulls-and-cows --width 40
nextprobe book build wordle --words answers.txt --output books/wordle.book

An interrupted build goes on where it stopped when the same command is run again.
"""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from nextprobe_server.cli import game_options, options, output
from nextprobe_server.cli.backend import compile_kernels
from nextprobe_server.cli.commands.book_verify import report_on
from nextprobe_server.cli.exit_status import ExitStatus
from nextprobe_server.service import Service
from nextprobe_solver import Catalog, Game, InputError, Solver, Stop
from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.books.files import SUFFIX, write_book
from nextprobe_solver.advice.books.journal import open_journal
from nextprobe_solver.advice.books.shelf import read_verified
from nextprobe_solver.cores import usable_cores
from nextprobe_solver.game.errors import show


class _ClusterError(Exception):
    pass


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_game(parser)
    add, number = parser.add_argument, options.positive_number
    add("--width", type=number, default=16, metavar="N", help="probes to try per position (16)")
    add("--opening", metavar="PROBE", help="open with this probe, instead of searching for one")
    add("--output", type=Path, metavar="FILE", help=f"where to save it (GAME{SUFFIX})")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=number, metavar="N", help="threads to use (one per core)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    options.add_games(parser)


def run(arguments: Namespace) -> ExitStatus:
    from nextprobe_solver.advice.books.building import Builder, check_buildable
    from nextprobe_solver.advice.books.reading import merit_of

    solver = Solver(Catalog(arguments.games))
    game = game_options.resolve(game_options.read_game(arguments, Service(solver)), solver.catalog)
    if game.dictionary:
        raise InputError("a book needs the game's true words, not a guess; give them with --words")
    opening = game_options.read_opening(game, arguments.opening)
    check_buildable(game.rules, arguments.width)
    output.warnings(game.warnings)
    path = arguments.output or Path(f"{game.name or 'custom'}{SUFFIX}")
    old = _book_to_replace(path, game, solver.catalog)
    if path.suffix.lower() != SUFFIX:
        output.warnings([f"--books loads only files whose names end in {SUFFIX}."])
    progress_path = path.with_name(f"{path.name}.partial")
    compile_kernels(solver)
    try:
        with (
            _executor(arguments) as (executor, stop),
            open_journal(progress_path) as journal,
            output.progress_bar() as bar,
        ):
            task = bar.add_task("Starting", total=None)

            def report(stage: str, done: int, total: int) -> None:
                bar.update(task, description=stage, completed=done, total=total)
                if not sys.stderr.isatty():
                    output.note(f"{stage.lower()}: {done:,} of {total:,} secrets")

            book = Builder(game.rules, executor, journal, report, stop).build(
                arguments.width, opening
            )
    except _ClusterError as error:
        output.error(str(error))
        return ExitStatus.UNREACHABLE
    own_rules = game.name and solver.catalog.game(game.name, arguments.round, words_optional=True)
    name = game.name if own_rules and own_rules.rules == game.rules else ""
    if old and merit_of(old) > merit_of(book):
        output.warnings([f"The new book is worse than {path}, which is kept."])
    else:
        write_book(path, book, game=name, round=arguments.round, width=arguments.width)
    output.line(report_on(path, solver.catalog))
    progress_path.unlink()
    return ExitStatus.ANSWER


def _book_to_replace(path: Path, game: Game, catalog: Catalog) -> Book | None:
    if not path.exists():
        return None
    try:
        return read_verified(path, catalog, game)[0]
    except InputError:
        problem = f"{path} is not a sound book for these rules; remove it, or give another name"
        raise InputError(problem, "--output") from None


@contextmanager
def _executor(arguments: Namespace) -> Iterator[tuple[Executor, Stop | None]]:
    if arguments.scheduler is not None:
        with _cluster(arguments.scheduler) as executor:
            yield executor, None
        return
    stop = Stop()
    with ThreadPoolExecutor(arguments.jobs or usable_cores()) as executor:
        try:
            yield executor, stop
        finally:
            stop.set()


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("needs Dask; install the `cluster` extra", "--scheduler") from None

    if not re.fullmatch(r"(?:(?:tcp|tls)://)?[^\s/]+:\d{1,5}/?", address):
        raise InputError(f"{show(address)} is not like tcp://127.0.0.1:8786", "--scheduler")
    try:
        with Client(address, timeout=10, set_as_default=False) as client:
            yield client.get_executor(pure=False)
    except InputError:
        raise
    except (ValueError, TypeError) as error:
        raise InputError(str(error), "--scheduler") from None
    except (OSError, CancelledError, KilledWorker) as error:
        raise _ClusterError(f"the cluster at {address} failed: {error}") from None
