"""A grade depends on its position, its probe and the effort alone, and a cache changes nothing."""

import random

import pytest

from nextprobe_solver import Effort, PreconditionError, Solver, Stop
from nextprobe_solver.advice.search.resident import Resident
from nextprobe_solver.questions.cache import AnswerCache
from support.seeds import TIMES
from support.tiny_games import tiny_game
from support.varied_games import CATALOG, advice_params, lower_params


def assert_same_alone_and_in_groups(notebook, probes, rng, params=None, **options):
    def grades(solver, some):
        return {g.probe: g for g in solver.grade_probes(notebook, some, **options).grades}

    warm = Solver(CATALOG, params=params, threads=2)
    together = grades(warm, probes)
    other_group = rng.sample(probes, (len(probes) + 1) // 2)
    alone = rng.choice(probes)
    for some in other_group, [alone]:
        assert grades(Solver(CATALOG, params=params, threads=1), some).items() <= together.items()
        assert grades(warm, some).items() <= together.items()


def test_a_grade_is_the_same_alone_in_any_group_and_from_a_warm_solver():
    graded = 0
    for seed in range(60 * TIMES):
        rng = random.Random(f"groups {seed}")
        known, notebook = tiny_game(rng, plain_share=0.5)
        params = (
            lower_params(rng) if seed % 2 else advice_params(grade={"min_candidates_to_keep": 0})
        )
        try:
            assert_same_alone_and_in_groups(notebook, [*known.probes, *known.played], rng, params)
        except PreconditionError:
            continue
        graded += 1
    assert graded > 50 * TIMES


@pytest.mark.parametrize(
    ("game", "rules", "rows", "probes"),
    [
        ("codebreaker-hard", {}, ["RGBYO=1,1"], "RYYOP RRGGB KKKKK GRPPY"),
        ("mastermind", {"boards": 2}, ["0012=1,1/0,2"], "0345 0012 0000 1233"),
        ("mastermind", {"length": 7, "alphabet_size": 9}, ["0011223=1,1"], "0445567 0000000"),
        ("word-guess", {}, ["trade=BYBBG"], "curse nurse fuzzy zzzzz"),
    ],
)
def test_an_unproven_grade_does_not_depend_on_its_group(game, rules, rows, probes):
    notebook = CATALOG.notebook(CATALOG.game(game, rules=rules), rows)
    assert_same_alone_and_in_groups(notebook, probes.split(), random.Random(0), effort=Effort.QUICK)


def test_a_value_is_kept_for_another_group_and_for_a_mirror_image(monkeypatch):
    solver = Solver(CATALOG)
    notebook = CATALOG.notebook(CATALOG.game("mastermind"), ["0011=1,0"])
    first, second = solver.grade_probes(notebook, ["2233", "2222"]).grades
    monkeypatch.setattr(Resident, "value", None)
    again, mirrored = solver.grade_probes(notebook, ["2222", "5544"]).grades
    assert (again, mirrored.reward) == (second, first.reward)


def test_a_word_list_counts_once_and_is_let_go_with_its_last_answer(word_game):
    def game_of(letters):
        words = " ".join(f"{a}{b}{c}" for a in letters for b in letters for c in letters)
        return CATALOG.notebook(word_game(words, length=3))

    def is_kept(notebook, question):
        return cache.get(notebook, question, Stop(), lambda: False, lambda _: 0)

    def keep(notebook, question):
        cache.get(notebook, question, Stop(), lambda: True, lambda _: 0)

    cache = AnswerCache(200_000)
    first = game_of("abcdefghij")
    for question in range(20):
        keep(first, question)
    assert all(is_kept(first, question) for question in range(20))
    others = [game_of(f"abcdefghi{last}") for last in "klmnop"]
    for notebook in others:
        keep(notebook, 0)
    assert is_kept(others[-1], 0)
    assert not is_kept(others[0], 0)


def test_a_review_leaves_the_advice_on_a_contradiction_its_message():
    game = CATALOG.game("mastermind", rules={"boards": 2, "length": 2, "alphabet_size": 3})
    notebook = CATALOG.notebook(game, ["00=0,0/1,0", "11=0,0/1,0", "22=0,0/0,0", "12=0,0/0,1"])
    solver = Solver(CATALOG)
    solver.review_notebook(notebook)
    advice = solver.suggest_probe(notebook.first(3))
    assert "cannot all be right" in advice.status.message
    assert advice == Solver(CATALOG).suggest_probe(notebook.first(3))
