"""Seeded random rules and rows, and the naive answers that the engines are held to."""

import hashlib
import itertools
import random
from dataclasses import replace

import numpy as np

from nextprobe_solver import Feedback, FeedbackKind, Mark, Row, Rules, Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.feedback import FEEDBACK_RULES
from nextprobe_solver.model.clues import row_clues
from nextprobe_solver.model.rules import WordList
from support.random_feedback import with_kind


def random_rules(rng: random.Random, max_secrets=300) -> Rules:
    """Any feedback kind and distinct flags, and a word list one time in four.

    Neither the secrets nor the probes number more than `max_secrets`.
    """
    listed = rng.random() < 0.25
    # A list is drawn from a larger space, so that many strings are no word.
    space = max_secrets * 10 if listed else max_secrets
    boards = [(n, k) for n in range(1, 7) for k in range(2, 9) if k**n <= space]
    [(length, alphabet_size)] = rng.choices(boards, weights=[n * n for n, _ in boards])
    can_be_distinct = length <= alphabet_size
    distinct_secrets = can_be_distinct and rng.random() < 0.4
    rules = Rules(
        length=length,
        alphabet=alphabet(alphabet_size),
        distinct_secret_symbols=distinct_secrets,
        # Only then is every secret a legal probe.
        distinct_probe_symbols=distinct_secrets and rng.random() < 0.5,
    )
    rules = with_kind(rng, rules, rng.choice(list(FeedbackKind)))
    if not listed:
        return rules
    secrets = _some(rng, all_secrets(rules), max(1, max_secrets // 2))
    extra_probes = _some(rng, all_probes(rules), max_secrets // 2) if rng.random() < 0.6 else []
    return replace(rules, words=word_list(secrets, extra_probes))


def alphabet(size):
    return tuple(str(symbol) for symbol in range(size))


def word_list(secrets, extra_probes=()) -> WordList:
    secrets, probes = sorted(set(secrets)), sorted({*secrets, *extra_probes})
    digest = hashlib.sha256(repr((secrets, probes)).encode()).hexdigest()
    return WordList(_read_only(secrets), _read_only(probes), weights=None, digest=digest)


def all_secrets(rules):
    if rules.words:
        return as_tuples(rules.words.secrets)
    return _all_codes(rules, rules.distinct_secret_symbols)


def all_probes(rules):
    if rules.words:
        return as_tuples(rules.words.probes)
    return _all_codes(rules, rules.distinct_probe_symbols)


def as_tuples(codes):
    return [tuple(code) for code in codes.tolist()]


def random_code(rng, rules):
    """Any string of symbols: it may be unlisted, or repeat a symbol against the rules."""
    return tuple(rng.randrange(rules.alphabet_size) for _ in range(rules.length))


def random_secret(rng, rules):
    if rules.words:
        return tuple(rng.choice(rules.words.secrets).tolist())
    if rules.distinct_secret_symbols:
        return tuple(rng.sample(range(rules.alphabet_size), rules.length))
    return random_code(rng, rules)


def random_rows(rng, rules, count, false_rows=0):
    """`count` rows about one random secret, of which `false_rows` are untrue of it.

    A probe is any string of symbols, so a row may repeat another, and any row may be a win.
    """
    secret = random_secret(rng, rules)
    false = rng.sample(range(count), min(false_rows, count))
    rows = []
    for index in range(count):
        probe = random_code(rng, rules)
        feedback = truth = rules.feedback(secret, probe)
        while index in false and feedback == truth:
            feedback = _random_feedback(rng, rules, probe)
        rows.append(Row(probe, feedback))
    return tuple(rows)


def fits(rules, secret, rows):
    return all(rules.feedback(secret, row.probe) == row.feedback for row in rows)


def naive_candidates(rules, rows):
    return [secret for secret in all_secrets(rules) if fits(rules, secret, rows)]


def faulty_feedbacks(fault, kind, secret, probe):
    """What each of the fault's variants answers."""
    rule = FEEDBACK_RULES[kind]
    return tuple(rule.faulty_feedback(each, secret, probe) for each in rule.variants.get(fault, ()))


def table_of(rules, rows=()):
    """The candidates as the table engine finds them."""
    return choose_engine(rules, Stop()).candidates(row_clues(rules, rows))


def _random_feedback(rng, rules, probe):
    """Half the time another code's true feedback; else any, even one that no code can give."""
    if rng.random() < 0.5:
        return rules.feedback(random_code(rng, rules), probe)
    match rules.feedback_kind:
        case FeedbackKind.COUNTS:
            return Feedback(rng.randint(0, rules.length), rng.randint(0, rules.length))
        case FeedbackKind.IN_PLACE_ONLY:
            return Feedback(rng.randint(0, rules.length))
        case FeedbackKind.TOTAL:
            total = rng.randint(0, rules.length)
            return Feedback(total=total, won=rng.random() < 0.5 if total == rules.length else None)
        case FeedbackKind.MARKS:
            return Feedback.from_marks(rng.choices(list(Mark)[:3], k=rules.length))
        case FeedbackKind.CUSTOM:
            rule = rules.feedback_rule
            feedback = rng.choice(list(rule.every_feedback(rules.length)))
            return rule.settle(probe, feedback, is_last=rng.random() < 0.5)


def _all_codes(rules, distinct):
    symbols = range(rules.alphabet_size)
    if distinct:
        return list(itertools.permutations(symbols, rules.length))
    return list(itertools.product(symbols, repeat=rules.length))


def _some(rng, codes, most):
    return rng.sample(codes, rng.randint(min(1, most), min(most, len(codes))))


def _read_only(codes):
    array = np.array(codes, np.uint8)
    array.flags.writeable = False
    return array
