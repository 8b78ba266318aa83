"""Input just inside the limits takes bounded work and memory."""

import random

import numpy as np
import pytest

from nextprobe_solver import (
    Effort,
    Game,
    Notebook,
    NotebookState,
    Precision,
    Rules,
    Solver,
    Stop,
    Strategy,
)
from nextprobe_solver.advice.params import DEFAULT_PARAMS
from nextprobe_solver.advice.problem import make_problem
from nextprobe_solver.advice.search import workspace
from nextprobe_solver.advice.search.costs import best_score
from nextprobe_solver.engines.cpsat.model import SecretModel
from nextprobe_solver.model.clues import row_clues
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.questions.cache import AnswerCache
from nextprobe_solver.questions.params import Params, ReviewParams
from support import random_games
from support.params import params_with
from support.random_games import alphabet, as_tuples, random_rows, table_of
from support.varied_games import advice_params

LARGEST = Rules(32, alphabet(64))


def notebook_of(rules, rows, false_rows=0):
    return Notebook(Game(rules), tuple(random_rows(random.Random(1), rules, rows, false_rows)))


@pytest.mark.parametrize("distinct", [False, True])
@pytest.mark.parametrize(("length", "size"), [(1, 64), (2, 2), (3, 7), (5, 5), (6, 7)])
def test_a_table_built_from_halves_is_every_code_in_order(length, size, distinct):
    rules = Rules(length, alphabet(size), distinct_secret_symbols=distinct)
    assert as_tuples(rules.secret_space.listed()) == list(random_games.all_secrets(rules))


@pytest.mark.parametrize(("length", "size", "rows"), [(10, 4, 2), (16, 2, 0), (3, 40, 1)])
def test_the_stacks_of_a_proof_fit_their_allowance(length, size, rows):
    notebook = notebook_of(Rules(length, alphabet(size)), rows)
    codes = table_of(notebook.rules, notebook.rows).codes[:20_000]
    problem = make_problem(notebook, CandidatePool(codes), 1 << 20, DEFAULT_PARAMS)
    workshop = workspace.Workspace(problem, best_score(problem), Stop())
    search = workshop.new_search()
    arrays = *search.stack, *search.queue, *search.symmetries
    levels = sum(array.nbytes for array in arrays if array.ndim > 1)
    assert len(search.stack.parts) >= 12
    assert 0 < levels * workshop.most_searches <= 128 << 20


@pytest.mark.parametrize("strategy", [Strategy.BEST_SCORE, Strategy.FEWEST_WORST_CASE, "knuth"])
def test_a_game_deeper_than_the_stack_gets_advice_but_no_figures(monkeypatch, strategy):
    notebook = notebook_of(Rules(1, alphabet(20)), 0)
    assert Solver().suggest_probe(notebook, strategy=strategy).suggestions[0].outlook
    monkeypatch.setattr(workspace.Workspace, "_levels", 5)
    # Other params, though equal, keep this from the searches that were set up before.
    advice = Solver(params=advice_params()).suggest_probe(
        notebook, strategy=strategy, effort=Effort.PROVE
    )
    assert advice.suggestions[0].outlook is None
    assert not advice.proven_optimal


def test_a_sample_of_the_probes_is_bounded():
    notebook = notebook_of(LARGEST, 0)
    codes = np.array([[0] * 32, [1] * 32], np.uint8)
    assert len(
        make_problem(notebook, CandidatePool(codes), 1 << 20, DEFAULT_PARAMS).probes
    ) <= 2 + (1 << 16)


def test_advice_on_a_huge_table_is_measured_on_a_sample():
    advice = Solver().suggest_probe(notebook_of(Rules(10, alphabet(4)), 0), effort=Effort.QUICK)
    assert (advice.candidate_count.value, advice.candidate_count.precision) == (4**10, "exact")
    assert advice.suggestions[0].largest_part.precision is Precision.ESTIMATE


def test_a_model_grows_neither_with_repeats_nor_by_a_board_for_each_row():
    def terms(rows):
        constraints = SecretModel(
            LARGEST.secret_space, row_clues(LARGEST, rows)
        ).cp.proto.constraints
        return sum(len(each.linear.vars) for each in constraints if each.has_linear())

    rows = notebook_of(LARGEST, 256).rows
    assert terms(rows[:1] * 256) == terms(rows[:1])
    assert terms(rows) < 100_000


def test_a_page_that_can_make_no_progress_ends_the_list_as_undecided():
    solver = Solver(params=params_with(engines={"budget": 1e-9}))
    page = solver.list_candidates(notebook_of(Rules(12, alphabet(12)), 3))
    assert (page.candidates, page.has_more) == ((), False)
    assert page.status.state is NotebookState.UNDECIDED
    assert "more candidates may follow" in page.status.warnings[-1]


def test_the_table_explains_within_a_budget():
    notebook = notebook_of(Rules(4, alphabet(6)), 12, false_rows=4)
    assert Solver().check_notebook(notebook).status.warnings == ()
    params = params_with(engines={"table": {"max_scored_symbols": 4 * 6**4}})
    check = Solver(params=params).check_notebook(notebook)
    assert check.conflict_rows
    assert "The budget ran out before every repair was found." in check.status.warnings


def test_a_review_of_many_heavy_rows_ends_early():
    solver = Solver(params=Params(review=ReviewParams(max_heavy_rows=2)))
    notebook = notebook_of(Rules(9, alphabet(4)), 5)
    status = solver.review_notebook(notebook, effort=Effort.QUICK).status
    assert status.warnings == ("The budget ran out, so there are no figures from row 3 on.",)


def test_one_large_answer_does_not_empty_the_cache():
    cache, notebook = AnswerCache(100_000), notebook_of(Rules(4, alphabet(6)), 0)
    cache.get(notebook, "small", Stop(), lambda: "kept", lambda _: 10_000)
    cache.get(notebook, "large", Stop(), lambda: "", lambda _: 90_000)
    assert cache.get(notebook, "small", Stop(), lambda: "lost", lambda _: 10_000) == "kept"


def test_a_rule_rates_fewer_pairs_of_a_weighted_list():
    solver = Solver(params=advice_params(search={"work_per_weighted_pair": 10**9}))
    words = ["abc", "abd", "bcd", "cab"]
    for weights, is_sampled in [([1, 1, 1, 1], False), ([1, 2, 3, 4], True)]:
        game = solver.catalog.game(rules={"words": {"secrets": words, "weights": weights}})
        advice = solver.suggest_probe(Notebook(game), strategy=Strategy.ENTROPY)
        assert any("sample" in warning for warning in advice.status.warnings) == is_sampled
