import random
from dataclasses import replace

import pytest

from nextprobe_solver import Basis, Game, Notebook, Rules, Scoring, Solver, Stop, Strategy
from support.naive_search import NaiveSearch
from support.positions import random_position
from support.random_games import alphabet
from support.seeds import TIMES

SOLVER = Solver()


def board(length, alphabet_size, **rules):
    return Notebook(Game(Rules(length, alphabet(alphabet_size), **rules)))


def total(advice):
    return round(advice.suggestions[0].outlook.expected_probes * advice.candidate_count.value)


@pytest.mark.parametrize("seed", range(200 * TIMES))
def test_the_best_probes_and_their_values_match_a_naive_search(seed):
    notebook = random_position(random.Random(seed), most_candidates=10)
    naive = NaiveSearch(notebook)
    advice = SOLVER.suggest_probe(notebook, limit=4)

    assert advice.proven_optimal
    useful = [probe for probe in naive.probes if len(naive.parts(probe)) > 1]
    best = min(naive.value(probe)[0] for probe in naive.probes if probe not in dict(naive.rows))
    assert naive.value(advice.suggestions[0].probe)[0] == best
    assert len(advice.suggestions) >= min(4, len(useful))
    chosen = [suggestion.probe for suggestion in advice.suggestions]
    # Where probes cost points, two strategies with one score may differ in their probes.
    scored = 1 if naive.scoring and naive.scoring.points_per_spare_probe else 2
    values = [naive.value(probe)[:scored] for probe in chosen]
    assert values == sorted(values)
    assert all(naive.value(probe)[:scored] >= values[-1] for probe in set(useful) - set(chosen))
    for suggestion in advice.suggestions:
        assert suggestion.probe in naive.probes
        assert suggestion.probe not in dict(notebook.rows)
        outlook = suggestion.outlook
        lost, played = (float(part / naive.total) for part in naive.value(suggestion.probe))
        assert outlook.basis is Basis.OPTIMAL
        if naive.scoring:
            assert outlook.expected_score == pytest.approx(-lost)
        else:
            assert outlook.win_chance == pytest.approx(1 - lost)
        if scored == 2:
            assert outlook.expected_probes == pytest.approx(played)


@pytest.mark.parametrize(
    ("length", "alphabet_size", "optimum"),
    [(3, 3, 73), (3, 9, 3596), (5, 4, 3954), (6, 3, 2649), (4, 6, 5625)],
)
def test_known_optima_are_proven(length, alphabet_size, optimum):
    advice = SOLVER.suggest_probe(board(length, alphabet_size))
    assert (total(advice), advice.proven_optimal) == (optimum, True)


def test_a_limit_of_five_costs_mastermind_one_probe_in_all():
    advice = SOLVER.suggest_probe(board(4, 6, max_probes=5))
    outlook = advice.suggestions[0].outlook
    assert (total(advice), outlook.worst_case_probes, outlook.win_chance) == (5626, 5, 1)


def test_codebreaker_with_distinct_probes():
    rules = {"distinct_secret_symbols": True, "distinct_probe_symbols": True}
    assert total(SOLVER.suggest_probe(board(4, 6, **rules))) == 1446


def test_a_search_that_the_budget_ends_says_so_and_repeats_on_any_number_of_threads():
    catalog = SOLVER.catalog
    notebook = catalog.notebook(catalog.game("codebreaker-hard"), ["RRGBY=1,1"])
    one, three = (Solver(threads=count).suggest_probe(notebook, limit=3) for count in (1, 3))
    assert one == three
    assert not one.proven_optimal
    assert one.suggestions[0].outlook.basis is Basis.ACHIEVABLE
    assert "not proven" in one.suggestions[0].reason


def test_a_stopped_search_still_advises_and_is_not_cached():
    solver, stop, notebook = Solver(), Stop(), board(4, 5)
    stop.set()
    stopped = solver.suggest_probe(notebook, stop=stop)
    assert stopped.status.cut_short
    assert not stopped.proven_optimal
    assert len(stopped.suggestions) == 1
    assert solver.suggest_probe(notebook).proven_optimal


@pytest.mark.parametrize("strategy", Strategy)
@pytest.mark.parametrize("last_rows", [[], ["4444=0,0"]])
def test_a_stop_before_any_useful_probe_was_seen_leaves_a_useful_probe(strategy, last_rows):
    catalog, stop = SOLVER.catalog, Stop()
    notebook = catalog.notebook(catalog.game("mastermind"), ["0011=0,0", "2233=0,0", *last_rows])
    stop.set()
    advice = Solver().suggest_probe(notebook, strategy=strategy, stop=stop)
    assert set(advice.suggestions[0].probe) & {4, 5}
    assert not advice.proven_optimal


def test_a_certain_win_comes_before_speed_however_light_the_secret_at_stake():
    words = {
        "secrets": ["bat", "cat", "hat"],
        "weights": [1, 1e-12, 1e-12],
        "extra_probes": ["bch"],
    }
    game = SOLVER.catalog.game(rules={"feedback_kind": "marks", "max_probes": 2, "words": words})
    [best] = SOLVER.suggest_probe(SOLVER.catalog.notebook(game)).suggestions
    assert (game.text(best.probe), best.outlook.win_chance) == ("BCH", 1)


def test_a_played_probe_is_no_twin_of_another():
    rules = {"length": 1, "alphabet_size": 3, "feedback_kind": "marks", "probe_rule": "reuse-hints"}
    notebook = SOLVER.catalog.notebook(SOLVER.catalog.game(rules=rules), ["1=B"])
    assert [each.probe for each in SOLVER.suggest_probe(notebook, limit=3).suggestions] == [
        (0,),
        (2,),
    ]


def test_nothing_is_called_proven_where_a_loss_can_outscore_a_win():
    notebook = board(3, 3, max_probes=2, scoring=Scoring(1, 1, 5))
    assert not SOLVER.suggest_probe(notebook).proven_optimal
    fair = Notebook(Game(replace(notebook.rules, scoring=Scoring(10, 1, 5))))
    assert SOLVER.suggest_probe(fair).proven_optimal
