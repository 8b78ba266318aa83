"""After a stop, no step whose work grows with the input goes on, and the answer stays honest."""

import random
from itertools import chain

import numpy as np
import pytest

from nextprobe_solver import (
    FeedbackKind,
    Game,
    Notebook,
    NotebookState,
    ProbeRule,
    Rules,
    Solver,
    Stop,
    Strategy,
    Verdict,
)
from nextprobe_solver.advice import problem
from nextprobe_solver.advice.kernels.matrix import make_matrix
from nextprobe_solver.advice.params import TableParams
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.engines.cpsat.model import SecretModel
from nextprobe_solver.engines.sampler.engine import draw_pool
from nextprobe_solver.engines.table import TableEngine
from nextprobe_solver.model.clues import fitting, probe_clues, row_clues
from nextprobe_solver.model.space import CodeSpace
from support.random_games import alphabet, fits, random_code, random_rows, word_list

LARGEST = Rules(32, alphabet(64))
MILLION = Rules(10, alphabet(4))


@pytest.fixture
def stop():
    stop = Stop()
    stop.set()
    return stop


def notebook_of(rules, rows):
    return Notebook(Game(rules), tuple(random_rows(random.Random(1), rules, rows)))


def test_blocks_cover_the_range_and_only_the_first_outlasts_a_stop(stop):
    assert list(Stop().blocks(5, 2)) == [slice(0, 2), slice(2, 4), slice(4, 5)]
    assert list(stop.blocks(2, 2)) == [slice(0, 2)]
    with pytest.raises(StoppedError):
        list(stop.blocks(3, 2))


def test_passes_over_a_large_table_are_given_up(stop):
    rules = Rules(10, alphabet(4), FeedbackKind.MARKS, probe_rule=ProbeRule.REUSE_HINTS)
    codes, rows = rules.secret_space.listed(), notebook_of(rules, 1).rows
    for step in (
        lambda: CodeSpace(13, 3).listed(stop),
        lambda: fitting(row_clues(rules, rows), codes, stop),
        lambda: fitting(probe_clues(rules, rows), codes, stop),
        lambda: make_matrix(rules, codes[:1], codes, TableParams(), stop),
    ):
        with pytest.raises(StoppedError):
            step()


def test_a_table_that_was_given_up_is_undecided_and_not_remembered(stop):
    solver, notebook = Solver(), notebook_of(MILLION, 2)
    status = solver.suggest_probe(notebook, stop=stop).status
    assert (status.state, status.cut_short) == (NotebookState.UNDECIDED, True)
    assert solver.list_candidates(notebook).status.state is NotebookState.OPEN


def test_facts_that_were_not_tallied_rule_nothing_out(stop):
    solver, notebook = Solver(), notebook_of(Rules(10, alphabet(4), FeedbackKind.IN_PLACE_ONLY), 1)
    assert solver.list_candidates(notebook).candidate_count.value > 1 << 16
    facts = solver.deduce_facts(notebook, stop=stop)
    assert facts.status.cut_short
    assert [len(possible) for possible in facts.positions] == [4] * 10


@pytest.mark.parametrize("strategy", Strategy)
def test_a_stop_while_the_probes_are_gathered_still_gives_a_candidate(monkeypatch, strategy):
    rules = Rules(10, alphabet(4), probe_rule=ProbeRule.CONSISTENT)
    notebook, stop, legal_among = notebook_of(rules, 4), Stop(), problem.legal_among

    def stopping(*arguments, **named):
        stop.set()
        return legal_among(*arguments, **named)

    monkeypatch.setattr(problem, "legal_among", stopping)
    advice = Solver().suggest_probe(notebook, strategy=strategy, limit=100, stop=stop)
    [suggestion] = advice.suggestions
    assert advice.status.cut_short
    assert fits(rules, suggestion.probe, notebook.rows)
    assert suggestion.outlook is None


@pytest.mark.parametrize("strategy", Strategy)
def test_few_suggestions_are_worked_out_after_a_stop(stop, strategy):
    notebook = notebook_of(Rules(16, alphabet(2)), 0)
    advice = Solver().suggest_probe(notebook, strategy=strategy, limit=100, stop=stop)
    assert len(advice.suggestions) == 1
    assert not advice.proven_optimal


def test_a_walker_takes_no_step(stop, monkeypatch):
    clues, late = notebook_of(LARGEST, 8).clues, Stop()
    monkeypatch.setattr(
        "nextprobe_solver.engines.sampler.engine._Walkers.cool", lambda _: late.set() or 0
    )
    unmoved = draw_pool(LARGEST.secret_space, clues, 1_000, stop).nearest
    assert np.array_equal(draw_pool(LARGEST.secret_space, clues, 1_000, late).nearest, unmoved)


def test_a_model_gets_no_rows_and_no_words(stop):
    rng = random.Random(1)
    words = word_list(random_code(rng, MILLION) for _ in range(100))
    for rules in (LARGEST, Rules(10, alphabet(4), words=words)):
        model = SecretModel(rules.secret_space, notebook_of(rules, 8).clues, stop)
        assert len(model.cp.proto.constraints) == rules.length


def test_the_table_examines_nothing(stop):
    engine, notebook = TableEngine(MILLION, stop), notebook_of(MILLION, 2)
    assert engine.trial(notebook.clues).holds is None
    assert engine.feedbacks(notebook.clues[1:], notebook.rows[0].probe, 10) == ((), False)
    assert engine.refute(notebook.clues, MILLION.secret_space.as_array([])) == (set(), False)
    variants = chain(*MILLION.feedback_rule.variants.values())
    assert {engine.explains(notebook.rows, variant) for variant in variants} == {None}


def test_rows_that_were_not_all_held_against_the_rules_are_not_called_valid(stop):
    game = Solver().catalog.game(rules={"length": 1, "alphabet_size": 20})
    rows = [([symbol], (0, 0)) for symbol in range(12)]
    notebook = Solver().catalog.notebook(game, rows)
    assert Solver().check_notebook(notebook).verdict is Verdict.VALID
    assert Solver().check_notebook(notebook, stop=stop).verdict is Verdict.UNDECIDED
