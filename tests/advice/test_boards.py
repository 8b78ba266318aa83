"""Advice for several boards and for false marks, beside brute force."""

import math
import random
from collections import Counter

import numpy as np
import pytest

from nextprobe_solver import Basis, Catalog, Effort, Limits, NotebookState, Solver, Stop, Strategy
from support.boards import Board, Boards, random_boards
from support.exact_player import ExactPlayer
from support.seeds import TIMES
from support.varied_games import CATALOG, advice_params

RULES = [Strategy.KNUTH, Strategy.ENTROPY, Strategy.MOST_PARTS, Strategy.EXPECTED_SIZE]


def small_games(name, count):
    for seed in range(count * TIMES):
        rng = random.Random(f"{name} {seed}")
        while True:
            known, _ = random_boards(rng, rng.choice([2, 2, 3]), doubt=rng.choice([0, 0, 0.3]))
            size = math.prod(len(board.candidates()) for board in known.open)
            if 3 < size <= 20 and len(known.probes) <= 16:
                yield rng, known
                break


def figures(naive, outlook):
    return pytest.approx(
        (outlook.expected_score if naive.scoring else outlook.win_chance, -outlook.expected_probes),
        rel=1e-12,
    )


def test_proven_advice_is_the_best_over_every_combination_of_secrets():
    sizes = Counter()
    for rng, known in small_games("best", 30):
        advice = Solver(CATALOG).suggest_probe(known.notebook, limit=rng.choice([1, 4]))
        assert advice.proven_optimal, known
        naive, probes = ExactPlayer(known), [each.probe for each in advice.suggestions]
        values = list(map(naive.value, probes))
        assert values[0] == naive.best(), known
        assert values == sorted(values, reverse=True), known
        assert len(set(probes) & set(known.probes)) == len(probes), known
        for value, each in zip(values, advice.suggestions, strict=True):
            assert tuple(map(float, value)) == figures(naive, each.outlook), known
            assert (each.outlook.expected_score is None) == (not naive.scoring), known
        sizes[len(known.open)] += 1
    assert set(sizes) == {1, 2, 3}


def assert_fewest_worst_case(known, limit):
    strategy, naive = Strategy.FEWEST_WORST_CASE, ExactPlayer(known)
    advice = Solver(CATALOG).suggest_probe(known.notebook, strategy=strategy, limit=limit)
    assert advice.proven_optimal, known
    best = advice.suggestions[0]
    within = (ExactPlayer(known, depth, by_wins=True) for depth in range(1, naive.left + 1))
    sure = next((each for each in within if each.best()[0] == 1), None)
    if sure:
        assert (best.outlook.worst_case_probes, best.outlook.win_chance) == (sure.left, 1), known
        assert sure.value(best.probe) == sure.best(), known
        assert best.outlook.expected_probes == pytest.approx(-float(sure.best()[1])), known
    else:
        assert naive.value(best.probe) == naive.best(), known
    return bool(sure)


def test_the_fewest_worst_case_is_the_least_depth_that_wins_every_combination():
    games = small_games("worst", 25)
    assert {assert_fewest_worst_case(k, rng.choice([1, 3])) for rng, k in games} == {False, True}


@pytest.mark.parametrize("max_probes", [4, 9])
def test_points_for_a_quick_win_do_not_weaken_the_worst_case(max_probes):
    words = {"secrets": ["00", "01", "02", "03", "04"], "extra_probes": ["12", "34"]}
    words["weights"] = [900, 1, 1, 1, 1]
    scoring = {"last_probe_points": 0, "points_per_spare_probe": 3}
    fields = {"length": 2, "alphabet_size": 5, "feedback_kind": "marks", "words": words}
    board = Board(fields | {"scoring": scoring, "max_probes": max_probes})
    assert assert_fewest_worst_case(Boards([board] * 2), 1)


def test_a_review_grades_each_row_against_the_best_for_all_boards():
    solver, graded = Solver(Catalog(limits=Limits(max_proof_work=1))), 0
    for rng, known in small_games("review", 15):
        secrets = [rng.choice(board.candidates()) for board in known.boards]
        probe, naive = rng.choice(known.probes), ExactPlayer(known)
        after = known.after(rng, secrets, probe)
        row = solver.review_notebook(after.notebook, effort=Effort.PROVE).rows[-1]
        for count, own in (row.candidates_before, known), (row.candidates_after, after):
            assert count.value == math.prod(len(each.candidates()) for each in own.boards), known
        assert row.was_candidate == any(probe in each.candidates() for each in known.open), known
        assert row.grade.basis is Basis.OPTIMAL, known
        assert naive.value(row.best_probe) == naive.best(), known
        assert row.grade.regret == pytest.approx(float(naive.best()[1] - naive.value(probe)[1])), (
            known
        )
        graded += row.grade.regret > 0
    assert graded


def naive_measures(known, probe):
    """Give each rule's rating, where lower is better, and the bits that the feedback tells."""
    largest, parts, expected, entropy, noise = 1, 1, 1, 0, 0
    for board in known.open:
        masses, sizes = Counter(), Counter()
        for secret, chance in board.chances().items():
            every = board.may_show(secret, probe)
            noise += chance * math.log2(len(every))
            for shown in every:
                masses[shown, secret == probe] += chance / len(every)
                sizes[shown, secret == probe] += 1
        largest, parts = largest * max(sizes.values()), parts * len(sizes)
        expected *= float(sum(masses[shown] * size for shown, size in sizes.items()))
        entropy -= sum(mass * math.log2(mass) for mass in masses.values())
    return dict(zip(RULES, [largest, noise - entropy, -parts, expected], strict=True))


@pytest.mark.parametrize("rule", RULES)
def test_a_one_step_rule_takes_the_probe_that_rates_best_on_the_combinations(rule):
    for seed in range(16 * TIMES):
        rng, lies = random.Random(f"{rule} {seed}"), seed % 2
        count = rng.choice([1, 1, 2] if lies else [2, 3])
        known, _ = random_boards(rng, count, doubt=rng.choice([0, 0.3]), false_marks=lies)
        advice = Solver(CATALOG).suggest_probe(known.notebook, strategy=rule)
        ratings = {probe: naive_measures(known, probe) for probe in known.probes}
        best, least = advice.suggestions[0], min(each[rule] for each in ratings.values())
        own = ratings[best.probe]
        assert own[rule] == pytest.approx(least, abs=1e-7), known
        assert best.largest_part.value == own[Strategy.KNUTH], known
        assert best.entropy_bits == pytest.approx(-own[Strategy.ENTROPY], abs=1e-7), known
        assert not advice.proven_optimal, known


def test_advice_that_is_not_searched_is_legal_and_ends_the_game():
    """The laws hold single positions to legality, and this holds whole games to it."""
    estimates = 0
    for seed in range(12 * TIMES):
        rng, lies = random.Random(f"ends {seed}"), seed % 2
        count = rng.choice([1, 2] if lies else [2, 5])
        known, secrets = random_boards(rng, count, false_marks=lies, plays_all=False)
        strategy = rng.choice([Strategy.BEST_SCORE] * 4 + list(Strategy))
        while known.open and known.probes and (notebook := known.notebook).probes_left != 0:
            options = {"strategy": strategy, "effort": Effort.QUICK, "limit": rng.choice([1, 3])}
            advice = Solver(CATALOG).suggest_probe(notebook, **options)
            probes = [each.probe for each in advice.suggestions]
            assert 0 < len(probes) == len(set(probes) & set(known.probes)), known
            if lies and notebook.probes_left != 1 and (outlook := advice.suggestions[0].outlook):
                assert (outlook.basis, advice.proven_optimal) == (Basis.ESTIMATE, False), known
                estimates += 1
            known = known.after(rng, secrets, probes[0], doubt=0.1)
    assert estimates


LYING = {"feedback_kind": "marks", "lies": {"marks_per_row": 1}}
LARGE = [
    ("", {"length": 8, "alphabet_size": 10, "boards": 2}, {}),
    ("mastermind", {"boards": 32, "length": 2}, {}),
    ("mastermind", {"boards": 2, "lies": {"max_wrong_rows": 1}}, {}),
    ("mastermind", {"boards": 3}, {"constraints": ["p1 != p2"]}),
    ("dordle", {}, {"rejected_words": ["crane", "slate", "raise"]}),
    ("fibble", {}, {}),
    ("jotto", {"boards": 2}, {}),
    ("mini-nerdle", {"boards": 2, "lies": {"marks_per_row": 2}}, {}),
    ("", {"length": 12, "alphabet_size": 2, **LYING}, {}),
    ("", {"length": 24, "alphabet_size": 4, "feedback_kind": "marks", "boards": 2}, {}),
    ("", {"length": 8, "alphabet_size": 10, **LYING}, {}),
]


@pytest.mark.parametrize(("name", "rules", "known"), LARGE)
def test_following_the_advice_wins_a_large_game(name, rules, known):
    """Rollouts have a least cost for each probe on the shortlist, so the shortlist is cut."""
    params = advice_params(rollouts={"shortlist": 4, "max_secrets": 256, "max_probes": 256})
    game = CATALOG.game(name, rules=rules | {"max_probes": 0})
    rng, solver, rows = np.random.default_rng(0), Solver(CATALOG, params=params), []
    notebook, stopped = CATALOG.notebook(game, rows, **known), Stop()
    stopped.set()
    drawn = map(tuple, game.rules.secret_space.sample(64, rng).tolist())
    secrets = [code for code in drawn if notebook.fits(code)][: game.rules.boards]
    while not notebook.is_won:
        assert len(rows) < 20 + len(secrets)
        for stop in stopped, None:
            advice = solver.suggest_probe(notebook, effort=Effort.QUICK, stop=stop)
            assert all(notebook.may_advise(each.probe) for each in advice.suggestions)
        probe = advice.suggestions[0].probe
        shown = [
            None if board.is_won else game.rules.shown(secret, probe, rng)
            for board, secret in zip(notebook.each_board, secrets, strict=True)
        ]
        rows.append((probe, shown if notebook.boards else shown[0]))
        notebook = CATALOG.notebook(game, rows, **known)
    assert solver.suggest_probe(notebook).status.state is NotebookState.SOLVED
    assert solver.review_notebook(notebook, stop=stopped).status.cut_short


@pytest.mark.parametrize(
    ("rules", "row"),
    [
        ({"boards": 2}, "moist=BBBBB/BYBBY"),
        ({"boards": 2}, "moist=GGGGG/BYBBY"),
        ({"lies": {"marks_per_row": 1}}, "moist=BYBBG"),
    ],
)
def test_advice_goes_on_from_the_extra_probes_when_no_listed_secret_fits(word_game, rules, row):
    game = word_game("crane moist", "throw", **rules)
    advice = Solver(CATALOG).suggest_probe(CATALOG.notebook(game, [row]), limit=2)
    assert advice.status.state is NotebookState.NOT_IN_WORD_LIST
    assert "THROW" in [game.text(each.probe) for each in advice.suggestions]
    assert not advice.proven_optimal


@pytest.mark.parametrize(
    ("max_probes", "row", "state"),
    [
        (0, "0011=1,1/3,1", NotebookState.CONTRADICTORY),
        (1, "0011=1,1/4,0", NotebookState.OUT_OF_PROBES),
    ],
)
def test_a_game_that_cannot_go_on_gets_no_advice(max_probes, row, state):
    game = CATALOG.game("mastermind", rules={"boards": 2, "max_probes": max_probes})
    notebook = CATALOG.notebook(game, [row])
    advice = Solver(CATALOG).suggest_probe(notebook)
    assert (advice.status.state, advice.suggestions) == (state, ())
    assert Solver(CATALOG).review_notebook(notebook, effort=Effort.QUICK).status.state is state
