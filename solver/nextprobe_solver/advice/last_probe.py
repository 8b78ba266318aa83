"""Probes that are chosen with no search: a last one, one for a loss's points, or any legal one."""

import numpy as np

from nextprobe_solver.advice.choice import Choice
from nextprobe_solver.advice.problem import legal_among
from nextprobe_solver.game.codes import are_among, in_order
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Codes, Rules
from nextprobe_solver.table.compiler import Array
from nextprobe_solver.table.packing import pack_codes
from nextprobe_solver.table.space import all_probes

_RATED, _AGAINST = 200, 5_000
_DRAWN, _FEW_CODES = 1_000, 1 << 16


def last_probes(notebook: Notebook, pool: Codes, weights: Array | None, limit: int) -> list[Choice]:
    """Members of the pool, as no other can win: the likeliest, or those whose loss pays best."""
    if weights is None and notebook.rules.pays_for_losses:
        return best_paid(notebook, pool, pool, None, limit)
    order = np.arange(len(pool)) if weights is None else np.argsort(-weights, kind="stable")
    return [Choice(tuple(pool[index].tolist()), None) for index in order[:limit]]


def best_paid(
    notebook: Notebook, probes: Codes, pool: Codes, weights: Array | None, limit: int
) -> list[Choice]:
    """Rank some of the probes by the best count in place that a loss would then be paid for."""
    probes, some = (
        probes[:: -(-len(probes) // _RATED) or 1],
        slice(0, None, -(-len(pool) // _AGAINST)),
    )
    best_counts = (
        np.maximum((pool[some] == p).sum(axis=1), notebook.best_in_place) for p in probes
    )
    paid = [
        np.average(counts, weights=None if weights is None else weights[some])
        for counts in best_counts
    ]
    order = np.argsort(np.negative(paid), kind="stable")
    return [Choice(tuple(probes[index].tolist()), None) for index in order[:limit]]


def some_probes(notebook: Notebook, near: Codes) -> Codes:
    """Return legal probes that no row has played. It takes little work, and may find none.

    Where the probes are too many to list, those that resemble `near` come first.
    """
    rules, words = notebook.rules, notebook.rules.words
    if words and words.acceptance is not None:
        probes = words.probes[np.argsort(-words.acceptance, kind="stable")]
    elif words or rules.alphabet_size**rules.length <= _FEW_CODES:
        probes = all_probes(rules)
    else:
        probes = _resembling(rules, near[:: -(-len(near) // _DRAWN) or 1])
    probes = probes[legal_among(rules, notebook.rows, pack_codes(probes))]
    played = np.array([row.probe for row in notebook.rows], np.uint8).reshape(-1, rules.length)
    return probes[~are_among(in_order(played), probes)]


def _resembling(rules: Rules, near: Codes) -> Codes:
    """Return the codes and some random ones, with other symbols for any that may not repeat."""
    rng = np.random.default_rng(0)
    drawn = rng.integers(rules.alphabet_size, size=(_DRAWN, rules.length), dtype=np.uint8)
    codes = np.concatenate([near, drawn])
    if not rules.distinct_probe_symbols:
        return codes
    everyone, rules_out = np.arange(len(codes)), np.zeros((len(codes), rules.alphabet_size), bool)
    is_repeat = np.zeros(codes.shape, bool)
    for positions in rng.random(codes.shape).argsort().T:
        is_repeat[everyone, positions] = rules_out[everyone, codes[everyone, positions]]
        rules_out[everyone, codes[everyone, positions]] = True
    unused = (rng.random(rules_out.shape) + rules_out).argsort()
    spare = np.take_along_axis(unused, is_repeat.cumsum(axis=1) - 1, axis=1)
    return np.where(is_repeat, spare, codes).astype(np.uint8)
