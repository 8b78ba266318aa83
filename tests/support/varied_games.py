"""Seeded tiny games that vary every rule together, and thresholds that make them count as large."""

import itertools

from nextprobe_solver import Catalog
from support.params import params_with
from support.random_feedback import random_feedback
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

LOWER_ENGINE_VALUES = {
    "max_table_codes": [4],
    "cpsat": {"max_candidates": [3], "words_per_model": [4]},
    "sampler": {"max_estimate_to_complete": [0, 2], "walkers": [3, 30]},
}

LOWER_VALUES = {
    "budget": {"normal_work": [10, 300, 20_000], "rating_work": [10, 300], "provable_pairs": [0]},
    "sample": {
        "max_symbols": [8],
        "thinned_candidates": [5],
        "rated_candidates": [2, 5],
        "rated_probes": [4, 10],
        "max_drawn_probes": [3],
        "max_codes_to_list": [0],
    },
    "table": {"max_bytes": [0], "max_large_bytes": [0]},
    "search": {
        "max_candidates_to_search": [0, 4],
        "max_unlisted_probes": [2, 5],
        "max_short_candidates": [0],
        "max_short_work": [0, 300],
        "min_pairs_for_workers": [0],
        "first_memo_slots": [2],
        "max_memo_slots": [8],
        "prefilter_bytes": [0, 1_000],
    },
    "endgame": {"max_candidates": [0]},
    "rollouts": {
        "max_secrets": [3],
        "min_secrets_of_a_board": [2],
        "shortlist": [2],
        "reserve": [2],
    },
    "grade": {"max_searched_parts": [1]},
}


def advice_params(**groups):
    """Give a solver's thresholds with some of advice's replaced, as in `search={"x": 0}`."""
    return params_with(advice=groups)


def lower_params(rng):
    """Give a solver's thresholds with about half of advice's lowered."""
    return params_with(advice=about_half(rng, LOWER_VALUES))


def shrink_thresholds(rng):
    """Lower about half of the engines' too, so that any mix of large games' paths comes up."""
    listing = about_half(rng, {"max_listed_probes": [4]})
    engines = about_half(rng, LOWER_ENGINE_VALUES)
    return params_with(lower_params(rng), advice={"sample": listing}, engines=engines)


def about_half(rng, values):
    """Keep each threshold with a chance of a half, and choose one of its values."""
    chosen = {}
    for name, own in values.items():
        if isinstance(own, dict):
            chosen[name] = about_half(rng, own)
        elif rng.random() < 0.5:
            chosen[name] = rng.choice(own)
    return chosen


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
            given = [(probe, game.rules.feedback(secret, probe)) for probe in played]
            return CATALOG.notebook(game, given, rejected)


def with_marks(rng, rules):
    """Give the rules with feedback that can have false marks: Wordle's, or custom marks."""
    if rules["feedback_kind"] == "custom":
        return rules | {"custom_feedback": random_feedback(rng, "marks")}
    return rules | {"feedback_kind": "marks"}


def varied_rules(rng, weights):
    is_listed = weights or rng.random() < 0.5
    boards = (
        [(2, 5), (3, 3), (3, 4), (6, 2)] if is_listed else [(1, 5), (2, 3), (2, 4), (3, 3), (4, 2)]
    )
    length, size = rng.choice(boards)
    kind = rng.choice(["counts", "in-place-only", "marks", "marks", "total", "custom", "custom"])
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
    if kind == "custom":
        rules["custom_feedback"] = random_feedback(rng)
    tells_in_place = CATALOG.game(rules=rules).rules.feedback_rule.tells_in_place
    if (scoring := rng.choice(SCORINGS)) and (tells_in_place or not scoring[2]):
        names = "last_probe_points", "points_per_spare_probe", "loss_points_per_in_place"
        rules["scoring"] = dict(zip(names, scoring, strict=True))
    if is_listed:
        every = ["".join(code) for code in itertools.product("01234"[:size], repeat=length)]
        secrets = sorted({*rng.sample(every, rng.randint(3, 10)), ("01234"[:size] * 3)[:length]})
        rules["words"] = {"secrets": secrets, "extra_probes": rng.sample(every, rng.randint(0, 8))}
        if weights := weights or rng.choice([None, None, *WEIGHTS]):
            rules["words"]["weights"] = [WEIGHTS[weights](rng) for _ in secrets]
    return rules
