"""The public CP-SAT model, with constraints of the user's own."""

import random

import pytest

from nextprobe_solver import (
    Catalog,
    Game,
    InputError,
    Limits,
    Notebook,
    NotebookModel,
    PreconditionError,
    Solver,
)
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


def test_a_solver_answers_for_it_as_for_the_same_constraint_in_text(catalog):
    game = catalog.game(rules={"length": 3, "alphabet_size": 4})
    rows = ["001=1,0", "123=0,2"]
    model = NotebookModel(catalog.notebook(game, rows))
    model.cp_model.add(model.positions[0] < model.positions[1])
    model.cp_model.new_int_var(0, 99, "free")
    written = catalog.notebook(game, rows, constraints=["p1 < p2"])
    solver = Solver(catalog)
    assert solver.list_candidates(written).candidates
    for ask in solver.list_candidates, solver.check_notebook, solver.deduce_facts:
        assert ask(model) == ask(written)
    assert solver.suggest_probe(model) == solver.suggest_probe(written)
    assert solver.review_notebook(model) == solver.review_notebook(written)
    assert solver.grade_probes(model, ["012"]) == solver.grade_probes(written, ["012"])


def test_a_solver_sees_each_constraint_as_it_is_added(model):
    solver = Solver()
    counts = [solver.list_candidates(model).candidate_count.value]
    for constraint in sum(model.positions) == 11, model.positions[0] > 5:
        model.cp_model.add(constraint)
        counts.append(solver.list_candidates(model).candidate_count.value)
    assert counts == [208, 12, 0]
    assert solver.suggest_probe(model).status.message == "The model has no solution."


def test_a_check_blames_the_row_that_conflicts_with_the_added_constraints(model):
    model.cp_model.add(sum(model.positions) == 20)
    check = Solver().check_notebook(model)
    assert (check.conflict_rows, check.conflict_possible_secrets) == ((1,), True)
    assert [str(each) for each in check.repairs[0].feedbacks] == ["0,0"]


def test_the_added_constraints_bind_their_own_board_alone(catalog):
    game = catalog.game(rules={"length": 2, "alphabet_size": 3, "boards": 2})
    model = NotebookModel(catalog.notebook(game), board=2)
    model.cp_model.add(model.positions[0] == 2)
    solver = Solver(catalog)
    advice = solver.suggest_probe(model, limit=9)
    assert [each.candidate_count.value for each in advice.boards] == [9, 3]
    assert solver.list_candidates(model).candidates == ((2, 0), (2, 1), (2, 2))
    expected = {each.probe: each.outlook.expected_probes for each in advice.suggestions}
    assert expected[2, 0] == expected[2, 1] < expected[0, 2]


def test_too_many_solutions_are_refused_only_where_they_are_needed(model):
    model.cp_model.add(model.positions[0] < 5)
    solver = Solver(Catalog(limits=Limits(max_words=500)))
    assert solver.check_notebook(model).witness in model.solutions()
    assert solver.deduce_facts(model, explain=True).candidate_count.value == len(model.solutions())
    with pytest.raises(PreconditionError, match="more than 500 secrets; that is before its first"):
        solver.review_notebook(model)
    with pytest.raises(PreconditionError, match=r"^cp_model: .* more than 50 secrets; add rows"):
        Solver(Catalog(limits=Limits(max_words=50))).suggest_probe(model)


def test_thousands_of_solutions_come_once_each(catalog):
    model = NotebookModel(catalog.notebook(catalog.game("mastermind")))
    assert len(model.solutions()) == 1296
    assert len({*model.solutions(1000)}) == len({*model.solutions(1100)}) - 100 == 1000
