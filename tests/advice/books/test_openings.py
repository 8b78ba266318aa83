"""The built-in openings are what the search gives, and are given without Numba."""

import gzip
import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from nextprobe_solver import Basis, Catalog, Effort, Notebook, Solver
from nextprobe_solver.advice.books.files import BookIndex, built_in_books, read_verified
from nextprobe_solver.advice.books.openings import recorded_opening
from nextprobe_solver.advice.methods.search import Search
from support.tasks import usual_budget

CATALOG = Catalog()
PROVEN = {
    "codebreaker.book": 1_435,
    "mastermind.book": 5_625,
    "mini-nerdle.book": 544,
    "mothfolio.1.book": 905,
    "mothfolio.3.book": 2_463,
    "mothfolio.book": 5_625,
}
GUESSED = [
    pytest.param(game.name, marks=[] if game.name == "word-guess" else pytest.mark.openings)
    for game in CATALOG.games()
    if game.dictionary
]

WITHOUT_NUMBA = """
import sys
from nextprobe_server.cli.program import run
from nextprobe_solver import Catalog
from nextprobe_solver.feedback import kernels

lines = [f"suggest {game.name}" for game in Catalog().games()]
lines += [f"suggest mothfolio --round {round}" for round in (1, 2, 3, 4, 5)]
lines += ["candidates mothfolio 0012=1,1", "candidates word-guess trade=BYBBG"]
lines += ["check codebreaker RGBY=0,4 GBYR=0,0", "deduce mastermind 0012=1,1"]
lines += ["feedback wordle trade crane"]
allowance = kernels._work_for_numpy
for line in lines:
    kernels._work_for_numpy = allowance  # Each stands for a process of its own.
    assert run(line.split()) in (0, 1), line
    assert "numba" not in sys.modules, line
"""


def searched(notebook, **options):
    solver = Solver()
    solver._books = BookIndex(CATALOG, has_built_in=False)
    return solver.suggest_probe(notebook, **options)


def test_only_the_books_that_are_proven_here_claim_to_be():
    contents = {
        file.name: json.loads(gzip.decompress(file.read_bytes())) for file in built_in_books()
    }
    assert {name for name, book in contents.items() if book.get("proven")} == set(PROVEN)


@pytest.mark.parametrize("name", PROVEN)
def test_a_proven_book_replays_to_what_the_search_proves(name, monkeypatch):
    [file] = (file for file in built_in_books() if file.name == name)
    assert read_verified(file, CATALOG)[1].total_probes == PROVEN[name]
    game, *round, _ = name.split(".")
    notebook = CATALOG.notebook(CATALOG.game(game, *map(int, round)))
    live = searched(notebook)
    assert live.proven_optimal
    monkeypatch.setattr(Search, "choose", None)
    assert Solver().suggest_probe(notebook) == live, "run `make books`"


@pytest.mark.parametrize("name", GUESSED)
def test_a_recorded_opening_is_what_the_search_gives(name):
    notebook = CATALOG.notebook(CATALOG.game(name))
    [live], [kept] = searched(notebook).suggestions, Solver().suggest_probe(notebook).suggestions
    assert replace(kept, outlook=None) == replace(live, outlook=None), "run `make books`"
    # Another processor may round a logarithm otherwise.
    assert vars(kept.outlook) == pytest.approx(vars(live.outlook))
    assert kept.outlook.basis is Basis.ESTIMATE


def test_a_record_answers_only_its_own_question():
    game = CATALOG.game("word-guess")
    usual = CATALOG.notebook(game)
    budget = usual_budget(usual)
    choice = recorded_opening(usual, budget)
    assert not recorded_opening(usual, usual_budget(usual, Effort.QUICK))
    for other in (
        CATALOG.notebook(game, rejected_words=[game.text(choice.probe)]),
        CATALOG.notebook(game, known_words=["xylyl"]),
        CATALOG.notebook(game, constraints=["p1 != t"]),
        CATALOG.notebook(CATALOG.game("word-guess", rules={"max_probes": 3})),
    ):
        assert not recorded_opening(other, budget)


def test_a_users_file_cannot_claim_a_proof(tmp_path):
    [file] = (file for file in built_in_books() if file.name == "bulls-and-cows.book")
    contents = json.loads(gzip.decompress(file.read_bytes())) | {"proven": True}
    (tmp_path / file.name).write_bytes(gzip.compress(json.dumps(contents).encode()))
    notebook = Notebook(CATALOG.game("bulls-and-cows"))
    assert not Solver(books_dir=tmp_path).suggest_probe(notebook).proven_optimal


def test_openings_lists_and_checks_do_not_load_numba(tmp_path):
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    ended = subprocess.run(
        [sys.executable, "-c", WITHOUT_NUMBA], env=env, capture_output=True, text=True, check=False
    )
    assert ended.returncode == 0, ended.stderr
