"""A notebook as the search sees it: the candidates, and the probes to choose from."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from nextprobe_solver.game.feedback import Mark
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code, Codes, ProbeRule
from nextprobe_solver.table.capacity import can_list
from nextprobe_solver.table.compiler import Array
from nextprobe_solver.table.packing import pack_codes
from nextprobe_solver.table.space import all_probes, fitting, sortable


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
    notebook: Notebook, candidates: Codes, weights: Array | None, max_probes: int
) -> Problem:
    """Past `max_probes`, the probes that are not candidates are a seeded sample."""
    if weights is not None and weights.min() == weights.max():
        weights = None
    rules, rng = notebook.rules, np.random.default_rng(0)
    room = max(max_probes - len(candidates), max_probes // 2)
    if is_listed := can_list(rules, rules.distinct_probe_symbols):
        probes = _legal(notebook, all_probes(rules))
        if len(probes) <= len(candidates) + room:
            return Problem(notebook, candidates, weights, probes, has_every_probe=True)
    if is_listed:
        others = probes[rng.choice(len(probes), room, replace=False)]
    else:
        others = _legal(notebook, pack_codes(_random_probes(notebook, candidates, room, rng)))
    merged = np.concatenate([candidates, others])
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


def are_distinct(codes: Codes) -> Array:
    """Whether each code's symbols all differ."""
    ordered = np.sort(codes, axis=1)
    return np.asarray((ordered[:, 1:] != ordered[:, :-1]).all(axis=1))


def _legal(notebook: Notebook, probes: Codes) -> Codes:
    """Those of some packed probes that the probe rule allows after the rows."""
    rules = notebook.rules
    if rules.probe_rule is ProbeRule.CONSISTENT:
        return probes[fitting(rules, notebook.rows, probes)]
    if rules.probe_rule is ProbeRule.REUSE_HINTS:
        for played, feedback in notebook.rows:
            marked = list(zip(played, feedback.marks, strict=True))
            for position, (symbol, mark) in enumerate(marked):
                if mark == Mark.CORRECT:
                    probes = probes[probes[:, position] == symbol]
            shown = Counter(symbol for symbol, mark in marked if mark != Mark.ABSENT)
            for symbol, count in shown.items():
                probes = probes[(probes == symbol).sum(axis=1) >= count]
    return probes
