import pytest

from nextprobe_server.jobs import Load, _load_of
from nextprobe_solver import Catalog, Notebook

CATALOG = Catalog()


@pytest.mark.parametrize("game", CATALOG.games(), ids=lambda game: game.name)
def test_a_built_in_game_is_short(game):
    assert _load_of(Notebook(CATALOG.game(game.name))) is Load.SHORT


@pytest.mark.parametrize(
    "rules",
    [
        {"length": 16, "alphabet_size": 2},
        {"length": 8, "alphabet_size": 4, "feedback_kind": "marks"},
        {"words": {"secrets": ["abcdefghijklmnop"]}, "feedback_kind": "counts"},
    ],
)
def test_a_small_game_with_slow_feedback_is_long(rules):
    assert _load_of(Notebook(CATALOG.game(rules=rules))) is Load.LONG
