"""Many probes, boards, lies or constraints multiply no work that a stop or a budget should end."""

import random

import pytest

from nextprobe_solver import Effort, NotebookState, Solver, Stop
from nextprobe_solver.advice import grading, simulation
from nextprobe_solver.advice.search import resident
from nextprobe_solver.model.constraints import Constraint
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.questions import survey
from support.long_constraints import long_constraints
from support.varied_games import advice_params

CATALOG = Solver().catalog


@pytest.fixture
def stop():
    stop = Stop()
    stop.set()
    return stop


def calls_of(monkeypatch, owner, name, then=lambda: None):
    """Record the arguments of each call, and do something after it."""
    calls = []
    original = getattr(owner, name)

    def recording(*arguments, **named):
        calls.append(arguments)
        result = original(*arguments, **named)
        then()
        return result

    monkeypatch.setattr(owner, name, recording)
    return calls


def random_probes(count, length, size):
    rng = random.Random(1)
    return [tuple(rng.choices(range(size), k=length)) for _ in range(count)]


def position_of(solver, notebook):
    return survey.Survey(solver._context(None), notebook).position


def test_few_of_2000_probes_on_a_large_table_are_graded_after_a_stop(monkeypatch):
    stop = Stop()
    notebook = CATALOG.notebook(CATALOG.game(rules={"length": 11, "alphabet_size": 4}), [])
    measured = calls_of(monkeypatch, grading, "measure", then=stop.set)
    probes = random_probes(2_000, 11, 4)
    found = Solver().grade_probes(notebook, probes, effort=Effort.QUICK, stop=stop)
    assert found.status.cut_short
    assert len(measured) < 50
    assert found.grades[0].grade
    assert found.grades[-1].legal
    assert found.grades[-1].problem == "The deadline came before this probe was graded."


def test_32_boards_of_22_by_2_with_a_wrong_row_share_one_sample_of_candidates():
    rules = {"length": 22, "alphabet_size": 2, "boards": 32, "lies": {"max_wrong_rows": 1}}
    feedbacks = "/".join(f"{in_place % 3},0" for in_place in range(32))
    notebook = CATALOG.notebook(CATALOG.game(rules=rules), [f"{'0' * 22}={feedbacks}"])
    boards = position_of(Solver(), notebook).boards
    assert [board.count.value for board in boards] == [2**22 - 1] * 32
    assert sum(len(board.pool) for board in boards) <= 1 << 16


def test_in_a_small_game_every_probe_is_graded_after_a_stop(stop):
    notebook = CATALOG.notebook(CATALOG.game("mastermind"), ["0011=1,0"])
    grades = Solver().grade_probes(notebook, ["?", *random_probes(100, 4, 6)], stop=stop).grades
    assert grades[0].legal is False
    assert all(each.legal and each.grade for each in grades[1:])


def test_the_passes_over_constraints_do_not_grow_with_the_probes(monkeypatch):
    rules = {"length": 2, "alphabet_size": 6, "probe_constraints": ["p1 != 0", "p2 != 0"]}
    notebook = CATALOG.notebook(CATALOG.game(rules=rules), [])
    probes = random_probes(50, 2, 6)
    passes = calls_of(monkeypatch, Constraint, "allows")
    assert notebook.advisable(probes) == [probe for probe in probes if 0 not in probe]
    assert len(passes) == 2


@pytest.mark.parametrize(("length", "assessed"), [(4, 4), (22, 1)])
def test_after_a_stop_only_small_boards_are_all_assessed(monkeypatch, stop, length, assessed):
    game = CATALOG.game(rules={"length": length, "alphabet_size": 2, "boards": 4})
    notebook = CATALOG.notebook(game, [f"{'0' * length}=0,0/1,0/2,0/3,0"])
    calls = calls_of(monkeypatch, survey, "assess")
    advice = Solver().suggest_probe(notebook, stop=stop)
    assert len(calls) == assessed
    assert advice.suggestions
    assert advice.status.cut_short
    last = NotebookState.OPEN if assessed == 4 else NotebookState.UNDECIDED
    assert advice.boards[-1].state is last


def test_a_thinned_word_list_keeps_its_heavy_word_and_its_chance():
    words = [a + b + c for a in "abcdefgh" for b in "abcdefgh" for c in "abcdefgh"]
    weights = [511 if word == "fed" else 1 for word in words]
    game = CATALOG.game(rules={"words": {"secrets": words, "weights": weights}, "max_probes": 1})
    notebook = CATALOG.notebook(game, [])
    solver = Solver(params=advice_params(sample={"max_symbols": 300}))
    [board] = position_of(solver, notebook).boards
    whole = CandidatePool(game.rules.words.secrets, game.rules.words.weights)
    assert len(board.pool) == 100
    assert board.pool.bits_of_all == whole.bits
    [best] = solver.suggest_probe(notebook).suggestions
    assert game.text(best.probe).lower() == "fed"
    assert best.outlook.win_chance == pytest.approx(0.5, abs=0.05)


def test_a_pool_is_thinned_where_long_constraints_say_which_can_be_played():
    def size_under(constraints):
        rules = {"length": 7, "alphabet_size": 6, "probe_constraints": constraints}
        return position_of(Solver(), CATALOG.notebook(CATALOG.game(rules=rules), [])).size

    assert size_under(["p1 != 0"]) == 6**7
    assert size_under(long_constraints(64, 7)) < 5_000


def test_no_search_is_kept_for_a_game_with_long_constraints():
    rules = {"length": 2, "alphabet_size": 4, "secret_constraints": long_constraints(16, 2)}
    before = resident._whole_game.cache_info()
    advice = Solver().suggest_probe(CATALOG.notebook(CATALOG.game(rules=rules), ["01=0,0"]))
    assert advice.proven_optimal
    assert resident._whole_game.cache_info() == before


@pytest.mark.parametrize("work", [10**4, 10**6])
def test_costly_first_games_are_played_by_fewer_probes(monkeypatch, work):
    game = CATALOG.game(rules={"length": 4, "alphabet_size": 6, "boards": 8})
    params = advice_params(rollouts={"max_first_work": work, "budget_share": 0})
    calls = calls_of(monkeypatch, simulation.Simulation, "_roll_out")
    advice = Solver(params=params).suggest_probe(CATALOG.notebook(game, []), limit=2)
    assert [bool(each.outlook) for each in advice.suggestions] == [True, True]
    assert 2 <= len({probe for _, probe, *_ in calls}) < 16
    _, _, games, *_ = calls[1]
    assert len(games) < 32
