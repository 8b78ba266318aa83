"""Holds `book build` and `book verify`."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib.resources.abc import Traversable
from pathlib import Path

from grpc import StatusCode

from nextprobe import UnavailableError
from nextprobe_server.cli import game_options, output
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_server.cli.options import GAMES, exclusive, number, option
from nextprobe_server.service import Service
from nextprobe_solver import Catalog, Game, InputError, Solver, Stop
from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.books.files import (
    SUFFIX,
    books_in,
    built_in_books,
    check_rules,
    read_book,
    read_verified,
    write_book,
)
from nextprobe_solver.base.errors import counted, show, within
from nextprobe_solver.base.files import check_writable
from nextprobe_solver.base.machine import usable_cores


@command(
    game_options.GAME,
    option("--width", "N", "probes to try per position (16)", type=number(1), default=16),
    option("--opening", "PROBE", "open with this probe, instead of searching for one"),
    option("--output", "FILE", f"where to save it (GAME{SUFFIX})", type=Path),
    exclusive(
        option("--jobs", "N", "threads to use (one per core)", type=number(1)),
        option("--scheduler", "ADDRESS", "run on this Dask cluster"),
    ),
    GAMES,
)
def book_build(arguments: Namespace) -> ExitStatus:
    """Search a whole game ahead of time, and save the strategy as a book.

    nextprobe book build bulls-and-cows --width 40
    nextprobe book build wordle --words answers.txt --output books/wordle.book

    An interrupted build goes on where it stopped when the same command is run again.
    """
    from nextprobe_solver.advice.books.building import Builder, check_buildable, open_journal
    from nextprobe_solver.advice.books.reading import score_key_of

    solver = Solver(Catalog(arguments.games))
    game = game_options.resolve(game_options.read_game(arguments, Service(solver)), solver.catalog)
    if game.dictionary:
        raise InputError("a book needs the game's true words, not a guess; give them with --words")
    opening = game_options.read_opening(game, arguments.opening)
    check_buildable(game.rules, arguments.width)
    output.warnings(game.warnings)
    path = arguments.output or Path(f"{game.name or 'custom'}{SUFFIX}")
    _check_output(path, game, solver.catalog)
    progress_path = path.with_name(f"{path.name}.partial")
    address = arguments.scheduler
    with (
        _threads(arguments.jobs) if address is None else _cluster(address) as (executor, stop),
        open_journal(progress_path) as journal,
        _progress() as report,
    ):
        builder = Builder(game.rules, executor, journal, report, stop)
        book = builder.build(arguments.width, opening)
    own_rules = game.name and solver.catalog.game(game.name, arguments.round, words_optional=True)
    name = game.name if own_rules and own_rules.rules == game.rules else ""
    old = _book_to_replace(path, game, solver.catalog)  # It may have changed during the search.
    if old and score_key_of(old) > score_key_of(book):
        output.warnings([f"The new book is worse than {path}, which is kept."])
    else:
        write_book(path, book, game=name, round=arguments.round, width=arguments.width)
    output.line(_verify_and_describe(path, solver.catalog))
    progress_path.unlink()
    return ExitStatus.ANSWER


@command(
    option("books", "BOOK", "a file, a folder or a game's name", nargs="*"),
    option("--game", "NAME", "refuse a book that is for other rules"),
    option("--round", "N", "of that game", type=number(1)),
    GAMES,
)
def book_verify(arguments: Namespace) -> ExitStatus:
    """Replay every secret through a book, with the plain feedback function.

    nextprobe book verify                    the built-in books
    nextprobe book verify codebreaker-hard   one of them
    nextprobe book verify my.book --game mastermind
    """
    catalog = Catalog(arguments.games)
    game = catalog.game(arguments.game, arguments.round) if arguments.game else None
    for file in [file for name in arguments.books for file in _files(name)] or built_in_books():
        output.line(_verify_and_describe(file, catalog, game))
    return ExitStatus.ANSWER


def _verify_and_describe(file: Traversable, catalog: Catalog, game: Game | None = None) -> str:
    book, replay = read_verified(file, catalog, game)
    secrets, total = book.rules.secret_count, replay.total_probes
    return (
        f"{file.name}: opens with {Game(book.rules).text(book.probe(0))}; "
        f"{counted(secrets, 'secret')} take {counted(total, 'probe')}, "
        f"{total / secrets:.4f} a secret; {replay.losses:,} lost, "
        f"and none won later than probe {max(replay.wins, default=0)}."
    )


def _files(name: str) -> list[Traversable]:
    path = Path(name)
    if path.is_dir():
        if books := books_in(path):
            return books
        raise InputError(f"{path}: it holds no file whose name ends in {SUFFIX}")
    built_in = [file for file in built_in_books() if file.name.partition(".")[0] == name]
    if not path.exists() and not built_in:
        raise InputError(f"{path}: there is no such file, and no built-in book of that name")
    return [path] if path.exists() else built_in


def _check_output(path: Path, game: Game, catalog: Catalog) -> None:
    """Find, before a long search, whatever would keep its book from being saved or loaded."""
    with within("--output"):
        check_writable(path)
    _book_to_replace(path, game, catalog)
    if path.suffix.lower() != SUFFIX:
        output.warnings([f"--books loads only files whose names end in {SUFFIX}."])
        return
    with suppress(InputError):
        for other in books_in(path.parent):
            if other.name != path.name and _is_book_for(other, game, catalog):
                clash = f"{other} is for the same rules, and --books refuses a folder with both."
                output.warnings([clash])


def _is_book_for(file: Traversable, game: Game, catalog: Catalog) -> bool:
    try:
        check_rules(read_book(file, catalog), game)
    except InputError:
        return False
    return True


def _book_to_replace(path: Path, game: Game, catalog: Catalog) -> Book | None:
    if not path.exists():
        return None
    try:
        return read_verified(path, catalog, game)[0]
    except InputError:
        problem = f"{path} is not a sound book for these rules; remove it, or give another name"
        raise InputError(problem, "--output") from None


@contextmanager
def _progress() -> Iterator[Callable[[str, int, int], None]]:
    with output.progress_bar() as bar:
        task = bar.add_task("Starting", total=None)

        def report(stage: str, done: int, total: int) -> None:
            bar.update(task, description=stage, completed=done, total=total)
            if not sys.stderr.isatty():
                output.note(f"{stage.lower()}: {done:,} of {total:,} secrets")

        yield report


@contextmanager
def _threads(count: int | None) -> Iterator[tuple[Executor, Stop | None]]:
    stop = Stop()
    with ThreadPoolExecutor(count or usable_cores()) as executor:
        try:
            yield executor, stop
        finally:
            stop.set()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, Stop | None]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("needs Dask; install the `cluster` extra", "--scheduler") from None

    if not re.fullmatch(r"(?:(?:tcp|tls)://)?[^\s/]+:\d{1,5}/?", address):
        raise InputError(f"{show(address)} is not like tcp://127.0.0.1:8786", "--scheduler")
    try:
        with Client(address, timeout=10, set_as_default=False) as client:
            yield client.get_executor(pure=False), None
    except InputError:
        raise
    except (ValueError, TypeError) as error:
        raise InputError(str(error), "--scheduler") from None
    except (OSError, CancelledError, KilledWorker) as error:
        problem = f"the cluster at {address} failed: {error}"
        raise UnavailableError(StatusCode.UNAVAILABLE, problem) from None
