"""Holds `play`, which runs one of the arena's referees in the terminal."""

import json
import random
from argparse import Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import answers, dialogue, options, output, word_options
from nextprobe_server.cli.backend import Backend, open_backend
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_server.cli.options import number, option
from nextprobe_solver import Catalog, Game, InputError, arena
from nextprobe_solver.arena import Observation, Phase, RefusalError
from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.spelling import slug
from nextprobe_solver.formats.notation import read_code

_WATCHED_ROUNDS = 5  # Five rounds reach Mothfolio's last stage.


class _Playable(NamedTuple):
    """This describes a game that `play` offers.

    `start` makes its referee from a seed and a word list, and `action` turns a typed line into an
    action. `leave` is the line that is played for a person who quits.
    """

    start: Callable[[int, dict[str, Any] | None], arena.Referee]
    action: Callable[[Game, str], str]
    instructions: tuple[str, ...]
    leave: str | None
    has_rounds: bool = False
    has_words: bool = False


def _mothfolio_action(game: Game, text: str) -> str:
    if text.lower() in ("reveal", "next", "bank"):
        return json.dumps({"type": text.lower()})
    return text if text.startswith("{") else game.action(read_code(game, _without_verb(text)))


def _word_action(game: Game, text: str) -> str:
    word = _without_verb(text)
    return text if text.startswith("{") else json.dumps({"type": "guess", "word": word})


def _without_verb(text: str) -> str:
    """Remove a leading "guess", unless it stands alone and so is itself the probe."""
    verb, _, rest = text.partition(" ")
    return rest.strip() if rest and verb.lower() == "guess" else text


def _codebreaker(*, hard: bool) -> _Playable:
    return _Playable(
        lambda seed, _: arena.Codebreaker(seed, hard=hard),
        lambda _, text: text,
        (
            "Type a probe, in letters or in the colours' names; resign gives up.",
            "Or build a draft with add COLOUR..., undo and clear, and submit it.",
        ),
        leave="resign",
    )


_PLAYABLE = {
    "mothfolio": _Playable(
        lambda seed, _: arena.Mothfolio(seed),
        _mothfolio_action,
        (
            "Type a probe, such as 0012 or Star Star Moon Leaf; reveal gives the round up.",
            "After a round, next starts another; bank ends the run and keeps the score.",
        ),
        leave="bank",
        has_rounds=True,
    ),
    "codebreaker": _codebreaker(hard=False),
    "codebreaker-hard": _codebreaker(hard=True),
    "word-guess": _Playable(
        lambda seed, words: arena.WordGuess(seed, words=words),
        _word_action,
        (
            "Type a word. One that the dictionary lacks costs nothing.",
            "Each letter is marked G (correct), Y (present) or B (absent).",
        ),
        leave=None,
        has_words=True,
    ),
}


@command(
    option("game", "GAME", ", ".join(_PLAYABLE), type=slug, choices=_PLAYABLE),
    option("--seed", "N", "fix the secrets", type=number(0)),
    options.switch("--watch", "let the solver play"),
    option("--rounds", "N", f"rounds of mothfolio to watch ({_WATCHED_ROUNDS})", type=number(1)),
    option("--words", "FILE", "the dictionary of word-guess, which the solver is told"),
    options.ADVICE,
    options.SERVER,
    options.TLS,
)
def play(arguments: Namespace) -> ExitStatus:
    """Play a game in the terminal, or watch the solver play it.

    nextprobe play codebreaker
    nextprobe play word-guess --words my-list.txt
    nextprobe play mothfolio --watch --rounds 10 --seed 7
    """
    playable = _PLAYABLE[arguments.game]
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
    """A match has a referee, and a solver that is told only what a player would know."""

    def __init__(self, arguments: Namespace, backend: Backend, seed: int) -> None:
        self._arguments, self._backend = arguments, backend
        self._playable = _PLAYABLE[arguments.game]
        self._words = None
        if arguments.words is not None:
            message = requests.game(arguments.game)
            word_options.set_secrets(message, arguments.words, Catalog())
            self._words = {"text": message.rules.words.text}
        self._referee = self._playable.start(seed, self._words)
        if self._words:
            output.warnings(self._referee.game.warnings)
        self._rejected_words: list[str] = []
        game, seen = self._referee.game, self._referee.observe()
        _print_round(game, seen, is_numbered=self._playable.has_rounds)

    def play(self) -> ExitStatus:
        instructions = (*self._playable.instructions, "You can also type hint, help or quit.")
        for line in instructions:
            output.line(line)
        for text in dialogue.typed_lines(instructions):
            with dialogue.reporting_errors():
                if text.lower() == "hint":
                    self._hint()
                elif (seen := self._type(text)).phase is Phase.ENDED:
                    return ExitStatus.ANSWER
                elif seen.phase is not Phase.PLAYING:
                    output.line(f"Your score is {seen.score:,}. Type next or bank.")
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
                return answers.exit_status(advice.state, has_results=False)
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
        answers.print_advice(self._advice(), with_action=False)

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
        _print_change(self._referee.game, before, seen)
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


def _print_round(game: Game, seen: Observation, *, is_numbered: bool) -> None:
    rules = game.rules
    if rules.words:
        secret = f"one of {counted(rules.secret_count, 'word')} of {rules.length} letters"
    else:
        legend = ", ".join(f"{rules.alphabet[symbol]} {name}" for name, symbol in game.aliases)
        repeats = "all different" if rules.distinct_secret_symbols else "which may repeat"
        secret = f"{rules.length} symbols, {repeats}, out of {legend}"
    start = f"Round {seen.round}. " if is_numbered else ""
    output.line(f"{start}You have {counted(seen.probes_left, 'probe')} to find {secret}.")


def _print_change(game: Game, before: Observation, seen: Observation) -> None:
    if seen.round > before.round:
        output.line()
        _print_round(game, seen, is_numbered=True)
    elif len(seen.rows) > len(before.rows):
        probe, feedback = seen.rows[-1]
        counts = f"{feedback.in_place} in place, {feedback.elsewhere} elsewhere"
        answer = feedback if feedback.marks else counts
        output.line(f"{len(seen.rows)}/{game.rules.max_probes}  {game.text(probe)}  {answer}")
    elif seen.phase is Phase.PLAYING:
        output.line(f"Draft: {game.text(seen.draft).ljust(game.rules.length, '_')}")

    if seen.secret and not before.secret:
        points = counted(seen.round_points, "point")
        if seen.rounds_solved > before.rounds_solved:
            output.line(f"Solved in {counted(len(seen.rows), 'probe')}, for {points}.")
        else:
            output.line(f"The secret was {game.text(seen.secret)}; you get {points}.")
    if seen.result:
        result = "a win" if seen.result is arena.Result.WIN else "a loss"
        output.line(f"The game ends in {result}, with a score of {seen.score:,}.")
