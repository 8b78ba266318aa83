"""Holds `play`, which runs one of the arena's referees in the terminal."""

import json
import random
from argparse import Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import answers, dialogue, game_options, options, output
from nextprobe_server.cli.backend import Backend, open_backend
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_server.cli.options import number, option
from nextprobe_solver import Catalog, Game, InputError, arena
from nextprobe_solver.arena import Observation, Phase, RefusalError, RulesReferee
from nextprobe_solver.arena.referee import Action
from nextprobe_solver.arena.wording import briefing, feedback_text
from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.spelling import slug
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.words.dictionaries import GUESSED_WARNING

_WATCHED_ROUNDS = 5  # Five rounds reach Mothfolio's last stage.
_INSTRUCTIONS = ("Type a probe. To play one that reads as a command, put guess before it.",)


class _Playable(NamedTuple):
    """This describes a game that has a referee and actions of its own.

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


def _probe_text(game: Game, text: str) -> str:
    """Remove a leading "guess", unless the game has a symbol of that name."""
    return text if "guess" in map(str.lower, game.rules.alphabet) else _without_verb(text)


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
    game_options.GAME,
    option("--seed", "N", "fix the secrets and the lies", type=number(0)),
    options.switch("--adversarial", "face a referee that keeps the most candidates alive"),
    options.switch("--watch", "let the solver play"),
    option("--rounds", "N", f"rounds of mothfolio to watch ({_WATCHED_ROUNDS})", type=number(1)),
    options.ADVICE,
    options.SERVER,
    options.GAMES,  # The referee runs here, so it needs the rules even with a server.
    options.TLS,
)
def play(arguments: Namespace) -> ExitStatus:
    """Play a game in the terminal, or watch the solver play it.

    nextprobe play codebreaker
    nextprobe play word-guess --words my-list.txt
    nextprobe play mothfolio --watch --rounds 10 --seed 7
    nextprobe play wordle --adversarial --max-probes 0
    nextprobe play --length 3 --alphabet RGBY --boards 2
    """
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    with open_backend(arguments) as backend:
        match = _Match(arguments, backend, seed)
        status = match.watch() if arguments.watch else match.play()
    if arguments.seed is None:
        output.line(f"To play it again, give --seed {seed}.")
    return status


def _own_playable(message: pb.Game) -> _Playable | None:
    """Find the game's own referee, which serves only while no option changes the rules."""
    playable = _PLAYABLE.get(slug(message.name))
    plain = requests.game(message.name)
    if playable and playable.has_words and message.rules.words.text:
        plain.rules.words.text = message.rules.words.text
    return playable if (message.round, message.rules) == (plain.round, plain.rules) else None


class _Match:
    """A match has a referee, and a solver that is told only what a player would know."""

    def __init__(self, arguments: Namespace, backend: Backend, seed: int) -> None:
        self._arguments = arguments
        self._backend = backend
        self._message = message = game_options.read_game(arguments, backend)
        self._playable = playable = None if arguments.adversarial else _own_playable(message)
        if arguments.rounds and not (arguments.watch and playable and playable.has_rounds):
            raise InputError("goes only with --watch and mothfolio's own rules", "--rounds")
        self._rejected_words: list[str] = []
        words = {"text": message.rules.words.text} if message.rules.words.text else None
        if playable:
            self._referee = playable.start(seed, words)
        else:
            resolved = game_options.refereed_game(message, Catalog(arguments.games), backend)
            if arguments.adversarial:
                self._referee = arena.AdversarialReferee(resolved, seed)
            else:
                self._referee = RulesReferee(resolved, seed, familiar=True)
        game = self._referee.game
        seen = self._referee.observe()
        if words or not playable:
            output.warnings(each for each in game.warnings if each != GUESSED_WARNING)
        if playable:
            _print_round(game, seen, is_numbered=playable.has_rounds)
        else:
            for line in briefing(game):
                output.line(line)
            if seen.rows:
                _print_change(game, Observation(alphabet=seen.alphabet, probes_left=None), seen)

    def play(self) -> ExitStatus:
        if self._referee.observe().phase is Phase.ENDED:
            return ExitStatus.ANSWER
        own = self._playable.instructions if self._playable else _INSTRUCTIONS
        instructions = (*own, "You can also type hint, help or quit.")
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
        if isinstance(referee := self._referee, RulesReferee):
            _print_change(referee.game, referee.observe(), referee.resign())
        elif self._playable and self._playable.leave:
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
            best = advice.suggestions[0]
            try:
                self._act(best.action if self._playable else list(best.probe.symbols))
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
        own = self._playable
        game = self._referee.game
        return self._act(own.action(game, text) if own else _probe_text(game, text))

    def _act(self, action: Action) -> Observation:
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
        seen = self._referee.observe()
        if self._playable and self._playable.has_rounds:
            self._message.round = seen.round
        request = requests.suggest_probe(
            self._message,
            [(row.probe, feedback_text(seen, index)) for index, row in enumerate(seen.rows)],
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
    output.line(f"{start}You have {counted(rules.max_probes, 'probe')} to find {secret}.")


def _print_change(game: Game, before: Observation, seen: Observation) -> None:
    if seen.round > before.round:
        output.line()
        _print_round(game, seen, is_numbered=True)
    elif len(seen.rows) > len(before.rows):
        probe, feedback = seen.rows[-1]
        answer = feedback_text(seen, len(seen.rows) - 1)
        if feedback.elsewhere is not None and feedback.won is not False:
            answer = f"{feedback.in_place} in place, {feedback.elsewhere} elsewhere"
        limit = f"/{game.rules.max_probes}" if game.rules.max_probes else ""
        output.line(f"{len(seen.rows)}{limit}  {game.text(probe)}  {answer}")
    elif seen.phase is Phase.PLAYING:
        output.line(f"Draft: {game.text(seen.draft).ljust(game.rules.length, '_')}")

    is_scored = game.rules.scoring is not None
    if seen.secret and not before.secret:
        points = counted(seen.round_points, "point")
        if seen.rounds_solved > before.rounds_solved:
            line = f"Solved in {counted(len(seen.rows), 'probe')}"
            paid = f", for {points}"
        else:
            secrets = ", ".join(map(game.text, seen.secrets))
            line = f"The {'secrets were' if seen.boards else 'secret was'} {secrets}"
            paid = f"; you get {points}"
        output.line(f"{line}{paid * is_scored}.")
    if seen.result:
        result = "a win" if seen.result is arena.Result.WIN else "a loss"
        score = f", with a score of {seen.score:,}"
        output.line(f"The game ends in {result}{score * is_scored}.")
