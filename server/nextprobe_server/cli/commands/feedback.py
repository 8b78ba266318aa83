"""Give a game's feedback to one probe.

nextprobe feedback codebreaker RRGB RGRR
"""

from argparse import ArgumentParser, Namespace

from nextprobe import requests
from nextprobe_server.cli import game_options, options, output
from nextprobe_server.cli.backend import open_backend
from nextprobe_server.cli.exit_status import ExitStatus


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_game(parser)
    parser.add_argument("secret", metavar="SECRET", help="what the game hides")
    parser.add_argument("probe", metavar="PROBE", help="what is played")
    options.add_backend(parser)


def run(arguments: Namespace) -> ExitStatus:
    with open_backend(arguments) as backend:
        game = game_options.read_game(arguments, backend)
        request = requests.compute_feedback(game, arguments.secret, arguments.probe)
        response = backend.compute_feedback(request)
    if arguments.json:
        output.as_json(response)
    else:
        output.line(response.feedback.text)
    return ExitStatus.ANSWER
