"""Candidates by likelihood, against a naive sort in exact fractions."""

import itertools
import random
from fractions import Fraction

import pytest

from nextprobe import NextprobeError, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.program import run
from nextprobe_server.serving.web.tool_answers import answer_of, candidates_text
from nextprobe_solver import InputError, Order, Solver, Stop
from support.engines import right_marks

WORDS = ["".join(word) for word in itertools.product("ABC", repeat=3)]
WEIGHTS = dict(zip(WORDS, random.Random(0).choices([0.1, 0.3, 2, 7], k=len(WORDS)), strict=True))
FEW = {"words": {"secrets": ["abide", "those", "trade"], "weights": [1, 1, 998]}}


def rules_with(**more):
    words = {"secrets": WORDS, "weights": list(WEIGHTS.values())}
    return {"feedback_kind": "marks", "words": words, **more}


def pages(client, *notebook, **options):
    listed, token = [], ""
    for size in itertools.cycle([1, 4, 3]):
        page = client.list_candidates(
            *notebook, order="likeliest", page_size=size, page_token=token, **options
        )
        listed += zip((code.text for code in page.candidates), page.chances, strict=True)
        if not (token := page.next_page_token):
            break
    return listed


def ranked(likelihood):
    masses = {word: Fraction(WEIGHTS[word]) * likelihood(word) for word in WORDS}
    order = sorted((word for word in WORDS if masses[word]), key=lambda w: (-masses[w], w))
    return [(word, pytest.approx(float(masses[word] / sum(masses.values())))) for word in order]


def lies_that_show(secret, probe, shown):
    true = right_marks(secret, probe)
    return (secret != probe) * sum(
        sum(map(str.__ne__, lie, true)) == 1
        and all(mark in ("?", told) for mark, told in zip(shown, lie, strict=True))
        for lie in itertools.product("GYB", repeat=3)
    )


@pytest.mark.parametrize("engine", ["table", "cp-sat"])
@pytest.mark.parametrize(
    ("rows", "rules", "likelihood"),
    [
        ([], {}, lambda word: 1),
        (["AAA=G??"], {}, lambda word: word[0] == "A" and word != "AAA"),
        (
            ["AAA=BBB", "BBB=BBB"],
            {"lies": {"max_wrong_rows": 1}},
            lambda word: word not in ("AAA", "BBB") and not {"A", "B"} <= set(word),
        ),
        (
            ["ABC=G??", "CAB=??Y"],
            {"lies": {"marks_per_row": 1}},
            lambda word: lies_that_show(word, "ABC", "G??") * lies_that_show(word, "CAB", "??Y"),
        ),
    ],
    ids=["weights", "unknown marks", "wrong rows", "false marks"],
)
def test_pages_join_into_the_naive_order(client, rows, rules, likelihood, engine):
    assert pages(client, None, rows, rules=rules_with(**rules), engine=engine) == ranked(likelihood)


def test_each_board_has_its_own_chances(client):
    options = {"rules": rules_with(boards=2), "board": 2}
    expected = ranked(lambda word: "A" not in word)
    assert pages(client, None, ["AAA=GBB/BBB"], **options) == expected
    codes = client.iter_candidates(None, ["AAA=GBB/BBB"], order="likeliest", page_size=3, **options)
    assert [code.text for code in codes] == [word for word, _ in expected]


def test_a_guessed_dictionary_agrees_with_the_facts(client):
    notebook = "wordle", ["trade=BGGBG"]
    listed = pages(client, *notebook)
    assert listed == sorted(listed, key=lambda pair: (-pair[1], pair[0])) != sorted(listed)
    for each in client.deduce_facts(*notebook).positions[0].possible:
        assert sum(c for word, c in listed if word[0] == each.name) == pytest.approx(each.chance)


def test_equal_chances_keep_the_usual_order(client):
    usual = client.list_candidates("mastermind", ["0011=1,2"])
    assert not usual.chances
    expected = [(code.text, 1 / 36) for code in usual.candidates]
    assert pages(client, "mastermind", ["0011=1,2"]) == expected


def test_a_large_board_divides_by_its_estimate(client):
    options = {"rules": {"length": 8, "alphabet_size": 8}, "page_size": 2}
    usual = client.list_candidates(None, ["00112233=1,2"], **options)
    page = client.list_candidates(None, ["00112233=1,2"], order="likeliest", **options)
    assert page.candidate_count.precision == pb.PRECISION_ESTIMATE
    assert page.candidates == usual.candidates
    assert page.chances == [1 / page.candidate_count.value] * 2


def test_unequal_chances_on_a_large_board_are_refused(client):
    rules = {"length": 8, "alphabet_size": 8, "feedback_kind": "marks"}
    rules["lies"] = {"marks_per_row": 1}
    with pytest.raises(NextprobeError, match=r"^order: .* too many to rank"):
        client.list_candidates(None, ["00112233=G???????"], rules=rules, order="likeliest")


@pytest.mark.parametrize(("first", "second"), [(None, "likeliest"), ("likeliest", None)])
def test_a_token_works_only_with_its_own_order(client, first, second):
    token = client.list_candidates("mastermind", order=first).next_page_token
    with pytest.raises(NextprobeError, match=r"^page_token: .* this notebook and order"):
        client.list_candidates("mastermind", order=second, page_token=token)


def test_the_library(catalog):
    rules = {"words": {"secrets": ["ab", "ba", "bb"], "weights": [1e308, 1.5e308, 1e308]}}
    notebook, solver = catalog.notebook(catalog.game(rules=rules)), Solver()
    page = solver.list_candidates(notebook, order=Order.LIKELIEST, after=(1, 0))
    assert (page.candidates, page.chances) == (((0, 1), (1, 1)), pytest.approx([2 / 7] * 2))
    with pytest.raises(InputError, match=r"^after: it is no candidate"):
        solver.list_candidates(notebook, order=Order.LIKELIEST, after=(0, 0))
    with pytest.raises(InputError, match=r"^order: 'best' is none of"):
        solver.list_candidates(notebook, order="best")


def test_a_stop_never_gives_a_wrong_order(catalog):
    notebook, stop = catalog.notebook(catalog.game("wordle"), ["trade=BBBBB"]), Stop()
    stop.set()
    stopped = Solver().list_candidates(notebook, order=Order.LIKELIEST, stop=stop)
    whole = Solver().list_candidates(notebook, order=Order.LIKELIEST)
    assert stopped.has_more
    assert stopped.candidates == whole.candidates[: len(stopped.candidates)]


def test_the_command_line_and_mcp_show_the_chances(connection, capsys, tmp_path):
    request = requests.list_candidates("wordle", rules=FEW, order="likeliest")
    *_, line = candidates_text(answer_of(connection.list_candidates(request)))
    assert line == "TRADE >99%, ABIDE 0.1%, THOSE 0.1%"
    (words := tmp_path / "words.txt").write_text("abide 1\nthose 1\ntrade 998\n")
    assert run(["candidates", "wordle", "--words", str(words), "--order", "likeliest"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[1:] == ["TRADE  99.8%", "ABIDE  0.1%", "THOSE  0.1%"]
