"""A suggestion's parts, beside those of the plain feedback function."""

import itertools
from collections import Counter

import pytest

from nextprobe import requests
from nextprobe_solver import Count, Effort, Precision, Row, Solver, Stop, Strategy, compute_feedback
from nextprobe_solver.questions.params import Params

SMALL = {"length": 3, "alphabet_size": 3}
MARKS = SMALL | {"feedback_kind": "marks"}
WORDS = {"secrets": ["abc", "cab", "bca", "abd", "xyz"], "weights": [1, 2, 3, 4, 5]}


@pytest.fixture(scope="module")
def solver(server):
    return Solver()


def advise(solver, rules, rows=(), name="", **options):
    notebook = solver.catalog.notebook(solver.catalog.game(name, rules=rules), rows)
    options = {"effort": Effort.QUICK, "include_parts": True} | options
    return notebook, solver.suggest_probe(notebook, **options)


def naive_parts(rules, probe, candidates):
    sizes = Counter()
    for secret in candidates:
        true = compute_feedback(rules.feedback_kind, secret, probe)
        if secret == probe or not rules.false_marks:
            sizes["won" if secret == probe else str(true)] += 1
            continue
        for shown in itertools.product("BYG", repeat=rules.length):
            if sum(a != b for a, b in zip(shown, str(true), strict=True)) == rules.false_marks:
                sizes["".join(shown).replace("GGG", "GGG,not-won")] += 1
    return sizes


@pytest.mark.parametrize(
    ("rules", "rows"),
    [
        (SMALL, []),
        (SMALL, ["001=1,?"]),
        (SMALL | {"feedback_kind": "in-place-only", "distinct_probe_symbols": True}, []),
        (SMALL | {"feedback_kind": "total"}, []),
        ({"words": WORDS, "feedback_kind": "total"}, []),
        (SMALL | {"lies": {"max_wrong_rows": 1}}, ["001=1,1", "122=0,1"]),
        (MARKS | {"lies": {"marks_per_row": 1}}, []),
        (MARKS | {"lies": {"marks_per_row": 2}}, ["001=B?G"]),
        (SMALL | {"boards": 3}, ["001=1,1/3,0/0,1"]),
        (SMALL | {"boards": 2, "feedback_kind": "total"}, ["001=2/3,won"]),
        (MARKS | {"boards": 2, "lies": {"marks_per_row": 1}}, ["001=BYG/BBB"]),
    ],
)
def test_parts_are_the_naive_ones_and_each_is_a_next_row(solver, client, rules, rows):
    notebook, advice = advise(solver, rules, rows, limit=2)
    sent = client.suggest_probe(
        None, rows, rules=rules, limit=2, effort="quick", include_parts=True
    )
    assert len(advice.suggestions) == 2
    for own, message in zip(advice.suggestions, sent.suggestions, strict=True):
        first = {part.board: part.feedback for part in reversed(message.parts)}
        for number, board in enumerate(notebook.each_board, 1 if notebook.boards else 0):
            listed = {
                "won" if Row(own.probe, p.feedback).wins else str(p.feedback): p.count
                for p in own.parts
                if p.board == number
            }
            left = () if board.is_won else solver.list_candidates(board).candidates
            expected = naive_parts(board.rules, own.probe, left)
            assert listed == {text: Count(size) for text, size in expected.items()}
        assert [p.count.value for p in message.parts] == [p.count.value for p in own.parts]
        for part in message.parts[:: len(message.parts) // 4 + 1] + message.parts[-2:]:
            feedbacks = first | {part.board: part.feedback}
            row = [feedbacks.get(n + 1) for n in range(len(notebook.boards))] or part.feedback
            after = [*rows, (message.probe, row)]
            page = client.list_candidates(None, after, rules=rules, board=part.board)
            assert not page.warnings
            if not notebook.rules.most_wrong_rows:
                assert page.candidate_count == part.count


def test_they_are_listed_only_on_request_and_only_of_candidates(solver):
    assert not advise(solver, SMALL, include_parts=False)[1].suggestions[0].parts
    words = {"secrets": ["abc"], "extra_probes": ["abd", "abe"]}
    _, advice = advise(solver, {"words": words}, ["abc=2,0"])
    assert (advice.status.state, advice.suggestions[0].parts) == ("not-in-word-list", ())


def test_a_guessed_dictionary_counts_its_words(solver):
    _, advice = advise(solver, None, ["trade=BYBBG"], "wordle")
    counts = [part.count for part in advice.suggestions[0].parts]
    assert Count(sum(count.value for count in counts)) == advice.candidate_count


@pytest.mark.parametrize(("kind", "precision"), [("counts", "estimate"), ("marks", "at-least")])
def test_the_parts_of_a_sample_say_so(solver, kind, precision):
    rules = {"length": 7, "alphabet_size": 9, "feedback_kind": kind}
    (best,) = advise(solver, rules, strategy=Strategy.ENTROPY)[1].suggestions
    *others, win = best.parts
    assert {part.count.precision for part in others} == {precision}
    assert (win.feedback.in_place, win.count) == (7, Count(1, Precision.EXACT))
    if precision == "estimate":
        assert sum(part.count.value for part in others) == pytest.approx(9**7, rel=0.01)


@pytest.mark.parametrize("rules", [SMALL, MARKS | {"lies": {"marks_per_row": 1}}])
def test_a_suggestion_has_all_its_parts_or_none(solver, rules):
    whole = advise(solver, rules, limit=3)[1].suggestions
    params = Params(max_parts=len(whole[0].parts) + len(whole[1].parts) - 1)
    _, advice = advise(Solver(params=params), rules, limit=3)
    assert [each.parts for each in advice.suggestions] == [whole[0].parts, (), ()]
    assert (
        "too many for one answer, so no parts are listed from suggestion 2"
        in advice.status.warnings[-1]
    )


def test_after_a_stop_only_the_best_has_parts(solver):
    advise(solver, SMALL, limit=3)
    (stop := Stop()).set()
    _, advice = advise(solver, SMALL, limit=3, stop=stop)
    assert [bool(each.parts) for each in advice.suggestions] == [True, False, False]
    assert advice.status.cut_short


def test_a_batch_has_them_too(client, connection):
    alone = connection.suggest_probe(requests.suggest_probe(None, rules=SMALL, include_parts=True))
    assert alone.suggestions[0].parts
    assert client.batch_suggest_probes(None, [[]], rules=SMALL, include_parts=True) == [alone]
