"""Declares options as values, so that a command lists the ones that it takes."""

import re
from argparse import ArgumentTypeError, BooleanOptionalAction, _ActionsContainer
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Any

from nextprobe.endpoint import is_address
from nextprobe_solver import Effort, Engine, Strategy
from nextprobe_solver.base.errors import show
from nextprobe_solver.base.spelling import slug

Option = Callable[[_ActionsContainer], object]
"""An option is a function that adds one or more arguments to a parser."""


def option(name: str, metavar: str | None, help: str, **settings: Any) -> Option:
    """Declare a flag or a positional argument. The settings are those of `add_argument`."""
    return lambda parser: parser.add_argument(name, metavar=metavar, help=help, **settings)


def switch(flag: str, help: str, **settings: Any) -> Option:
    """Declare a flag that takes no value."""
    return lambda parser: parser.add_argument(flag, action="store_true", help=help, **settings)


def choice(flag: str, kind: type[StrEnum], help: str) -> Option:
    names = [member.value for member in kind]
    return option(flag, "NAME", f"{help}: {', '.join(names)}", type=slug, choices=names)


def together(*options: Option) -> Option:
    return lambda parser: [add_to(parser) for add_to in options]


def group(title: str, *options: Option, note: str | None = None) -> Option:
    """Put some options under a heading of the help."""
    return lambda parser: together(*options)(parser.add_argument_group(title, note))


def exclusive(*options: Option) -> Option:
    """Allow at most one of the options on a command line."""
    return lambda parser: together(*options)(parser.add_mutually_exclusive_group())


def number(least: int, most: int | None = None) -> Callable[[str], int]:
    """Return a function that reads a whole number within the bounds."""

    def read(text: str) -> int:
        is_number = re.fullmatch(r"\s*\d{1,18}\s*", text)
        if not is_number or int(text) < least or (most is not None and int(text) > most):
            bounds = f"from {least} " + ("up" if most is None else f"to {most:,}")
            raise ArgumentTypeError(f"{show(text)} is not a whole number {bounds}")
        return int(text)

    return read


def _address(text: str) -> str:
    if not is_address(text.strip()):
        raise ArgumentTypeError(f"{show(text)} is not HOST:PORT, such as 127.0.0.1:50051")
    return text.strip()


JSON = switch("--json", "print JSON")
GAMES = option("--games", "DIR", "add the game files in DIR", type=Path)
SERVER = option("--server", "HOST:PORT", "ask a server, not this process", type=_address)
TLS = group(
    "with --server",
    lambda parser: parser.add_argument(
        "--tls", action=BooleanOptionalAction, help="use TLS, and trust the system's CAs"
    ),
    option("--tls-ca", "FILE", "use TLS, and trust these CAs", type=Path),
    note="NEXTPROBE_TOKEN, if it is set, is sent as the bearer token.\n"
    "It goes to another machine only over TLS, unless --no-tls is given.",
)
BACKEND = together(exclusive(SERVER, GAMES), TLS)  # A server has games of its own.
ENGINE = choice("--engine", Engine, "force what finds the candidates")
EFFORT = together(
    choice("--effort", Effort, "how much to search (normal by default)"),
    option("--books", "DIR", "add the books in DIR", type=Path),
)
ADVICE = together(choice("--strategy", Strategy, "what to aim for (the first by default)"), EFFORT)
