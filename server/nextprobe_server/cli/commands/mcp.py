"""Serve the MCP tools to an agent, on standard input and output.

It runs until its input closes. An environment variable can set each option, as for serve.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nextprobe_server.cli.commands.serve import _LIMITS
from nextprobe_server.cli.environment import add_setting
from nextprobe_server.cli.exit_status import ExitStatus
from nextprobe_server.cli.options import number_between
from nextprobe_server.service import Service
from nextprobe_solver import Catalog, Limits, Solver
from nextprobe_solver.game.limits import CEILINGS


def add_arguments(parser: ArgumentParser) -> None:
    add_setting(parser, "--games", Path, metavar="DIR", help="add the game files in DIR")
    add_setting(parser, "--books", Path, metavar="DIR", help="add the books in DIR")
    limits = parser.add_argument_group("limits")
    for name, subject in _LIMITS.items():
        flag, read = f"--{name.replace('_', '-')}", number_between(1, CEILINGS[name])
        default, purpose = getattr(Limits, name), f"{subject} (%(default)s)"
        add_setting(limits, flag, read, default=default, metavar="N", help=purpose)


def run(arguments: Namespace) -> ExitStatus:
    from nextprobe_server.serving.web import serve_stdio

    limits = Limits(**{name: getattr(arguments, name) for name in _LIMITS})
    serve_stdio(Service(Solver(Catalog(arguments.games, limits), books_dir=arguments.books)))
    return ExitStatus.ANSWER
