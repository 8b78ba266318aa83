import itertools
import random

import numpy as np
import pytest

from nextprobe_solver import (
    Basis,
    Count,
    NotebookState,
    Precision,
    Solver,
    Stop,
    compute_feedback,
)
from nextprobe_solver.advice.climbing import climbed_probes
from nextprobe_solver.advice.partition import Partition
from nextprobe_solver.base.codes import pack_codes
from nextprobe_solver.model.notebook import probe_objection
from nextprobe_solver.model.pool import CandidatePool
from support.params import params_with
from support.random_games import as_tuples, random_rows, random_secret

SOLVER = Solver()
CATALOG = SOLVER.catalog


def game_of(length=8, alphabet_size=9, **rules):
    return CATALOG.game(rules={"length": length, "alphabet_size": alphabet_size, **rules})


@pytest.mark.parametrize("kind", ["counts", "in-place-only", "total"])
@pytest.mark.parametrize("distinct", [False, True])
def test_climbing_finds_the_highest_entropy_where_all_probes_can_be_rated(kind, distinct):
    rules = game_of(4, 6, feedback_kind=kind, distinct_probe_symbols=distinct).rules
    pool = pack_codes(rules.secret_space.listed()[100:400:3])
    probes = as_tuples(climbed_probes(rules, pool, 10**7, Stop()))
    bits = {p: Partition.of(rules, p, CandidatePool(pool)).bits for p in rules.probe_space}
    # A probe that may win has a bonus of 0.01 bits here.
    assert bits[probes[0]] == pytest.approx(max(bits.values()), abs=0.011)
    assert set(probes) <= set(bits)


@pytest.mark.parametrize(
    ("rules", "most"),
    [
        ({}, 9),
        ({"feedback_kind": "marks"}, 6),
        ({"feedback_kind": "in-place-only"}, 20),
        ({"probe_rule": "consistent"}, 10),
        ({"feedback_kind": "marks", "probe_rule": "reuse-hints"}, 7),
        (
            {"alphabet_size": 12, "distinct_secret_symbols": True, "distinct_probe_symbols": True},
            11,
        ),
    ],
)
def test_a_board_too_large_to_list_is_won_by_legal_probes(rules, most):
    game, rows = game_of(**rules), []
    secret = random_secret(random.Random(1), game.rules)
    while secret not in dict(rows):
        notebook = CATALOG.notebook(game, rows)
        probe = SOLVER.suggest_probe(notebook, effort="quick").suggestions[0].probe
        assert probe not in dict(rows)
        assert not probe_objection(game, notebook.rows, probe)
        rows.append((probe, compute_feedback(game.rules.feedback_kind, secret, probe)))
        assert len(rows) <= most


def test_an_estimate_says_so_and_repeats():
    notebook = CATALOG.notebook(game_of(), ["00112233=1,2"])
    advice = SOLVER.suggest_probe(notebook)
    assert advice == Solver().suggest_probe(notebook)
    assert advice.candidate_count.precision is Precision.ESTIMATE
    assert advice.suggestions[0].largest_part.precision is Precision.ESTIMATE
    assert not advice.proven_optimal
    positions = SOLVER.deduce_facts(notebook).positions
    assert [sum(each.chance for each in own) for own in positions] == pytest.approx([1] * 8)


def test_with_no_candidate_and_no_proof_the_state_is_undecided_and_advice_goes_on():
    idle = {"completion_budget_per_cell": 0, "steps_per_cell": 0}
    solver = Solver(params=params_with(engines={"budget": 0, "sampler": idle}))
    game = game_of(16, 16)
    notebook = CATALOG.notebook(game, random_rows(random.Random(0), game.rules, 14))
    advice = solver.suggest_probe(notebook)
    assert advice.status.state is NotebookState.UNDECIDED
    assert advice.suggestions[0].probe not in dict(notebook.rows)


def test_distinct_probes_get_advice_where_most_secrets_repeat_a_symbol():
    notebook = CATALOG.notebook(game_of(12, 12, distinct_probe_symbols=True))
    assert len(np.unique(SOLVER.suggest_probe(notebook).suggestions[0].probe)) == 12


def test_a_page_that_holds_every_candidate_counts_them_exactly():
    game = game_of(15, 3, feedback_kind="in-place-only")
    notebook = CATALOG.notebook(game, random_rows(random.Random(0), game.rules, 7))
    solver = Solver(params=params_with(engines={"sampler": {"max_estimate_to_complete": 0}}))
    assert solver.list_candidates(notebook, page_size=1).candidate_count.precision != "exact"
    page = solver.list_candidates(notebook, page_size=10_000)
    assert page.candidate_count == Count(len(page.candidates))


@pytest.mark.parametrize("count", [1, 3, 4, 5, 6])
def test_an_ending_is_proven_just_when_it_takes_at_most_two_probes_a_candidate(count):
    """A probe that is no candidate needs that many, so no probe left untried can do better."""
    game = game_of(6, 9)
    notebook = CATALOG.notebook(game, random_rows(random.Random(count), game.rules, count + 2))
    advice = SOLVER.suggest_probe(notebook)
    outlook = advice.suggestions[0].outlook
    assert advice.proven_optimal == bool(outlook and outlook.expected_probes <= 2)
    assert advice.proven_optimal == (count > 3)


def test_more_effort_searches_more_candidates():
    notebook = CATALOG.notebook(game_of(7, 8), ["0011223=1,2", "4455660=1,1", "0123456=2,3"])
    solver = Solver(params=params_with(advice={"search": {"passes_over_candidates": 2_000}}))
    quick = solver.suggest_probe(notebook, effort="quick")
    assert 200 < quick.candidate_count.value < 600
    assert quick.suggestions[0].outlook is None
    assert solver.suggest_probe(notebook).suggestions[0].outlook.basis is Basis.ACHIEVABLE


def test_a_small_sampled_board_is_counted_and_searched_from_about_a_thousand_candidates():
    rows = ["00112233=1,2", "44556600=1,2", "01234567=2,4", "88770011=1,3", "13570246=0,6"]
    advice = SOLVER.suggest_probe(CATALOG.notebook(game_of(), rows))
    assert advice.candidate_count == Count(960)  # As filtering all the codes finds.
    assert advice.suggestions[0].outlook.basis is Basis.ACHIEVABLE


def test_so_many_candidates_take_a_larger_budget_where_rows_may_be_wrong():
    game = game_of(6, 9, lies={"max_wrong_rows": 1})
    notebook = CATALOG.notebook(game, random_rows(random.Random(0), game.rules, 5))
    advice = SOLVER.suggest_probe(notebook)
    assert 200 < advice.candidate_count.value < 1_400
    assert advice.suggestions[0].outlook is None
    params = {"search": {"passes_over_candidates": 7}, "rollouts": {"shortlist": 1}}
    eager = Solver(params=params_with(advice=params))
    assert eager.suggest_probe(notebook).suggestions[0].outlook.basis is Basis.ESTIMATE


@pytest.mark.parametrize("strategy", ["best-score", "fewest-worst-case"])
@pytest.mark.parametrize("loss_points", [0, 1])
@pytest.mark.parametrize("board", [(6, 9), (8, 12)])
def test_a_last_probe_can_win(board, loss_points, strategy):
    scoring = {"last_probe_points": 10, "loss_points_per_in_place": loss_points}
    game = game_of(*board, max_probes=3, scoring=scoring)
    notebook = CATALOG.notebook(game, random_rows(random.Random(2), game.rules, 2))
    advice = SOLVER.suggest_probe(notebook, strategy=strategy, limit=5)
    assert advice.candidate_count.value > 1_000
    assert [each.is_candidate for each in advice.suggestions] == [True] * 5


@pytest.mark.parametrize("rules", [{"feedback_kind": "marks"}, {"distinct_probe_symbols": True}])
def test_bits_that_the_sample_cannot_measure_are_absent(rules):
    advice = SOLVER.suggest_probe(CATALOG.notebook(game_of(12, 12, **rules)), effort="quick")
    assert advice.suggestions[0].entropy_bits is None


def test_a_last_probe_is_the_likeliest_of_many_words():
    words = ["".join(letters) for letters in itertools.product("abcdefgh", repeat=5)]
    weights = [2 if word == "faced" else 1 for word in words]
    game = CATALOG.game(
        "wordle", rules={"max_probes": 1, "words": {"secrets": words, "weights": weights}}
    )
    advice = SOLVER.suggest_probe(CATALOG.notebook(game), effort="quick")
    assert game.text(advice.suggestions[0].probe) == "FACED"
