import random

import numpy as np
import pytest

from nextprobe_solver import Engine, Game, Notebook, NotebookState, Solver, Status
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.questions import facts
from support.params import NO_TABLE, params_with
from support.random_games import naive_candidates, random_rows, random_rules

SOLVER = Solver()


def notebook_of(*rows, **rules):
    return SOLVER.catalog.notebook(SOLVER.catalog.game(rules=rules), rows)


def possible(found):
    return [[each.symbol for each in position] for position in found.positions]


def ranges(found):
    return [(each.min_count, each.max_count) for each in found.symbols]


def by_cp_sat(notebook, one_candidate):
    """The facts as they are found where the secrets are too many to list, and few were sampled."""
    pool = CandidatePool(np.array([one_candidate], np.uint8), None, Engine.CP_SAT, False, False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(facts, "assess", lambda *_: (pool, Status(NotebookState.OPEN, "")))
        return Solver(SOLVER.catalog, params=NO_TABLE).deduce_facts(notebook)


@pytest.mark.parametrize("seed", range(50))
def test_listing_and_cp_sat_both_find_what_the_plain_function_allows(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    notebook = Notebook(Game(rules), random_rows(rng, rules, rng.randint(bool(rules.words), 3)))
    candidates = naive_candidates(rules, notebook.rows)
    columns = list(zip(*candidates, strict=True))
    copies = [[code.count(symbol) for code in candidates] for symbol in range(rules.alphabet_size)]

    listed = SOLVER.deduce_facts(notebook)
    for found in listed, by_cp_sat(notebook, candidates[0]):
        assert possible(found) == [sorted(set(column)) for column in columns]
        assert ranges(found) == [(min(each), max(each)) for each in copies]
        assert not found.status.warnings
    for column, position in zip(columns, listed.positions, strict=True):
        for each in position:
            assert each.chance == pytest.approx(column.count(each.symbol) / len(column))


def test_weights_change_chances():
    words = {"secrets": ["bat", "cat"], "weights": [3, 1]}
    first = SOLVER.deduce_facts(notebook_of(words=words)).positions[0]
    assert [(each.symbol, each.chance) for each in first] == [(1, 0.75), (2, 0.25)]


def test_nothing_is_possible_in_a_contradiction():
    found = SOLVER.deduce_facts(notebook_of("0123=3,1", length=4, alphabet_size=6))
    assert (found.status.state, possible(found)) == (NotebookState.CONTRADICTORY, [[]] * 4)


LARGE = ["000000111111=0,0", "222222222222=3,0", "333344445555=0,5"]


def test_a_board_too_large_to_list():
    found = SOLVER.deduce_facts(notebook_of(*LARGE, length=12, alphabet_size=10))
    assert possible(found)[0] == [2, 4, 5, 6, 7, 8, 9]
    assert possible(found)[11] == [2, 3, 4, 6, 7, 8, 9]
    assert ranges(found)[:4] == [(0, 0), (0, 0), (3, 3), (0, 8)]
    assert ranges(found)[9] == (0, 4)


def test_without_the_budget_for_a_proof_nothing_is_ruled_out():
    solver = Solver(params=params_with(facts_budget=0))
    found = solver.deduce_facts(notebook_of(*LARGE, length=12, alphabet_size=10))
    assert possible(found)[0] == list(range(10))
    assert "budget ran out" in found.status.warnings[0]
