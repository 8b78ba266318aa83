"""Every referee hides a secret, answers probes, keeps the score and refuses illegal actions."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from random import Random

from nextprobe_solver.base.codes import Code, as_code
from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.base.values import plain, read_text
from nextprobe_solver.formats.catalog import Catalog
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules, Scoring

Action = str | Mapping[str, object]

built_in_games = cache(Catalog)


class Phase(StrEnum):
    """A game of one round goes straight from PLAYING to ENDED."""

    PLAYING = "playing"
    SOLVED = "solved"
    REVEALED = "revealed"
    ENDED = "ended"


class Result(StrEnum):
    WIN = "win"
    LOSE = "lose"


@dataclass(frozen=True, kw_only=True)
class Observation:
    """A player sees all of a game's state except its random generator and a hidden secret."""

    phase: Phase = Phase.PLAYING
    result: Result | None = None
    """This is None until the game ends."""
    legal_actions: tuple[str, ...] = ()
    """These are the actions on the game's own menu, ready to send. They never include a probe."""

    round: int = 1
    alphabet: tuple[str, ...]
    rows: tuple[Row, ...] = ()
    probes_left: int
    draft: Code = ()
    secret: Code | None = None
    """This is None until the round is solved or revealed."""
    round_points: int = 0

    score: int = 0
    rounds_solved: int = 0
    rounds_revealed: int = 0


class RefusalError(InputError):
    """The game refused an action, and its state has not changed.

    `rejected_word` is set where the only fault is that the dictionary lacks that word.
    """

    def __init__(self, problem: str, field: str = "", rejected_word: str | None = None) -> None:
        super().__init__(problem, field)
        self.rejected_word = rejected_word


class Referee(ABC):
    """A referee runs one game. A seed fixes its secrets whatever is played; None draws new ones."""

    def __init__(self, game: Game, seed: int | None) -> None:
        if isinstance(seed := plain(seed), bool):
            raise InputError(f"{seed} is not a whole number", "seed")
        self._random = Random(seed)
        self._seen = self._start_round(game)

    @property
    def game(self) -> Game:
        """The game holds the rules and the notation of the current round."""
        return self._game

    def observe(self) -> Observation:
        return replace(self._seen, legal_actions=self._menu())

    def act(self, action: Action) -> Observation:
        """Play one of the game's own actions, or raise RefusalError."""
        if self._seen.phase is Phase.ENDED:
            raise RefusalError("the game is over, and takes no more actions")
        try:
            self._seen = self._after(action)
        except RefusalError:
            raise
        except InputError as error:
            raise RefusalError(error.problem, error.field) from None
        return self.observe()

    @abstractmethod
    def _after(self, action: Action) -> Observation:
        """Give the state after the action. Raise any InputError before changing anything."""

    def _menu(self) -> tuple[str, ...]:
        return ()

    def _start_round(self, game: Game) -> Observation:
        self._game, self._secret = game, _draw_secret(game.rules, self._random)
        return Observation(alphabet=game.rules.alphabet, probes_left=game.rules.max_probes)

    def _probed(self, probe: Code) -> Observation:
        row = Row(probe, self.game.rules.feedback(self._secret, probe))
        left = self._seen.probes_left - 1
        seen = replace(self._seen, rows=(*self._seen.rows, row), probes_left=left, draft=())
        return self._resolved(seen) if row.wins or not left else seen

    def _resolved(self, seen: Observation) -> Observation:
        """End the round by showing its secret and adding its points to the score."""
        scoring = self.game.rules.scoring or Scoring(0, 0)
        if seen.rows and seen.rows[-1].wins:
            points = scoring.for_win(seen.probes_left)
            seen = replace(seen, phase=Phase.SOLVED, rounds_solved=seen.rounds_solved + 1)
        else:
            best = max((row.feedback.in_place for row in seen.rows), default=0)
            points = scoring.for_loss(best)
            seen = replace(seen, phase=Phase.REVEALED, rounds_revealed=seen.rounds_revealed + 1)
        return replace(seen, secret=self._secret, round_points=points, score=seen.score + points)


class OneRoundReferee(Referee):
    """This referee ends the game when its first round ends."""

    def _resolved(self, seen: Observation) -> Observation:
        return ended(super()._resolved(seen))


def ended(seen: Observation) -> Observation:
    result = Result.WIN if seen.rounds_solved else Result.LOSE
    return replace(seen, phase=Phase.ENDED, result=result)


def _draw_secret(rules: Rules, random: Random) -> Code:
    if words := rules.words:
        weights = None if words.weights is None else words.weights.tolist()
        (index,) = random.choices(range(len(words.secrets)), weights)
        return as_code(words.secrets[index])
    draw = random.sample if rules.secret_space.is_distinct else random.choices
    return tuple(draw(range(rules.alphabet_size), k=rules.length))


def read_action(action: object, grammar: Mapping[str, Sequence[str]]) -> Mapping[str, object]:
    """Read an action that is a JSON object. `grammar` gives the fields that each `type` needs."""
    if isinstance(action, str):
        text = read_text(action, MAX_TYPED)
        try:
            action = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{show(text)} is not JSON: {error}") from None
    if not isinstance(action, Mapping):
        raise InputError(f"{show(action)} is not a JSON object with a type")
    kind = action.get("type")
    if not isinstance(kind, str) or kind not in grammar:
        problem = f"{show(kind)} is no action" if "type" in action else "missing"
        raise InputError(f"{problem}; use {', '.join(grammar)}", "type")
    for field in grammar[kind]:
        if field not in action:
            raise InputError(f"missing; a {kind} needs it", field)
    return action
