"""Probes that would be as good as any, or better, if only they were allowed."""

from nextprobe_solver import Solver

SOLVER = Solver()


def test_a_letter_that_was_shown_twice_is_used_twice():
    """EXBCD would tell the three candidates apart, but it has only one E."""
    words = {"secrets": ["eebaa", "eecaa", "eedaa"], "extra_probes": ["exbcd", "zzzee"]}
    game = SOLVER.catalog.game("wordle", rules={"words": words, "probe_rule": "reuse-hints"})
    advice = SOLVER.suggest_probe(SOLVER.catalog.notebook(game, ["zzzee=BBBYY"]), limit=5)
    assert {game.text(each.probe) for each in advice.suggestions} == {"EEBAA", "EECAA", "EEDAA"}
    assert advice.suggestions[0].outlook.worst_case_probes == 3


def test_a_repeated_row_is_not_the_best_probe_even_where_it_costs_nothing():
    """A win on the last probe earns no points here, so every last probe ties."""
    scoring = {"last_probe_points": 0, "points_per_spare_probe": 3}
    rules = {"length": 1, "alphabet_size": 3, "max_probes": 2, "scoring": scoring}
    notebook = SOLVER.catalog.notebook(SOLVER.catalog.game(rules=rules), ["0=0,0", "0=0,0"])
    row = SOLVER.review_notebook(notebook).rows[1]
    assert (row.legal, row.grade.regret) == (True, 0)
    assert row.best_probe in [(1,), (2,)]


def test_the_search_too_uses_twice_a_letter_that_will_be_shown_twice():
    """After ZZZEE, EXBCD is forbidden, so the four that are left must be tried one by one."""
    words = {"secrets": ["eebaa", "eecaa", "eedaa", "eefaa", "zzzee"], "extra_probes": ["exbcd"]}
    game = SOLVER.catalog.game("wordle", rules={"words": words, "probe_rule": "reuse-hints"})
    advice = SOLVER.suggest_probe(SOLVER.catalog.notebook(game), limit=6)
    outlooks = {game.text(each.probe): each.outlook for each in advice.suggestions}
    assert (outlooks["ZZZEE"].expected_probes, outlooks["ZZZEE"].worst_case_probes) == (3, 5)
