"""Print JSON test vectors for a game's feedback, heavy in duplicates.

nextprobe vectors codebreaker-hard > vectors.json
nextprobe vectors wordle --words my-list.txt --count 500 --seed 7
"""

from argparse import ArgumentParser, Namespace

from nextprobe_server.cli import game_options, options, output
from nextprobe_server.cli.exit_status import ExitStatus
from nextprobe_server.service import Service
from nextprobe_server.testing.vectors import choose_cases, write_vectors
from nextprobe_solver import Catalog, Solver
from nextprobe_solver.game.dictionaries import GUESSED_WARNING
from nextprobe_solver.game.errors import counted, within

_OWN_WORDS = "These are common English words. If the game may refuse some, give its own --words."


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_game(parser)
    add = parser.add_argument
    add("--count", type=options.positive_number, default=100, metavar="N", help="100 by default")
    add("--seed", type=options.whole_number, default=0, metavar="S", help="0 by default")
    options.add_games(parser)
    add("--json", action="store_true", help="changes nothing, as vectors are always JSON")


def run(arguments: Namespace) -> ExitStatus:
    catalog = Catalog(arguments.games)
    game = game_options.resolve(
        game_options.read_game(arguments, Service(Solver(catalog))), catalog
    )
    with within("--count"):
        cases = choose_cases(game.rules, arguments.count, arguments.seed)
    output.as_json(write_vectors(game, cases, arguments.seed))
    output.warnings(_OWN_WORDS if text == GUESSED_WARNING else text for text in game.warnings)
    if len(cases) < arguments.count:
        output.warnings([f"This game gave only {counted(len(cases), 'different vector')}."])
    return ExitStatus.ANSWER
