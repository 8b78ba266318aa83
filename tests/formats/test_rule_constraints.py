"""The rules' constraints in game files and books."""

import pytest

from advice.books.test_books import build, saved
from nextprobe_solver import Catalog, InputError, PreconditionError, Solver
from nextprobe_solver.advice.books.building import check_buildable
from nextprobe_solver.advice.books.files import BookIndex, read_verified

GAME = """
format = 1
aliases = { R = ["red"], G = ["green"] }

[rules]
length = 3
alphabet = ["R", "G", "B"]
secret_constraints = ["p1 != red", "count(green, B) >= 2"]
probe_constraints = ["p1 != R"]
"""


@pytest.fixture
def lamps(tmp_path):
    (tmp_path / "lamps.toml").write_text(GAME)
    return Catalog(tmp_path)


def test_a_files_constraints_use_its_aliases_and_a_request_replaces_them(lamps):
    def count(**rules):
        notebook = lamps.notebook(lamps.game("lamps", rules=rules))
        return len(Solver(lamps).list_candidates(notebook).candidates)

    assert (count(), count(secret_constraints=["p2 == green"])) == (16, 9)


def test_a_files_bad_constraint_is_refused_with_the_file(tmp_path):
    (tmp_path / "lamps.toml").write_text(GAME.replace("p1 != R", "p4 != R"))
    with pytest.raises(InputError, match=r"lamps\.toml.*probe_constraints.*p1 to p3"):
        Catalog(tmp_path)


def test_a_book_keeps_its_constraints_and_serves_no_other_rules(lamps, tmp_path):
    rules = lamps.game("lamps").rules
    path = saved(build(rules, ":memory:", 10)[0], tmp_path / "lamps.book", "lamps")
    for catalog in lamps, Catalog():
        book, replay = read_verified(path, catalog)
        assert (book.rules, replay.wins.total()) == (rules, 16)
    index, other = BookIndex(lamps, tmp_path), {"secret_constraints": ["p1 != red"]}
    assert index.book_for(rules)
    assert not index.book_for(lamps.game("lamps", rules=other).rules)


@pytest.mark.parametrize(
    "rules", [{"lies": {"max_wrong_rows": 1}}, {"probe_constraints": ["p2 != R"]}]
)
def test_a_book_needs_true_feedback_and_secrets_that_can_be_played(lamps, rules):
    with pytest.raises(PreconditionError, match="a book needs"):
        check_buildable(lamps.game("lamps", rules=rules).rules, 10)
