"""Holds `book build` and `book verify`."""

import math
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING

from nextprobe_server.cli import game_options, output, runners
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_server.cli.options import GAMES, exclusive, number, option, switch
from nextprobe_server.service import Service
from nextprobe_solver import Catalog, Game, InputError, Solver
from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.advice.books.files import (
    SUFFIX,
    BookIndex,
    books_in,
    built_in_books,
    check_rules,
    read_book,
    read_verified,
    write_book,
)
from nextprobe_solver.advice.books.jobs import Journal, Progress, Runner, open_journal
from nextprobe_solver.base.errors import counted, within
from nextprobe_solver.base.files import check_writable

if TYPE_CHECKING:
    from nextprobe_solver.advice.books.proving import Prover

_MINUTE = 60.0
_SECONDS_BETWEEN_NOTES = 10


@command(
    game_options.GAME,
    option("--width", "N", "probes to try per position (16)", type=number(1), default=16),
    option("--opening", "PROBE", "open with this probe, instead of searching for one"),
    switch("--prove", "go on until the book is proven optimal, or a better one is"),
    option("--minutes", "N", "end the proof after this long, with a lower bound", type=number(1)),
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
    nextprobe book build --length 4 --alphabet-size 9 --prove --minutes 30
    nextprobe book build wordle --words answers.txt --output books/wordle.book

    An interrupted build goes on where it stopped when the same command is run again.
    """
    from nextprobe_solver.advice.books.building import Builder, check_buildable
    from nextprobe_solver.advice.books.proving import check_provable, has_begun_proof
    from nextprobe_solver.advice.books.reading import score_key_of

    solver = Solver(Catalog(arguments.games))
    game = game_options.resolve(game_options.read_game(arguments, Service(solver)), solver.catalog)
    if game.dictionary:
        raise InputError("a book needs the game's true words, not a guess; give them with --words")
    opening = game_options.read_opening(game, arguments.opening)
    check_buildable(game.rules, arguments.width)
    if arguments.prove:
        check_provable(game.rules)
    elif arguments.minutes:
        raise InputError("it needs --prove", "--minutes")
    output.warnings(game.warnings)
    path = arguments.output or Path(f"{game.name or 'custom'}{SUFFIX}")
    _check_output(path, game, solver.catalog)
    progress_path = path.with_name(f"{path.name}.partial")
    address = arguments.scheduler
    with (
        runners.threads(arguments.jobs) if address is None else runners.cluster(address) as runner,
        open_journal(progress_path) as journal,
        _progress() as report,
    ):
        book = _best_known(path, game, solver.catalog) if arguments.prove else None
        prover = None
        if book is None or opening:
            book = Builder(game.rules, runner, journal, report).build(arguments.width, opening)
        if arguments.prove:
            prover = _prove(book, journal, runner, report, arguments.minutes)
            book = prover.book
        has_proof = has_begun_proof(journal, game.rules)
    own_rules = game.name and solver.catalog.game(game.name, arguments.round, words_optional=True)
    name = game.name if own_rules and own_rules.rules == game.rules else ""
    old = _book_to_replace(path, game, solver.catalog)  # It may have changed during the search.
    if old and score_key_of(old) > score_key_of(book):
        output.warnings([f"The new book is worse than {path}, which is kept."])
    else:
        write_book(path, book, game=name, round=arguments.round, width=arguments.width)
    output.line(_verify_and_describe(path, solver.catalog))
    if prover and not prover.is_proven:
        if not prover.jobs_done:
            output.warnings(["No job of the proof finished in that time, so give more --minutes."])
        output.line(f"It is not proven optimal. {_lower_bound(prover)} The same command goes on.")
        return ExitStatus.UNDECIDED
    if prover:
        output.line("It is proven optimal.")
    if prover or not has_proof:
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


class _OutOfTimeError(Exception):
    pass


def _best_known(path: Path, game: Game, catalog: Catalog) -> Book | None:
    """A proof starts from the book at the output, or else from a built-in one."""
    known = _book_to_replace(path, game, catalog) or BookIndex(catalog).book_for(game.rules)
    return known and replace(known, rules=game.rules, is_proven=False)


def _prove(
    book: Book, journal: Journal, runner: Runner, report: Progress, minutes: int | None
) -> "Prover":
    from nextprobe_solver.advice.books.proving import Prover

    end = time.monotonic() + (minutes or math.inf) * _MINUTE

    def watch() -> None:
        runner.watch()
        if time.monotonic() > end:
            raise _OutOfTimeError

    prover = Prover(book, journal)
    with suppress(_OutOfTimeError):
        prover.run(replace(runner, watch=watch), report)
    return prover


def _lower_bound(prover: "Prover") -> str:
    if prover.must_lose:
        return "Every strategy loses some game."
    rules = prover.book.rules
    mean = prover.least_mean
    rounded_down = f"{math.floor(mean * 10_000) / 10_000:.4f} a secret"
    if rules.words and rules.words.weights is not None:
        return f"No strategy that loses no game takes fewer probes than {rounded_down}, by weight."
    total = counted(math.ceil(mean * rules.secret_count), "probe")
    return f"No strategy that loses no game takes fewer than {total}, {rounded_down}."


def _verify_and_describe(file: Traversable, catalog: Catalog, game: Game | None = None) -> str:
    book, replay = read_verified(file, catalog, game)
    secrets = book.rules.secret_count
    total = replay.total_probes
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

        noted_at = dict[str, float]()

        def report(stage: str, done: int, total: int) -> None:
            bar.update(task, description=stage, completed=done, total=total)
            is_due = time.monotonic() - noted_at.get(stage, -math.inf) > _SECONDS_BETWEEN_NOTES
            if is_due and not sys.stderr.isatty():
                noted_at[stage] = time.monotonic()
                output.note(f"{stage.lower()}: {done / max(total, 1):.0%}")

        yield report
