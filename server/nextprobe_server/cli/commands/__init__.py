"""Defines what a command is. Each module here holds one command, or a few related ones."""

from argparse import Namespace
from collections.abc import Callable
from enum import IntEnum
from inspect import getdoc
from typing import NamedTuple

from nextprobe_server.cli.options import Option


class ExitStatus(IntEnum):
    ANSWER = 0
    NOTHING_FITS = 1
    BAD_INPUT = 2
    UNREACHABLE = 3
    UNDECIDED = 4


class Command(NamedTuple):
    help: str
    options: tuple[Option, ...]
    run: Callable[[Namespace], ExitStatus]


def command(*options: Option) -> Callable[[Callable[[Namespace], ExitStatus]], Command]:
    """Make a command of a function. Its docstring is the help, whose first line is the summary."""
    return lambda run: Command(getdoc(run) or "", options, run)
