"""Draws a game's secrets, and other codes that meet its constraints."""

from dataclasses import replace
from functools import lru_cache
from random import Random

import numpy as np

from nextprobe_solver.base.codes import Code, Codes, as_code
from nextprobe_solver.base.errors import InputError, counted
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules, WordList
from nextprobe_solver.model.space import CodeSpace

_FAMILIAR, _FAMILIAR_SHARE = 500, 0.1
"""So many words are familiar at most, each with at least this share of the likeliest's chance."""
_AT_ONCE, _MOST_DRAWS = 1 << 16, 1 << 22
_FEWEST_HITS = 8
"""Where a batch of random codes holds fewer secrets than this, an engine has to find them."""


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


def sample_secrets(rules: Rules, size: int, random: Random) -> list[Code]:
    """Draw `size` different secrets uniformly, without listing the secrets of a large game."""
    if rules.secret_constraints or rules.words or rules.secret_count <= 2 * size:
        secrets = draw_allowed(rules.secret_space, size, random)
        if len(secrets) < size:
            found = f"only {len(secrets):,} of {counted(size, 'secret')} came up"
            raise InputError(f"the constraints allow too few secrets to draw at random: {found}")
        return secrets
    draw = random.sample if rules.distinct_secret_symbols else random.choices
    drawn: dict[Code, None] = {}
    while len(drawn) < size:
        drawn[tuple(draw(range(rules.alphabet_size), k=rules.length))] = None
    return list(drawn)


def familiar_words(words: WordList, fewest: int = 1) -> Codes:
    """Give the likeliest secrets of a guessed dictionary, in lexicographic order."""
    assert words.weights is not None
    likely = int((words.weights >= _FAMILIAR_SHARE * words.weights.max(initial=0)).sum())
    count = max(min(likely, _FAMILIAR), fewest)
    return words.secrets[np.sort(np.argsort(-words.weights, kind="stable")[:count])]


def with_familiar_secrets(game: Game) -> Game:
    """Narrow a guessed dictionary's secrets to its familiar words, all equally likely."""
    if not (game.rules.words and game.rules.guesses_words):
        return game
    guess = game.rules.words
    secrets = familiar_words(guess, game.rules.boards + game.random_first_probe)
    words = WordList(secrets, guess.probes, None, f"familiar {guess.digest}")
    return replace(game, rules=replace(game.rules, words=words))


def draw_secrets(rules: Rules, most: int, random: Random) -> list[Code]:
    """Draw up to `most` different secrets as a game does, which is by their weights."""
    size = min(most, rules.secret_count)
    if words := rules.words:
        weights = [1.0] * len(words.secrets) if words.weights is None else words.weights.tolist()
        secrets = []
        for _ in range(size):
            (index,) = random.choices(range(len(weights)), weights)
            weights[index] = 0
            secrets.append(as_code(words.secrets[index]))
        return secrets
    if (pool := _rare_secrets(rules)) is not None:
        return [pool.code(i) for i in random.sample(range(len(pool)), min(size, len(pool)))]
    return sample_secrets(rules, size, random)


@lru_cache(maxsize=16)
def _rare_secrets(rules: Rules) -> CandidatePool | None:
    """Give all or some of the secrets, if they can be neither listed nor met by chance."""
    space = rules.secret_space
    if space.can_be_listed or not space.constraints:
        return None
    if len(space.sample(_AT_ONCE, np.random.default_rng(0))) >= _FEWEST_HITS:
        return None
    return choose_engine(rules, Stop()).candidates([])
