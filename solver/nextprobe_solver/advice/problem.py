"""Picks the probes that a method chooses from: all the legal ones, or else a sample."""

from dataclasses import dataclass, replace

import numpy as np

from nextprobe_solver.advice.params import DEFAULT_PARAMS, AdviceParams
from nextprobe_solver.advice.word_choice import everyday_words
from nextprobe_solver.base.codes import Array, Code, Codes, are_among, as_code, in_order, pack_codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.clues import fitting, hints_of, probe_clues
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import ProbeRule
from nextprobe_solver.model.space import CodeSpace, taken

_PROBES_AFTER_STOP = 1 << 16

_DRAWN_FOR_ANY = 1_000
"""To find any legal probe, so many are drawn to resemble some codes, and so many at random."""


@dataclass(frozen=True)
class Problem:
    """The candidates of one board, and the probes to choose from."""

    notebook: Notebook
    pool: CandidatePool
    probes: Codes
    """They are in order and all legal, and every playable candidate is among them."""
    has_every_probe: bool
    params: AdviceParams = DEFAULT_PARAMS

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
    params: AdviceParams,
    climbed: Codes | None = None,
    stop: Stop | None = None,
) -> Problem:
    """Pair the pool with every legal probe or, past `max_probes`, with a seeded sample of them.

    Giving `climbed` adds those probes, and says that the others are not worth listing.
    """
    if pool.weights is not None and pool.weights.min() == pool.weights.max():
        pool = replace(pool, weights=None)
    rules = notebook.rules
    space = rules.probe_space
    rng = np.random.default_rng(0)
    room = max(max_probes - len(pool), max_probes // 2)
    most_drawn = min(room, params.sample.max_drawn_probes)
    can_list = space.can_be_listed_within(params.sample.max_listed_probes)
    is_listed = space.words is not None or (climbed is None and can_list)
    if is_listed:
        probes = space.listed(stop)
    else:
        probes = pack_codes(_crossings(space, pool.codes, most_drawn, rng, stop))
    legal = legal_among(notebook, probes, stop)
    if rules.guesses_words:
        legal = everyday_words(rules, legal, params.sample.min_acceptance)
    elif is_listed and len(legal) <= len(pool) + room:
        every = taken(probes, legal, stop)
        return Problem(notebook, pool, every, has_every_probe=True, params=params)
    drawn = rng.choice(legal, min(most_drawn, len(legal)), replace=False)
    groups = [pool.codes[rules.are_playable(pool.codes)], probes[np.sort(drawn)]]
    if climbed is not None:
        groups.append(climbed[legal_among(notebook, pack_codes(climbed))])
    some = in_order(np.concatenate(groups))
    return Problem(notebook, pool, some, has_every_probe=False, params=params)


def some_probes(notebook: Notebook, near: Codes, params: AdviceParams) -> Codes:
    """Give legal probes that no row has played. It takes little work, and may find none.

    Where the probes are too many to list, they are drawn to resemble `near`, and then at random.
    """
    rules = notebook.rules
    space = rules.probe_space
    if rules.words and rules.words.acceptance is not None:
        probes = rules.words.probes[
            np.lexsort([-rules.words.acceptance, ~rules.words.are_everyday])
        ]
    elif rules.words or space.size <= params.sample.max_codes_to_list:
        probes = space.listed()
    else:
        probes = _drawn_near(notebook, near)
    probes = probes[fitting(probe_clues(rules, notebook.rows), pack_codes(probes))]
    return probes[are_unplayed(notebook, probes)]


def legal_among(notebook: Notebook, probes: Codes, stop: Stop | None = None) -> Array:
    """Give the indices of the packed probes that a search may choose from after the rows.

    A probe that was played splits nothing, and is passed over, unless its row is partial or may
    be wrong. Then it has to be left out here.
    """
    legal = fitting(probe_clues(notebook.rules, notebook.rows), probes, stop)
    return legal if notebook.has_plain_rows else legal[are_unplayed(notebook, probes[legal])]


def are_unplayed(notebook: Notebook, codes: Codes) -> Array:
    """Say of each code whether no row has played it."""
    played = np.array([row.probe for row in notebook.rows], np.uint8).reshape(-1, codes.shape[1])
    return ~are_among(in_order(played), codes)


def _crossings(
    space: CodeSpace, candidates: Codes, count: int, rng: np.random.Generator, stop: Stop | None
) -> Codes:
    """Cross pairs of candidates and change a few symbols, as a wholly random probe tells little."""
    shape = (count, space.length)
    one, other = candidates[rng.integers(len(candidates), size=(2, count))]
    probes: Codes = np.where(rng.random(shape) < 0.5, one, other)
    changed = rng.random(shape) < 1 / space.length
    probes[changed] = rng.integers(space.alphabet_size, size=changed.sum())
    return probes[space.allows(probes, stop)]


def _drawn_near(notebook: Notebook, near: Codes) -> Codes:
    """Draw allowed codes that resemble `near` and keep the hints on positions, then any others."""
    rules = notebook.rules
    rng = np.random.default_rng(0)
    kept = np.zeros(rules.length, np.bool_)
    for row in notebook.rows if rules.probe_rule is ProbeRule.REUSE_HINTS else ():
        kept[[position for hint in hints_of(rules, row) for position, _ in hint.holds]] = True
    spread = near[:: -(-len(near) // _DRAWN_FOR_ANY) or 1]
    starts = np.resize(spread, (_DRAWN_FOR_ANY if len(near) else 0, rules.length))
    alike = rules.probe_space.resembling(starts, kept, rng)
    return np.concatenate([alike, rules.probe_space.sample(_DRAWN_FOR_ANY, rng)])
