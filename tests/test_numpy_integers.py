"""Each call gives the same with NumPy's integers as with Python's, and refuses Booleans."""

import numpy as np
import pytest

from nextprobe import Client, NextprobeError, requests
from nextprobe_server.service import Service
from nextprobe_server.testing import assert_consistent
from nextprobe_solver import (
    Catalog,
    Feedback,
    InputError,
    Limits,
    NotebookModel,
    Solver,
    compute_feedback,
)
from nextprobe_solver.arena import Codebreaker, Mothfolio, WordGuess
from nextprobe_solver.feedback import FEEDBACK_RULES

SOLVER = Solver()
CATALOG = SOLVER.catalog
GAME = CATALOG.game("mastermind")
TWO = CATALOG.game("mastermind", rules={"boards": 2})
MARKS = CATALOG.game("mastermind", rules={"feedback_kind": "marks"})
START, LATE = CATALOG.notebook(GAME), CATALOG.notebook(GAME, ["0011=1,2"])
BOARDS = CATALOG.notebook(TWO, ["0011=1,2/4,0"])
JOTTO = {"feedback_kind": "total"}


def rules(n):
    scoring = {"last_probe_points": n(200), "points_per_spare_probe": n(200)}
    sizes = {"length": n(20), "alphabet_size": n(20), "max_probes": n(255), "boards": n(2)}
    return sizes | {"scoring": scoring, "lies": {"max_wrong_rows": n(1)}}


def secret_of(referee, action):
    return referee.act(action).secret


# `n` makes a number, or a list of numbers.
CALLS = {
    "rules": lambda n: CATALOG.game(rules=rules(n)),
    "round": lambda n: CATALOG.game("mothfolio", n(5)),
    "no round": lambda n: CATALOG.game("mothfolio", n(0)),
    "weights": lambda n: CATALOG.game(
        rules={"words": {"secrets": ["a", "b"], "weights": n([1, 2])}}
    ),
    "row": lambda n: CATALOG.notebook(GAME, [(n([0, 0, 1, 1]), n([1, 2]))]),
    "items": lambda n: CATALOG.notebook(GAME, [([n(0)] * 4, Feedback(n(1), n(0)))]),
    "rows of marks": lambda n: CATALOG.notebook(MARKS, n([[[0, 1, 2, 3], [2, 1, 0, 0]]])),
    "one count": lambda n: CATALOG.notebook(
        CATALOG.game("mastermind", rules=JOTTO), [("0011", n(2))]
    ),
    "boards": lambda n: CATALOG.notebook(TWO, [("0011", n([[1, 2], [0, 0]]))]),
    "limits": lambda n: Service(Solver(Catalog(limits=Limits(max_rows=n(255))))).limits,
    "page size": lambda n: SOLVER.list_candidates(START, page_size=n(255)),
    "board": lambda n: SOLVER.check_notebook(BOARDS, board=n(2)),
    "limit": lambda n: SOLVER.suggest_probe(LATE, limit=n(2), strategy="knuth"),
    "puzzles": lambda n: SOLVER.generate_puzzles(GAME, count=n(1), seed=n(255)),
    "solutions": lambda n: len(NotebookModel(LATE).solutions(n(255))),
    "seed": lambda n: secret_of(Codebreaker(n(7)), "resign"),
    "word seed": lambda n: WordGuess(n(7), words=["abide"]).observe(),
    "action": lambda n: Mothfolio(1).act({"type": "guess", "symbols": n([0, 0, 1, 2])}),
    "kit": lambda n: assert_consistent(
        GAME, [(n([0, 0, 1, 1]), n([1, 2]))], secret=n([0, 1, 0, 2])
    ),
    "kit's rows": lambda n: assert_consistent(MARKS, n([[[0, 1, 2, 3], [2, 1, 0, 0]]])),
    "kit's boards": lambda n: assert_consistent(TWO, [("0011", n([[1, 2], [0, 0]]))], board=n(1)),
    "client's rules": lambda n: requests.game("mothfolio", round=n(2), rules=rules(n)),
    "client's row": lambda n: requests.suggest_probe("x", [(n([0, 1]), n([1, 2]))], limit=n(3)),
    "client's rows": lambda n: requests.suggest_probe("x", n([[[0, 1, 2], [2, 1, 0]]])),
    "client's boards": lambda n: requests.deduce_facts(
        "x", [("0", n([[1, 2], [0, 0]]))], board=n(1)
    ),
    "client's page": lambda n: requests.list_candidates("x", [("0", n(1))], page_size=n(255)),
    "client's seed": lambda n: requests.generate_puzzles("x", seed=n(3)),
}
# These take values that the library made, and so do not check them.
UNCHECKED = {
    "after": lambda n: SOLVER.list_candidates(LATE, after=n([0, 1, 0, 2])),
    "secret": lambda n: SOLVER.check_notebook(LATE, secret=n([0, 1, 2, 3])),
    "threads": lambda n: Solver(threads=n(2)).suggest_probe(LATE),
    "text": lambda n: CATALOG.game("mothfolio").action(n([0, 1, 2, 3])),
    "feedback": lambda n: [compute_feedback(k, n([0, 1]), n([0, 1])) for k in FEEDBACK_RULES],
}


def as_numpy(dtype):
    return lambda value: np.array(value, dtype)[()]


@pytest.mark.parametrize("name", CALLS | UNCHECKED)
def test_numpy_integers_give_the_same(name):
    call = (CALLS | UNCHECKED)[name]
    expected = repr(call(lambda value: value))
    for dtype in np.uint8, np.int64:
        assert repr(call(as_numpy(dtype))) == expected


@pytest.mark.parametrize("name", CALLS)
def test_a_boolean_is_no_integer(name):
    for make in as_numpy(bool), lambda value: np.array(value, bool).tolist():
        with pytest.raises((InputError, NextprobeError)):
            CALLS[name](make)


def test_through_a_socket(server):
    with Client(server.address, timeout=np.int64(60)) as client:
        answer = client.compute_feedback("mastermind", np.arange(4), np.array([0, 2, 1, 5]))
    assert answer.feedback.text == "1,2"
