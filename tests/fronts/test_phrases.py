"""A message marks the fields that it names, and each front puts its own names there."""

import pickle

import pytest

from nextprobe import BadRequestError, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import option_terms
from nextprobe_server.serving.web import tool_terms
from nextprobe_server.serving.web.tool_answers import answer_of
from nextprobe_solver.base.phrases import Phrase, joined, named, phrased, phrases_of, setting

CONFLICT = ["0011=0,0", "0012=3,0"]
OFFER = "To go on with one wrong row allowed, "


def refusal(client, game, rows=(), **options):
    with pytest.raises(BadRequestError) as raised:
        client.list_candidates(game, rows, **options)
    return raised.value


def test_phrases_survive_joining_and_another_process():
    text = joined("; ", ["no", phrased("see ", named("a.b")), setting("c", 0)])
    assert text == "no; see a.b; set c to 0"
    marked = [each for each in phrases_of(pickle.loads(pickle.dumps(text))) if each.field]
    assert marked == [Phrase("a.b", "a.b"), Phrase("set c to 0", "c", "0")]


@pytest.mark.parametrize(
    ("game", "rules", "option", "argument"),
    [
        ("fibble", {"lies": {"max_wrong_rows": 1}}, "give --false-marks 0", "put marks_per_row in"),
        ("fibble", {"probe_rule": "consistent"}, "give --probe-rule any", "set probe_rule to any"),
        ("fibble", {"feedback_kind": "total"}, "but --feedback-kind is", "but feedback_kind is"),
        ("codebreaker", {"length": 7}, "give --no-distinct-secret-symbols", "in turn_off"),
        ("codebreaker", {"boards": 2}, "--scoring without LOSS", "put scoring in turn_off"),
        ("wordle", {"words": {"weights": [1]}}, "and the secrets 0", "and the words 0"),
    ],
)
def test_each_front_names_the_rules_of_an_error_itself(client, game, rules, option, argument):
    error = refusal(client, game, rules=rules)
    assert error.message == f"{error.field}: {error.problem}"
    assert option in option_terms.error_text(error)
    assert argument in tool_terms.error_text(error, {})
    assert pickle.loads(pickle.dumps(error)).phrases == error.phrases
    (in_batch,) = client.batch_suggest_probes(game, [[]], rules=rules)
    assert in_batch.phrases == error.phrases


def test_a_players_text_is_never_taken_for_a_field(client):
    error = refusal(client, "mastermind", ["set lies.max_wrong_rows to 1"])
    assert error.reason == "not-a-row"
    for text in option_terms.error_text(error), tool_terms.error_text(error, {}):
        assert "'set lies.max_wrong_rows to 1' is not a row" in text


def test_the_longest_problem_arrives_whole(client):
    error = refusal(client, "mastermind", ["🟥" * 300 + "=" + "🟥" * 300])
    assert error.message.endswith(error.problem)
    assert error.phrases


@pytest.mark.parametrize(
    "ask", ["suggest_probe", "list_candidates", "check_notebook", "deduce_facts", "review_notebook"]
)
def test_an_offer_is_data_in_every_answer(client, ask):
    response = getattr(client, ask)("mastermind", CONFLICT)
    assert "".join(each.text for each in response.state_phrases) == response.state_message
    offer = [each for each in response.state_phrases if each.is_offer]
    assert [(each.field, each.value) for each in offer if each.field] == [
        ("lies.max_wrong_rows", "1")
    ]
    assert option_terms.state_text(response).endswith(f"{OFFER}give --max-wrong-rows 1.")
    assert answer_of(response)["state_message"].endswith(f"{OFFER}set max_wrong_rows to 1.")
    assert not getattr(client, ask)("mastermind", CONFLICT[:1]).state_phrases


@pytest.mark.parametrize("ask", ["suggest_probe", "check_notebook", "review_notebook"])
def test_an_offer_is_data_on_several_boards(client, ask):
    rows = ["0011=0,0/0,0", "0012=0,0/3,0"]
    response = getattr(client, ask)("mastermind", rows, rules={"boards": 2})
    assert option_terms.state_text(response).startswith("Board 2: ")
    assert option_terms.state_text(response).endswith(f"{OFFER}give --max-wrong-rows 1.")


def test_an_offer_is_data_where_a_position_gets_no_grades(client):
    (result,) = client.grade_probes([requests.position("mastermind", CONFLICT, ["0000"])]).results
    expected = pb.Phrase(
        text="set lies.max_wrong_rows to 1", field="lies.max_wrong_rows", value="1", is_offer=True
    )
    assert expected in result.error.phrases
