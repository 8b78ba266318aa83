"""Give a game's feedback to one probe.

nextprobe feedback codebreaker RRGB RGRR
"""

from argparse import ArgumentParser, Namespace

from nextprobe import NextprobeError, requests
from nextprobe_server.cli import game_options, options, output
from nextprobe_server.cli.backend import open_backend
from nextprobe_server.cli.exit_status import ExitStatus
from nextprobe_solver import InputError


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_game(parser)
    parser.add_argument("secret", metavar="SECRET", help="what the game hides")
    parser.add_argument("probe", metavar="PROBE", help="what is played")
    options.add_backend(parser)


def run(arguments: Namespace) -> ExitStatus:
    with open_backend(arguments) as backend:
        game = game_options.read_game(arguments, backend)
        request = requests.compute_feedback(game, arguments.secret, arguments.probe)
        try:
            response = backend.compute_feedback(request)
        except NextprobeError:
            # Of two words, the first is taken for the secret.
            if arguments.game is None and game_options.listed(arguments.secret, backend):
                raise InputError("PROBE is missing; give the game, a secret and a probe") from None
            raise
    if arguments.json:
        output.as_json(response)
    else:
        output.line(response.feedback.text)
    return ExitStatus.ANSWER
