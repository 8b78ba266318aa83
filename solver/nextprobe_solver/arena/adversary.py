"""The adversary hides no secret. It gives the feedback that leaves the most candidates."""

import math
from collections.abc import Sequence

import numpy as np

from nextprobe_solver.arena.any_game import RulesReferee
from nextprobe_solver.arena.referee import Observation, shown_row
from nextprobe_solver.base.codes import Array, Code, Codes, as_code
from nextprobe_solver.base.errors import PreconditionError
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.feedback.lying import changes_of, falsified
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.clues import AllBut, feedback_clues, fitting
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.model.space import MAX_LISTED, taken

_MOST_LIES = 1 << 22
"""One row may have to weigh this many pairs of true marks and a lie about them."""


class AdversarialReferee(RulesReferee):
    """Each row is true of some secret, within the game's lies. The seed breaks ties.

    Each of several boards answers by itself. A game whose secrets cannot be listed raises
    PreconditionError.
    """

    def _start_round(self, game: Game) -> Observation:
        _check_size(game.rules)
        self._candidates = [game.rules.secret_space.listed()] * game.rules.boards
        return super()._start_round(game)

    def _answer(self, probe: Code) -> Sequence[Feedback | None]:
        rng = np.random.default_rng(self._random.getrandbits(64))
        shown = [
            None if board.is_won else self._answer_on(index, board, probe, rng)
            for index, board in enumerate(self._notebook().each_board)
        ]
        secrets = tuple(as_code(candidates[0]) for candidates in self._candidates)
        self._deal = self._deal._replace(secrets=secrets)
        return shown

    def _answer_on(
        self, index: int, board: Notebook, probe: Code, rng: np.random.Generator
    ) -> Feedback:
        before = self._candidates[index]
        feedback = _best_feedback(board, before, probe, rng)
        after = board.with_rows([*board.rows, shown_row(board.rules, probe, feedback)])
        self._candidates[index] = taken(before, fitting(after.clues, before))
        return feedback


def _check_size(rules: Rules) -> None:
    space, false_marks = rules.secret_space, rules.false_marks
    if not space.can_be_listed:
        raise PreconditionError(
            f"an adversary has to list the secrets, which it can among {MAX_LISTED:,} codes, and "
            f"this game has {space.size:.3g}; play a smaller game, or against a fixed secret"
        )
    lies = math.comb(rules.length, false_marks) << false_marks
    if (pairs := lies * min(rules.secret_count, 3**rules.length)) > _MOST_LIES and false_marks:
        raise PreconditionError(
            f"an adversary can weigh {_MOST_LIES:,} lies for a row, and this game may have "
            f"{pairs:.3g}; play with fewer false marks, or against a fixed secret"
        )


def _best_feedback(
    board: Notebook, candidates: Codes, probe: Code, rng: np.random.Generator
) -> Feedback:
    """Give the feedback that leaves the most candidates. It is a win only if no other is left."""
    rules = board.rules
    packed = feedbacks_to(rules.packing, probe, candidates)
    parts, examples, sizes = np.unique(packed, return_index=True, return_counts=True)
    count = int((parts != rules.packing.win).sum())  # A win is the largest, and so the last.
    parts, sizes = parts[:count], sizes[:count]

    def true(part: int) -> Feedback:
        return rules.feedback(as_code(candidates[examples[part]]), probe)

    if not count:
        return true(0)
    if rules.false_marks:
        changes = np.array(list(changes_of(rules.length, rules.false_marks)))
        lies = _packed_lies(parts, changes).ravel()
        _, firsts, which = np.unique(lies, return_index=True, return_inverse=True)
        left = np.bincount(which, sizes.repeat(len(changes)))
        best = np.lexsort([rng.random(len(left)), -left])[0]
        part, change = divmod(firsts[best], len(changes))
        return falsified(true(part), changes[change].tolist())
    # A candidate with a wrong row to spare outlives any feedback. Of feedbacks that leave
    # equally many, the one that is true of the most makes the fewest spend one.
    spared = np.sort(packed[_with_a_spare_row(board, candidates)])
    bound = sizes - (spared.searchsorted(parts, "right") - spared.searchsorted(parts))
    return true(np.lexsort([rng.random(count), -sizes, -bound])[0])


def _packed_lies(parts: Array, changes: Array) -> Array:
    """Give the packed marks that each change makes of each part's true marks."""
    lies = np.zeros((len(parts), len(changes)), np.int64)
    for power, steps in enumerate(changes.T[::-1]):
        lies += (parts[:, None] // 3**power + steps) % 3 * 3**power
    return lies


def _with_a_spare_row(board: Notebook, candidates: Codes) -> Array:
    if not (most := board.rules.most_wrong_rows):
        return np.arange(0)
    return fitting([AllBut(tuple(feedback_clues(board.rules, board.rows)), most - 1)], candidates)
