"""Run the gRPC server until SIGINT or SIGTERM."""

from argparse import ArgumentParser, Namespace

from nextprobe_server.cli import options, output
from nextprobe_server.cli.exit_status import ExitStatus


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="where to listen (%(default)s)")
    parser.add_argument(
        "--port", type=options.whole_number, default=50051, help="0 for any free port (%(default)s)"
    )
    options.add_games(parser)
    options.add_books(parser)


def run(arguments: Namespace) -> ExitStatus:
    from nextprobe_server.server import serve

    try:
        serve(arguments.host, arguments.port, arguments.games, arguments.books)
    except OSError as error:
        output.error(str(error))
        return ExitStatus.BAD_INPUT
    return ExitStatus.ANSWER
