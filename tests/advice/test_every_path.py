"""What the laws of test_choose.py leave out: weights, stops, forced engines and reviews."""

import random
from dataclasses import replace

import pytest

from nextprobe_solver import (
    Basis,
    Effort,
    Engine,
    NotebookState,
    Precision,
    Row,
    Solver,
    Strategy,
)
from support.claims import assert_true_claims, fresh_probes, ranking
from support.naive_search import NaiveSearch
from support.params import LateStop, ShortBlocks
from support.random_games import as_tuples, random_code
from support.seeds import TIMES
from support.varied_games import CATALOG, WEIGHTS, shrink_thresholds, varied_notebook, varied_rules


@pytest.mark.parametrize("weights", WEIGHTS)
def test_a_proof_under_weights_is_exact(weights):
    solver, games, proofs, fair = Solver(CATALOG), 40 * TIMES, 0, 0
    for seed in range(games):
        notebook = varied_notebook(random.Random(f"{weights} {seed}"), weights)
        advice = solver.suggest_probe(notebook, limit=1 + seed % 3)
        assert_true_claims(NaiveSearch(notebook), advice.suggestions)
        scoring, length = notebook.rules.scoring, notebook.rules.length
        fair += not scoring or scoring.last_probe_points >= scoring.loss_points_per_in_place * (
            length - 1
        )
        proofs += advice.proven_optimal
    # Tenths tie as typed but not as doubles, which at times leaves the best probe in doubt.
    assert proofs >= fair * (0.8 if weights == "decimal" else 1)


@pytest.mark.parametrize("weights", WEIGHTS)
def test_the_shortest_guarantee_under_weights_is_exact(weights):
    solver = Solver(CATALOG)
    for seed in range(15 * TIMES):
        notebook = varied_notebook(random.Random(f"{weights} {seed}"), weights)
        notebook = replace(
            notebook,
            game=replace(notebook.game, rules=replace(notebook.rules, scoring=None, max_probes=0)),
        )
        naive = NaiveSearch(notebook)
        advice = solver.suggest_probe(notebook, strategy=Strategy.FEWEST_WORST_CASE)
        probe, outlook = advice.suggestions[0].probe, advice.suggestions[0].outlook
        within = outlook.worst_case_probes
        assert advice.proven_optimal
        assert naive.value(probe, within) == min(naive.value(p, within) for p in naive.probes)
        assert outlook.expected_probes == float(naive.value(probe, within)[1] / naive.total)
        assert within == 1 or all(naive.value(p, within - 1)[0] for p in naive.probes)


@pytest.mark.parametrize("batch", range(4))
def test_advice_is_legal_and_honest_after_any_stop_and_on_either_engine(batch):
    for seed in range(40 * TIMES):
        rng = random.Random(f"{batch} {seed}")
        notebook = varied_notebook(rng)
        naive, strategy = NaiveSearch(notebook), rng.choice([Strategy.BEST_SCORE] * 3 + [*Strategy])
        params = shrink_thresholds(rng) if batch else None
        advice = Solver(CATALOG, params=params).suggest_probe(
            notebook,
            strategy=strategy,
            effort=rng.choice([Effort.QUICK, Effort.NORMAL]),
            limit=rng.choice([1, 1, 3, 50]),
            engine=rng.choice([None, Engine.CP_SAT]),
            stop=LateStop(rng.choice([0, 1, 3, 8, 20, 10**9]), rng.choice([4, 10**9])),
        )
        probes, status = [each.probe for each in advice.suggestions], advice.status
        assert status.state in (NotebookState.OPEN, NotebookState.UNDECIDED)
        assert len(set(probes)) == len(probes)
        assert set(probes) <= set(fresh_probes(naive))
        if not probes and fresh_probes(naive):
            assert (status.state, notebook.probes_left) == (NotebookState.UNDECIDED, 1)
            assert status.cut_short
        assert not status.cut_short or "budget" not in status.message
        for suggestion in advice.suggestions:
            assert suggestion.is_candidate == (suggestion.probe in naive.candidates)
            if suggestion.largest_part and suggestion.largest_part.precision is Precision.EXACT:
                assert suggestion.largest_part.value == naive.rating("knuth", suggestion.probe)
        if advice.candidate_count.precision is Precision.EXACT:
            assert advice.candidate_count.value == len(naive.candidates)
        if strategy is Strategy.BEST_SCORE:
            assert_true_claims(naive, advice.suggestions)
            can_win = set(naive.probes) >= set(naive.candidates) and status.state == "open"
            if notebook.probes_left == 1 and can_win and not notebook.rules.pays_for_losses:
                assert advice.suggestions[0].is_candidate


def test_advice_plays_for_a_loss_where_candidates_cannot_be_won():
    solver, proofs = Solver(CATALOG), 0
    for seed in range(2_500 * TIMES):
        # A notebook's rules are drawn first, and most are of no use here.
        if not varied_rules(random.Random(seed), None)["distinct_probe_symbols"]:
            continue
        notebook = varied_notebook(random.Random(seed))
        if notebook.rules.pays_for_losses and notebook.rules.distinct_probe_symbols:
            naive, advice = NaiveSearch(notebook), solver.suggest_probe(notebook, limit=2)
            assert_true_claims(naive, advice.suggestions)
            # The search rounds a tiny weight up, and a win's points can make that decide.
            weights = notebook.rules.words and notebook.rules.words.weights
            is_rounded = weights is not None and weights.max() > 1e9 * weights.min()
            if (fresh := fresh_probes(naive)) and (advice.proven_optimal or not is_rounded):
                best = min(naive.value(probe)[0] for probe in fresh)
                assert naive.value(advice.suggestions[0].probe)[0] == pytest.approx(best)
            proofs += advice.proven_optimal and not set(naive.candidates) <= set(naive.probes)
    assert proofs > 30 * TIMES


@pytest.mark.parametrize("batch", range(6))
def test_a_review_marks_illegal_rows_and_names_only_legal_probes(batch):
    for seed in range(20 * TIMES):
        rng = random.Random(f"{batch} {seed}")
        before = varied_notebook(rng)
        naive, rules = NaiveSearch(before), before.rules
        naive.left += before.probes_left is None  # A useless probe takes one more.
        probe = rng.choice(
            [
                random_code(rng, rules),
                *rng.choices(naive.probes or naive.candidates, k=2),
                *as_tuples(before.rejected)[:1],
            ]
        )
        row = Row(probe, rules.feedback(rng.choice(naive.candidates), probe))
        solver = Solver(CATALOG, params=shrink_thresholds(rng) if batch % 2 else None)
        stop = ShortBlocks(rng.choice([4, 10**9]))
        last = solver.review_notebook(replace(before, rows=(*before.rows, row)), stop=stop).rows[-1]
        assert last.legal == (probe in naive.probes) == (not last.problem)
        assert last.legal or last.grade is None
        assert last.best_probe is None or last.best_probe in fresh_probes(naive)
        if last.grade and last.grade.basis is Basis.OPTIMAL:
            best = min(ranking(naive, each) for each in fresh_probes(naive))
            assert ranking(naive, last.best_probe) == best
            if not naive.scoring:
                lost, played = naive.value(probe)
                assert last.grade.win_chance_lost == float((lost - best[0]) / naive.total)
                assert last.grade.regret == float((played - best[1]) / naive.total)
                assert (last.best_probe == probe) == ((lost, played) == best)


def test_a_proven_strategy_survives_the_eviction_of_its_positions():
    """One set of candidates fills its slots of the memo when it recurs with other probes left."""
    words = {
        "secrets": ["01", "03", "10", "11", "22", "23", "34"],
        "extra_probes": ["02", "24", "41"],
    }
    scoring = {"last_probe_points": 30, "points_per_spare_probe": 1, "loss_points_per_in_place": 10}
    rules = {"feedback_kind": "marks", "distinct_probe_symbols": True, "max_probes": 3}
    game = CATALOG.game(rules=rules | {"alphabet_size": 5, "scoring": scoring, "words": words})
    best, _ = Solver(CATALOG).suggest_probe(CATALOG.notebook(game), limit=2).suggestions
    assert (best.outlook.basis, best.outlook.expected_score) == (Basis.OPTIMAL, 176 / 7)
