import pytest

from nextprobe import requests
from nextprobe_server.jobs import Load, load_of
from nextprobe_server.service import JOB_READERS, Service
from nextprobe_solver import Catalog, Notebook, Solver

CATALOG = Catalog()


@pytest.mark.parametrize("game", CATALOG.games(), ids=lambda game: game.name)
def test_every_opening_of_one_board_is_short(game):
    load = Load.LONG if game.rules.boards > 1 else Load.SHORT
    assert load_of(Notebook(CATALOG.game(game.name))) is load


@pytest.mark.parametrize(
    "rules",
    [
        {"length": 16, "alphabet_size": 2},
        {"length": 9, "alphabet_size": 3, "feedback_kind": "marks"},
        {"words": {"secrets": ["abcdefghijklmnop"]}, "feedback_kind": "counts"},
    ],
)
def test_a_small_game_with_slow_feedback_is_long(rules):
    assert load_of(Notebook(CATALOG.game(rules=rules))) is Load.LONG


def test_a_small_game_with_eight_marks_is_short():
    rules = {"length": 8, "alphabet_size": 4, "feedback_kind": "marks"}
    assert load_of(Notebook(CATALOG.game(rules=rules))) is Load.SHORT


@pytest.mark.parametrize(
    ("name", "rules", "rows", "options", "load"),
    [
        ("codebreaker-hard", None, [], {}, Load.SHORT),
        ("codebreaker-hard", {"max_probes": 9}, [], {}, Load.LONG),
        ("codebreaker-hard", {"max_probes": 9}, ["RRGGB=1,1"], {}, Load.SHORT),
        ("codebreaker-hard", None, ["RRGGB=1,1"], {"limit": 2}, Load.LONG),
        ("codebreaker-hard", None, ["RRGGB=1,1"], {"strategy": "knuth"}, Load.LONG),
        ("mothfolio", None, [], {"limit": 100}, Load.SHORT),
        ("word-guess", None, [], {"limit": 100}, Load.SHORT),
        ("mothfolio", None, [], {"effort": "prove"}, Load.PROOF),
    ],
)
def test_advice_that_takes_several_budgets_of_a_large_game_is_long(
    name, rules, rows, options, load
):
    request = requests.suggest_probe(requests.game(name, rules=rules), rows, **options)
    assert JOB_READERS["suggest_probe"](Service(Solver(CATALOG)), request).load is load
