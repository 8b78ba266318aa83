"""A search that would lose a few games spends more on finding a strategy that loses none."""

import random
from collections import defaultdict
from itertools import product

import pytest

from nextprobe_solver import Catalog, Effort, Solver, Stop
from nextprobe_solver.advice.books.building import whole_problem
from nextprobe_solver.advice.search.lookahead import Lookahead
from support.params import params_with

CATALOG = Catalog()
WORDS = ["".join(letters) for letters in product("abcdefgh", repeat=4)]
SEEDS = range(8)


def trap_game(seed, secrets=140):
    rng = random.Random(seed)
    words = {"secrets": rng.sample(WORDS, secrets)}
    rules = {"length": 4, "probe_rule": "reuse-hints", "max_probes": 3, "words": words}
    return CATALOG.game("wordle", rules=rules)


def short_solver(threads=1, search=None, **budget):
    """Give a solver whose search ends after its narrowest passes."""
    advice = {"budget": {"normal_work": 10_000} | budget, "search": search or {}}
    return Solver(CATALOG, threads=threads, params=params_with(advice=advice))


def best(solver, game, rows=(), **options):
    return solver.suggest_probe(CATALOG.notebook(game, rows), **options).suggestions[0]


def games_lost(solver, game, secrets, rows=()):
    """Follow the advice against every secret, with the plain feedback function."""
    if len(rows) == game.rules.max_probes:
        return len(secrets)
    probe = best(solver, game, rows).probe
    parts = defaultdict(list)
    for secret in set(secrets) - {probe}:
        parts[f"{game.text(probe)}={game.rules.feedback(secret, probe)}"].append(secret)
    return sum(games_lost(solver, game, part, [*rows, row]) for row, part in parts.items())


def test_a_win_that_can_be_certain_is_found_and_played_out():
    hasty = short_solver(certain_win_work=0)
    patient = short_solver()
    rescued = 0
    for game in map(trap_game, SEEDS):
        is_certain = best(Solver(CATALOG), game, effort=Effort.PROVE).outlook.win_chance == 1
        assert (best(patient, game).outlook.win_chance == 1) == is_certain
        if is_certain and best(hasty, game).outlook.win_chance < 1:
            rescued += 1
            assert games_lost(patient, game, list(game.rules.secret_space)) == 0
    assert rescued >= 3


@pytest.mark.parametrize("limit", [1, 4])
def test_where_no_win_is_certain_the_advice_stands(limit):
    game = trap_game(0, secrets=330)
    eager = short_solver(search={"max_share_lost": 1}, normal_work=50_000)
    found = best(eager, game, limit=limit)
    assert found == best(short_solver(normal_work=50_000, certain_win_work=0), game, limit=limit)
    assert found.outlook.win_chance < 1


def test_runners_up_and_threads_leave_the_certain_win_first():
    search = {"min_pairs_for_workers": 0}
    for game in map(trap_game, SEEDS[:3]):
        alone = best(short_solver(1, search), game)
        assert best(short_solver(3, search), game) == alone
        assert (
            best(short_solver(1, search), game, limit=5).outlook.win_chance
            == alone.outlook.win_chance
        )


def test_a_certain_win_is_paid_from_its_own_budget_and_leaves_that_of_later_searches():
    ample = 10**9
    sought = 0
    for game in map(trap_game, SEEDS):
        problem = whole_problem(game.rules, [])
        hasty, patient = (Lookahead(problem, ample, 1, Stop(), work) for work in (0, ample))
        for lookahead in hasty, patient:
            lookahead._search(None, 1, 30_000)
        # Playing out another strategy takes slightly different work.
        assert abs(patient.budget - hasty.budget) < 1_000
        sought += patient.certain_win_budget < ample
    assert sought >= 3
