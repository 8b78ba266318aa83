"""A journal's keys stay those of release 0.1.0, which computed the ones here."""

from dataclasses import fields, replace

import pytest

from nextprobe_solver import Catalog, Row, Rules
from nextprobe_solver.advice.books.job_keys import key_of


def rules_of(**rules):
    return Catalog().game(rules={"length": 2, "alphabet_size": 3} | rules).rules


@pytest.mark.parametrize(
    ("kind", "others", "start"),
    [
        ("marks", {"secret_constraints": ["p1 != 0"]}, "bfc2711c11b5111d"),
        ("total", {"probe_constraints": ["p1 != 0", "sum < 4"]}, "e521cbd36ac79dfe"),
        ("counts", {"ignore_accents": True, "same_symbols": ["AB"]}, "98e9f512cbf3deef"),
    ],
)
def test_a_job_keeps_its_key(kind, others, start):
    rules = rules_of(feedback_kind=kind, **others)
    row = Row((1, 2), rules.feedback((2, 1), (1, 2)))
    assert key_of(rules, (row, 4, 1)).startswith(start)


def test_every_rule_counts_in_a_key():
    plain = rules_of()
    others = [
        Catalog().game("codebreaker").rules,
        Catalog().game("fibble", rules={"boards": 2}).rules,
        rules_of(distinct_probe_symbols=True, probe_rule="consistent"),
        rules_of(secret_constraints=["p1 != 0"], probe_constraints=["p1 != 0"]),
        rules_of(ignore_accents=True, same_symbols=["AB"]),
        rules_of(custom_feedback={"counts": [{"name": "n", "when": "probe > secret"}]}),
        rules_of(custom_feedback={"counts": [{"name": "n", "when": "probe < secret"}]}),
    ]
    for field in fields(Rules):
        variants = {replace(plain, **{field.name: getattr(each, field.name)}) for each in others}
        keys = {key_of(each, "job") for each in variants | {plain}}
        assert len(keys) == len(variants | {plain}) > 1, field.name
