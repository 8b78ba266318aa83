"""Defines a notebook as the search sees it: the candidates, and the probes to choose from."""

from dataclasses import dataclass, replace

import numpy as np

from nextprobe_solver.base.codes import Array, Code, Codes, are_among, as_code, in_order, pack_codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.clues import fitting, probe_clues
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.space import CodeSpace, taken

_LIKELY = 0.5
"""Under a guessed dictionary, a probe that cannot win needs this chance of being accepted."""

_MOST_DRAWN = 1 << 16
"""A sample of the probes has at most this size."""

_PROBES_AFTER_STOP = 1 << 16


@dataclass(frozen=True)
class Problem:
    notebook: Notebook
    pool: CandidatePool
    probes: Codes
    """They are in order and all legal, and every playable candidate is among them."""
    has_every_probe: bool

    @property
    def choices_after_stop(self) -> int:
        """This many choices are still worked out once the search has been stopped."""
        return 1 + _PROBES_AFTER_STOP // len(self.probes)

    def probe(self, index: int) -> Code:
        return as_code(self.probes[index])


def make_problem(
    notebook: Notebook,
    pool: CandidatePool,
    max_probes: int,
    climbed: Codes | None = None,
    stop: Stop | None = None,
) -> Problem:
    """Past `max_probes`, the probes that are not candidates are a seeded sample.

    Giving `climbed` adds those probes, and says that the others are not worth listing.
    """
    if pool.weights is not None and pool.weights.min() == pool.weights.max():
        pool = replace(pool, weights=None)
    rules, space, rng = notebook.rules, notebook.rules.probe_space, np.random.default_rng(0)
    room = max(max_probes - len(pool), max_probes // 2)
    is_listed = space.words is not None or (climbed is None and space.can_be_listed)
    if is_listed:
        probes = space.listed(stop)
    else:
        probes = pack_codes(_crossings(space, pool.codes, min(room, _MOST_DRAWN), rng))
    legal = legal_among(notebook, probes, stop)
    if rules.words and rules.words.acceptance is not None:
        legal = legal[rules.words.acceptance[legal] >= _LIKELY]
    elif is_listed and len(legal) <= len(pool) + room:
        return Problem(notebook, pool, taken(probes, legal, stop), has_every_probe=True)
    drawn = rng.choice(legal, min(room, len(legal), _MOST_DRAWN), replace=False)
    playable = pool.codes[rules.are_playable(pool.codes)]
    climbed = (
        playable[:0] if climbed is None else climbed[legal_among(notebook, pack_codes(climbed))]
    )
    merged = [playable, probes[np.sort(drawn)], climbed]
    return Problem(notebook, pool, in_order(np.concatenate(merged)), has_every_probe=False)


def legal_among(notebook: Notebook, probes: Codes, stop: Stop | None = None) -> Array:
    """Give the indices of the packed probes that a search may choose from after the rows.

    A probe that was played splits nothing, and is passed over, unless its row is partial or may
    be wrong. Then it has to be left out here.
    """
    legal = fitting(probe_clues(notebook.rules, notebook.rows), probes, stop)
    return legal if notebook.has_plain_rows else legal[are_unplayed(notebook, probes[legal])]


def are_unplayed(notebook: Notebook, codes: Codes) -> Array:
    played = np.array([row.probe for row in notebook.rows], np.uint8).reshape(-1, codes.shape[1])
    return ~are_among(in_order(played), codes)


def _crossings(space: CodeSpace, candidates: Codes, count: int, rng: np.random.Generator) -> Codes:
    """Cross pairs of candidates and change a few symbols, as a wholly random probe tells little."""
    shape = (count, space.length)
    one, other = candidates[rng.integers(len(candidates), size=(2, count))]
    probes: Codes = np.where(rng.random(shape) < 0.5, one, other)
    changed = rng.random(shape) < 1 / space.length
    probes[changed] = rng.integers(space.alphabet_size, size=changed.sum())
    return probes[space.allows(probes)]
