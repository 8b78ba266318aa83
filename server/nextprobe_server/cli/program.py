"""From a command line to the command that it names, and from a failure to an exit status."""

from argparse import REMAINDER, SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn, Protocol

from nextprobe import NextprobeError
from nextprobe_server.cli import output
from nextprobe_server.cli.commands import (
    assist,
    bench,
    book_build,
    book_verify,
    candidates,
    check,
    deduce,
    feedback,
    games,
    mcp,
    play,
    review,
    serve,
    suggest,
    vectors,
)
from nextprobe_server.cli.exit_status import ExitStatus, status_of_error
from nextprobe_solver import InputError


class Command(Protocol):
    """A module. Its docstring is its help, and the first line of that its summary."""

    def add_arguments(self, parser: ArgumentParser) -> None: ...

    def run(self, arguments: Namespace) -> ExitStatus: ...


COMMANDS: dict[str, Command] = {
    "suggest": suggest,
    "candidates": candidates,
    "check": check,
    "deduce": deduce,
    "review": review,
    "feedback": feedback,
    "assist": assist,
    "play": play,
    "games": games,
    "bench": bench,
    "book build": book_build,
    "book verify": book_verify,
    "vectors": vectors,
    "serve": serve,
    "mcp": mcp,
}

_LONGEST_USAGE_ERROR = 300


def run(words: Sequence[str]) -> ExitStatus:
    rest = [*words[1:], "--help"] if words and words[0] == "help" else list(words)
    if rest[:1] == ["book"] and len(rest) > 1:
        rest[:2] = ["--help"] if rest[1] in ("-h", "--help") else [" ".join(rest[:2])]
    name = _program_parser().parse_args(rest).command
    rest.remove(name)
    # Each command has a parser of its own, as argparse's subparsers cannot mix options with rows.
    parser = _Parser(f"nextprobe {name}", COMMANDS[name].__doc__)
    try:
        COMMANDS[name].add_arguments(parser)
        return COMMANDS[name].run(parser.parse_intermixed_args(rest))
    except NextprobeError as error:
        lacks_words = error.field.endswith("words.secrets")
        output.error(error.message + (" (see --words)" if lacks_words else ""))
        return status_of_error(error)
    except InputError as error:
        output.error(str(error))
        return ExitStatus.BAD_INPUT


def _program_parser() -> ArgumentParser:
    summaries = (f"  {name:13}{str(c.__doc__).splitlines()[0]}" for name, c in COMMANDS.items())
    parser = _Parser("nextprobe", "\n".join(["A solver for deduction games.\n", *summaries]))
    parser.add_argument("--version", action="version", version=f"nextprobe {version('nextprobe')}")
    parser.add_argument(
        "command", choices=COMMANDS, metavar="COMMAND", help="see nextprobe COMMAND --help"
    )
    parser.add_argument("rest", nargs=REMAINDER, help=SUPPRESS).required = False
    # These may come before the command too. It is the command's parser that reads them.
    parser.add_argument("--server", "--games", "--tls-ca", help=SUPPRESS)
    parser.add_argument("--json", "--tls", action="store_true", help=SUPPRESS)
    return parser


class _Parser(ArgumentParser):
    def __init__(self, program: str, description: str | None) -> None:
        super().__init__(
            program,
            description=description,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,  # An abbreviation would stop working when a new flag shared it.
        )

    def error(self, message: str) -> NoReturn:
        if len(message) > _LONGEST_USAGE_ERROR:
            half = _LONGEST_USAGE_ERROR // 2
            message = f"{message[:half]}...{message[-half:]}"
        output.error(f"{message} (see {self.prog} --help)")
        self.exit(ExitStatus.BAD_INPUT)
