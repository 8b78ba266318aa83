"""Options that several commands share, and readers of their values."""

import re
from argparse import ArgumentParser, ArgumentTypeError, _ActionsContainer
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from nextprobe.endpoint import is_address
from nextprobe_solver import Effort, Engine, Strategy
from nextprobe_solver.game.errors import show
from nextprobe_solver.game.spelling import slug

_DIGITS = re.compile(r"\s*\d{1,18}\s*")


def add_backend(parser: ArgumentParser, *, games_with_server: bool = False) -> None:
    """A server has games of its own, so `--games` goes with `--server` only by exception."""
    group = parser if games_with_server else parser.add_mutually_exclusive_group()
    group.add_argument(
        "--server", type=address, metavar="HOST:PORT", help="ask a server, not this process"
    )
    add_games(group)
    add_tls(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_tls(parser: ArgumentParser) -> None:
    """A token is never a flag's value, as every user of a machine can read those."""
    group = parser.add_argument_group(
        "with --server", "NEXTPROBE_TOKEN, if it is set, is sent as the bearer token."
    )
    group.add_argument("--tls", action="store_true", help="use TLS, and trust the system's CAs")
    group.add_argument("--tls-ca", type=Path, metavar="FILE", help="use TLS, and trust these CAs")


def add_games(parser: _ActionsContainer) -> None:
    parser.add_argument("--games", type=Path, metavar="DIR", help="add the game files in DIR")


def add_books(parser: ArgumentParser) -> None:
    parser.add_argument("--books", type=Path, metavar="DIR", help="add the books in DIR")


def add_advice(parser: ArgumentParser) -> None:
    add_choice(parser, "--strategy", Strategy, "what to aim for (the first by default)")
    add_effort(parser)


def add_effort(parser: ArgumentParser) -> None:
    add_choice(parser, "--effort", Effort, "how much to search (normal by default)")
    add_books(parser)


def add_engine(parser: ArgumentParser) -> None:
    add_choice(parser, "--engine", Engine, "force what finds the candidates")


def add_choice(parser: _ActionsContainer, flag: str, kind: type[StrEnum], purpose: str) -> None:
    names = [member.value for member in kind]
    text = f"{purpose}: {', '.join(names)}"
    parser.add_argument(flag, type=slug, choices=names, metavar="NAME", help=text)


def whole_number(text: str) -> int:
    return _at_least(0, text)


def positive_number(text: str) -> int:
    return _at_least(1, text)


def number_between(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not _DIGITS.fullmatch(text) or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{show(text)} is not a whole number from {least} to {most:,}")
        return int(text)

    return read


def _at_least(least: int, text: str) -> int:
    if not _DIGITS.fullmatch(text) or int(text) < least:
        raise ArgumentTypeError(f"{show(text)} is not a whole number from {least} up")
    return int(text)


def address(text: str) -> str:
    if not is_address(text.strip()):
        raise ArgumentTypeError(f"{show(text)} is not HOST:PORT, such as 127.0.0.1:50051")
    return text.strip()
