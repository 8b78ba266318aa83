"""A notebook as the search sees it: the candidates, and the probes to choose from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nextprobe_solver.advice.weights import exact_weights
from nextprobe_solver.game.codes import are_distinct, are_playable, in_order
from nextprobe_solver.game.feedback import Mark
from nextprobe_solver.game.notebook import Notebook, Row
from nextprobe_solver.game.rules import Code, Codes, ProbeRule, Rules
from nextprobe_solver.stop import Stop
from nextprobe_solver.table.capacity import can_list
from nextprobe_solver.table.compiler import Array
from nextprobe_solver.table.packing import pack_codes
from nextprobe_solver.table.space import all_probes, blocks_of, fitting, taken

_LIKELY = 0.5
"""Under a guessed dictionary, a probe that cannot win needs this chance of being accepted."""
_MOST_DRAWN = 1 << 16
"""For a sample of the probes."""
_HASTY_PROBES = 1 << 16


@dataclass(frozen=True)
class Problem:
    notebook: Notebook
    candidates: Codes
    """In order."""
    weights: Array | None
    """None where all are equal."""
    probes: Codes
    """In order, all legal, and with every playable candidate among them."""
    has_every_probe: bool

    @cached_property
    def exact_weights(self) -> Array:
        return exact_weights(self.weights, len(self.candidates))

    @property
    def hasty_choices(self) -> int:
        """How many choices are still worked out after a stop."""
        return 1 + _HASTY_PROBES // len(self.probes)

    def probe(self, index: int) -> Code:
        return tuple(self.probes[index].tolist())


def make_problem(
    notebook: Notebook,
    candidates: Codes,
    weights: Array | None,
    max_probes: int,
    telling: Codes | None = None,
    stop: Stop | None = None,
) -> Problem:
    """Past `max_probes`, the probes that are not candidates are a seeded sample, and `telling`."""
    if weights is not None and weights.min() == weights.max():
        weights = None
    rules, rng = notebook.rules, np.random.default_rng(0)
    room = max(max_probes - len(candidates), max_probes // 2)
    is_listed = rules.words or (telling is None and can_list(rules, rules.distinct_probe_symbols))
    if is_listed:
        probes = all_probes(rules, stop)
    else:
        probes = pack_codes(_random_probes(notebook, candidates, min(room, _MOST_DRAWN), rng))
    legal = legal_among(rules, notebook.rows, probes, stop)
    if rules.words and rules.words.acceptance is not None:
        legal = legal[rules.words.acceptance[legal] >= _LIKELY]
    elif is_listed and len(legal) <= len(candidates) + room:
        probes = taken(probes, legal, stop)
        return Problem(notebook, candidates, weights, probes, has_every_probe=True)
    drawn = rng.choice(legal, min(room, len(legal), _MOST_DRAWN), replace=False)
    playable = candidates[are_playable(rules, candidates)]
    merged = [playable, probes[np.sort(drawn)], candidates[:0] if telling is None else telling]
    probes = in_order(np.concatenate(merged))
    return Problem(notebook, candidates, weights, probes, has_every_probe=False)


def _random_probes(
    notebook: Notebook, candidates: Codes, count: int, rng: np.random.Generator
) -> Codes:
    """Crossings of candidates, with a few symbols changed: a wholly random probe tells little."""
    rules = notebook.rules
    shape = (count, rules.length)
    one, other = candidates[rng.integers(len(candidates), size=(2, count))]
    probes: Codes = np.where(rng.random(shape) < 0.5, one, other)
    changed = rng.random(shape) < 1 / rules.length
    probes[changed] = rng.integers(rules.alphabet_size, size=changed.sum())
    return probes[are_distinct(probes)] if rules.distinct_probe_symbols else probes


def legal_among(
    rules: Rules, rows: Sequence[Row], probes: Codes, stop: Stop | None = None
) -> Array:
    """The indices of the packed probes that the probe rule allows after the rows."""
    if rules.probe_rule is ProbeRule.CONSISTENT:
        return fitting(rules, rows, probes, stop)
    if rules.probe_rule is ProbeRule.ANY:
        return np.arange(len(probes), dtype=np.uint32)
    correct, shown = set[tuple[int, int]](), Counter[int]()
    for played, feedback in rows:
        marked = list(zip(played, feedback.marks, strict=True))
        correct |= {
            (place, own) for place, (own, mark) in enumerate(marked) if mark == Mark.CORRECT
        }
        shown |= Counter(symbol for symbol, mark in marked if mark != Mark.ABSENT)
    found = []
    for block in blocks_of(probes, stop, 4):
        legal = np.arange(block.start, block.stop, dtype=np.uint32)
        for position, symbol in correct:
            legal = legal[probes[legal, position] == symbol]
        for symbol, count in shown.items():
            legal = legal[(probes[legal] == symbol).sum(axis=1) >= count]
        found.append(legal)
    return np.concatenate(found)
