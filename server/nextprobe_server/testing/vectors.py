"""Chooses and writes test vectors, with which an engine in any language can be tested."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from nextprobe_server.testing.cases import Case, seeded_cases, smallest_cases
from nextprobe_server.testing.feedback_forms import to_json
from nextprobe_solver import Game, InputError, Rules
from nextprobe_solver.base.codes import Code, are_among
from nextprobe_solver.feedback.faults import Variant

FORMAT = 1
MAX_COUNT = 10_000

_LIKELIEST_WORDS = 1_000
_SEEDED_SEARCH = 5_000
_ORDERED_SEARCH = 20_000


def choose_cases(rules: Rules, count: int, seed: int) -> list[Case]:
    """Choose up to `count` different cases, starting with those that catch the known faults."""
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"{count:,} is out of range; ask for 1 to {MAX_COUNT:,}")
    rules = _with_likely_words(rules)
    seeded = islice(seeded_cases(rules, seed), max(_SEEDED_SEARCH, 10 * count))
    pool = list(dict.fromkeys(chain(seeded, smallest_cases(rules, _ORDERED_SEARCH)[0])))
    needed = _catching_every_variant(rules, pool)
    if count < len(needed):
        raise InputError(f"{count} cannot catch every known fault; ask for {len(needed)} or more")
    # Among many words, the pool may hold no win by chance.
    made = (Case(case.secret, case.secret) for case in pool if case.secret in rules.probe_space)
    win = islice(chain((case for case in pool if case.secret == case.probe), made), 1)
    return list(dict.fromkeys(chain(needed, win, pool)))[:count]


def write_vectors(game: Game, cases: Iterable[Case], seed: int) -> dict[str, object]:
    rules = game.rules
    return {
        "format": FORMAT,
        "game": game.name,
        "seed": seed,
        "length": rules.length,
        "alphabet": rules.alphabet,
        "feedbackKind": rules.feedback_kind,
        "vectors": [_vector(game, case) for case in cases],
    }


def _with_likely_words(rules: Rules) -> Rules:
    """Cut a guessed dictionary down to the words that a game is likeliest to know."""
    words = rules.words
    if not words or not words.is_guessed or words.weights is None:
        return rules
    secrets = words.secrets[np.sort(np.argsort(-words.weights, kind="stable")[:_LIKELIEST_WORDS])]
    probes = words.probes[are_among(secrets, words.probes)]
    return replace(rules, words=replace(words, secrets=secrets, probes=probes))


def _catching_every_variant(rules: Rules, pool: Iterable[Case]) -> list[Case]:
    """Select each case that catches a variant of a fault which no earlier case catches."""
    uncaught = set(chain(*rules.feedback_rule.variants.values()))
    cases = []
    for case in pool:
        if not uncaught:
            break
        if caught := _caught(rules, case, uncaught):
            uncaught -= caught
            cases.append(case)
    return cases


def _caught(rules: Rules, case: Case, variants: Iterable[Variant]) -> set[Variant]:
    right = case.feedback(rules)
    return {each for each in variants if rules.feedback_rule.faulty_feedback(each, *case) != right}


def _vector(game: Game, case: Case) -> dict[str, object]:
    def code(symbols: Code) -> dict[str, object]:
        return {"text": game.text(symbols), "symbols": symbols}

    rules = game.rules
    return {
        "secret": code(case.secret),
        "probe": code(case.probe),
        "feedback": to_json(rules, case.feedback(rules)),
        "catches": [
            f for f, own in rules.feedback_rule.variants.items() if _caught(rules, case, own)
        ],
    }
