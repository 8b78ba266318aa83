"""Every referee hides a secret, answers probes, keeps the score and refuses illegal actions."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from random import Random

from nextprobe_solver.arena.deals import Deal, deal_game, score_of
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.base.values import plain, read_text
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.formats.catalog import Catalog
from nextprobe_solver.model.clues import Row
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules

Action = str | Mapping[str, object] | Sequence[int]

built_in_games = cache(Catalog)


class Phase(StrEnum):
    """The stage of a round. A game of one round goes straight from PLAYING to ENDED."""

    PLAYING = "playing"
    SOLVED = "solved"
    REVEALED = "revealed"
    ENDED = "ended"


class Result(StrEnum):
    WIN = "win"
    LOSE = "lose"


@dataclass(frozen=True, kw_only=True)
class Observation:
    """What a player sees: all of a game's state except its random generator and a hidden secret."""

    phase: Phase = Phase.PLAYING
    result: Result | None = None
    """This is None until the game ends."""
    legal_actions: tuple[str, ...] = ()
    """These are the actions on the game's own menu, ready to send. They never include a probe."""

    round: int = 1
    alphabet: tuple[str, ...]
    rows: tuple[Row, ...] = ()
    probes_left: int | None
    """This is None in a game with no limit."""
    draft: Code = ()
    secret: Code | None = None
    """This is None until the round is solved or revealed."""
    round_points: int = 0

    score: int = 0
    rounds_solved: int = 0
    rounds_revealed: int = 0

    boards: tuple[tuple[Row, ...], ...] = ()
    """The rows of each of several boards, up to its win. `rows` then say only if all are won."""
    secrets: tuple[Code, ...] = ()
    """These are the secrets of all the boards, once `secret` shows the first board's."""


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
        """The rules and the notation of the current round."""
        return self._game

    def observe(self) -> Observation:
        """Give the state of the game, as the player sees it."""
        return replace(self._seen, legal_actions=self._legal_actions())

    def act(self, action: Action) -> Observation:
        """Play one of the game's own actions, or raise RefusalError."""
        self._check_not_over()
        try:
            self._seen = self._state_after(action)
        except RefusalError:
            raise
        except InputError as error:
            raise RefusalError(error.problem, error.field) from None
        return self.observe()

    @abstractmethod
    def _state_after(self, action: Action) -> Observation:
        """Give the state after the action. Raise any InputError before changing anything."""

    def _check_not_over(self) -> None:
        if self._seen.phase is Phase.ENDED:
            raise RefusalError("the game is over, and takes no more actions")

    def _legal_actions(self) -> tuple[str, ...]:
        """Give the actions on the game's own menu. Most games have none."""
        return ()

    def _new_deal(self, game: Game) -> Deal:
        return deal_game(game, self._random)

    def _start_round(self, game: Game) -> Observation:
        """Deal a round of the game, and give its first state."""
        self._deal = self._new_deal(game)
        self._game = game
        rules = game.rules
        boards = ((),) * rules.boards if rules.boards > 1 else ()
        left = rules.max_probes or None
        return Observation(alphabet=rules.alphabet, probes_left=left, boards=boards)

    def _answer(self, probe: Code) -> Sequence[Feedback | None]:
        """Give what each board shows, which is None on a board that is already solved."""
        return self._deal.shown(self.game.rules, [row.probe for row in self._seen.rows], probe)

    def _after_probe(self, probe: Code) -> Observation:
        """Give the state after a legal probe, which may end the round."""
        seen = self._seen
        rules = self.game.rules
        boards = tuple(
            rows if feedback is None else (*rows, shown_row(rules, probe, feedback))
            for rows, feedback in zip(seen.boards or (seen.rows,), self._answer(probe), strict=True)
        )
        is_won = all(rows[-1].wins for rows in boards)
        if seen.boards:
            seen = replace(seen, rows=(*seen.rows, Row(probe, Feedback(won=is_won))), boards=boards)
        else:
            seen = replace(seen, rows=boards[0])
        seen = replace(seen, probes_left=seen.probes_left and seen.probes_left - 1, draft=())
        return self._end_round(seen) if is_won or seen.probes_left == 0 else seen

    def _end_round(self, seen: Observation) -> Observation:
        """End the round by showing its secrets and adding its points to the score."""
        if seen.rows and seen.rows[-1].wins:
            seen = replace(seen, phase=Phase.SOLVED, rounds_solved=seen.rounds_solved + 1)
        else:
            seen = replace(seen, phase=Phase.REVEALED, rounds_revealed=seen.rounds_revealed + 1)
        secrets = self._deal.secrets
        points = score_of(self.game.rules, secrets, [row.probe for row in seen.rows])
        seen = replace(seen, secret=secrets[0], secrets=secrets)
        return replace(seen, round_points=points, score=seen.score + points)


class OneRoundReferee(Referee):
    """This referee ends the game when its first round ends."""

    def _end_round(self, seen: Observation) -> Observation:
        return end_game(super()._end_round(seen))


def end_game(seen: Observation) -> Observation:
    """Give the state of the finished game, which is won if any round was solved."""
    result = Result.WIN if seen.rounds_solved else Result.LOSE
    return replace(seen, phase=Phase.ENDED, result=result)


def shown_row(rules: Rules, probe: Code, feedback: Feedback) -> Row:
    """Give the row as a notebook holds it, which under lies has to say that it won."""
    return Row(probe, rules.feedback_rule.settle(probe, feedback, True, rules.lies is not None))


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
