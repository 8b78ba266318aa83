import random
from dataclasses import replace

import pytest

from nextprobe_solver import Basis, Game, Notebook, Solver, Strategy
from support.naive_search import NaiveSearch
from support.positions import random_position
from support.seeds import TIMES

SOLVER = Solver()


def advise(notebook, limit=1):
    return SOLVER.suggest_probe(notebook, strategy=Strategy.FEWEST_WORST_CASE, limit=limit)


@pytest.mark.parametrize("seed", range(80 * TIMES))
def test_the_shortest_guarantee_and_then_the_fewest_probes_match_a_naive_search(seed):
    notebook = random_position(random.Random(seed), most_candidates=14, most_probes=40)
    naive = NaiveSearch(Notebook(Game(replace(notebook.rules, scoring=None)), notebook.rows))

    def guarantee(probe):
        values = ((left, *naive.value(probe, left)) for left in range(1, naive.left + 1))
        sure = ((left, float(played / naive.total)) for left, lost, played in values if not lost)
        return next(sure, (999, 0))

    advice = advise(notebook, limit=3)
    useful = [probe for probe in naive.probes if len(naive.parts(probe)) > 1] or naive.candidates
    best = [each for each in sorted(map(guarantee, useful))[:3] if each[0] < 999]
    assert advice.proven_optimal
    if not best:
        assert advice.suggestions[0] == SOLVER.suggest_probe(notebook).suggestions[0]
    for suggestion, (within, mean) in zip(advice.suggestions[: len(best)], best, strict=True):
        outlook = suggestion.outlook
        assert (outlook.win_chance, outlook.basis) == (1, Basis.OPTIMAL)
        assert (outlook.worst_case_probes, outlook.expected_probes) == pytest.approx((within, mean))
        assert guarantee(suggestion.probe) == pytest.approx((within, mean))


@pytest.mark.parametrize(
    ("game", "round", "probes"),
    [("mothfolio", 1, 4), ("mothfolio", 3, 5), ("mothfolio", 5, 5), ("codebreaker", None, 5)],
)
def test_the_known_guarantees(game, round, probes):
    advice = advise(SOLVER.catalog.notebook(SOLVER.catalog.game(game, round)))
    assert (advice.suggestions[0].outlook.worst_case_probes, advice.proven_optimal) == (
        probes,
        True,
    )


@pytest.mark.parametrize(
    ("game", "rows"), [("bulls-and-cows", []), ("codebreaker-hard", ["RRGGB=1,1"])]
)
def test_the_guarantee_is_never_longer_than_a_books(game, rows):
    notebook = SOLVER.catalog.notebook(SOLVER.catalog.game(game), rows)
    ours, default = (
        each.suggestions[0].outlook for each in (advise(notebook), SOLVER.suggest_probe(notebook))
    )
    assert ours.worst_case_probes <= default.worst_case_probes


def test_runners_up_are_best_first_when_the_budget_ends():
    notebook = SOLVER.catalog.notebook(SOLVER.catalog.game("mastermind"), ["3505=1,1"])
    advice = SOLVER.suggest_probe(
        notebook, strategy=Strategy.FEWEST_WORST_CASE, effort="quick", limit=100
    )
    outlooks = [each.outlook for each in advice.suggestions if each.outlook]
    figures = [(each.worst_case_probes, round(each.expected_probes, 9)) for each in outlooks]
    assert figures == sorted(figures)
