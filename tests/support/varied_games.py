"""Seeded tiny games that vary every rule together, and thresholds that make them count as large."""

import importlib
import itertools

from nextprobe_solver import Catalog, compute_feedback
from support.random_games import all_probes, all_secrets

CATALOG = Catalog()

SCORINGS = [
    None,
    None,
    (100, 10, 0),
    (30, 1, 10),
    (10, 10, 2),
    (7, 0, 1),
    (0, 3, 0),
    (999_999, 0, 1),
]

WEIGHTS = {
    "whole": lambda rng: rng.choice([1, 1, 2, 3, 3, 6]),
    "dyadic": lambda rng: rng.choice([0.25, 0.5, 0.75, 1.5]),
    "huge": lambda rng: rng.choice([1, 2, 3]) * (10**13 + 1) + rng.choice([0, 0, 0, 1]),
    "wide": lambda rng: rng.choice([1, 2, 3]) * rng.choice([1, 1, 2.0**-45]),
    "decimal": lambda rng: rng.choice([0.1, 0.1, 0.2, 0.3]),
    "arbitrary": lambda rng: rng.random() + 0.01,
}

THRESHOLDS = {
    "model.space.MAX_LISTED": [4],
    "model.space._SYMBOLS_AT_ONCE": [16],
    "model.pool._MOST_SYMBOLS": [8],
    "model.pool._THINNED": [5],
    "engines.cpsat.engine._MOST_LISTED": [3],
    "engines.cpsat.engine._WORDS_AT_ONCE": [4],
    "engines.sampler.engine._SCARCE": [0, 2],
    "engines.sampler.engine._WALKERS": [3, 30],
    "advice.kernels.matrix._TABLE_BYTES": [0],
    "advice.kernels.matrix._LARGE_TABLE_BYTES": [0],
    "advice.advisor._SAMPLE": [2, 5],
    "advice.advisor._HAND_OVER": [0, 4],
    "advice.budget._NORMAL": [10, 300, 20_000],
    "advice.budget.NORMAL_RATING": [10, 300],
    "advice.problem._MOST_DRAWN": [3],
    "advice.unsearched._FEW_CODES": [0],
    "advice.unsearched._RATED": [3],
    "advice.broadening._PAIRS_FOR_WORKERS": [0],
    "advice.broadening._FIRST_SLOTS": [2],
    "advice.broadening._MOST_SLOTS": [8],
    "advice.small_search._MOST_CANDIDATES": [0],
    "advice.small_search._MOST_WORK": [0, 300],
    "advice.workspace._CACHE_BYTES": [0, 1_000],
    "advice.grading._MOST_PARTS": [1],
}


def shrink_thresholds(rng, monkeypatch):
    """Lower about half of them, so that any mix of the paths for large inputs comes up."""
    for path, values in THRESHOLDS.items():
        module, name = f"nextprobe_solver.{path}".rsplit(".", 1)
        if rng.random() < 0.5:
            monkeypatch.setattr(importlib.import_module(module), name, rng.choice(values))


def varied_notebook(rng, weights=None):
    """Return a notebook of true rows whose game goes on. Naming `weights` makes a weighted list."""
    while True:
        rules = varied_rules(rng, weights)
        rows = rng.choice([0, 0, 1, 1, 2])
        left = rng.choice([1, 2, 2, 3, 3, 4] if weights else [0, 0, 1, 2, 2, 3])
        rules["max_probes"] = left and rows + left
        game = CATALOG.game(rules=rules)
        secret, probes = rng.choice(all_secrets(game.rules)), all_probes(game.rules)
        played = rng.choices(probes, k=rows)
        spare = [game.text(code) for code in probes if code != secret and game.rules.words]
        rejected = rng.sample(spare, min(len(spare), rng.choice([0, 0, 2])))
        if secret not in played:
            kind = game.rules.feedback_kind
            given = [(probe, compute_feedback(kind, secret, probe)) for probe in played]
            return CATALOG.notebook(game, given, rejected)


def varied_rules(rng, weights):
    is_listed = weights or rng.random() < 0.5
    boards = (
        [(2, 5), (3, 3), (3, 4), (6, 2)] if is_listed else [(1, 5), (2, 3), (2, 4), (3, 3), (4, 2)]
    )
    length, size = rng.choice(boards)
    kind = rng.choice(["counts", "in-place-only", "marks", "marks", "total"])
    rules = {
        "length": length,
        "alphabet_size": size,
        "feedback_kind": kind,
        "probe_rule": rng.choice(
            ["any", "any", "consistent", "reuse-hints" if kind == "marks" else "any"]
        ),
        "distinct_secret_symbols": length <= size and rng.random() < 0.2,
        "distinct_probe_symbols": length <= size and not weights and rng.random() < 0.3,
    }
    if (scoring := rng.choice(SCORINGS)) and not (kind == "total" and scoring[2]):
        names = "last_probe_points", "points_per_spare_probe", "loss_points_per_in_place"
        rules["scoring"] = dict(zip(names, scoring, strict=True))
    if is_listed:
        every = ["".join(code) for code in itertools.product("01234"[:size], repeat=length)]
        secrets = sorted({*rng.sample(every, rng.randint(3, 10)), ("01234"[:size] * 3)[:length]})
        rules["words"] = {"secrets": secrets, "extra_probes": rng.sample(every, rng.randint(0, 8))}
        if weights := weights or rng.choice([None, None, *WEIGHTS]):
            rules["words"]["weights"] = [WEIGHTS[weights](rng) for _ in secrets]
    return rules
