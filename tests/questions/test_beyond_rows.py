"""Constraints, unknown feedback and wrong rows beside brute force, on every engine."""

import random
from copy import copy
from itertools import product

import pytest

from nextprobe_solver import Engine, NotebookState, Precision, Solver, Verdict
from support.knowledge import Knowledge, Noted, random_knowledge, shown_by
from support.params import NO_TABLE, params_with
from support.random_constraints import random_constraint
from support.seeds import TIMES
from support.varied_games import CATALOG


@pytest.fixture(params=[None, NO_TABLE], ids=["table", "no table"])
def params(request):
    return request.param


@pytest.fixture
def seeds(request, params):
    count = 15 if params else 40
    return [random.Random(f"{request.node.name} {seed}") for seed in range(count * TIMES)]


def paged(notebook, engine, size, params):
    solver, codes = Solver(CATALOG, params=params), []
    while True:
        after = codes[-1] if codes else None
        page = solver.list_candidates(notebook, page_size=size, after=after, engine=engine)
        codes += page.candidates
        if len(page.candidates) < size:
            return codes, page.candidate_count


@pytest.mark.parametrize(
    ("engine", "is_lean"), [(Engine.TABLE, False), (Engine.CP_SAT, False), (Engine.CP_SAT, True)]
)
def test_a_constraint_means_what_it_does_in_python(engine, is_lean):
    params = params_with(engines={"cpsat": {"max_strong_parts": 0}}) if is_lean else None
    for seed in range(100 * TIMES):
        rng = random.Random(seed)
        alphabet = rng.choice([["0", "1", "2", "3"], ["red", "G", "B"], ["-3", "10", "4"]])
        fields = {"length": 3, "alphabet": alphabet, "feedback_kind": "counts"}
        known = Knowledge(fields, [], [random_constraint(rng, 3, alphabet)])
        assert paged(known.notebook, engine, 100, params)[0] == known.candidates(), known


def test_pages_hold_each_candidate_once(seeds, params):
    for rng in seeds:
        known = random_knowledge(rng, is_true=rng.random() < 0.5)
        engine = rng.choice([None, Engine.CP_SAT])
        codes, count = paged(known.notebook, engine, rng.choice([4, 100]), params)
        assert codes == known.candidates(), known
        assert (count.value, count.precision) == (len(codes), Precision.EXACT), known


def test_facts_are_those_of_the_candidates(seeds, params):
    for rng in seeds:
        known = random_knowledge(rng)
        facts, candidates = (
            Solver(CATALOG, params=params).deduce_facts(known.notebook),
            known.candidates(),
        )
        possible = [{each.symbol for each in own} for own in facts.positions]
        assert possible == [set(column) for column in zip(*candidates, strict=True)], known
        for each in facts.symbols:
            counts = [code.count(each.symbol) for code in candidates]
            assert (each.min_count, each.max_count) == (min(counts), max(counts)), known


def repairs_of(check):
    return {each.row: sorted(map(str, each.feedbacks)) for each in check.repairs}


def naive_repairs(known):
    """Try every feedback in place of each row's, and give those that leave a candidate."""
    length = known.fields["length"]
    if known.marks:
        displays = [*product(known.marks, repeat=length)]
    elif "custom_feedback" in known.fields:
        displays = [*product(map(str, range(length + 1)), repeat=len(known.kind.names))]
    else:
        counts = product(range(length + 1), repeat=2 if known.kind == "counts" else 1)
        displays = [tuple(map(str, each)) for each in counts if sum(each) <= length]
    repairs = {}
    for index, (probe, _, _) in enumerate(known.rows):
        for shown, won in product(displays, [False, True]):
            rows = [*known.rows[:index], Noted(probe, shown, won), *known.rows[index + 1 :]]
            changed = copy(known)
            changed.rows = rows
            if changed.candidates():
                changed.rows = [rows[index]]
                text = str(changed.notebook.rows[0].feedback)
                repairs[index + 1] = sorted([*repairs.get(index + 1, []), text])
    return repairs


def test_a_repair_may_make_its_row_one_of_the_wrong_rows(seeds, params):
    wrong_repairs = 0
    for rng in seeds:
        known = random_knowledge(rng, most_rows=3, lies=rng.choice([1, 1, 2]))
        # A false win, or a probe that must be the secret and did not win, leaves no candidate.
        secret = rng.choice(known.secrets)
        won = rng.random() < 0.5
        row = Noted(secret, shown_by(known.kind, rng.choice(known.secrets), secret), won)
        rows = [*known.rows, row] if won else [row, *known.rows]
        pinned = [f"p{n} == {known.alphabet[symbol]}" for n, symbol in enumerate(secret, 1)]
        constraints = [f"not ({pinned[0]})"] if won else pinned
        known = Knowledge(known.fields | {"max_probes": 0}, rows, constraints)
        check = Solver(CATALOG, params=params).check_notebook(known.notebook)
        assert repairs_of(check) == naive_repairs(known), known
        feedbacks = [each for repair in check.repairs for each in repair.feedbacks]
        wrong_repairs += sum(bool(each.won) for each in feedbacks) > 1
    assert wrong_repairs


def test_a_conflict_is_minimal_and_its_repairs_are_all_there_are(seeds, params):
    mixed = 0
    for rng in seeds * 3:
        known = random_knowledge(rng, most_rows=4, is_true=False)
        check, candidates = (
            Solver(CATALOG, params=params).check_notebook(known.notebook),
            known.candidates(),
        )
        conflict = known.indices(
            check.conflict_rows, check.conflict_constraints, check.conflict_possible_secrets
        )
        assert bool(conflict) != bool(candidates), known
        if candidates:
            assert check.witness in candidates, known
            assert check.unique == (len(candidates) == 1), known
            continue
        mixed += bool(check.conflict_rows and check.conflict_constraints)
        assert check.verdict is Verdict.INVALID
        assert not known.candidates(conflict), known
        assert all(known.candidates({*conflict} - {spare}) for spare in conflict), known
        assert repairs_of(check) == naive_repairs(known), known
        lenient = {"lies": {"max_wrong_rows": known.most_wrong + 1}}
        can_go_on = known.fields["probe_rule"] == "any" and bool(
            known.with_fields(known.fields | lenient).candidates()
        )
        assert ("To go on with" in check.status.message) == can_go_on, known
    assert mixed


def test_a_secret_is_valid_just_if_it_is_a_candidate():
    valid = 0
    for seed in range(200 * TIMES):
        rng = random.Random(seed)
        known = random_knowledge(rng, is_true=rng.random() < 0.5)
        if known.fields["probe_rule"] != "any":
            continue
        secret = rng.choice(known.candidates() + rng.choices(known.probes, k=2))
        check = Solver(CATALOG).check_notebook(known.notebook, secret=secret)
        assert (check.verdict is Verdict.VALID) == (secret in known.candidates()), known
        wrong = [
            number
            for number, row in enumerate(known.rows, 1)
            if not known.is_right(row, secret) or row.won != (secret == row.probe)
        ]
        assert [each.row for each in check.mismatches] == wrong, known
        valid += check.verdict is Verdict.VALID and bool(wrong)
    assert valid


def test_a_review_counts_what_was_known_at_each_row(seeds, params):
    for rng in seeds:
        known = random_knowledge(rng, is_true=rng.random() < 0.7)
        review = Solver(CATALOG, params=params).review_notebook(known.notebook)
        for index, row in enumerate(review.rows):
            before, after = (known.with_rows(known.rows[:n]) for n in (index, index + 1))
            probe, legal = known.rows[index].probe, before.naive_search().probes
            assert row.was_candidate == (probe in before.candidates()), known
            assert row.candidates_before.value == len(before.candidates()), known
            assert row.candidates_after.value == len(after.candidates()), known
            assert row.best_probe is None or row.best_probe in legal, known
            if probe not in (each.probe for each in before.rows):
                assert row.legal == (probe in legal), known


@pytest.mark.parametrize("kind", ["counts", "marks", "total", "in-place-only"])
def test_a_row_of_nothing_but_unknowns_rules_out_its_probe_alone(kind):
    probe = 0, 1, 1
    row = Noted(probe, ("?",) * len(shown_by(kind, probe, probe)), False)
    known = Knowledge({"length": 3, "alphabet_size": 3, "feedback_kind": kind}, [row])
    page = Solver(CATALOG).list_candidates(known.notebook)
    assert page.status.state is NotebookState.OPEN
    assert set(known.secrets) - set(page.candidates) == {probe}
