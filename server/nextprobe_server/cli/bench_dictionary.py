"""`bench` on a dictionary that the solver is not told."""

import random
from argparse import Namespace
from collections.abc import Iterator
from copy import deepcopy

from nextprobe import Memory
from nextprobe.spelling import word_of
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, self_play
from nextprobe_server.cli.bench_adviser import TimedAdviser
from nextprobe_solver import Catalog, Game, InputError, Rules
from nextprobe_solver.game.errors import show
from nextprobe_solver.game.legality import all_secrets, is_listed
from nextprobe_solver.game.rules import Code
from nextprobe_solver.game.word_files import read_word_file


def true_game(message: pb.Game, catalog: Catalog, arguments: Namespace) -> Game:
    """The game as its judge knows it. The solver is told only the message."""
    told = game_options.resolve(message, catalog)
    if arguments.dictionary is None:
        if arguments.learn is not None:
            raise InputError("there is nothing to learn without --dictionary FILE", "--learn")
        if told.dictionary:
            raise InputError(
                f"{told.name} has no secrets to play; give --words FILE, "
                "or --dictionary FILE to keep them from the solver"
            )
        return told
    if not told.dictionary:
        raise InputError(
            "needs a game whose dictionary is guessed, such as word-guess without --words",
            "--dictionary",
        )
    secrets = read_word_file(arguments.dictionary, told.rules.length)["secrets"]
    if stray := next((word for word in secrets if not word_of(word)), None):
        raise InputError(f"{arguments.dictionary}: {show(stray)} is not of the letters A to Z")
    whole = deepcopy(message)
    whole.rules.words.secrets.extend(secrets)
    return game_options.resolve(whole, catalog)


def accepts(rules: Rules, probe: Code) -> bool:
    return not rules.words or is_listed(rules.words.probes, probe)


def learn(game: Game, adviser: TimedAdviser, count: int, seed: int) -> Iterator[self_play.Outcome]:
    """Plays games in turn, whose secrets may repeat, and leaves the adviser what they showed."""
    memory = Memory()

    def judge(probe: Code) -> bool:
        is_known = accepts(game.rules, probe)
        field = "known_words" if is_known else "rejected_words"
        memory.learn(game.name, **{field: [game.text(probe)]})
        adviser.recollection = memory.recall(game.name, game.rules.length)
        return is_known

    # A stream of its own, so that the games to be measured are no likelier than any others.
    secrets = random.Random(f"learn {seed}").choices(all_secrets(game.rules), k=count)
    for secret in secrets:
        yield from self_play.play(game.rules, [secret], adviser, judge)
