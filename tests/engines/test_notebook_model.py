"""The public CP-SAT model, with constraints of the user's own."""

import random

import pytest

from nextprobe_solver import Game, InputError, Notebook, NotebookModel
from support.random_games import naive_candidates, random_rows, random_rules


@pytest.fixture
def model(catalog):
    return NotebookModel(catalog.notebook(catalog.game("mastermind"), ["0011=1,1"]))


@pytest.mark.parametrize("seed", range(40))
def test_its_solutions_are_the_candidates_that_meet_an_added_constraint(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    notebook = Notebook(Game(rules), random_rows(rng, rules, rng.randint(0, 2)))
    candidates, model = naive_candidates(rules, notebook.rows), NotebookModel(notebook)
    assert model.solutions() == candidates
    model.cp_model.add(model.positions[0] <= model.positions[-1])
    assert model.solutions() == [code for code in candidates if code[0] <= code[-1]]


def test_the_positions_are_variables_that_any_constraint_takes(model):
    model.cp_model.add_all_different(model.positions)
    assert len(model.solutions()) == len({*model.solutions()}) > 0
    assert {len(set(code)) for code in model.solutions()} == {4}


def test_free_variables_and_an_objective_neither_repeat_nor_lose_a_secret(model):
    model.cp_model.add(sum(model.positions) == 11)
    model.cp_model.maximize(model.cp_model.new_int_var(0, 10**9, "free"))
    assert len(model.solutions()) == 12


def test_a_limit_gives_so_many_of_them(model):
    assert (len(model.solutions(5)), model.solutions(0), len(model.solutions(999))) == (5, [], 208)


def test_an_invalid_model_is_refused_with_the_reason(model):
    model.cp_model.add_modulo_equality(model.positions[0], model.positions[1], model.positions[2])
    with pytest.raises(InputError, match="cp_model: CP-SAT finds the model invalid"):
        model.solutions()


@pytest.fixture
def dordle(catalog):
    words = {"secrets": ["crane", "moist", "hoist", "joist", "slate"]}
    return catalog.notebook(catalog.game("dordle", rules={"words": words}), ["crane=BBBBB/GGGGG"])


@pytest.mark.parametrize(("board", "words"), [(1, "HOIST JOIST MOIST"), (2, "CRANE")])
def test_each_board_has_a_model_of_its_own(dordle, board, words):
    assert [*map(dordle.game.text, NotebookModel(dordle, board).solutions())] == words.split()


@pytest.mark.parametrize("board", [None, 0, 3, "first"])
def test_a_board_that_is_missing_or_not_there_is_refused(dordle, board):
    with pytest.raises(InputError, match=r"^board: "):
        NotebookModel(dordle, board)
