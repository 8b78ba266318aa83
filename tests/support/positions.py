"""Seeded open positions, small enough for the naive search."""

from dataclasses import replace

import numpy as np

from nextprobe_solver import FeedbackKind, Game, Notebook, ProbeRule, Rules, Scoring
from support.random_games import (
    alphabet,
    naive_candidates,
    random_code,
    random_rows,
    random_rules,
    word_list,
)

SCORINGS = [
    None,
    Scoring(100, 10),
    Scoring(10, 10, 2),
    Scoring(1, 1),
    Scoring(7, 0, 1),
    Scoring(0, 3),
]


def random_position(rng, most_candidates, most_probes=64):
    """Any probe rule, limit and scoring, and at times weights or feedback wider than a byte."""
    while True:
        rules = _long_words(rng) if rng.random() < 0.15 else random_rules(rng, most_probes)
        rows = random_rows(rng, rules, rng.randint(0, 2))
        is_won = any(row.wins for row in rows)
        if (
            not is_won
            and rng.choice([1, 3, 3, 3]) <= len(naive_candidates(rules, rows)) <= most_candidates
        ):
            break
    probe_rules = [ProbeRule.ANY, ProbeRule.ANY, ProbeRule.CONSISTENT]
    if rules.feedback_kind is FeedbackKind.MARKS:
        probe_rules += [ProbeRule.REUSE_HINTS] * 2
    left = rng.choice([0, 1, 2, 2, 3, 3, 4])
    rules = replace(
        rules,
        probe_rule=rng.choice(probe_rules),
        max_probes=left and len(rows) + left,
        scoring=rng.choice(SCORINGS),
    )
    if rules.pays_for_losses and not rules.feedback_rule.tells_in_place:
        rules = replace(rules, scoring=None)
    if rules.words and rng.random() < 0.5:
        weights = np.array([rng.choice([0.25, 1, 1, 2, 7]) for _ in rules.words.secrets], float)
        words = replace(rules.words, weights=weights, digest=rules.words.digest + str(weights))
        rules = replace(rules, words=words)
    return Notebook(Game(rules), rows)


def _long_words(rng):
    rules = Rules(6, alphabet(2), FeedbackKind.MARKS)
    secrets, extras = ([random_code(rng, rules) for _ in range(size)] for size in (14, 10))
    return replace(rules, words=word_list(secrets, extras))
