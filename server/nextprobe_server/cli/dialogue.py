"""What the commands that talk with a person share."""

import io
import sys
from argparse import ArgumentParser
from collections.abc import Iterator

from nextprobe import NextprobeError
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import options, output
from nextprobe_solver import InputError


def add_server(parser: ArgumentParser, *, with_games: bool) -> None:
    """As `options.add_backend`, but a dialogue has no JSON form."""
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--server", type=options.address, metavar="HOST:PORT", help="ask a server for advice"
    )
    options.add_tls(parser)
    parser.set_defaults(games=None)
    if with_games:
        options.add_games(group)


def typed_lines(instructions: tuple[str, ...]) -> Iterator[str]:
    """Each line that is not blank, until `quit` or the end of input. It answers `help` itself."""
    if sys.stdin is None:
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    is_terminal = sys.stdin.isatty()
    while True:
        try:
            text = input("> " if is_terminal else "").strip()
        except EOFError:
            if is_terminal:
                output.line()
            return
        if text.lower() in ("quit", "exit"):
            return
        if text.lower() in ("help", "?"):
            for line in instructions:
                output.line(line)
        elif text:
            yield text


def print_advice(advice: pb.SuggestProbeResponse) -> None:
    output.line(advice.state_message)
    for best in advice.suggestions[:1]:
        output.line(
            f"Play {best.probe.text}{' (proven optimal)' if advice.proven_optimal else ''}."
        )
        output.line(best.reason)


def print_error(error: InputError | NextprobeError) -> None:
    """Without the field's path: the fault is in the line just typed."""
    output.error(str(error).partition(": ")[2] if error.field else str(error))
