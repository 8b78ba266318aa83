"""Grades of many probes at once, beside an exhaustive search."""

import math
import random
from dataclasses import replace
from fractions import Fraction

import pytest

from nextprobe_solver import Basis, Effort, InputError, PreconditionError, Solver
from support.boards import random_boards
from support.exact_player import ExactPlayer
from support.naive_search import NaiveSearch
from support.params import ShortBlocks
from support.random_games import all_probes
from support.seeds import TIMES
from support.varied_games import CATALOG, shrink_thresholds, varied_notebook

SOLVER = Solver(CATALOG)


def wasted_turn(naive, notebook):
    """The value of a turn that tells nothing, followed by the best play."""
    left = notebook.probes_left or naive.left + 1
    lost, played = naive.best(left - 1)
    return lost, played + naive.total


def is_useless(naive, notebook, probe):
    """Whether the probe cannot win, splits nothing and secures no points."""
    in_place = max(sum(map(int.__eq__, probe, secret)) for secret in naive.candidates)
    secures = notebook.rules.pays_for_losses and in_place > notebook.best_in_place
    return probe not in naive.candidates and len(naive.parts(probe)) == 1 and not secures


def naive_reward(own, best, wasted):
    if own == best:
        return 1
    for ours, most, least in zip(own, best, wasted, strict=True):
        if most < least:
            return float(min(max(Fraction(least - ours) / (least - most), 0), 1))
        if ours > most:
            break
    return 0


@pytest.mark.parametrize("batch", range(3))
def test_grades_equal_an_exhaustive_search(batch):
    proven, between = 0, 0
    for seed in range(20 * TIMES):
        rng = random.Random(f"grades {batch} {seed}")
        notebook = varied_notebook(rng, [None, None, "whole"][batch])
        naive = NaiveSearch(notebook)
        if not any(map(notebook.may_advise, naive.probes)):
            continue
        probes = rng.choices(all_probes(notebook.rules), k=8)
        found = SOLVER.grade_probes(notebook, probes)
        left = notebook.probes_left or naive.left + 1
        best = min(naive.value(probe, left) for probe in naive.probes)
        for probe, each in zip(probes, found.grades, strict=True):
            assert (each.probe, each.legal) == (probe, probe in naive.probes), seed
            if not each.legal:
                assert (each.grade, each.reward, bool(each.problem)) == (None, 0, True)
            elif each.grade.basis is Basis.OPTIMAL:
                own, proven = naive.value(probe, left), proven + 1
                reward = naive_reward(own, best, wasted_turn(naive, notebook))
                reward = 0 if is_useless(naive, notebook, probe) else reward
                assert each.reward == pytest.approx(reward), seed
                between += 0 < reward < 1
                if not naive.scoring:
                    regret, lost = ((own[i] - best[i]) / naive.total for i in (1, 0))
                    assert each.grade.regret == pytest.approx(regret), seed
                    assert (each.grade.win_chance_lost or 0) == pytest.approx(lost), seed
    assert proven > 100 * TIMES
    assert between > 15 * TIMES


def test_no_path_gives_a_false_proof_or_a_reward_out_of_range():
    estimates = 0
    for seed in range(30 * TIMES):
        rng = random.Random(f"paths {seed}")
        notebook = varied_notebook(rng)
        if not SOLVER.suggest_probe(notebook).suggestions:
            continue
        probes = rng.choices(all_probes(notebook.rules), k=5)
        exact = SOLVER.grade_probes(notebook, probes)
        solver = Solver(CATALOG, params=shrink_thresholds(rng))
        rough = solver.grade_probes(notebook, probes, effort=Effort.QUICK, stop=ShortBlocks(4))
        assert notebook.may_advise(rough.best_probe)
        for ours, theirs in zip(rough.grades, exact.grades, strict=True):
            assert 0 <= ours.reward <= 1
            assert (ours.legal, bool(ours.grade)) == (theirs.legal, theirs.legal)
            if ours.legal and ours.grade.basis is theirs.grade.basis is Basis.OPTIMAL:
                assert ours.reward == pytest.approx(theirs.reward), seed
            estimates += bool(ours.grade) and ours.grade.basis is not Basis.OPTIMAL
    assert estimates > 10 * TIMES


def test_far_from_the_limit_the_reward_is_one_less_the_regret():
    notebook = CATALOG.notebook(CATALOG.game("mastermind"), ["0011=1,0", "0223=0,2"])
    found = SOLVER.grade_probes(notebook, ["2415", "0223", "5555"])
    assert found.grades[0].grade.regret == 6 / 32
    assert (found.grades[1].grade.regret, found.grades[1].reward) == (1, 0)
    assert all(each.reward == pytest.approx(1 - each.grade.regret) for each in found.grades)
    assert SOLVER.grade_probes(notebook, [found.best_probe]).grades[0].reward == 1


def test_what_is_no_probe_earns_nothing_and_fails_nothing_else():
    notebook = CATALOG.notebook(CATALOG.game("codebreaker"), ["RGBY=1,1"])
    output = ["I think it is RGOP", "", "RGB", "x" * 100_000, [9, 9, 9, 9], None, "r o g p"]
    *unread, last = SOLVER.grade_probes(notebook, output).grades
    assert all(each.problem for each in unread)
    assert {(each.probe, each.legal, each.grade, each.reward) for each in unread} == {
        (None, False, None, 0)
    }
    assert last == SOLVER.grade_probes(notebook, ["ROGP"]).grades[0]
    assert last.reward > 0.5


@pytest.mark.parametrize(
    ("game", "rules", "rows", "probes"),
    [
        ("word-guess", {}, ["trade=BYBBG"], ["curse", "trade", "fuzzy"]),
        ("word-guess", {"max_probes": 2}, ["trade=BYBBG"], ["curse", "trade", "fuzzy"]),
        ("codebreaker-hard", {}, ["RRGGB=1,1"], ["RYYOP", "RRGGB", "RRRRR"]),
        ("mastermind", {"boards": 2}, ["0012=1,1/0,2"], ["0345", "0012", "0000"]),
        ("mastermind", {"lies": {"max_wrong_rows": 1}}, ["0012=1,1"], ["3345", "0000", "0000"]),
        (
            "mastermind",
            {"length": 7, "alphabet_size": 9},
            ["0011223=1,1"],
            ["0445567", "0011223", "0000000"],
        ),
    ],
)
def test_every_kind_of_game_ranks_a_sound_probe_above_poor_ones(game, rules, rows, probes):
    notebook = CATALOG.notebook(CATALOG.game(game, rules=rules), rows)
    sound, *poor = SOLVER.grade_probes(notebook, probes, effort=Effort.QUICK).grades
    assert all(0 <= each.reward < sound.reward <= 1 for each in poor)


def test_a_position_with_no_next_probe_is_refused():
    game = CATALOG.game("mastermind")
    for rows in ["0012=4,0"], ["0012=0,0", "0012=1,0"]:
        with pytest.raises(PreconditionError, match="no best probe"):
            SOLVER.grade_probes(CATALOG.notebook(game, rows), ["0123"])
    over = replace(game, rules=replace(game.rules, max_probes=1))
    with pytest.raises(PreconditionError, match="no best probe"):
        SOLVER.grade_probes(CATALOG.notebook(over, ["0012=1,0"]), ["0123"])
    with pytest.raises(InputError, match="at most 2,000"):
        SOLVER.grade_probes(CATALOG.notebook(game), ["0123"] * 2_001)


def test_the_grades_of_several_boards_equal_an_exhaustive_search():
    proven = 0
    for seed in range(40 * TIMES):
        rng = random.Random(f"boards {seed}")
        known, _ = random_boards(rng, 2)
        notebook = known.notebook
        if math.prod(len(board.chances()) for board in known.open) > 25:
            continue
        naive, probes = ExactPlayer(known), rng.choices(known.probes, k=4)
        for probe, each in zip(probes, SOLVER.grade_probes(notebook, probes).grades, strict=True):
            if each.grade.basis is Basis.OPTIMAL:
                assert each.reward == pytest.approx(naive.reward(probe)), seed
                proven += 1
    assert proven > 50
