"""Draws codes that meet a game's constraints."""

from random import Random

import numpy as np

from nextprobe_solver.base.codes import Code, as_code
from nextprobe_solver.model.space import CodeSpace

_AT_ONCE, _MOST_DRAWS = 1 << 16, 1 << 22


def draw_allowed(space: CodeSpace, count: int, random: Random) -> list[Code]:
    """Draw up to `count` different codes, each as likely as any other.

    They are fewer if the space has no more, or if it cannot be listed and its codes are very rare.
    """
    if space.can_be_listed:
        every = space.listed()
        return [as_code(every[i]) for i in random.sample(range(len(every)), min(count, len(every)))]
    rng, found = np.random.default_rng(random.getrandbits(64)), dict[Code, None]()
    for _ in range(_MOST_DRAWS // _AT_ONCE):
        found |= dict.fromkeys(map(tuple, space.sample(_AT_ONCE, rng)[:count].tolist()))
        if len(found) >= count:
            break
    return list(found)[:count]
