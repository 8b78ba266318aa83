"""The games, books and limits of a service that runs for others."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nextprobe_server.cli.environment import add_setting
from nextprobe_server.cli.options import number_between
from nextprobe_server.service import Service
from nextprobe_solver import Catalog, Limits, Solver
from nextprobe_solver.game.limits import CEILINGS

_LIMITS = {
    "max_length": "positions in a code",
    "max_alphabet_size": "symbols in an alphabet",
    "max_rows": "rows in a notebook",
    "max_words": "words in a list",
    "max_word_length": "letters in a word",
    "max_suggestions": "suggestions in an answer",
    "max_batch_size": "requests in a batch",
    "max_page_size": "candidates on a page",
    "max_proof_work": "work of a proof, in about seconds of one core",
    "max_message_bytes": "bytes in a request",
}


def add_service(parser: ArgumentParser) -> None:
    add_setting(parser, "--games", Path, metavar="DIR", help="add the game files in DIR")
    add_setting(parser, "--books", Path, metavar="DIR", help="add the books in DIR")
    purpose = "threads that one search may use (one for each core, up to 8)"
    add_setting(parser, "--threads", number_between(1, 8), metavar="N", help=purpose)
    limits = parser.add_argument_group("limits")
    for name, subject in _LIMITS.items():
        flag, read = f"--{name.replace('_', '-')}", number_between(1, CEILINGS[name])
        default, purpose = getattr(Limits, name), f"{subject} (%(default)s)"
        add_setting(limits, flag, read, default=default, metavar="N", help=purpose)


def read_service(arguments: Namespace) -> Service:
    limits = Limits(**{name: getattr(arguments, name) for name in _LIMITS})
    catalog = Catalog(arguments.games, limits)
    return Service(Solver(catalog, books_dir=arguments.books, threads=arguments.threads))
