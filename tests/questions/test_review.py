import itertools
import math
import random
from dataclasses import replace

import pytest

from nextprobe_solver import Basis, Effort, Precision, Row, Solver, Stop
from support.naive_search import NaiveSearch
from support.positions import random_position
from support.random_games import random_code
from support.seeds import TIMES
from support.varied_games import advice_params

SOLVER = Solver()


def review(name, *rows, rules=None, round=None, **options):
    game = SOLVER.catalog.game(name, round, rules)
    return SOLVER.review_notebook(SOLVER.catalog.notebook(game, rows), **options)


@pytest.mark.parametrize("seed", range(80 * TIMES))
def test_a_last_row_is_graded_as_by_a_naive_search(seed):
    rng = random.Random(seed)
    before = random_position(rng, most_candidates=12)
    naive = NaiveSearch(before)
    naive.left += before.probes_left is None  # A useless probe takes one more than it allows for.
    probe, secret = rng.choice(naive.probes), rng.choice(naive.candidates)
    feedback = before.rules.feedback(secret, probe)
    notebook = replace(before, rows=(*before.rows, Row(probe, feedback)))

    row = SOLVER.review_notebook(notebook).rows[-1]

    parts = naive.parts(probe)
    chance = sum(naive.weight[code] for code in parts[feedback]) / naive.total
    assert row.was_candidate == (probe in naive.candidates)
    assert row.candidates_before.value == len(naive.candidates)
    assert row.candidates_after.value == len(parts[feedback])
    assert row.bits_expected == pytest.approx(-naive.rating("entropy", probe), abs=1e-8)
    assert row.bits_gained == pytest.approx(-math.log2(chance), abs=1e-8)
    best, played = naive.value(row.grade.best_probe), naive.value(probe)
    assert row.grade.basis is Basis.OPTIMAL
    assert best[0] == min(naive.value(each)[0] for each in naive.probes)
    if not naive.scoring:  # Where probes cost points, one score may come with different probes.
        assert row.grade.regret == pytest.approx(float((played[1] - best[1]) / naive.total))
        lost = float((played[0] - best[0]) / naive.total)
        assert row.grade.win_chance_lost == pytest.approx(lost)


def test_an_opening_costs_what_its_best_strategy_totals():
    """The best totals after 0011 and 0012 are 5,702 and 5,625."""
    [row] = review("mastermind", "0011=1,0").rows
    assert row.grade.regret == pytest.approx((5702 - 5625) / 6**4)
    assert (row.grade.best_probe, row.grade.basis) == ((0, 0, 1, 2), Basis.OPTIMAL)


def test_a_probe_that_ties_with_the_best_is_the_best():
    [row] = review("mastermind", "5534=1,0").rows
    assert (row.grade.best_probe, row.grade.regret) == ((5, 5, 3, 4), 0)


def test_repeating_a_row_wastes_exactly_one_probe():
    row = review("mastermind", "0012=1,1", "0012=1,1").rows[1]
    assert (row.bits_expected, row.bits_gained) == (0, 0)
    assert row.grade.regret == pytest.approx(1)


def test_a_hopeless_last_probe_loses_the_chance_of_a_win():
    rules = {"length": 1, "alphabet_size": 3, "max_probes": 2}
    row = review("", "0=0,0", "0=0,0", rules=rules).rows[1]
    assert (row.grade.regret, row.grade.win_chance_lost) == (0, 0.5)
    assert row.grade.best_probe == (1,)


def test_a_probe_against_the_rules_is_never_called_the_best():
    words = {"secrets": ["fight", "light", "might", "night", "sight"], "extra_probes": ["flams"]}
    rules = {"words": words, "probe_rule": "reuse-hints"}
    row = review("wordle", "night=BGGGG", "flams=GBBBB", rules=rules).rows[1]
    assert (row.legal, row.grade) == (False, None)
    assert row.problem == "FLAMS must keep I in position 2, as row 1 showed"
    assert row.best_probe[1:] == tuple(ord(letter) - ord("a") for letter in "ight")


def test_rows_after_a_contradiction_have_no_grade():
    rows = review("mastermind", "0000=0,0", "0000=1,0", "1234=1,1").rows
    assert [row.candidates_after.value for row in rows] == [625, 0, 0]
    assert [row.bits_gained is None for row in rows] == [False, True, True]
    assert [row.grade is None for row in rows] == [False, False, True]


def test_a_guessed_dictionary_gives_estimates():
    good, bad = (
        review("word-guess", row, effort="quick").rows[0].grade
        for row in ("crane=BBBBG", "mummy=BBBBB")
    )
    assert good.basis is bad.basis is Basis.ESTIMATE
    assert 0 <= good.regret < 0.1 < 0.4 < bad.regret < 1
    assert 0 < bad.win_chance_lost < 0.01


@pytest.mark.parametrize("last", ["crimp=BBBBB", "trace=BBYBY"])
def test_under_a_guessed_dictionary_a_wasted_last_probe_loses_the_win(last):
    rows = "trace=BBYBY", "sound=BBBBY", "medal=BGYGY", "hippo=BBBBB", "fuzzy=BBBBG", last
    grade = review("word-guess", *rows, effort="quick").rows[-1].grade
    assert grade.best_probe == tuple(ord(letter) - ord("a") for letter in "delay")
    assert (grade.regret, grade.win_chance_lost) == (0, 1)


def test_a_large_board_gives_estimates():
    rules = {"length": 8, "alphabet_size": 10}
    first, second = review("", "00112233=1,2", "00112233=1,2", rules=rules, effort="quick").rows
    assert first.candidates_after.precision is Precision.ESTIMATE
    assert first.grade.basis is Basis.ESTIMATE
    assert (first.grade.regret < 0.1, second.grade.regret) == (True, 1)


def test_a_stop_leaves_the_rows_without_figures():
    stop, rng = Stop(), random.Random(0)
    stop.set()
    rules = SOLVER.catalog.game("mastermind").rules
    stopped = review(
        "mastermind", (random_code(rng, rules), (1, 1)), effort=Effort.QUICK, stop=stop
    )
    assert stopped.status.cut_short
    assert stopped.status.warnings == ("The deadline came, so there are no figures from row 1 on.",)
    assert [(row.was_candidate, row.grade) for row in stopped.rows] == [(True, None)]


def test_a_row_is_held_against_every_row_before_it():
    game = SOLVER.catalog.game("mastermind", rules={"probe_rule": "consistent"})
    notebook = SOLVER.catalog.notebook(game, ["0011=0,0", "2233=0,0", "2445=2,1"])
    rows = SOLVER.review_notebook(notebook, effort=Effort.QUICK).rows
    assert [row.legal for row in rows] == [True, True, False]
    assert "row 2" in rows[2].problem


def test_a_grade_is_not_proven_where_only_the_best_probe_is():
    """The budget does not reach to a proof for the 625 candidates that 0000 may leave."""
    solver = Solver(params=advice_params(grade={"share_to_prove": 0.02}))
    game = SOLVER.catalog.game("mastermind")
    assert solver.suggest_probe(SOLVER.catalog.notebook(game), effort=Effort.QUICK).proven_optimal
    notebook = SOLVER.catalog.notebook(game, ["0000=0,0"])
    [row] = solver.review_notebook(notebook, effort=Effort.QUICK).rows
    assert row.grade.basis is Basis.ACHIEVABLE


def test_a_last_probe_among_too_many_words_to_search_is_best_only_if_it_is_likeliest():
    words = ["".join(letters) for letters in itertools.product("abcdefghij", repeat=4)]
    weights = [5 if word in ("head", "jade") else 1 for word in words]
    rules = {"length": 4, "max_probes": 1, "words": {"secrets": words, "weights": weights}}
    game = SOLVER.catalog.game("wordle", rules=rules)
    for played, best in ("cage", "HEAD"), ("jade", "JADE"):
        notebook = SOLVER.catalog.notebook(game, [f"{played}=BBBB"])
        [row] = SOLVER.review_notebook(notebook, effort=Effort.QUICK).rows
        assert (game.text(row.best_probe), row.grade.basis) == (best, Basis.OPTIMAL)
