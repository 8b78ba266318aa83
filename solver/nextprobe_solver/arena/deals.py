"""Deals a game, says what its boards show, and scores it, for the referees and for self-play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from nextprobe_solver.arena.drawing import draw_allowed, draw_secrets, sample_secrets
from nextprobe_solver.base.codes import Code, as_code
from nextprobe_solver.base.errors import InputError
from nextprobe_solver.feedback.lying import ROWS_PER_WRONG_ROW
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules

_MOST_LISTED = 1 << 18
"""A measurement's deals are drawn from a list of the secrets if there are no more than this."""
_DECOYS = 32
"""So many random codes are tried for one whose feedback differs from the truth."""
_NO_SECRET = "no secret was found that the game's constraints allow"


class Deal(NamedTuple):
    """A deal is all that chance decides in one game. `seed` fixes its lies."""

    secrets: tuple[Code, ...]
    first_probe: Code | None = None
    seed: int = 0

    def hiding(self, secrets: tuple[Code, ...]) -> "Deal":
        """Put other secrets in the deal. A first probe that is one of them gives way."""
        if self.first_probe not in secrets:
            return self._replace(secrets=secrets)
        spare = (code for code in self.secrets if code not in secrets)
        return Deal(secrets, next(spare, self.first_probe), self.seed)

    def shown(self, rules: Rules, played: Sequence[Code], probe: Code) -> list[Feedback | None]:
        """Give what each board shows after the probes played, or None if they solved it.

        A row's lies follow from its number, and not from the games that were played before.
        """
        if not rules.lies:  # Seeding a generator would take longer than the feedback does.
            feedback = rules.feedback_rule.feedback
            return [None if each in played else feedback(each, probe) for each in self.secrets]
        rng = np.random.default_rng([self.seed, len(played)])
        shown = list[Feedback | None]()
        for board, secret in enumerate(self.secrets):
            if secret in played:
                shown.append(None)
            elif secret != probe and self._is_wrong(rules, board, len(played)):
                shown.append(_wrong_feedback(rules, secret, probe, rng))
            else:
                shown.append(rules.shown(secret, probe, rng))
        return shown

    def _is_wrong(self, rules: Rules, board: int, row: int) -> bool:
        """Say whether a board gets this row wrong. Both count from 0."""
        if not rules.most_wrong_rows:
            return False
        rng = np.random.default_rng([self.seed, board, 1])
        is_drawn = rng.random(row + 1) < 1 / ROWS_PER_WRONG_ROW
        return bool(is_drawn[row] and is_drawn.sum() <= rules.most_wrong_rows)


def deal_game(game: Game, random: Random) -> Deal:
    """Deal one game by the secrets' weights. A first probe is none of its secrets, if it can be.

    The boards' secrets are independent, so some may be the same. Players store seeds, and so the
    order of the draws must stay: different codes first, then the lies, and last the repeats.
    """
    rules = game.rules
    drawn = draw_secrets(rules, rules.boards + game.random_first_probe, random)
    if not drawn:
        raise InputError(_NO_SECRET)
    # A game without lies draws nothing more, as a seed must keep the secrets of its later rounds.
    seed = random.getrandbits(64) if rules.lies else 0
    secrets = _with_repeats(drawn, rules.boards, lambda: draw_secrets(rules, 1, random)[0])
    spare = [code for code in drawn if code not in secrets] or drawn
    return Deal(secrets, spare[-1] if game.random_first_probe else None, seed)


def draw_deals(game: Game, count: int, random: Random) -> list[Deal]:
    """Draw a uniform sample of deals for a measurement, each independently of the others."""
    rules = game.rules
    if not rules.secret_count:
        raise InputError(_NO_SECRET)

    def draw(most: int, source: Random) -> list[Code]:
        if rules.secret_count <= _MOST_LISTED:
            return draw_allowed(rules.secret_space, most, source)
        return sample_secrets(rules, most, source)

    def deal() -> Deal:
        drawn = draw(rules.boards, random)
        first_probe = draw(1, random)[0] if game.random_first_probe else None
        seed = random.getrandbits(64)
        own = Random(seed)
        return Deal(_with_repeats(drawn, rules.boards, lambda: draw(1, own)[0]), first_probe, seed)

    return [deal() for _ in range(count)]


def score_of(rules: Rules, secrets: Sequence[Code], probes: Sequence[Code]) -> int:
    """Give the points of a game that has ended. A loss is paid by the true counts in place."""
    if not rules.scoring:
        return 0
    if set(secrets) <= set(probes):
        return int(rules.scoring.for_win(rules.max_probes - len(probes)))
    in_place = (rules.feedback(secrets[0], probe).in_place for probe in probes)
    return int(rules.scoring.for_loss(max(in_place, default=0)))


def _with_repeats(different: list[Code], boards: int, draw: Callable[[], Code]) -> tuple[Code, ...]:
    """Turn codes that were drawn to differ into independent secrets, and change as few as can be.

    Each code was drawn from all but the earlier ones. A second draw, from all the secrets, gives
    those their chance back.
    """
    secrets = [different[0]]
    for board in range(1, boards):
        second = draw()
        is_repeat = board >= len(different) or second in different[:board]
        secrets.append(second if is_repeat else different[board])
    return tuple(secrets)


def _wrong_feedback(rules: Rules, secret: Code, probe: Code, rng: np.random.Generator) -> Feedback:
    """Give the feedback of another code, drawn at random, or the truth if none of them differs."""
    true = rules.feedback(secret, probe)
    decoys = map(as_code, replace(rules.secret_space, constraints=()).sample(_DECOYS, rng))
    feedbacks = (rules.feedback(decoy, probe) for decoy in decoys if decoy != probe)
    return next((feedback for feedback in feedbacks if feedback != true), true)
