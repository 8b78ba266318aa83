"""The games that rollouts play: their reserve of probes, and the luck that is taken out of them."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

from nextprobe_solver import Effort, Solver, Strategy
from nextprobe_solver.advice.kernels.boards import start_game
from nextprobe_solver.advice.kernels.screening import screen
from nextprobe_solver.advice.simulation import Samples, Simulation
from nextprobe_solver.base.codes import as_code, places_in
from nextprobe_solver.base.compiler import entry
from nextprobe_solver.questions.advice import Request, task_for
from nextprobe_solver.questions.survey import Survey
from support.varied_games import CATALOG, advice_params

TRAP = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
WAY_OUT = "blimp"
WORDS = [*TRAP, "crane", "slate", "plume", "whelp", "climb", "chalk", "tacit", "metal", "patio"]


def simulation_of(name, rules, rows=(), **params):
    solver = Solver(CATALOG, params=advice_params(rollouts=params))
    notebook = CATALOG.notebook(CATALOG.game(name, rules=rules), rows)
    context = solver._context(None)
    request = Request(Strategy.BEST_SCORE, context.budget_for(notebook, Effort.NORMAL))
    task = task_for(Survey(context, notebook), request)
    return Simulation(task, Samples(task), notebook.rules.probe_space.listed())


def every_game(simulation):
    """Give each combination of the boards' entries, with its chance."""
    boards = simulation._boards
    entries = itertools.starmap(range, itertools.pairwise(boards.starts))
    games = np.array(list(itertools.product(*entries)))
    chances = boards.weights[games].prod(axis=1)
    return np.column_stack([games, np.zeros(len(games), int)]), chances / chances.sum()


def lengths_in_the_trap(max_probes, **params):
    words = {"secrets": TRAP, "extra_probes": [WAY_OUT, "zzzzz"]}
    simulation = simulation_of("dordle", {"words": words, "max_probes": max_probes}, **params)
    (useless,) = places_in(simulation.probes, np.full((1, 5), 25, np.uint8))
    return simulation.replay(useless, every_game(simulation)[0])["probes"]


def test_a_rollout_leaves_a_trap_by_a_probe_that_solves_no_board():
    with_reserve = lengths_in_the_trap(0)
    without = lengths_in_the_trap(0, reserve=0)
    assert without.max() == 1 + len(TRAP)
    assert with_reserve.max() < without.max()
    assert with_reserve.mean() < without.mean() - 1


def test_a_rollout_with_no_probe_to_spare_plays_only_candidates():
    lengths = lengths_in_the_trap(3)
    assert (lengths == lengths_in_the_trap(3, reserve=0)).all()
    assert lengths.min() == 2


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("", {"length": 2, "alphabet_size": 4, "boards": 3}),
        ("", {"length": 3, "alphabet_size": 4, "boards": 2, "max_probes": 4}),
        ("dordle", {"words": {"secrets": WORDS, "extra_probes": [WAY_OUT]}}),
        ("dordle", {"words": {"secrets": WORDS, "weights": list(range(1, len(WORDS) + 1))}}),
    ],
)
def test_luck_cancels_over_all_the_secrets_and_explains_some_of_their_spread(name, rules):
    simulation = simulation_of(name, rules)
    games, chances = every_game(simulation)
    for probe in random.Random(0).sample(range(len(simulation.probes)), 3):
        endings = simulation.replay(probe, games)
        assert chances @ endings["bad_luck"] == pytest.approx(0, abs=1e-9)
        assert (endings["probes"] - endings["bad_luck"]).std() < 0.9 * endings["probes"].std()


def test_luck_cancels_under_false_marks():
    simulation = simulation_of("fibble", {"words": {"secrets": WORDS}})
    games = simulation._draw_games(20_000, np.random.default_rng(0))
    endings = simulation.replay(0, games)
    luck = endings["bad_luck"]
    assert abs(luck.mean()) < 4 * luck.std() / len(games) ** 0.5
    assert (endings["probes"] - luck).std() < 0.8 * endings["probes"].std()


@pytest.mark.parametrize("lies", [{"marks_per_row": 1}, {"max_wrong_rows": 2}])
def test_on_many_boards_each_row_lies_as_if_it_had_a_random_number_of_its_own(lies):
    rules = {"length": 2, "alphabet_size": 10, "feedback_kind": "marks", "boards": 16}
    simulation = simulation_of("", rules | {"lies": lies})
    rng = np.random.default_rng(0)
    games = simulation._draw_games(200, rng)
    with_ample_draws = np.column_stack([games[:, :16], rng.integers(1 << 30, size=(200, 1_000))])
    gaps = simulation.replay(1, games)["probes"] - simulation.replay(1, with_ample_draws)["probes"]
    assert abs(gaps.mean()) < 3 * gaps.std() / len(gaps) ** 0.5


def test_no_luck_is_claimed_where_rows_may_be_wrong():
    simulation = simulation_of("", {"length": 2, "alphabet_size": 4, "lies": {"max_wrong_rows": 1}})
    endings = simulation.replay(1, simulation._draw_games(50, np.random.default_rng(0)))
    assert len(set(endings["probes"])) > 1
    assert not endings["bad_luck"].any()


@entry
def screen_at_the_start(reserve, boards, scratch):
    start_game(boards, scratch)
    screen(reserve, boards, scratch)


def naive_waste(rules, secrets, probe):
    sizes = Counter(rules.feedback(secret, probe) for secret in secrets).values()
    crowding = sum(1 + 0.3 * min(rank, 5) for size in sizes for rank in range(1, size))
    return (crowding - 1.3 * (probe in secrets)) / len(secrets)


@pytest.mark.parametrize("kind", ["counts", "marks", "total"])
def test_a_screening_scores_each_probe_as_plain_feedback_does(kind):
    given = {"length": 3, "alphabet_size": 5, "boards": 2, "feedback_kind": kind}
    rules = CATALOG.game(rules=given).rules
    hidden = (3, 1, 0), (2, 2, 4)
    rows = [(p, [rules.feedback(each, p) for each in hidden]) for p in [(0, 1, 2), (0, 3, 3)]]
    simulation = simulation_of("", given, rows)
    reserve = simulation._reserve
    screen_at_the_start(reserve, simulation._boards, simulation._scratch)
    pools = [list(map(as_code, pool.codes)) for pool in simulation._samples.pools]
    expected = [
        sum(naive_waste(rules, secrets, as_code(probe)) for secrets in pools)
        for probe in reserve.matrix.probes
    ]
    assert reserve.scores.tolist() == pytest.approx([*expected, *[np.inf] * 3], abs=1e-5)


def test_a_rollout_never_plays_a_probe_that_tells_nothing():
    # Any candidate parts the heaviest from the rest, which then look far more.
    secrets = ["bbbbb", *(letter + "aaaa" for letter in "cdefghijklmnopqrstuvw")]
    useless = list(map("".join, itertools.product("xyz", repeat=5)))
    words = {"secrets": secrets, "weights": [8] + [1] * 21, "extra_probes": useless}
    rules = {"words": words, "max_probes": 60}
    simulation = simulation_of("dordle", rules, probes_per_bit=2, reserve=2)
    endings = simulation.replay(len(simulation.probes) - 1, every_game(simulation)[0])
    assert endings["probes"].max() <= 1 + len(secrets)
