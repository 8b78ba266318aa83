"""Chooses the deals on which advice is measured. Each secret counts once, whatever its weight."""

import itertools
import math
from random import Random
from typing import NamedTuple

from nextprobe_solver.arena.deals import Deal, draw_deals
from nextprobe_solver.arena.drawing import sample_secrets
from nextprobe_solver.model.game import Game

_DEFAULT_SIZE = 2_000
"""A sample has this many deals by default, where a deal is more than one secret."""


class Sample(NamedTuple):
    deals: list[Deal]
    population: float
    """How many deals there are to choose from. It is infinite if they were drawn independently."""


def sample_size(game: Game, wanted: int | None) -> int:
    """Say how many deals a sample has: as many as are wanted or usual, but no more than exist."""
    total = _deal_count(game)
    usual = game.rules.secret_count if _is_one_secret(game) else _DEFAULT_SIZE
    return int(min(wanted or usual, total))


def choose_sample(game: Game, size: int, random: Random) -> Sample:
    """Give every deal if there are at most `size`, and otherwise draw that many.

    The deals that are drawn all differ if each is only a secret. Otherwise they are independent.
    """
    rules = game.rules
    total = _deal_count(game)
    if total <= size:
        every = itertools.product(rules.secret_space, repeat=rules.boards)
        return Sample([Deal(secrets) for secrets in every], total)
    if _is_one_secret(game):
        return Sample([Deal((secret,)) for secret in sample_secrets(rules, size, random)], total)
    return Sample(draw_deals(game, size, random), math.inf)


def independent_deals(game: Game, count: int, random: Random) -> list[Deal]:
    """Draw deals that may repeat, of a game whose secrets can be listed."""
    if not _is_one_secret(game):
        return draw_deals(game, count, random)
    return [Deal((secret,)) for secret in random.choices(list(game.rules.secret_space), k=count)]


def _deal_count(game: Game) -> float:
    """Count the deals. The count is infinite if chance decides more than their secrets."""
    rules = game.rules
    if rules.lies or game.random_first_probe:
        return math.inf
    return int(rules.secret_count**rules.boards)


def _is_one_secret(game: Game) -> bool:
    """Say whether one secret is all that chance decides in the game."""
    return game.rules.boards == 1 and not game.rules.lies and not game.random_first_probe
