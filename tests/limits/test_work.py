"""Large requests do no more work than their jobs need. Work is counted here, and never timed."""

import gc
import random
import weakref
from collections import Counter
from dataclasses import replace

import pytest

from nextprobe_solver import Fault, Game, Lies, Notebook, Order, Row, Rules, Solver, Stop, Verdict
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.engines.cpsat.model import SecretModel
from nextprobe_solver.engines.params import CpSatParams
from nextprobe_solver.engines.table import TableEngine
from nextprobe_solver.model import clues
from nextprobe_solver.model.constraints import Constraint
from support.long_constraints import long_constraints
from support.random_games import alphabet, random_rows

BOARD = {"length": 11, "alphabet_size": 4}


@pytest.fixture
def stop():
    stop = Stop()
    stop.set()
    return stop


@pytest.fixture
def work(monkeypatch):
    """Count the passes of constraints and of other clues, and the codes that they try."""
    counts = Counter()

    def count(owner, name):
        method = getattr(owner, name)

        def counted(*arguments):
            counts["passes"] += 1
            counts["codes"] += len(arguments[-1])
            return method(*arguments)

        monkeypatch.setattr(owner, name, counted)

    count(Constraint, "allows")
    for kind in clues.LinearClue, clues.NoneOf, clues.RowClue:
        count(kind, "select")
    return counts


def test_a_deal_tries_few_codes_against_256_long_constraints(catalog, work):
    game = catalog.game(rules=BOARD | {"secret_constraints": [*long_constraints(255, 11), "p1>2"]})
    [secret] = Solver(catalog).play_game(game, give_up=True).secrets
    assert secret[0] == 3
    assert work["codes"] < 256 * 1_000


@pytest.mark.parametrize(
    ("rules", "secret"),
    [
        (BOARD | {"secret_constraints": ["p1 != 0", "sum % 2 == 0"]}, "21023212230"),
        ({"length": 12, "alphabet_size": 8, "secret_constraints": ["sum == 20"]}, "212032002125"),
    ],
)
def test_a_stored_seed_keeps_its_secret_under_constraints(catalog, rules, secret):
    game = catalog.game(rules=rules)
    assert game.text(*Solver(catalog).play_game(game, seed=7, give_up=True).secrets) == secret


def test_a_stop_comes_between_the_constraints_on_a_table(catalog, stop, work):
    rules = {"length": 5, "alphabet_size": 4, "secret_constraints": long_constraints(40, 5)}
    with pytest.raises(StoppedError):
        catalog.game(rules=rules).rules.secret_space.listed(stop)
    assert work["passes"] == 16


def test_a_cached_table_keeps_no_constraint_alive(catalog):
    rules = {"length": 2, "alphabet_size": 3, "secret_constraints": ["p1 + p2 != 3"]}
    space = catalog.game(rules=rules).rules.secret_space
    table = space.listed()
    constraint = weakref.ref(space.constraints[0])
    del space
    gc.collect()
    assert constraint() is None
    assert catalog.game(rules=rules).rules.secret_space.listed() is table


def test_a_cached_list_keeps_no_constraint_alive(catalog):
    game = catalog.game("wordle", rules={"secret_constraints": ["p1 != p2"]})
    words = catalog.notebook(game, known_words=["zzxqj"]).rules.words
    constraint = weakref.ref(game.rules.secret_constraints[0])
    del game
    gc.collect()
    assert constraint() is None
    other = catalog.game("wordle", rules={"secret_constraints": ["p1 != p2 or p3 == X"]})
    assert catalog.notebook(other, known_words=["zzxqj"]).rules.words != words


def test_boards_that_were_won_by_unlisted_words_share_one_list(catalog):
    game = catalog.game("quordle")
    notebook = catalog.notebook(game, ["zzxqj", "qqxzj"], secret="zzxqj/qqxzj/crane/sloth")
    first, second, *others = notebook.boards
    assert first.rules.words is second.rules.words
    assert first.has_candidate(first.rows[-1].probe)
    assert second.has_candidate(second.rows[-1].probe)
    assert {board.rules.words for board in others} == {game.rules.words}


def test_each_constraint_reads_the_probes_of_all_rows_and_boards_in_one_pass(catalog, work):
    rules = {"boards": 3, "max_probes": 0, "probe_constraints": ["p1 != 5", "p2 != 5", "p4 != 5"]}
    rows = [f"{probe}=0,0/0,0/0,0" for probe in ("0000", "0505", "1111", "0005")]
    notebook = catalog.notebook(catalog.game("mastermind", rules=rules), rows)
    assert notebook.warnings == (
        "Row 2: 0505 breaks the rule p2 != 5 for a probe. Its feedback still counts.",
        "Row 4: 0005 breaks the rule p4 != 5 for a probe. Its feedback still counts.",
    )
    assert work["passes"] == 3


def test_a_check_of_256_rows_takes_far_fewer_passes_over_its_table(work, monkeypatch):
    monkeypatch.delattr(TableEngine, "explains")
    rules = Rules(22, alphabet(2))
    rows = random_rows(random.Random(1), rules, 256, false_rows=8)
    assert Solver().check_notebook(Notebook(Game(rules), rows)).verdict is Verdict.INVALID
    assert work["codes"] < 40 * 2**22


@pytest.mark.parametrize("allowed", [1, 256])
def test_rows_that_did_not_win_share_one_pass(work, allowed):
    rules = Rules(16, alphabet(2), lies=Lies(allowed))
    rows = tuple(row for row in random_rows(random.Random(1), rules, 256) if not row.wins)
    count = Solver().list_candidates(Notebook(Game(rules), rows)).candidate_count.value
    assert count == (1 if allowed == 1 else 2**16 - len(dict(rows)))
    assert work["codes"] < 5 * 2**16


def test_a_fault_is_found_on_a_large_table():
    rules = Rules(10, alphabet(4))
    swapped = [
        Row(probe, replace(true, in_place=true.elsewhere, elsewhere=true.in_place))
        for probe, true in random_rows(random.Random(1), rules, 16)
    ]
    check = Solver().check_notebook(Notebook(Game(rules), tuple(swapped)))
    assert check.suspected_faults == (Fault.COUNTS_SWAPPED,)


@pytest.mark.parametrize(
    "term", ["p{0}*p{1}", "p{0}*{2}%97", "count({0},{1})", "min(p{0},{2}%64)", "(p{0}<p{1}+{2})"]
)
def test_a_model_grows_by_a_few_constraints_for_each_term(catalog, term):
    rng = random.Random(1)
    terms = [term.format(*rng.sample(range(1, 33), 2), rng.randrange(999)) for _ in range(1_000)]
    texts = ["+".join(terms[start : start + 25]) + " != 5" for start in range(0, 1_000, 25)]
    game = catalog.game(rules={"length": 32, "alphabet_size": 64, "secret_constraints": texts})
    model = SecretModel(game.rules.secret_space, [], params=CpSatParams(max_strong_parts=8))
    assert len(model.cp.proto.constraints) < 3_000 + 4 * len(terms)


def test_a_large_alphabet_gets_fewer_strong_encodings(catalog):
    texts = [f"p1 * {factor} % 97 != p2" for factor in range(2, 200)]
    game = catalog.game(rules={"length": 2, "alphabet_size": 255, "secret_constraints": texts})
    params = CpSatParams(max_strong_constraints=2_000)
    assert len(SecretModel(game.rules.secret_space, [], params=params).cp.proto.constraints) < 5_000


def test_few_boards_are_checked_after_a_stop(catalog, stop):
    notebook = catalog.notebook(catalog.game("mastermind", rules={"boards": 32}))
    assert Solver(catalog).check_notebook(notebook).verdict is Verdict.VALID
    check = Solver(catalog).check_notebook(notebook, stop=stop)
    assert (check.verdict, check.board, check.status.cut_short) == (Verdict.UNDECIDED, 5, True)


def test_no_repair_is_tried_after_a_stop(catalog, stop, monkeypatch):
    monkeypatch.delattr("nextprobe_solver.questions.check.repairs_of")
    notebook = catalog.notebook(catalog.game("mastermind"), ["0000=1,0", "0000=2,0"])
    check = Solver(catalog).check_notebook(notebook, stop=stop)
    assert check.verdict is Verdict.INVALID
    assert "The deadline came before every repair was found." in check.status.warnings


def test_candidates_that_were_not_weighed_are_not_given(catalog, stop, monkeypatch):
    rules = {
        "length": 16,
        "alphabet_size": 2,
        "feedback_kind": "marks",
        "lies": {"marks_per_row": 7},
    }
    notebook = catalog.notebook(catalog.game(rules=rules), ["0" * 16 + "=?" + "G" * 15] * 8)
    pool = TableEngine(notebook.rules, Stop()).candidates(notebook.clues)
    monkeypatch.setattr(TableEngine, "candidates", lambda *_: pool)
    page = Solver(catalog).list_candidates(notebook, order=Order.LIKELIEST, stop=stop)
    assert (page.candidates, page.status.cut_short) == ((), True)
    assert Solver(catalog).list_candidates(notebook).candidate_count.value == len(pool)


def test_no_table_is_built_for_a_puzzle_after_a_stop(catalog, stop, work):
    rules = {"length": 8, "alphabet_size": 4, "secret_constraints": long_constraints(40, 8)}
    assert Solver(catalog).generate_puzzles(catalog.game(rules=rules), stop=stop).cut_short
    assert work["passes"] == 16
