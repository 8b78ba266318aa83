"""List the games that have a name."""

from argparse import ArgumentParser, Namespace

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import options, output
from nextprobe_server.cli.backend import open_backend
from nextprobe_server.cli.exit_status import ExitStatus


def add_arguments(parser: ArgumentParser) -> None:
    options.add_backend(parser)


def run(arguments: Namespace) -> ExitStatus:
    with open_backend(arguments) as backend:
        response = backend.list_games(pb.ListGamesRequest())
    if arguments.json:
        output.as_json(response)
    else:
        output.table(list(map(_row, response.games)), text_columns={"Game", "Description"})
    return ExitStatus.ANSWER


def _row(game: pb.GameInfo) -> dict[str, str]:
    return {
        "Game": game.name,
        "Board": f"{game.rules.length}x{game.rules.alphabet_size}",
        "Probes": str(game.rules.max_probes or "any"),
        "Description": game.description,
    }
