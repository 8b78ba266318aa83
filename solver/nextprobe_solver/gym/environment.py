"""The Gymnasium environment, where an episode is one game and a step is one attempt at a probe."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any

import gymnasium

from nextprobe_solver.arena import AdversarialReferee, Result, RulesReferee
from nextprobe_solver.arena.referee import built_in_games
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, PreconditionError, show, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.values import is_integer, plain, read_choice, read_flag, read_number
from nextprobe_solver.formats.replies import read_reply
from nextprobe_solver.gym.indexed import IndexedProbes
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


class _Action(StrEnum):
    TEXT = "text"
    ARRAY = "array"
    INDEX = "index"


class _Reward(StrEnum):
    SCORE = "score"
    GRADE = "grade"


class GameEnv(gymnasium.Env[Any, Any]):
    """Plays any game as a Gymnasium environment.

    An action is a model's whole reply or a list of symbols. With `action="index"` it is a probe's
    number, and `info["action_mask"]` says which are legal. An illegal one earns 0, and costs only a
    step.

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
        action: str | None = None,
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
            form = read_choice(observation, _Form)
        with within("action"):
            action_form = read_choice(form.value if action is None else action, _Action)
            self._indexed = IndexedProbes(game.rules) if action_form is _Action.INDEX else None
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

        self._game = game
        self.render_mode = render_mode
        self._referee = self._new_referee(game, 0)  # A game that cannot be played is refused here.
        if game.random_first_probe and (limit == 1 or self._referee.observe().result):
            raise InputError("the game's own first probe ends it, so no move is left", "game")
        self._text = TextView(game, most_rows)

        def view_of(form: str) -> View:
            return self._text if form == _Form.TEXT else ArrayView(game, most_rows)

        self._view = view_of(form)
        self.observation_space = self._view.observation_space
        self.action_space = (self._indexed or view_of(action_form)).action_space
        self._steps_left = 0
        self._problem = ""

    @property
    def notebook(self) -> Notebook:
        """What the agent knows, ready for any question to a `Solver`."""
        return self._referee.notebook

    def probe_at(self, index: int) -> Code:
        """Give the probe that an index stands for, under `action="index"`."""
        if self._indexed is None:
            raise InputError('the probes are numbered only where this is "index"', "action")
        return self._indexed.probe(index)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start a game. The one option is `secret`, with one for each of several boards."""
        with within("options"):
            secret = _secret_in(options)
            super().reset(seed=seed)
            game_seed = int(self.np_random.integers(1 << 63))
            self._referee = self._new_referee(self._game, game_seed, secret=secret)
        self._steps_left = self._max_steps
        self._problem = ""
        return self._view.show(self._referee.observe(), ""), self._mask_info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if not self._steps_left:
            raise gymnasium.error.ResetNeeded("no episode is under way; call reset")
        before = self.notebook if self._is_graded else None
        try:
            seen = self._referee.act(self._probe_of(action))
            self._problem = ""
        except InputError as refusal:
            seen = self._referee.observe()
            self._problem = refusal.problem
        is_over = seen.result is not None
        is_won = seen.result is Result.WIN
        self._steps_left = 0 if is_over else self._steps_left - 1
        info = self._mask_info() | {"legal": not self._problem, "problem": self._problem}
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

    def _probe_of(self, action: Any) -> Any:
        """Give the probe of a reply or an index. The referee reads any other action."""
        if isinstance(action, str):
            return read_reply(self._game, action)
        if self._indexed and is_integer(index := plain(action)):
            return self._indexed.probe(index)
        return action

    def _mask_info(self) -> dict[str, Any]:
        if self._indexed is None:
            return {}
        return {"action_mask": self._indexed.mask(self._referee.observe().rows)}


def _secret_in(options: object) -> Any:
    """Give the secret that the options of a reset ask for, or None."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise InputError(f"{show(options)} is not a mapping")
    for name in options:
        if name != "secret":
            raise InputError(f"{show(name)} is not an option; the only one is secret")
    return options.get("secret")
