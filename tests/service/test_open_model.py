"""Possible secrets, the exported model and a forced CP-SAT, through a socket."""

import random
from dataclasses import replace

import pytest

from nextprobe import BadRequestError
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.service import Service
from nextprobe_solver import Catalog, Engine, Limits, Solver
from support.params import NO_TABLE, params_with

LARGE = {"length": 20, "alphabet_size": 10}


def texts(codes):
    return [code.text for code in codes]


def test_they_narrow_the_secrets_and_leave_the_probes(client):
    possible = ["0000", (1, 1, 1, 1), "2222", "3333", "0000"]
    advice = client.suggest_probe("mastermind", possible_secrets=possible)
    [best] = advice.suggestions
    assert (advice.candidate_count.value, advice.proven_optimal) == (4, True)
    assert (best.is_candidate, best.expected_probes) == (False, 2.25)


@pytest.mark.parametrize("game", ["mastermind", "bulls-and-cows", "wordle"])
def test_no_book_or_recorded_opening_answers_for_them(client, game):
    secret = "moist" if game == "wordle" else "5432"
    advice = client.suggest_probe(game, possible_secrets=[secret])
    assert texts(each.probe for each in advice.suggestions) == [secret.upper()]


def test_no_answer_or_page_token_is_shared_between_two_lists(client):
    first = client.list_candidates("mastermind", possible_secrets=["0123", "0000"], page_size=1)
    token = {"page_token": first.next_page_token}
    same = client.list_candidates("mastermind", possible_secrets=["0000", "0123", "0000"], **token)
    assert texts([*first.candidates, *same.candidates]) == ["0000", "0123"]
    for other in ["0000", "0124"], None:
        with pytest.raises(BadRequestError, match="page_token"):
            client.list_candidates("mastermind", possible_secrets=other, **token)
    for word in "MOIST", "CRANE":
        assert texts(client.list_candidates("wordle", possible_secrets=[word]).candidates) == [word]


@pytest.mark.parametrize("engine", [None, "table", "cp-sat"])
def test_on_a_large_board_they_are_counted_exactly(client, engine):
    rng = random.Random(0)
    possible = [[rng.randrange(10) for _ in range(20)] for _ in range(200)]
    rules = LARGE | {"secret_constraints": ["p1 > 0"]}
    page = client.list_candidates(
        None, ["0" * 20 + "=2,0"], rules=rules, possible_secrets=possible, engine=engine
    )
    expected = sorted(code for code in possible if code.count(0) == 2 and code[0])
    assert [list(code.symbols) for code in page.candidates] == expected != []
    assert page.candidate_count == pb.Count(value=len(expected), precision=pb.PRECISION_EXACT)
    assert page.engine == (pb.ENGINE_CP_SAT if engine == "cp-sat" else pb.ENGINE_TABLE)


def test_a_check_says_when_they_are_at_fault(client):
    check = client.check_notebook("mastermind", ["0011=1,1", "5555=0,0"], possible_secrets=["2222"])
    assert (check.conflict_rows, check.conflict_possible_secrets) == ([1], True)
    assert check.state_message.startswith("None of the possible secrets fits row 1.")
    check = client.check_notebook("mastermind", secret="0123", possible_secrets=["2222"])
    assert check.verdict == pb.VERDICT_INVALID
    assert check.state_message == "The secret 0123 is not among the possible secrets."


def test_one_that_the_game_cannot_hide_is_left_out_with_a_warning(client):
    known = {"possible_secrets": ["0011", "0123"]}
    page = client.list_candidates("bulls-and-cows", **known)
    assert texts(page.candidates) == ["0123"]
    assert "0011 is not among this game's secrets" in page.warnings[0]
    assert client.read_notebook("bulls-and-cows", **known).warnings == page.warnings


def test_one_that_the_lexicon_lacks_is_played_once_no_other_fits(client):
    known = {"possible_secrets": ["moist", "zqxjk"]}
    advice = client.suggest_probe("wordle", ["moist=BBBBB"], **known)
    assert advice.state == pb.NOTEBOOK_STATE_NOT_IN_WORD_LIST
    assert advice.suggestions[0].probe.text == "ZQXJK"
    page = client.list_candidates("wordle", known_words=["zqxjk"], **known)
    assert texts(page.candidates) == ["MOIST", "ZQXJK"]


@pytest.mark.parametrize(
    ("possible", "field"),
    [
        (["0123", "012"], "[1]"),
        ([[0, 1, 2, 6]], "[0]"),
        ([pb.Code()], "[0]"),
        ([pb.Code(text="0123", symbols=[0, 1, 2, 4])], "[0]"),
        ("0123", ""),
        ([], ""),
    ],
)
def test_a_bad_list_is_refused_with_its_place(client, possible, field):
    with pytest.raises(BadRequestError) as raised:
        client.suggest_probe("mastermind", possible_secrets=possible)
    assert raised.value.field == f"notebook.possible_secrets{field}"


def test_too_many_are_refused_before_any_is_read():
    service = Service(Solver(Catalog(limits=Limits(max_words=2))))
    notebook = pb.Notebook(game={"name": "mastermind"}, possible_secrets=[{}] * 3)
    with pytest.raises(BadRequestError, match="possible_secrets: there are more than 2,"):
        service.deduce_facts(pb.DeduceFactsRequest(notebook=notebook))


def test_a_model_of_several_boards_needs_its_board(client):
    with pytest.raises(BadRequestError, match=r"^board: missing"):
        client.export_model("mastermind", rules={"boards": 2})
    exported = client.export_model("mastermind", ["0011=1,1/0,2"], rules={"boards": 2}, board=2)
    assert b"row 1: 0011=0,2" in exported.model


def test_a_forced_cp_sat_never_calls_the_sampler(catalog, monkeypatch):
    monkeypatch.delattr("nextprobe_solver.engines.sampler.engine.draw_pool")
    rules = {"distinct_probe_symbols": True}
    notebook = catalog.notebook(catalog.game("mastermind", rules=rules), ["0123=1,1"])
    cpsat = replace(NO_TABLE.engines.cpsat, max_candidates=50)
    params = replace(NO_TABLE, engines=replace(NO_TABLE.engines, cpsat=cpsat))
    solver = Solver(catalog, params=params)
    page = solver.list_candidates(notebook, engine=Engine.CP_SAT)
    advice = solver.suggest_probe(notebook, engine=Engine.CP_SAT)
    assert page.engine is advice.engine is Engine.CP_SAT
    assert page.candidates == Solver(catalog).list_candidates(notebook).candidates
    assert (advice.candidate_count.precision, len(advice.suggestions)) == ("at-least", 1)


def test_a_forced_cp_sat_counts_fewer_where_each_candidate_costs_more(catalog):
    notebook = catalog.notebook(catalog.game(rules=LARGE), ["0" * 20 + "=2,0"])
    solver = Solver(catalog, params=params_with(engines={"cpsat": {"max_counted_cells": 6_000}}))
    page = solver.list_candidates(notebook, engine=Engine.CP_SAT, page_size=1)
    assert (page.engine, page.candidate_count.value) == (Engine.CP_SAT, 30)
    assert page.candidates == ((0, 0) + (1,) * 18,)
