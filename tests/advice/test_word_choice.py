"""Advice under a guessed dictionary keeps to words that a player believes."""

import random
from dataclasses import replace

import numpy as np
import pytest

from nextprobe_solver import Effort, NotebookState, Solver, Stop, Strategy
from nextprobe_solver.formats.notation import read_code

SOLVER = Solver()
CATALOG = SOLVER.catalog
WORDLE = CATALOG.game("wordle")
CLASSES = WORDLE.rules.word_classes
LATE_ROWS = ["slate=BBYBB", "corny=BBBBG", "debug=BBBBB"]


def advised(notebook, **options):
    return [each.probe for each in SOLVER.suggest_probe(notebook, **options).suggestions]


def assert_standard(probes):
    codes = np.array(probes, np.uint8)
    assert (CLASSES.are_standard(codes) & ~CLASSES.are_offensive(codes)).all()


def stopped():
    stop = Stop()
    stop.set()
    return stop


@pytest.mark.parametrize("strategy", Strategy)
@pytest.mark.parametrize(
    ("game", "rules", "rows"),
    [
        ("wordle", {}, LATE_ROWS),
        ("wordle", {"max_probes": 4}, LATE_ROWS),
        ("wordle", {"probe_rule": "reuse-hints"}, LATE_ROWS[:2]),
        ("word-guess", {}, LATE_ROWS),
        ("fibble", {}, LATE_ROWS),
        ("quordle", {}, ["teals=BYYBY/YBGYY/BBYYB/BBBBB"]),
    ],
)
def test_advice_is_standard_words_under_every_strategy(game, rules, rows, strategy):
    notebook = CATALOG.notebook(CATALOG.game(game, rules=rules), rows)
    options = {"strategy": strategy, "limit": 5, "effort": Effort.QUICK}
    assert_standard(advised(notebook, stop=stopped(), **options))
    assert_standard(advised(notebook, **options))


def test_a_probe_that_cannot_win_is_familiar_and_a_review_names_no_other():
    rows = ["slate", "crony", "found", "mound", "hound", "wound"]
    review = SOLVER.review_notebook(CATALOG.notebook(WORDLE, rows, secret="pound"))
    assert CLASSES.are_familiar(np.array([row.best_probe for row in review.rows], np.uint8)).all()


def test_a_doubtful_entry_is_not_called_best_and_earns_by_its_chance_of_being_taken():
    notebook = CATALOG.notebook(WORDLE, LATE_ROWS)
    happy, pamhy = SOLVER.grade_probes(notebook, ["happy", "pamhy"]).grades
    assert_standard([pamhy.grade.best_probe])
    assert pamhy.reward < 0.4 < 0.8 < happy.reward


def with_offensive(words, game=WORDLE):
    """The game, as if just these words were offensive."""
    codes = np.array(sorted(read_code(WORDLE, word) for word in words), np.uint8)
    listed = game.rules.words
    classes = replace(listed.classes, offensive=codes)
    listed = replace(listed, classes=classes, digest=f"{listed.digest} but {words}")
    return replace(game, rules=replace(game.rules, words=listed))


@pytest.mark.parametrize("strategy", [Strategy.BEST_SCORE, Strategy.KNUTH])
def test_an_offensive_word_is_suggested_only_when_no_other_fits(strategy):
    game = with_offensive(["happy"])
    happy = read_code(game, "happy")
    assert happy not in advised(CATALOG.notebook(game, LATE_ROWS), strategy=strategy, limit=50)
    last = CATALOG.notebook(game, ["harpy=GGBGG", "pappy=BGGGG"])
    assert advised(last, strategy=strategy) == [happy]


def test_an_entry_that_is_not_standard_is_offered_when_no_standard_word_fits():
    notebook = CATALOG.notebook(WORDLE, ["pamby=GGGBG"], rejected_words=["pammy", "pampy"])
    assert WORDLE.text(advised(notebook)[0]) == "PAMHY"


@pytest.mark.parametrize(
    ("game", "secret"), [("wordle", "blorp"), ("word-guess", "zonky"), ("word500", "blorp")]
)
def test_a_word_that_the_lexicon_lacks_is_found(game, secret):
    game = CATALOG.game(game, rules={"max_probes": 0})
    hidden = read_code(game, secret)
    assert hidden not in game.rules.secret_space
    rows = []
    rejected = []
    while hidden not in dict(rows):
        assert len(rows) < 14
        assert len(rejected) < 40
        [probe] = advised(CATALOG.notebook(game, rows, rejected), effort=Effort.QUICK)
        if probe == hidden or probe in game.rules.probe_space:
            rows.append((probe, game.rules.feedback(hidden, probe)))
        else:
            rejected.append(game.text(probe))


def test_where_no_word_fits_the_known_letters_and_the_likeliest_strings_are_named():
    advice = SOLVER.suggest_probe(CATALOG.notebook(WORDLE, ["blurb=GGBGB", "pious=YBYBB"]))
    assert (advice.status.state, advice.plausible_count) == (NotebookState.NOT_IN_WORD_LIST, 0)
    assert "reads BL_R_; it holds O and P elsewhere; it has no I, S or U." in advice.status.message


def test_the_strings_are_those_that_fit_where_few_do():
    rng = random.Random(0)
    for _ in range(3):
        secret = (25, 16, *rng.choices(range(26), k=3))
        probes = [(*secret[:4], (secret[4] + 1) % 26), tuple(rng.choices(range(26), k=5))]
        notebook = CATALOG.notebook(WORDLE, [(p, WORDLE.rules.feedback(secret, p)) for p in probes])
        fitting = {code for last in range(26) if notebook.fits(code := (*secret[:4], last))}
        found = advised(notebook, limit=30)
        assert {probe for probe in found if probe not in WORDLE.rules.probe_space} == fitting


@pytest.mark.parametrize("strategy", [Strategy.BEST_SCORE, Strategy.ENTROPY])
@pytest.mark.parametrize("max_probes", [4, 5, 7])
@pytest.mark.parametrize("other", ["BBYBB/BBBBB/BYBYB", "BBYBB/BBBBG/BBBBB"])
def test_one_boards_strings_wait_while_another_board_has_words(strategy, max_probes, other):
    game = CATALOG.game("dordle", rules={"max_probes": max_probes})
    words = "slate", "corny", "humid"
    rows = [f"{word}=BBBBB/{marks}" for word, marks in zip(words, other.split("/"), strict=True)]
    notebook = CATALOG.notebook(game, rows)
    for stop in Stop(), stopped():
        limit = 4 if stop.is_set else 5  # The cache then has the strings, but not the advice.
        probes = advised(notebook, strategy=strategy, limit=limit, effort=Effort.QUICK, stop=stop)
        assert probes
        assert all(probe in game.rules.probe_space for probe in probes)
    for graded in SOLVER.grade_probes(notebook, ["kwbzz", "bwkff"], effort=Effort.QUICK).grades:
        assert graded.grade.best_probe in game.rules.probe_space


def test_an_offensive_word_is_suggested_after_a_stop_if_the_rules_forbid_the_others():
    rules = {"probe_constraints": ["p1 == H"]}
    game = with_offensive(["happy"], CATALOG.game("dordle", rules=rules))
    notebook = CATALOG.notebook(game, ["zappy=BGGGG/BGGGG"])
    SOLVER.list_candidates(notebook, board=1)
    assert advised(notebook, strategy=Strategy.KNUTH, stop=stopped()) == [read_code(game, "happy")]
