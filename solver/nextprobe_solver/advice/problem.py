"""A notebook as the search sees it: the candidates, and the probes to choose from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nextprobe_solver.game.codes import are_distinct, sortable
from nextprobe_solver.game.feedback import Mark
from nextprobe_solver.game.notebook import Notebook, Row
from nextprobe_solver.game.rules import Code, Codes, ProbeRule, Rules
from nextprobe_solver.table.capacity import can_list
from nextprobe_solver.table.compiler import Array
from nextprobe_solver.table.packing import pack_codes
from nextprobe_solver.table.space import all_probes, fitting

_LIKELY = 0.5
"""Under a guessed dictionary, a probe that cannot win needs this chance of being accepted."""


@dataclass(frozen=True)
class Problem:
    notebook: Notebook
    candidates: Codes
    """In order."""
    weights: Array | None
    """None where all are equal."""
    probes: Codes
    """In order, all legal, and with every candidate among them."""
    has_every_probe: bool

    def probe(self, index: int) -> Code:
        return tuple(self.probes[index].tolist())


def make_problem(
    notebook: Notebook,
    candidates: Codes,
    weights: Array | None,
    max_probes: int,
    telling: Codes | None = None,
) -> Problem:
    """Past `max_probes`, the probes that are not candidates are a seeded sample, and `telling`."""
    if weights is not None and weights.min() == weights.max():
        weights = None
    rules, rng = notebook.rules, np.random.default_rng(0)
    room = max(max_probes - len(candidates), max_probes // 2)
    is_listed = telling is None and can_list(rules, rules.distinct_probe_symbols)
    if is_listed:
        probes = all_probes(rules)
    else:
        probes = pack_codes(_random_probes(notebook, candidates, room, rng))
    legal = legal_among(rules, notebook.rows, probes)
    if rules.words and rules.words.acceptance is not None:
        legal = legal[rules.words.acceptance[legal] >= _LIKELY]
    elif is_listed and len(legal) <= len(candidates) + room:
        probes = probes if len(legal) == len(probes) else probes[legal]
        return Problem(notebook, candidates, weights, probes, has_every_probe=True)
    others = probes[rng.choice(legal, min(room, len(legal)), replace=False)]
    merged = np.concatenate(
        [candidates, others] if telling is None else [candidates, others, telling]
    )
    probes = merged[np.unique(sortable(merged), return_index=True)[1]]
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


def legal_among(rules: Rules, rows: Sequence[Row], probes: Codes) -> Array:
    """The indices of the packed probes that the probe rule allows after the rows."""
    if rules.probe_rule is ProbeRule.CONSISTENT:
        return fitting(rules, rows, probes)
    legal = np.arange(len(probes))
    for played, feedback in rows if rules.probe_rule is ProbeRule.REUSE_HINTS else ():
        marked = list(zip(played, feedback.marks, strict=True))
        for position, (symbol, mark) in enumerate(marked):
            if mark == Mark.CORRECT:
                legal = legal[probes[legal, position] == symbol]
        shown = Counter(symbol for symbol, mark in marked if mark != Mark.ABSENT)
        for symbol, count in shown.items():
            legal = legal[(probes[legal] == symbol).sum(axis=1) >= count]
    return legal
