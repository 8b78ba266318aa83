"""Chooses and writes test vectors, with which an engine in any language can be tested."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from nextprobe_server.testing.cases import Case, cases_for_each_letter, seeded_cases, smallest_cases
from nextprobe_server.testing.feedback_forms import shows_peg_order, to_json
from nextprobe_solver import Fault, Game, InputError, Rules
from nextprobe_solver.arena.drawing import likeliest_words
from nextprobe_solver.base.codes import Code, are_among
from nextprobe_solver.feedback.faults import Marker, Variant

FORMAT = 1
MAX_COUNT = 10_000

_LIKELIEST_WORDS = 1_000
_SEEDED_SEARCH = 5_000
_ORDERED_SEARCH = 20_000

_COMMONEST = (
    Fault.DUPLICATES_OVERCOUNTED,
    Fault.PRESENT_BEFORE_CORRECT,
    Fault.COUNTS_SWAPPED,
    Fault.ELSEWHERE_INCLUDES_IN_PLACE,
)
"""A count of vectors that is too small to catch these faults is refused."""


def choose_cases(rules: Rules, count: int, seed: int) -> tuple[list[Case], int]:
    """Choose up to `count` different cases, starting with those that catch the known faults.

    Also return how many it takes to catch them all.
    """
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"{count:,} is out of range; ask for 1 to {MAX_COUNT:,}")
    rules = _with_likely_words(rules)
    seeded = islice(seeded_cases(rules, seed), max(_SEEDED_SEARCH, 10 * count))
    pool = list(dict.fromkeys(chain(seeded, smallest_cases(rules, _ORDERED_SEARCH)[0])))
    variants = rules.feedback_rule.variants_over(rules.alphabet_size)
    first = _catching(rules, pool, chain(*(variants.pop(fault, ()) for fault in _COMMONEST)))
    wider = [*first, *pool, *cases_for_each_letter(rules, seed)]
    markers = variants.pop(Fault.MARKER_IS_A_SYMBOL, ())
    needed = first + _catching(rules, wider, chain(*variants.values()))
    needed += islice((case for case in needed + wider if shows_peg_order(rules, *case)), 1)
    needed = list(dict.fromkeys(needed + _catching(rules, needed + wider, markers)))
    if count < len(first):
        raise InputError(f"{count} cannot catch every known fault; ask for {len(needed)} or more")
    # Among many words, the pool may hold no win by chance.
    made = (Case(case.secret, case.secret) for case in pool if case.secret in rules.probe_space)
    win = islice(chain((case for case in pool if case.secret == case.probe), made), 1)
    return list(dict.fromkeys(chain(needed, win, pool)))[:count], len(needed)


def write_vectors(game: Game, cases: Iterable[Case], seed: int) -> dict[str, object]:
    rules = game.rules
    variants = rules.feedback_rule.variants_over(rules.alphabet_size)
    return {
        "format": FORMAT,
        "game": game.name,
        "seed": seed,
        "length": rules.length,
        "alphabet": rules.alphabet,
        "feedbackKind": rules.feedback_kind,
        **({"customFeedback": rules.custom_feedback.as_given()} if rules.custom_feedback else {}),
        "vectors": [_vector(game, case, variants) for case in cases],
    }


def _with_likely_words(rules: Rules) -> Rules:
    """Cut a guessed dictionary down to the words that a game is likeliest to know.

    The rules may allow words as probes alone, such as those that repeat a letter. The likeliest of
    them stay too, since some faults show with no others.
    """
    words = rules.words
    if not words or words.classes is None or words.acceptance is None:
        return rules
    secrets = likeliest_words(words, _LIKELIEST_WORDS)
    is_kept = are_among(secrets, words.probes)
    is_fit = words.classes.are_standard(words.probes) & ~words.classes.are_offensive(words.probes)
    only_probes = np.flatnonzero(is_fit & ~rules.without_words.secret_space.allows(words.probes))
    order = np.argsort(-words.acceptance[only_probes], kind="stable")
    is_kept[only_probes[order[:_LIKELIEST_WORDS]]] = True
    return replace(rules, words=replace(words, secrets=secrets, probes=words.probes[is_kept]))


def _catching(
    rules: Rules, pool: Iterable[Case], variants: Iterable[Variant | Marker]
) -> list[Case]:
    """Select each case that catches one of the variants which no earlier case catches."""
    uncaught = set(variants)
    cases = []
    for case in pool:
        if not uncaught:
            break
        if caught := set(_caught(rules, case, uncaught)):
            uncaught -= caught
            cases.append(case)
    return cases


def _caught(
    rules: Rules, case: Case, variants: Iterable[Variant | Marker]
) -> Iterator[Variant | Marker]:
    right = case.feedback(rules)
    symbols = {*case.secret, *case.probe}
    for each in variants:
        may_differ = not isinstance(each, Marker) or each.symbol in symbols
        if may_differ and rules.feedback_rule.faulty_feedback(each, *case) != right:
            yield each


def _vector(
    game: Game, case: Case, variants: Mapping[Fault, Sequence[Variant | Marker]]
) -> dict[str, object]:
    def code(symbols: Code) -> dict[str, object]:
        return {"text": game.text(symbols), "symbols": symbols}

    rules = game.rules
    catches = [fault for fault, own in variants.items() if any(_caught(rules, case, own))]
    if shows_peg_order(rules, *case):
        catches.append(Fault.PEGS_IN_POSITION_ORDER)
    return {
        "secret": code(case.secret),
        "probe": code(case.probe),
        "feedback": to_json(rules, case.feedback(rules)),
        "catches": catches,
    }
