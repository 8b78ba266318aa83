"""The Gymnasium environment, where an episode is one game and a step is one attempt at a probe."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any

import gymnasium

from nextprobe_solver.arena import AdversarialReferee, RefusalError, Result, RulesReferee
from nextprobe_solver.arena.referee import built_in_games
from nextprobe_solver.base.errors import InputError, PreconditionError, show, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.values import read_choice, read_flag, read_number
from nextprobe_solver.gym.views import ArrayView, TextView, View
from nextprobe_solver.model.answers import Effort
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.solver import Solver

_SPARE_STEPS = 50
"""By default an episode has this many more steps than the game has probes."""
_MAX_STEPS = 100_000

_solver = cache(Solver)  # The environments of one process share its cache of answers.


class _Form(StrEnum):
    TEXT = "text"
    ARRAY = "array"


class _Reward(StrEnum):
    SCORE = "score"
    GRADE = "grade"


class GameEnv(gymnasium.Env[Any, Any]):
    """Plays any game as a Gymnasium environment.

    An action is text or a list of symbols. An illegal one earns 0, and costs only a step.

    `game` is a Game, or with `round` and `rules` what `Catalog.game` takes. The `reward` is the
    game's `score` at its end, or each probe's `grade`. An episode is truncated at `max_steps`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str = "",
        *,
        round: int | None = None,
        rules: Mapping[str, object] | None = None,
        adversarial: bool = False,
        observation: str = "text",
        reward: str = "score",
        effort: str = "normal",
        max_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(game, Game):
            game = built_in_games().game(game or ("" if rules else "mastermind"), round, rules)
        elif round or rules:
            raise InputError("a Game has its round and rules; give a name to change them", "game")
        with within("adversarial"):
            self._new_referee = AdversarialReferee if read_flag(adversarial) else RulesReferee
        with within("observation"):
            is_text = read_choice(observation, _Form) is _Form.TEXT
        with within("reward"):
            self._is_graded = read_choice(reward, _Reward) is _Reward.GRADE
        with within("effort"):
            self._effort = read_choice(effort, Effort)
        limit = game.rules.max_probes
        with within("max_steps"):
            steps = limit + _SPARE_STEPS if max_steps is None else max_steps
            self._max_steps = read_number(steps, 1, _MAX_STEPS)
        if render_mode not in (None, "ansi"):
            raise InputError(f"{show(render_mode)} is neither ansi nor None", "render_mode")
        most_rows = self._max_steps + game.random_first_probe
        most_rows = min(most_rows, limit or most_rows)
        if self._is_graded and most_rows > Limits.max_rows:
            problem = f"at most {Limits.max_rows} rows can be graded; allow fewer steps"
            raise InputError(problem, "max_steps")

        self._game, self.render_mode = game, render_mode
        self._referee = self._new_referee(game, 0)  # A game that cannot be played is refused here.
        if game.random_first_probe and (limit == 1 or self._referee.observe().result):
            raise InputError("the game's own first probe ends it, so no move is left", "game")
        self._text = TextView(game, most_rows)
        self._view: View = self._text if is_text else ArrayView(game, most_rows)
        self.observation_space = self._view.observation_space
        self.action_space = self._view.action_space
        self._steps_left, self._problem = 0, ""

    @property
    def notebook(self) -> Notebook:
        """What the agent knows, ready for any question to a `Solver`."""
        return self._referee.notebook

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._referee = self._new_referee(self._game, int(self.np_random.integers(1 << 63)))
        self._steps_left, self._problem = self._max_steps, ""
        return self._view.show(self._referee.observe(), ""), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self._steps_left:
            raise gymnasium.error.ResetNeeded("no episode is under way; call reset")
        before = self.notebook if self._is_graded else None
        try:
            seen, self._problem = self._referee.act(action), ""
        except RefusalError as refusal:
            seen, self._problem = self._referee.observe(), refusal.problem
        is_over, is_won = seen.result is not None, seen.result is Result.WIN
        self._steps_left = 0 if is_over else self._steps_left - 1
        info = {"legal": not self._problem, "problem": self._problem}
        info |= {"won": is_won, "score": seen.score}
        if is_over:
            info["secret"] = "/".join(map(self._game.text, seen.secrets))

        reward = 0.0
        if before is None:
            reward = float(seen.score if self._game.rules.scoring else is_won)
        elif not self._problem:
            try:
                grades = _solver().grade_probes(before, [seen.rows[-1].probe], effort=self._effort)
                reward = float(grades.grades[0].reward)
            except PreconditionError as error:
                info["problem"] = error.problem
        is_truncated = not is_over and not self._steps_left
        return self._view.show(seen, self._problem), reward, is_over, is_truncated, info

    def render(self) -> Any:
        return self._text.show(self._referee.observe(), self._problem) if self.render_mode else None
