"""Shows a referee's observation to an agent, as text or as an array."""

import string
from typing import Any, Protocol

import numpy as np
from gymnasium import spaces

from nextprobe_solver.arena import Observation, Result
from nextprobe_solver.arena.wording import briefing, feedback_text
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.feedback.value import values_of
from nextprobe_solver.gym.prompt_space import PromptSpace
from nextprobe_solver.model.game import Game

_LONGEST_ENDING = 1_000
"""The lines after the rows fit in so many characters. A refusal's problem has at most 703."""
_BLANK = -1


class View(Protocol):
    """A form of observation, with the spaces that go with it."""

    @property
    def observation_space(self) -> spaces.Space[Any]: ...

    @property
    def action_space(self) -> spaces.Space[Any]: ...

    def show(self, seen: Observation, problem: str) -> Any:
        """Give the observation. `problem` says why the last action was refused, if it was."""


class TextView:
    """Shows the game as a whole prompt: the rules, the rows and any refusal."""

    def __init__(self, game: Game, most_rows: int) -> None:
        rules = game.rules
        self._game = game
        self._briefing = "\n".join([*briefing(game), "Reply with one probe and nothing else."])
        own = "".join(rules.alphabet) + game.listed.records + self._briefing
        self._characters = frozenset(
            string.ascii_letters + string.digits + string.punctuation + own
        )
        probe = rules.length * (max(map(len, rules.alphabet)) + 1) + game.listed.width
        told = rules.feedback_description
        mark = max((len(each.text + told.separator) for each in told.marks), default=1)
        feedback = rules.length * mark + len("00,") * max(len(told.counts), 2) + len("not-won/")
        row = probe + rules.boards * feedback + len("10000.  = \n")
        longest = len(self._briefing) + most_rows * row + _LONGEST_ENDING
        # Gymnasium before 1.4 keeps the order given, and that of a set varies by process.
        charset = "".join(sorted(self._characters))
        self.observation_space = PromptSpace(longest, charset=charset)
        self.action_space = spaces.Text(MAX_TYPED, min_length=0, charset=charset)

    def show(self, seen: Observation, problem: str) -> str:
        lines = [self._briefing]
        for index, (probe, _) in enumerate(seen.rows):
            lines.append(f"{index + 1}. {self._game.text(probe)} = {feedback_text(seen, index)}")
        if problem:
            # It quotes the action, which may hold characters that the space does not.
            quoted = "".join(char if char in self._characters else "?" for char in problem)
            lines.append(f"Your last reply was refused, and cost no probe: {quoted}")
        if seen.result:
            lines.append("You won." if seen.result is Result.WIN else "You lost.")
        elif seen.probes_left:
            lines.append(f"You have {counted(seen.probes_left, 'probe')} left.")
        return "\n".join(lines)


class ArrayView:
    """Shows the game as an array.

    A row has the probe, then each board's feedback and whether it won. The rest is -1.
    """

    def __init__(self, game: Game, most_rows: int) -> None:
        rules = game.rules
        told = rules.feedback_description
        board = [each.most for each in told.counts] or [len(told.marks) - 1] * rules.length
        row = [rules.alphabet_size - 1] * rules.length + [*board, 1] * rules.boards
        self._width = len(board) + 1
        dtype: type[np.integer] = np.int8 if max(row) <= np.iinfo(np.int8).max else np.int16
        highest = np.tile(np.array(row, dtype), (most_rows, 1))
        self.observation_space = spaces.Box(_BLANK, highest, dtype=dtype)
        self.action_space = spaces.MultiDiscrete([rules.alphabet_size] * rules.length)

    def show(self, seen: Observation, problem: str) -> Array:
        array = np.full(self.observation_space.shape, _BLANK, self.observation_space.dtype)
        for board, rows in enumerate(seen.boards or (seen.rows,)):
            for index, row in enumerate(rows):
                probe, feedback = row
                start = len(probe) + board * self._width
                array[index, : len(probe)] = probe
                array[index, start : start + self._width] = [*values_of(feedback), row.wins]
        return array
