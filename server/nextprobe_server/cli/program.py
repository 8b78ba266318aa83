"""Runs the command that a command line names, and turns a failure into an exit status."""

from argparse import REMAINDER, SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn, cast

from nextprobe import BadRequestError, NextprobeError, __version__
from nextprobe_server.cli import output
from nextprobe_server.cli.commands import Command, ExitStatus
from nextprobe_server.cli.option_terms import error_text
from nextprobe_solver import InputError
from nextprobe_solver.base import kernel_cache

COMMANDS = {
    name: module
    for module, names in {
        "questions": ["suggest", "candidates", "check", "deduce", "review", "feedback", "games"],
        "grade": ["grade"],
        "puzzle": ["puzzle"],
        "tree": ["tree"],
        "model": ["model"],
        "assist": ["assist"],
        "play": ["play"],
        "bench": ["bench"],
        "books": ["book build", "book verify"],
        "vectors": ["vectors"],
        "compile": ["compile"],
        "serve": ["web", "serve", "mcp"],
    }.items()
    for name in names
}
"""This maps each command to its module in `commands`, which is imported only when it is needed."""

_LONGEST_USAGE_ERROR = 300


def load_command(name: str) -> Command:
    module = import_module(f"nextprobe_server.cli.commands.{COMMANDS[name]}")
    return cast(Command, getattr(module, name.replace(" ", "_")))


def run(words: Sequence[str]) -> ExitStatus:
    rest = [*words[1:], "--help"] if words and words[0] == "help" else list(words)
    if rest[:1] == ["book"] and len(rest) > 1:
        rest[:2] = ["--help"] if rest[1] in ("-h", "--help") else [" ".join(rest[:2])]
    name = _ProgramParser().parse_args(rest).command
    rest.remove(name)
    command = load_command(name)
    # Each command has a parser of its own, as argparse's subparsers cannot mix options with rows.
    parser = _Parser(f"nextprobe {name}", command.help)
    try:
        for add_to in command.options:
            add_to(parser)
        with output.showing(kernel_cache.log):
            return command.run(parser.parse_intermixed_args(rest))
    except NextprobeError as error:
        output.error(error_text(error))
        is_bad_input = isinstance(error, BadRequestError)
        return ExitStatus.BAD_INPUT if is_bad_input else ExitStatus.UNREACHABLE
    except InputError as error:
        output.error(str(error))
        return ExitStatus.BAD_INPUT


class _Parser(ArgumentParser):
    """This parser reports an error in one short line, and takes no abbreviated flag."""

    def __init__(self, program: str, description: str = "") -> None:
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


class _ProgramParser(_Parser):
    """This parser finds the command's name. It imports every command only to print its help."""

    def __init__(self) -> None:
        super().__init__("nextprobe")
        add = self.add_argument
        add("--version", action="version", version=f"nextprobe {__version__}")
        add("command", choices=COMMANDS, metavar="COMMAND", help="see nextprobe COMMAND --help")
        add("rest", nargs=REMAINDER, help=SUPPRESS).required = False
        # These options may come before the command too. The command's own parser reads them.
        add("--server", "--games", "--tls-ca", help=SUPPRESS)
        add("--json", "--tls", "--no-tls", action="store_true", help=SUPPRESS)

    def format_help(self) -> str:
        summaries = (f"  {name:13}{load_command(name).help.splitlines()[0]}" for name in COMMANDS)
        self.description = "\n".join(["A solver for deduction games.\n", *summaries])
        return super().format_help()
