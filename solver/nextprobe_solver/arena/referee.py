"""What every referee does: hide a secret, answer probes, keep the score and refuse."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from random import Random

from nextprobe_solver.arena.observation import Observation, Phase, Result
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError
from nextprobe_solver.formats.catalog import Catalog
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules, Scoring

Action = str | Mapping[str, object]

built_in_games = cache(Catalog)


class RefusalError(InputError):
    """An action that the game does not take. Nothing has changed.

    `rejected_word` is set where the only fault is that the dictionary lacks that word.
    """

    def __init__(self, problem: str, field: str = "", rejected_word: str | None = None) -> None:
        super().__init__(problem, field)
        self.rejected_word = rejected_word


class Referee(ABC):
    """One game. A seed fixes its secrets, whatever is played; None draws them afresh."""

    def __init__(self, game: Game, seed: int | None) -> None:
        self._random = Random(seed)
        self._seen = self._start_round(game)

    @property
    def game(self) -> Game:
        """The rules and the notation of the current round."""
        return self._game

    def observe(self) -> Observation:
        return replace(self._seen, legal_actions=self._menu())

    def act(self, action: Action) -> Observation:
        """Takes one of the game's own actions, or raises RefusalError."""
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
        """The state that the action leads to. An InputError must come before any change."""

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
        """The round is over: its secret is shown, and its points are added."""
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
    """A game that ends with its first round."""

    def _resolved(self, seen: Observation) -> Observation:
        return ended(super()._resolved(seen))


def ended(seen: Observation) -> Observation:
    result = Result.WIN if seen.rounds_solved else Result.LOSE
    return replace(seen, phase=Phase.ENDED, result=result)


def _draw_secret(rules: Rules, random: Random) -> Code:
    if words := rules.words:
        weights = None if words.weights is None else words.weights.tolist()
        (index,) = random.choices(range(len(words.secrets)), weights)
        return tuple(words.secrets[index].tolist())
    draw = random.sample if rules.secret_space.is_distinct else random.choices
    return tuple(draw(range(rules.alphabet_size), k=rules.length))
