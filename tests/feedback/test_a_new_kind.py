"""A kind of feedback that the source knows nothing of is one class, and every question takes it."""

import random

import numpy as np
import pytest

from nextprobe_solver import Engine, Feedback, Game, Notebook, ProbeRule, Rules, Solver, Verdict
from nextprobe_solver.feedback import FEEDBACK_RULES
from nextprobe_solver.feedback.counting import CountingRule
from nextprobe_solver.feedback.rule import Condition, Packing
from support.naive_search import NaiveSearch
from support.params import NO_TABLE
from support.random_games import alphabet, random_rows

ENGINES = pytest.mark.parametrize("engine", [Engine.TABLE, Engine.CP_SAT])


class TooHigh(CountingRule):
    """It counts the positions where the probe's symbol is higher than the secret's."""

    fields = ("total",)
    tells_win = tells_in_place = may_rename_symbols = False

    def compare(self, secret, probe):
        return Feedback(total=sum(p > s for s, p in zip(secret, probe, strict=True)))

    def encode(self, probe, feedback):
        lower = [(place, symbol) for place, played in enumerate(probe) for symbol in range(played)]
        yield Condition(feedback.total, feedback.total, holds=lower)

    def packing(self, length, alphabet_size):
        is_high = np.tri(alphabet_size, k=-1, dtype=np.int64)
        return Packing(win=length + 1, pairs=np.tile(is_high, (length, 1, 1)))

    def form(self, length):
        return "one count of the symbols that are too high"


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(FEEDBACK_RULES, "too-high", TooHigh())


def game_of(length, size, **rules):
    return Game(Rules(length, alphabet(size), "too-high", **rules))


@ENGINES
@pytest.mark.parametrize("seed", range(12))
def test_candidates_and_advice_are_those_of_a_naive_search(seed, engine):
    rng = random.Random(seed)
    probe_rule = rng.choice([ProbeRule.ANY, ProbeRule.CONSISTENT])
    game = game_of(*rng.choice([(2, 3), (3, 2), (2, 4)]), probe_rule=probe_rule)
    rows = tuple(row for row in random_rows(rng, game.rules, 1) if not row.wins)
    notebook, solver = Notebook(game, rows), Solver()
    naive = NaiveSearch(notebook)

    page = solver.list_candidates(notebook, engine=engine)
    advice = solver.suggest_probe(notebook, engine=engine)

    assert (page.candidates, page.engine) == (naive.candidates, engine)
    assert (advice.proven_optimal, advice.engine) == (True, engine)
    best = min(naive.value(probe) for probe in naive.probes)
    assert naive.value(advice.suggestions[0].probe) == best
    assert advice.suggestions[0].outlook.expected_probes == float(best[1] / naive.total)


def test_one_position_is_a_binary_search():
    advice = Solver().suggest_probe(Notebook(game_of(1, 7)), strategy="fewest-worst-case")
    assert (advice.suggestions[0].probe, advice.suggestions[0].outlook.worst_case_probes) == (
        (3,),
        3,
    )


@ENGINES
def test_a_check_names_the_conflict_and_its_repairs(engine):
    solver = Solver(params=NO_TABLE if engine is Engine.CP_SAT else None)
    notebook = solver.catalog.notebook(game_of(3, 4), ["333=2", "222=2", "111=3"])
    check = solver.check_notebook(notebook)
    assert (check.verdict, check.conflict_rows) == (Verdict.INVALID, (1, 3))
    assert [(each.row, [*map(str, each.feedbacks)]) for each in check.repairs] == [
        (3, ["0,not-won", "1", "2"])
    ]


def test_a_game_too_large_to_list_is_sampled_and_won():
    game, solver, secret = game_of(5, 6), Solver(params=NO_TABLE), (3, 1, 4, 1, 5)
    notebook = Notebook(game)
    assert solver.suggest_probe(notebook, effort="quick").engine is Engine.SAMPLE
    while not notebook.is_won:
        probe = solver.suggest_probe(notebook, effort="quick").suggestions[0].probe
        notebook = notebook.after(probe, secret)
        assert len(notebook.rows) < 16
