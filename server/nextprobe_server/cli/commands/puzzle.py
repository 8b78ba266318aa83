"""Holds `puzzle`, which prints puzzles that are ready to publish."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress

from nextprobe import GameNotFoundError, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, output, rules_wording
from nextprobe_server.cli.backend import Backend
from nextprobe_server.cli.commands import ExitStatus
from nextprobe_server.cli.commands.questions import question
from nextprobe_server.cli.options import number, option
from nextprobe_solver import Catalog
from nextprobe_solver.base.values import INT32_MAX
from nextprobe_solver.questions.puzzles import MAX_PUZZLES


@question(
    game_options.GAME,
    option("--count", "N", "1 by default", type=number(1, MAX_PUZZLES), default=1),
    option("--seed", "S", "another seed gives other puzzles (0)", type=number(0, INT32_MAX)),
    option("--min-difficulty", "N", "none is easier", type=number(0, INT32_MAX)),
    option("--max-difficulty", "N", "none is harder; 0 for no limit", type=number(0, INT32_MAX)),
)
def puzzle(arguments: Namespace, backend: Backend) -> ExitStatus:
    """Make puzzles that have one answer, and print their solutions apart.

    nextprobe puzzle mastermind --count 8 --seed 7 --min-difficulty 2 --max-difficulty 2
    nextprobe puzzle bulls-and-cows --secret-constraint 'p1 != 0'

    A puzzle's difficulty is the most rows that one step of its solution needs.
    """
    game = game_options.read_game(arguments, backend)
    names = "count", "seed", "min_difficulty", "max_difficulty"
    request = requests.generate_puzzles(game, **{name: vars(arguments)[name] for name in names})
    made = backend.generate_puzzles(request)
    if arguments.json:
        output.as_json(made)
    else:
        output.warnings(made.warnings)
        if made.puzzles:
            _print_rules(game, Catalog(arguments.games), backend)
            _print(made.puzzles)
    return ExitStatus.ANSWER if len(made.puzzles) == arguments.count else ExitStatus.UNDECIDED


def _print_rules(game: pb.Game, catalog: Catalog, backend: Backend) -> None:
    rules = game_options.full_rules(game, catalog, backend)
    secret_noun = ""
    with suppress(GameNotFoundError):  # Only the server may have the game.
        secret_noun = game_options.resolve(game, catalog).secret_noun
    reading = backend.read_notebook(pb.ReadNotebookRequest(notebook=pb.Notebook(game=game)))
    for sentence in rules_wording.for_a_puzzle(rules, secret_noun, reading.feedback.summary):
        output.line(sentence)


def _print(puzzles: Sequence[pb.Puzzle]) -> None:
    for place, each in enumerate(puzzles, 1):
        output.line()
        output.line(f"Puzzle {place} (difficulty {each.difficulty})")
        width = max((len(row.probe.text) for row in each.notebook.rows), default=0)
        for row in each.notebook.rows:
            output.line(f"{row.probe.text.ljust(width)}  {row.feedback.text}")
    output.line()
    output.line("Solutions")
    for place, each in enumerate(puzzles, 1):
        output.line(f"{place}. {each.secret.text}")
