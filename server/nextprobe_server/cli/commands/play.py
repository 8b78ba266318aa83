"""Play a game in the terminal, or watch the solver play it.

nextprobe play codebreaker
nextprobe play word-guess --words my-list.txt
nextprobe play mothfolio --watch --rounds 10 --seed 7
"""

import random
from argparse import ArgumentParser, Namespace

from nextprobe import NextprobeError, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import dialogue, options, output, play_report
from nextprobe_server.cli.backend import Backend, open_backend
from nextprobe_server.cli.exit_status import ExitStatus, status_of_answer
from nextprobe_server.cli.play_games import PLAYABLE
from nextprobe_solver import Catalog, InputError
from nextprobe_solver.arena import Observation, Phase, RefusalError
from nextprobe_solver.game.spelling import slug
from nextprobe_solver.game.word_files import read_word_file

_WATCHED_ROUNDS = 5  # Enough to reach Mothfolio's last stage.


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("game", type=slug, choices=PLAYABLE, metavar="GAME", help=", ".join(PLAYABLE))
    add("--seed", type=options.whole_number, metavar="N", help="fix the secrets")
    add("--watch", action="store_true", help="let the solver play")
    add(
        "--rounds",
        type=options.positive_number,
        metavar="N",
        help=f"when watching mothfolio, bank after N rounds ({_WATCHED_ROUNDS})",
    )
    add("--words", metavar="FILE", help="the dictionary of word-guess, which the solver is told")
    options.add_advice(parser)
    dialogue.add_server(parser, with_games=False)


def run(arguments: Namespace) -> ExitStatus:
    playable = PLAYABLE[arguments.game]
    if arguments.rounds and not (arguments.watch and playable.has_rounds):
        raise InputError("goes only with mothfolio and --watch", "--rounds")
    if arguments.words is not None and not playable.has_words:
        raise InputError(f"{arguments.game} is not played with words", "--words")
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    with open_backend(arguments) as backend:
        match = _Match(arguments, backend, seed)
        status = match.watch() if arguments.watch else match.play()
    if arguments.seed is None:
        output.line(f"To play it again, give --seed {seed}.")
    return status


class _Match:
    """A referee, and a solver that is told only what a player would know."""

    def __init__(self, arguments: Namespace, backend: Backend, seed: int) -> None:
        self._arguments, self._backend = arguments, backend
        self._playable = PLAYABLE[arguments.game]
        self._words = None
        if arguments.words is not None:
            length = Catalog().game(arguments.game, words_optional=True).rules.length
            self._words = read_word_file(arguments.words, length)
        self._referee = self._playable.start(seed, self._words)
        self._rejected_words: list[str] = []
        game, seen = self._referee.game, self._referee.observe()
        play_report.print_round(game, seen, is_numbered=self._playable.has_rounds)

    def play(self) -> ExitStatus:
        instructions = (*self._playable.instructions, "You can also type hint, help or quit.")
        for line in instructions:
            output.line(line)
        for text in dialogue.typed_lines(instructions):
            try:
                if text.lower() == "hint":
                    self._hint()
                elif (seen := self._type(text)).phase is Phase.ENDED:
                    return ExitStatus.ANSWER
                elif seen.phase is not Phase.PLAYING:
                    output.line(f"Your score is {seen.score:,}. Type next or bank.")
            except (InputError, NextprobeError) as error:
                dialogue.print_error(error)
        if self._playable.leave:
            self._type(self._playable.leave)
        else:
            output.line("The game is left unfinished.")
        return ExitStatus.ANSWER

    def watch(self) -> ExitStatus:
        last_round = self._arguments.rounds or _WATCHED_ROUNDS
        while (seen := self._referee.observe()).phase is not Phase.ENDED:
            if seen.phase is not Phase.PLAYING:
                self._type("next" if seen.round < last_round else "bank")
                continue
            advice = self._advice()
            if not advice.suggestions:
                output.line(advice.state_message)
                return status_of_answer(advice.state, has_results=False)
            try:
                self._act(advice.suggestions[0].action)
            except RefusalError as refusal:
                if not refusal.rejected_word:
                    raise
                output.line(f"{refusal.problem}, which costs nothing.")
        return ExitStatus.ANSWER

    def _hint(self) -> None:
        if self._referee.observe().phase is not Phase.PLAYING:
            raise InputError("this round is over; type next or bank")
        dialogue.print_advice(self._advice())

    def _type(self, text: str) -> Observation:
        return self._act(self._playable.action(self._referee.game, text))

    def _act(self, action: str) -> Observation:
        before = self._referee.observe()
        try:
            seen = self._referee.act(action)
        except RefusalError as refusal:
            if refusal.rejected_word:
                self._rejected_words.append(refusal.rejected_word)
            raise
        play_report.print_change(self._referee.game, before, seen)
        return seen

    def _advice(self) -> pb.SuggestProbeResponse:
        game, seen = self._referee.game, self._referee.observe()
        round = seen.round if self._playable.has_rounds else None
        request = requests.suggest_probe(
            requests.game(game.name, round=round, rules={"words": self._words}),
            [(game.text(probe), str(feedback)) for probe, feedback in seen.rows],
            rejected_words=self._rejected_words,
            strategy=self._arguments.strategy,
            effort=self._arguments.effort,
        )
        return self._backend.suggest_probe(request)
