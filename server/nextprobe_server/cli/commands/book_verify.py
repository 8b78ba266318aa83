"""Replay every secret through a book, with the plain feedback function.

nextprobe book verify                    the built-in books
nextprobe book verify codebreaker-hard   one of them
nextprobe book verify my.book --game mastermind
"""

from argparse import ArgumentParser, Namespace
from importlib.resources.abc import Traversable
from pathlib import Path

from nextprobe_server.cli import options, output
from nextprobe_server.cli.exit_status import ExitStatus
from nextprobe_solver import Catalog, Game, InputError
from nextprobe_solver.advice.books.files import SUFFIX, books_in, built_in_books
from nextprobe_solver.advice.books.shelf import read_verified
from nextprobe_solver.game.errors import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "books", nargs="*", metavar="BOOK", help="a file, a folder or a game's name"
    )
    parser.add_argument("--game", metavar="NAME", help="refuse a book that is for other rules")
    parser.add_argument("--round", type=options.positive_number, metavar="N", help="of that game")
    options.add_games(parser)


def run(arguments: Namespace) -> ExitStatus:
    catalog = Catalog(arguments.games)
    game = catalog.game(arguments.game, arguments.round) if arguments.game else None
    for file in [file for name in arguments.books for file in _files(name)] or built_in_books():
        output.line(report_on(file, catalog, game))
    return ExitStatus.ANSWER


def report_on(file: Traversable, catalog: Catalog, game: Game | None = None) -> str:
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
    built_in = [file for file in built_in_books() if file.name == name + SUFFIX]
    if not path.exists() and not built_in:
        raise InputError(f"{path}: there is no such file, and no built-in book of that name")
    return [path] if path.exists() else built_in
