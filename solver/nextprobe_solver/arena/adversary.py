"""The adversary hides no secret. It gives the feedback that leaves the most candidates."""

from collections.abc import Sequence

import numpy as np

from nextprobe_solver.arena.any_game import RulesReferee
from nextprobe_solver.arena.drawing import dealt_secrets
from nextprobe_solver.arena.referee import Observation, shown_row
from nextprobe_solver.base.codes import Code, Codes, as_code
from nextprobe_solver.base.errors import InputError, PreconditionError
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.feedback.lying import MAX_LIES
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.formats.known_secrets import SecretInput
from nextprobe_solver.model.clues import fitting
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.model.space import MAX_LISTED, taken


class AdversarialReferee(RulesReferee):
    """Referees with no fixed secret, by giving the feedback that leaves the most candidates.

    Each row is true of some secret, within the game's lies. The seed breaks ties.

    Each of several boards answers by itself. A game whose secrets cannot be listed raises
    PreconditionError.
    """

    def _read_secrets(self, game: Game, given: SecretInput) -> tuple[Code, ...]:
        raise InputError("an adversarial game hides no secret; drop this, or adversarial")

    def _start_round(self, game: Game) -> Observation:
        _check_size(game.rules)
        self._candidates = [dealt_secrets(game.rules)] * game.rules.boards
        return super()._start_round(game)

    def _answer(self, probe: Code) -> Sequence[Feedback | None]:
        rng = np.random.default_rng(self._random.getrandbits(64))
        shown = [
            None if board.is_won else self._answer_on(index, board, probe, rng)
            for index, board in enumerate(self._notebook().each_board)
        ]
        secrets = tuple(_likeliest(self.game.rules, each) for each in self._candidates)
        self._deal = self._deal._replace(secrets=secrets)
        return shown

    def _answer_on(
        self, index: int, board: Notebook, probe: Code, rng: np.random.Generator
    ) -> Feedback:
        """Choose one board's feedback, and keep the candidates that it leaves."""
        before = self._candidates[index]
        feedback = _best_feedback(board, before, probe, rng)
        after = board.with_rows([*board.rows, shown_row(board.rules, probe, feedback)])
        self._candidates[index] = taken(before, fitting(after.clues, before))
        return feedback


def _likeliest(rules: Rules, candidates: Codes) -> Code:
    """Give the candidate to show as the secret if the game ends now."""
    weights = rules.weights_of(candidates)
    return as_code(candidates[0 if weights is None else weights.argmax()])


def _check_size(rules: Rules) -> None:
    """Refuse a game whose secrets, or whose lies about them, are too many to list."""
    space = rules.secret_space
    liar = rules.liar
    if not space.can_be_listed:
        raise PreconditionError(
            f"an adversary has to list the secrets, which it can among {MAX_LISTED:,} codes, and "
            f"this game has {space.size:.3g}; play a smaller game, or against a fixed secret"
        )
    if liar and (pairs := liar.lie_count * min(rules.secret_count, liar.feedback_count)) > MAX_LIES:
        raise PreconditionError(
            f"an adversary can weigh {MAX_LIES:,} lies for a row, and this game may have "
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
    parts = parts[:count]
    sizes = sizes[:count]

    def true(part: int) -> Feedback:
        return rules.feedback(as_code(candidates[examples[part]]), probe)

    if not count:
        return true(0)
    if rules.liar:
        shown = rules.liar.shown_for(parts)
        assert shown is not None
        left = shown.sums(sizes)
        best = np.lexsort([rng.random(len(left)), -left])[0]
        return rules.liar.unpacked_lie(probe, int(shown.packed[best]))
    # A candidate with a wrong row to spare outlives any feedback. Of feedbacks that leave
    # equally many, the one that is true of the most makes the fewest spend one.
    spared = np.sort(packed[board.spare_rows(candidates) > 0])
    bound = sizes - (spared.searchsorted(parts, "right") - spared.searchsorted(parts))
    return true(np.lexsort([rng.random(count), -sizes, -bound])[0])
