import random
from collections import Counter
from itertools import islice, product

import pytest

from nextprobe_solver import (
    Engine,
    Game,
    Notebook,
    Precision,
    PreconditionError,
    Solver,
    compute_feedback,
)
from nextprobe_solver import NotebookState as State
from support.random_games import fits, naive_candidates, random_code, random_rows, random_rules

SOLVER = Solver()
WORDS = {"words": {"secrets": ["those", "wedge", "elder"], "extra_probes": ["guano", "geese"]}}


def notebook_of(game, *rows, **rules):
    return SOLVER.catalog.notebook(SOLVER.catalog.game(game, rules=rules), rows)


LARGE = notebook_of("", "0123456789=2,4", length=10, alphabet_size=10)


def all_pages(notebook, size, engine):
    page = SOLVER.list_candidates(notebook, page_size=size, engine=engine)
    listed = list(page.candidates)
    while page.has_more:
        page = SOLVER.list_candidates(notebook, page_size=size, after=listed[-1], engine=engine)
        listed += page.candidates
    assert (page.engine, page.candidate_count.value) == (engine, len(listed))
    return listed


@pytest.mark.parametrize("engine", [Engine.CP_SAT, Engine.TABLE])
@pytest.mark.parametrize("seed", range(80))
def test_each_engine_pages_through_what_the_plain_function_allows(seed, engine):
    rng = random.Random(seed)
    rules = random_rules(rng)
    rows = random_rows(rng, rules, rng.randint(0, 3), false_rows=rng.choice([0, 0, 1]))
    notebook = Notebook(Game(rules), rows)
    assert all_pages(notebook, rng.choice([1, 7, 100]), engine) == naive_candidates(rules, rows)


@pytest.mark.parametrize("engine", [Engine.CP_SAT, Engine.TABLE])
@pytest.mark.parametrize(
    ("notebook", "state", "count"),
    [
        (notebook_of("mastermind", "0011=1,1"), State.OPEN, 208),
        (notebook_of("codebreaker", "RRGB=1,1"), State.OPEN, 84),
        (notebook_of("mastermind", "0123=3,1"), State.CONTRADICTORY, 0),
        (notebook_of("mastermind", "0123=0,5"), State.CONTRADICTORY, 0),
        (notebook_of("mastermind", "0123=4,0"), State.SOLVED, 1),
        (notebook_of("mastermind", "0123=0,0", "0123=4,0"), State.CONTRADICTORY, 0),
        (notebook_of("codebreaker", "RRGB=4,0"), State.CONTRADICTORY, 0),
        (notebook_of("mastermind", "0011=1,1", max_probes=1), State.OUT_OF_PROBES, 208),
        (notebook_of("wordle", "geese=BBBGG", **WORDS), State.OPEN, 1),
        (notebook_of("wordle", "xylyl=GGGGG", **WORDS), State.SOLVED, 0),
        (notebook_of("wordle", "geese=GBBBB", **WORDS), State.NOT_IN_WORD_LIST, 0),
        (notebook_of("wordle", "geese=GGGGB", **WORDS), State.NOT_IN_WORD_LIST, 0),
        (notebook_of("wordle", "those=GGGGY", **WORDS), State.CONTRADICTORY, 0),
    ],
)
def test_states(notebook, state, count, engine):
    advice = SOLVER.suggest_probe(notebook, engine=engine)
    assert (advice.status.state, advice.candidate_count.value) == (state, count)
    if state is not State.NOT_IN_WORD_LIST:
        assert bool(advice.suggestions) == (state is State.OPEN)


def test_advice_goes_on_from_the_wider_list():
    notebook = notebook_of("wordle", "geese=GBBBB", **WORDS)
    advice = SOLVER.suggest_probe(notebook)
    assert notebook.game.text(advice.suggestions[0].probe) == "GUANO"
    assert not advice.proven_optimal


def test_the_wider_list_keeps_to_the_rule_on_secrets():
    words = {"secrets": ["bat"], "extra_probes": ["aat", "hat"]}
    rules = {"feedback_kind": "marks", "distinct_secret_symbols": True, "words": words}
    notebook = notebook_of("", "bat=BGG", **rules)
    [best] = SOLVER.suggest_probe(notebook, limit=1).suggestions
    assert (notebook.game.text(best.probe), best.outlook.expected_probes) == ("HAT", 1)


def test_the_table_cannot_be_forced_on_a_large_board():
    with pytest.raises(PreconditionError, match="engine: the table engine lists at most"):
        SOLVER.list_candidates(notebook_of("", length=12, alphabet_size=12), engine=Engine.TABLE)


def test_cp_sat_pages_through_the_first_candidates_of_a_large_board():
    every_code = product(range(10), repeat=10)
    fitting = list(islice((code for code in every_code if fits(LARGE.rules, code, LARGE.rows)), 9))
    first = SOLVER.list_candidates(LARGE, page_size=6)
    rest = SOLVER.list_candidates(LARGE, page_size=6, after=fitting[2])
    assert (list(first.candidates), list(rest.candidates)) == (fitting[:6], fitting[3:])
    assert (first.has_more, rest.has_more) == (True, True)
    assert (first.engine, first.candidate_count.precision) == (Engine.CP_SAT, Precision.ESTIMATE)


def test_advice_on_a_large_board_splits_the_candidates_and_claims_no_proof():
    advice = SOLVER.suggest_probe(LARGE)
    [best], rng = advice.suggestions, random.Random(0)
    codes = (random_code(rng, LARGE.rules) for _ in range(100_000))
    secrets = islice((code for code in codes if fits(LARGE.rules, code, LARGE.rows)), 200)
    parts = Counter(compute_feedback(LARGE.rules.feedback_kind, s, best.probe) for s in secrets)
    assert len(parts) > 12
    assert best.is_candidate == fits(LARGE.rules, best.probe, LARGE.rows)
    assert not advice.proven_optimal


def test_candidates_that_no_legal_probe_equals_are_left_out_of_the_advice():
    advice = SOLVER.suggest_probe(notebook_of("mastermind", distinct_probe_symbols=True))
    assert len(set(advice.suggestions[0].probe)) == 4
    assert "cannot be won" in advice.status.warnings[0]
    assert not advice.proven_optimal
