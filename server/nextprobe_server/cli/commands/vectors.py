"""Holds `vectors`, which prints the test kit's vectors."""

from argparse import Namespace

from nextprobe_server.cli import game_options, output
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_server.cli.options import GAMES, number, option, switch
from nextprobe_server.service import Service
from nextprobe_server.testing.vectors import choose_cases, write_vectors
from nextprobe_solver import Catalog, InputError, Solver
from nextprobe_solver.base.errors import counted
from nextprobe_solver.words.dictionaries import GUESSED_WARNING

_OWN_WORDS = "These are common English words. If the game may refuse some, give its own --words."


@command(
    game_options.GAME,
    option("--count", "N", "100 by default", type=number(1), default=100),
    option("--seed", "S", "0 by default", type=number(0), default=0),
    GAMES,
    switch("--json", "changes nothing, as vectors are always JSON"),
)
def vectors(arguments: Namespace) -> ExitStatus:
    """Print JSON test vectors for a game's feedback, heavy in duplicates.

    nextprobe vectors codebreaker-hard > vectors.json
    nextprobe vectors wordle --words my-list.txt --count 500 --seed 7
    """
    solver = Solver(Catalog(arguments.games))
    game = game_options.resolve(game_options.read_game(arguments, Service(solver)), solver.catalog)
    try:
        cases, needed = choose_cases(game.rules, arguments.count, arguments.seed)
    except InputError as error:
        raise InputError(error.problem, error.field or "--count") from None
    output.as_json(write_vectors(game, cases, arguments.seed))
    output.warnings(_OWN_WORDS if text == GUESSED_WARNING else text for text in game.warnings)
    if game.rules.lies:
        output.warnings(["The vectors hold true feedback, and none of the game's lies."])
    if game.rules.boards > 1:
        output.warnings(["The vectors hold the feedback of one board."])
    if arguments.count < needed:
        output.warnings([f"So few vectors miss some known faults; --count {needed} catches all."])
    if len(cases) < arguments.count:
        output.warnings([f"This game gave only {counted(len(cases), 'different vector')}."])
    return ExitStatus.ANSWER
