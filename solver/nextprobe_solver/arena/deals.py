"""Deals a game, says what its boards show, and scores it, for the referees and for self-play."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from nextprobe_solver.arena.drawing import draw_allowed, draw_secrets, sample_secrets
from nextprobe_solver.base.codes import Code, as_code
from nextprobe_solver.base.errors import InputError, counted
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules

_MOST_LISTED = 1 << 18
_WRONG_CHANCE = 1 / 3
"""A board gets a row wrong with this chance, until it has used up its wrong rows."""
_DECOYS = 32


class Deal(NamedTuple):
    """A deal is all that chance decides in one game. `seed` fixes its lies."""

    secrets: tuple[Code, ...]
    first_probe: Code | None = None
    seed: int = 0

    def shown(self, rules: Rules, played: Sequence[Code], probe: Code) -> list[Feedback | None]:
        """Give what each board shows after the probes played, or None if they solved it.

        A row's lies follow from its number, and not from the games that were played before.
        """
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
        if not rules.most_wrong_rows:
            return False
        is_drawn = np.random.default_rng([self.seed, board, 1]).random(row + 1) < _WRONG_CHANCE
        return bool(is_drawn[row] and is_drawn.sum() <= rules.most_wrong_rows)


def deal_game(game: Game, random: Random) -> Deal:
    """Deal one game by the secrets' weights. A first probe is none of its secrets, if it can be."""
    rules = game.rules
    drawn = draw_secrets(rules, rules.boards + game.random_first_probe, random)
    _check_enough(rules, len(drawn))
    first_probe = drawn[-1] if game.random_first_probe else None
    # A game without lies draws nothing more, as a seed must keep the secrets of its later rounds.
    seed = random.getrandbits(64) if rules.lies else 0
    return Deal(tuple(drawn[: rules.boards]), first_probe, seed)


def draw_deals(game: Game, count: int, random: Random) -> list[Deal]:
    """Draw a uniform sample of deals for a measurement, each independently of the others."""
    rules = game.rules
    _check_enough(rules, rules.secret_count)

    def draw(size: int) -> list[Code]:
        if rules.secret_count <= _MOST_LISTED:
            return draw_allowed(rules.secret_space, size, random)
        return sample_secrets(rules, size, random)

    def deal() -> Deal:
        secrets = tuple(draw(rules.boards))
        first_probe = draw(1)[0] if game.random_first_probe else None
        return Deal(secrets, first_probe, random.getrandbits(64))

    return [deal() for _ in range(count)]


def score_of(rules: Rules, secrets: Sequence[Code], probes: Sequence[Code]) -> int:
    """Give the points of a game that has ended. A loss is paid by the true counts in place."""
    if not rules.scoring:
        return 0
    if set(secrets) <= set(probes):
        return int(rules.scoring.for_win(rules.max_probes - len(probes)))
    in_place = (rules.feedback(secrets[0], probe).in_place for probe in probes)
    return int(rules.scoring.for_loss(max(in_place, default=0)))


def _check_enough(rules: Rules, count: int) -> None:
    if not count:
        raise InputError("no secret was found that the game's constraints allow")
    if count < rules.boards:
        needed = f"{counted(rules.boards, 'board')} must each have a secret of their own"
        raise InputError(f"{needed}, but the game has {counted(count, 'secret')}")


def _wrong_feedback(rules: Rules, secret: Code, probe: Code, rng: np.random.Generator) -> Feedback:
    """Give the feedback of another code, drawn at random, or the truth if none of them differs."""
    true = rules.feedback(secret, probe)
    decoys = map(as_code, replace(rules.secret_space, constraints=()).sample(_DECOYS, rng))
    feedbacks = (rules.feedback(decoy, probe) for decoy in decoys if decoy != probe)
    return next((feedback for feedback in feedbacks if feedback != true), true)
