"""Finds the symmetries of a notebook: the ways to rename symbols and move positions that keep it.

Two probes that one of them exchanges are *mirror images*, and are equally good.
"""

import itertools
from collections.abc import Sequence
from functools import cache

import numpy as np

from nextprobe_solver.advice.search.kernels.state import Symmetries
from nextprobe_solver.advice.search.kernels.symmetry import lower_to_least, narrow
from nextprobe_solver.base.codes import NO_SYMBOL, Array, Code, as_code
from nextprobe_solver.model.notebook import Notebook

MAX_PERMUTATIONS = 720
"""At most this many orders of the positions are used. Fewer only find fewer probes alike."""


def symmetries_of(notebook: Notebook, levels: int) -> tuple[Symmetries, int]:
    """Give the symmetries that keep the rows' probes and the constraints, and their number.

    They stand at the first of so many levels, of which there must be two or more. A list of
    possible secrets is taken to break them all.
    """
    rules = notebook.rules
    constraints = *notebook.constraints, *rules.secret_constraints, *rules.probe_constraints
    may_rename = rules.words is None and rules.feedback_rule.may_rename_symbols
    may_move = rules.words is None and rules.feedback_rule.may_move_positions
    permutations = _permutations(rules.length, MAX_PERMUTATIONS if may_move else 1)
    if fixed := sorted({position for each in constraints for position in each.fixed_positions}):
        permutations = permutations[(permutations[:, fixed] == fixed).all(axis=1)]
    count = len(permutations)
    symmetries = Symmetries(
        permutations,
        chosen=np.empty((levels, count), np.uint16),
        maps=np.empty((levels, count, rules.alphabet_size), np.uint8),
    )
    symmetries.chosen[0] = np.arange(count)
    symmetries.maps[0] = NO_SYMBOL if may_rename else np.arange(rules.alphabet_size)
    for constraint in constraints:
        named = sorted(set(range(rules.alphabet_size)) - constraint.free_symbols)
        symmetries.maps[0][:, named] = named
    if notebook.possible_secrets:
        return symmetries, 0
    # The identity alone, with no two symbols to exchange, is not worth keeping track of.
    is_trivial = count == 1 and (symmetries.maps[0, 0] == NO_SYMBOL).sum() < 2
    if is_trivial and (constraints or not may_rename):
        return symmetries, 0
    for probe in dict(notebook.rows):
        count = narrow(symmetries, 0, count, np.array(probe, np.uint8))
        symmetries.chosen[0] = symmetries.chosen[1]
        symmetries.maps[0] = symmetries.maps[1]
    return symmetries, count


def least_images(notebook: Notebook, probes: Sequence[Code]) -> list[Code]:
    """Give the first in order of each probe's mirror images, which may be the probe itself."""
    symmetries, count = symmetries_of(notebook, levels=2)
    if not count or not probes:
        return list(probes)
    least = np.array([*probes, probes[0]], np.uint8)
    lower_to_least(symmetries, count, least[:-1].copy(), least)
    return list(map(as_code, least[:-1]))


@cache
def _permutations(length: int, count: int) -> Array:
    return np.array(list(itertools.islice(itertools.permutations(range(length)), count)), np.uint8)
