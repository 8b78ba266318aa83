"""Draws a game's secrets, and other codes that meet its constraints."""

import threading
from dataclasses import replace
from random import Random

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Code, Codes, as_code, pack_codes
from nextprobe_solver.base.errors import InputError, counted
from nextprobe_solver.base.stop import abandonment, check_abandoned
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules, WordList
from nextprobe_solver.model.space import CodeSpace

_FAMILIAR = 500
"""At most this many words of a guessed dictionary are familiar."""
_MIN_FAMILIAR_SHARE = 0.1
"""A familiar word has at least this share of the likeliest word's chance."""
_BATCH_SIZE = 1 << 16
"""Random codes are drawn in batches of this many."""
_MAX_DRAWS = 1 << 22
"""A search for allowed codes gives up after this many random ones."""
_MIN_HITS = 8
"""Where a batch of random codes holds fewer secrets than this, an engine has to find them."""
_FIRST_SLICE = 256
"""So many codes of a batch are tried first. Each later slice ends four times as far in."""
_MAX_LISTING_WORK = 1 << 31
"""A deal lists the secrets only if the codes times the constraints' nodes are at most this."""


def draw_allowed(space: CodeSpace, count: int, random: Random) -> list[Code]:
    """Draw up to `count` different codes, each as likely as any other.

    They are fewer if the space has no more, or if it cannot be listed and its codes are very rare.
    """
    if space.can_be_listed:
        every = space.listed()
        return [as_code(every[i]) for i in random.sample(range(len(every)), min(count, len(every)))]
    return _draw_by_chance(space, count, random)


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


def dealt_weights(words: WordList) -> NDArray[np.float64]:
    """Give the weights by which the secrets are dealt.

    A guessed dictionary never deals an offensive word, and deals standard words if it has any.
    """
    weights = np.ones(len(words.secrets)) if words.weights is None else words.weights
    if not words.classes:
        return weights
    inoffensive = weights * ~words.classes.are_offensive(words.secrets)
    standard = inoffensive * words.classes.are_standard(words.secrets)
    return standard if standard.any() else inoffensive


def dealt_secrets(rules: Rules) -> Codes:
    """List the secrets that a deal may hide."""
    if rules.words and rules.words.classes:
        return pack_codes(rules.words.secrets[dealt_weights(rules.words) > 0])
    return rules.secret_space.listed()


def likeliest_words(words: WordList, most: int) -> Codes:
    """Give the secrets that are likeliest to be dealt, in lexicographic order."""
    weights = dealt_weights(words)
    count = min(most, int(np.count_nonzero(weights)))
    return words.secrets[np.sort(np.argsort(-weights, kind="stable")[:count])]


def familiar_words(words: WordList, fewest: int = 1) -> Codes:
    """Give the few secrets of a guessed dictionary that every player knows."""
    weights = dealt_weights(words)
    likely = int((weights >= _MIN_FAMILIAR_SHARE * weights.max(initial=0)).sum())
    return likeliest_words(words, max(min(likely, _FAMILIAR), fewest))


def with_familiar_secrets(game: Game) -> Game:
    """Narrow a guessed dictionary's secrets to its familiar words, all equally likely."""
    if not (game.rules.words and game.rules.guesses_words):
        return game
    guess = game.rules.words
    secrets = familiar_words(guess, game.rules.boards + game.random_first_probe)
    words = WordList(secrets, guess.probes, None, f"familiar {guess.digest}", classes=guess.classes)
    return replace(game, rules=replace(game.rules, words=words))


def draw_secrets(rules: Rules, most: int, random: Random) -> list[Code]:
    """Draw up to `most` different secrets as a game does, which is by their weights."""
    space = rules.secret_space
    if _is_slow_to_list(space) and not _are_rare(space):
        return _draw_by_chance(space, most, random)
    size = min(most, rules.secret_count)
    if words := rules.words:
        weights = dealt_weights(words).tolist()
        secrets = []
        for _ in range(min(size, int(np.count_nonzero(weights)))):
            (index,) = random.choices(range(len(weights)), weights)
            weights[index] = 0
            secrets.append(as_code(words.secrets[index]))
        return secrets
    if space.constraints and not space.can_be_listed and _are_rare(space):
        pool = _found_secrets(rules)
        return [pool.code(i) for i in random.sample(range(len(pool)), min(size, len(pool)))]
    return sample_secrets(rules, size, random)


def _is_slow_to_list(space: CodeSpace) -> bool:
    if space.words is not None or not space.can_be_listed:
        return False
    nodes = sum(each.expression.size for each in space.constraints)
    return space.size * nodes > _MAX_LISTING_WORK


def _draw_by_chance(space: CodeSpace, count: int, random: Random) -> list[Code]:
    """Draw random codes until `count` different ones are allowed, or too many were drawn."""
    rng = np.random.default_rng(random.getrandbits(64))
    found = dict[Code, None]()
    for _ in range(_MAX_DRAWS // _BATCH_SIZE):
        found |= dict.fromkeys(_first_hits(space, count, rng))
        if len(found) >= count:
            break
    return list(found)[:count]


def _first_hits(space: CodeSpace, count: int, rng: np.random.Generator) -> list[Code]:
    """Give the first allowed codes of a random batch, and try little more of it than that needs."""
    batch = replace(space, constraints=()).sample(_BATCH_SIZE, rng)
    hits = list[Code]()
    tried = 0
    while len(hits) < count and tried < len(batch):
        codes = batch[tried : max(4 * tried, _FIRST_SLICE)]
        hits += map(as_code, codes[space.allows(codes)][: count - len(hits)])
        tried += len(codes)
    return hits


@cached(LRUCache(16), key=lambda space: space.key, lock=threading.Lock())
def _are_rare(space: CodeSpace) -> bool:
    """Say whether the constraints allow too few codes to find them by drawing at random."""
    return len(_first_hits(space, _MIN_HITS, np.random.default_rng(0))) < _MIN_HITS


@cached(
    LRUCache(16),
    key=lambda rules: (rules.secret_space.key, rules.feedback_rule.needs_relaxation),
    lock=threading.Lock(),
)
def _found_secrets(rules: Rules) -> CandidatePool:
    """Give all or some of the secrets, as an engine finds them."""
    pool = choose_engine(rules, abandonment()).candidates([])
    check_abandoned()  # A pool that was cut short must not be kept.
    return pool
