"""Keeps advice to words that a player believes, where the dictionary is guessed.

The lexicon holds much that no game takes, so that it misses no secret. Every method gets only the
preferred candidates, and besides those plays only everyday words.
"""

from dataclasses import replace

import numpy as np

from nextprobe_solver.advice.params import GuessParams
from nextprobe_solver.advice.position import Board, Position
from nextprobe_solver.base.codes import Array, Code, Codes, as_code, is_listed, places_in
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules


def everyday_words(rules: Rules, probes: Array, min_acceptance: float) -> Array:
    """Keep those indices of a guessed dictionary's probes that may be played just to learn."""
    words = rules.words
    assert words is not None
    assert words.acceptance is not None
    return np.asarray(
        probes[words.are_everyday[probes] & (words.acceptance[probes] >= min_acceptance)]
    )


def with_preferred_secrets(position: Position, params: GuessParams) -> Position:
    """Narrow each board to its preferred candidates. This changes only a guessed dictionary."""
    rules = position.notebook.rules
    if not rules.guesses_words:
        return position
    boards = (replace(each, pool=preferred(rules, each.pool, params)) for each in position.boards)
    return replace(position, boards=tuple(boards))


def preferred(rules: Rules, pool: CandidatePool, params: GuessParams) -> CandidatePool:
    """Give the candidates that advice aims at.

    They are the first of these that the pool has any of: standard words that are familiar or fairly
    likely, other standard words, and other entries. An offensive word joins them if it is fairly
    likely, since a plan that ignored it could lose to it.
    """
    classes = rules.word_classes
    if classes is None or pool.weights is None:
        return pool
    is_offensive = classes.are_offensive(pool.codes)
    is_standard = classes.are_standard(pool.codes) & ~is_offensive
    least = params.min_unfamiliar_share * pool.weights[is_standard | is_offensive].sum()
    is_likely = pool.weights >= least
    is_preferred = is_standard & (is_likely | classes.are_familiar(pool.codes))
    is_feared = is_offensive & is_likely
    for kept in is_preferred, is_standard, is_feared, ~is_offensive:
        if kept.any():
            return pool.subset(np.flatnonzero(kept | is_feared))
    return pool


def boards_to_solve_first(position: Position) -> list[Board]:
    """Give the boards whose secrets may be tried now. Strings wait while any board has words."""
    known = [board for board in position.boards if len(board.pool)]
    return [board for board in known if not board.has_only_strings] or known


def easiest_board(position: Position) -> Board:
    """Give the board with the fewest secrets, of those to solve first. There must be one."""
    return min(boards_to_solve_first(position), key=lambda board: len(board.pool))


def unwanted_probes(position: Position, params: GuessParams) -> set[Code]:
    """Give the offensive words that advice aims at, but need not play, as another word would do.

    None would on a board that has no other, or for a last probe that is more likely than not.
    """
    rules = position.notebook.rules
    classes = rules.word_classes
    if classes is None:
        return set()
    unwanted: set[Code] = set()
    needed: set[Code] = set()
    for board in position.winnable.boards:
        pool = preferred(rules, board.pool, params)
        is_offensive = classes.are_offensive(pool.codes)
        for word in map(as_code, pool.codes[is_offensive]):
            is_last_hope = position.notebook.probes_left == 1 and pool.chance_of(word) > 1 / 2
            (needed if is_offensive.all() or is_last_hope else unwanted).add(word)
    return unwanted - needed


def may_be_called_best(position: Position, probes: list[Code], params: GuessParams) -> set[Code]:
    """Keep the probes that advice might itself have given."""
    advisable = position.advisable(probes)
    rules = position.notebook.rules
    if not rules.guesses_words or not advisable:
        return set(advisable)
    assert rules.words is not None
    everyday: Codes = rules.words.probes[rules.words.are_everyday]
    boards = boards_to_solve_first(with_preferred_secrets(position, params))
    pools = [board.pool.codes for board in boards]
    known = {p for p in advisable if any(is_listed(codes, p) for codes in (everyday, *pools))}
    return known - unwanted_probes(position, params)


def acceptance_chance(position: Position, probe: Code) -> float | None:
    """Give the chance that the game knows the word. It is sure to know its own secret."""
    words = position.notebook.rules.words
    if words is None or words.acceptance is None:
        return 1.0 if words else None
    code = np.array([probe], np.uint8)
    accepted = 0.0
    if is_listed(words.probes, probe):
        accepted = float(words.acceptance[places_in(words.probes, code)[0]])
    is_secret = 0.0
    for pool in (board.pool for board in position.boards):
        if pool.weights is not None and is_listed(pool.codes, probe):
            weight = pool.weights[places_in(pool.codes, code)[0]]
            is_secret = max(is_secret, float(weight / pool.weights.sum()))
    return accepted + (1 - accepted) * is_secret


def chance_to_count(position: Position, probe: Code) -> float:
    """Give the chance that an allowed probe is a move at all, by which its reward is scaled.

    A standard word counts for certain, and a string that the lexicon lacks never does.
    """
    words = position.notebook.rules.words
    if words is None or words.classes is None or is_listed(words.classes.standard, probe):
        return 1
    return (acceptance_chance(position, probe) or 0) if is_listed(words.probes, probe) else 0
