"""What the table engine can hold. Importing this does not load Numba."""

import math

from nextprobe_solver.game.rules import Rules

MAX_CODES = 1 << 22
MAX_SECRETS = 65_535
"""On one board, whose tallies count in 16 bits."""


def can_list(rules: Rules, distinct: bool) -> bool:
    """Whether the game's codes, with or without repeated symbols, are few enough."""
    size, length = rules.alphabet_size, rules.length
    return bool(rules.words) or (math.perm(size, length) if distinct else size**length) <= MAX_CODES
