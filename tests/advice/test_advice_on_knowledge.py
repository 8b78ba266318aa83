"""Advice under constraints, unknown feedback and wrong rows, beside the naive search."""

import random

import pytest

from nextprobe_solver import Basis, Effort, Engine, Precision, Solver, Strategy
from support.claims import assert_true_claims
from support.knowledge import Knowledge, Noted, random_game, random_knowledge, shown_by
from support.params import LateStop, params_with
from support.random_constraints import holds, random_constraint
from support.seeds import TIMES
from support.varied_games import CATALOG, shrink_thresholds


def test_proven_advice_is_that_of_the_naive_search():
    solver, games, proofs = Solver(CATALOG), 80 * TIMES, 0
    for seed in range(games):
        known = random_knowledge(random.Random(seed), most_rows=2, lies=0)
        advice = solver.suggest_probe(known.notebook, limit=1 + seed % 3)
        assert_true_claims(known.naive_search(), advice.suggestions)
        proofs += advice.proven_optimal
    assert proofs > games * 0.7


@pytest.mark.parametrize("field", ["constraints", "secret_constraints", "probe_constraints"])
def test_a_proof_uses_only_the_symmetries_that_a_constraint_keeps(field):
    for seed in range(12 * TIMES):
        rng = random.Random(f"{field} {seed}")
        length, size = rng.choice([(2, 4), (2, 5), (3, 2), (4, 2)])
        fields = {"length": length, "alphabet_size": size, "max_probes": 3, "probe_rule": "any"}
        fields["feedback_kind"] = rng.choice(["counts", "in-place-only"])
        texts = [random_constraint(rng, length, "0123"[:size])]
        is_rule = field != "constraints"
        known = Knowledge(fields | {field: texts}) if is_rule else Knowledge(fields, [], texts)
        advice = Solver(CATALOG).suggest_probe(known.notebook)
        assert (
            advice.proven_optimal
            or set(known.probes) < set(known.secrets)
            or not known.candidates()
        )
        assert_true_claims(known.naive_search(), advice.suggestions)


@pytest.mark.parametrize("batch", range(2))
def test_advice_is_legal_and_honest_after_any_stop_and_on_either_engine(batch):
    for seed in range(20 * TIMES):
        rng = random.Random(f"{batch} {seed}")
        known = random_knowledge(rng)
        naive, strategy = known.naive_search(), rng.choice([Strategy.BEST_SCORE] * 3 + [*Strategy])
        params = shrink_thresholds(rng) if batch else None
        advice = Solver(CATALOG, params=params).suggest_probe(
            known.notebook,
            strategy=strategy,
            effort=rng.choice([Effort.QUICK, Effort.NORMAL]),
            limit=rng.choice([1, 1, 3, 50]),
            engine=rng.choice([None, Engine.CP_SAT]),
            stop=LateStop(rng.choice([0, 3, 8, 20, 10**9, 10**9]), rng.choice([4, 10**9])),
        )
        probes = [each.probe for each in advice.suggestions]
        assert len(set(probes)) == len(probes), known
        assert set(probes) <= set(naive.probes), known
        assert probes or not naive.probes or advice.status.cut_short, known
        for each in advice.suggestions:
            assert each.is_candidate == (each.probe in naive.candidates), known
            if known.most_wrong and each.outlook and known.notebook.probes_left != 1:
                assert each.outlook.basis is Basis.ESTIMATE, known
        if advice.candidate_count.precision is Precision.EXACT:
            assert advice.candidate_count.value == len(naive.candidates), known
        if strategy is Strategy.BEST_SCORE:
            assert_true_claims(naive, advice.suggestions)


def test_following_the_advice_beats_a_liar():
    for seed in range(18 * TIMES):
        rng = random.Random(seed)
        known = random_game(rng, lies=rng.randint(1, 2))
        if not (winnable := sorted({*known.secrets} & {*known.probes})):
            continue
        secret, strategy = rng.choice(winnable), rng.choice([Strategy.BEST_SCORE, *Strategy])
        lying_rows = rng.sample(range(4), known.most_wrong)
        params = None
        if seed % 3 == 0:
            params = params_with(shrink_thresholds(rng), engines={"sampler": {"walkers": 30}})
        while True:
            solver = Solver(CATALOG, params=params)
            advice = solver.suggest_probe(known.notebook, strategy=strategy)
            if (probe := advice.suggestions[0].probe) == secret:
                break
            assert all(probe != row.probe for row in known.rows), known
            source = rng.choice(known.secrets) if len(known.rows) in lying_rows else secret
            row = Noted(probe, shown_by(known.kind, source, probe), False)
            known = known.with_rows([*known.rows, row])


@pytest.mark.parametrize("constraint", ["p1 != 0", "distinct == 4"])
def test_a_book_is_not_read_past_a_constraint(constraint):
    """The same codes as a list of words have no book, and no symmetry."""
    game = CATALOG.game("mastermind")
    notebook = CATALOG.notebook(game, ["0012=0,2"], constraints=[constraint])
    codes = list(game.rules.secret_space)
    words = {"secrets": [game.text(code) for code in codes if holds(constraint, "012345", code)]}
    words["extra_probes"] = [game.text(code) for code in codes]
    listed = CATALOG.notebook(CATALOG.game("mastermind", rules={"words": words}), ["0012=0,2"])
    found, expected = (Solver(CATALOG).suggest_probe(each) for each in (notebook, listed))
    assert found.suggestions[0].outlook.expected_probes == (
        expected.suggestions[0].outlook.expected_probes
    )


@pytest.mark.parametrize("rule", ["sum == 40", "p1 == p2 and p3 + p4 + p5 == 26 and distinct == 3"])
def test_advice_on_a_large_board_keeps_to_narrow_rules_for_probes(rule):
    fields = {"length": 8, "alphabet_size": 10, "probe_constraints": [rule]}
    game = CATALOG.game(rules=fields | {"lies": {"max_wrong_rows": 1}})
    notebook = CATALOG.notebook(game, ["01234567=1,?", "00112233=1,1"], constraints=["p1 != 0"])
    [best] = Solver(CATALOG).suggest_probe(notebook, effort=Effort.QUICK).suggestions
    assert holds(rule, game.rules.alphabet, best.probe)


def test_advice_on_a_large_board_finds_one_of_very_few_legal_probes():
    game = CATALOG.game(rules={"length": 8, "alphabet_size": 10, "probe_constraints": ["sum > 70"]})
    [best] = Solver(CATALOG).suggest_probe(CATALOG.notebook(game, ["99999999=1,0"])).suggestions
    assert sum(best.probe) == 71


@pytest.mark.parametrize(
    "texts", ["sum > 72", "count(1, 2, 3) > 8", "distinct > 8", "sum == 36; sum % 2 == 1"]
)
def test_impossible_constraints_on_a_large_board_are_seen_to_be_so(texts):
    game = CATALOG.game(rules={"length": 8, "alphabet_size": 10})
    advice = Solver(CATALOG).suggest_probe(CATALOG.notebook(game, constraints=texts.split(";")))
    assert advice.status.state == "contradictory"
