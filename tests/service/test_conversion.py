"""Answers and messages pair by name, so a misspelt name must not leave a field unset for ever."""

from enum import Enum

import pytest

import nextprobe_solver
from nextprobe import requests
from nextprobe.rpcs import RPCS
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.conversion import to_enum
from nextprobe_server.responses import from_enum
from nextprobe_server.service import Service

NOT_SHOWN = {
    "Rules.words",  # ListGames leaves the word lists out.
    "SuggestProbeResult.error",
    "GradeProbesResult.error",
    "GradeProbesResult.cut_short",
    "Row.text",
    # The notebook of a puzzle or of a refereed game has none of these.
    *(f"Notebook.{name}" for name in ("known_words", "constraints", "possible_secrets")),
    *(f"{rpc.response.DESCRIPTOR.name}.cut_short" for rpc in RPCS.values()),
}
"""The examples do not reach these fields. Failures and deadlines have tests of their own."""


def declared(kind):
    for field in kind.fields:
        if (name := f"{kind.name}.{field.name}") not in NOT_SHOWN:
            yield name
            yield from declared(field.message_type) if field.message_type else ()


def filled(message):
    for field, value in message.ListFields():
        yield f"{message.DESCRIPTOR.name}.{field.name}"
        if field.message_type:
            for each in value if field.is_repeated else [value]:
                yield from filled(each)


def examples(service):
    pegs, wordle = requests.game("codebreaker"), requests.game("wordle")
    words = requests.game("wordle", words=["wedge", "hedge", "ledge", "trade"])
    yield service.list_games(pb.ListGamesRequest())
    yield service.compute_feedback(requests.compute_feedback(pegs, "RGBY", "RRGB"))
    jotto = requests.game("mastermind", rules={"feedback_kind": "total"})
    yield service.compute_feedback(requests.compute_feedback(jotto, "0123", "3210"))
    yield service.compute_feedback(requests.compute_feedback("wordle-peaks", "spine", "mango"))
    high = {"custom_feedback": {"counts": [{"name": "high", "when": "probe > secret"}]}}
    yield service.read_notebook(requests.read_notebook("mastermind", rules=high))
    yield service.list_candidates(requests.list_candidates(pegs, page_size=1, order="likeliest"))
    yield service.check_notebook(requests.check_notebook(wordle, ["dodge=YBGGG"], secret="wedge"))
    boards = {"rules": {"length": 2, "boards": 2}, "include_parts": True}
    yield service.suggest_probe(requests.suggest_probe("mastermind", **boards))
    two = requests.game("mastermind", rules={"length": 2, "boards": 2})
    yield service.review_notebook(requests.review_notebook(two, ["01=1,0/0,0"]))
    yield service.check_notebook(requests.check_notebook(two, ["01=1,0/1,1"]))
    guessed = ["crane=BYBBG", "moist=BBBBB"]
    yield service.list_candidates(requests.list_candidates(wordle, guessed))
    yield service.review_notebook(requests.review_notebook(wordle, guessed))
    guessed = [f"{row}/{row[-5:]}" for row in guessed]
    yield service.suggest_probe(requests.suggest_probe("dordle", guessed, include_parts=True))
    position = requests.position(words, ["dodge=BBGGG"], ["hedge", "zzzzz"])
    yield service.grade_probes(requests.grade_probes([position]))
    known = {"rows": ["0011=0,0"], "constraints": ["p1 == 0"]}
    yield service.check_notebook(requests.check_notebook("mastermind", **known))
    yield service.deduce_facts(requests.deduce_facts(pegs, constraints=["p1 != R"], explain=True))
    yield service.deduce_facts(requests.deduce_facts("mastermind", ["0011=0,0"], explain=True))
    listed = {"possible_secrets": ["0011", "2345"]}
    yield service.check_notebook(requests.check_notebook("mastermind", ["5555=3,0"], **listed))
    yield service.deduce_facts(requests.deduce_facts("mastermind", explain=True, **listed))
    yield service.export_model(requests.export_model("mothfolio"))
    rules = {"length": 2, "lies": {"max_wrong_rows": 1}}
    rules |= {"secret_constraints": ["p1 != 0"], "probe_constraints": ["p1 != 0"]}
    rules |= {"ignore_accents": True, "same_symbols": ["0O"]}
    yield service.generate_puzzles(requests.generate_puzzles("mothfolio", round=1, rules=rules))
    yield service.generate_puzzles(requests.generate_puzzles(wordle))
    yield service.read_notebook(requests.read_notebook(pegs))
    yield service.read_notebook(requests.read_notebook("dordle", text="crane BBBBB/BYBBG"))
    yield service.play_game(requests.play_game("word-guess", ["zzzzz"], round=2, give_up=True))
    for game, rows in [
        (pegs, ["RRGB=1,1", "RYOG=0,2"]),
        (pegs, ["RGBY=0,4", "YBGR=1,0"]),
        (words, ["dodge=BBGGG"] * 2),
        (requests.game("mothfolio", round=1), ["0012=1,1"]),
    ]:
        for method in "list_candidates", "check_notebook", "deduce_facts", "review_notebook":
            yield getattr(service, method)(getattr(requests, method)(game, rows))
        batch = requests.batch_suggest_probes([requests.suggest_probe(game, rows)])
        yield service.batch_suggest_probes(batch)


def test_every_field_of_every_response_is_set_in_some_answer(server):
    fields = {name for rpc in RPCS.values() for name in declared(rpc.response.DESCRIPTOR)}
    assert not fields - {name for response in examples(Service()) for name in filled(response)}


@pytest.mark.parametrize("name", pb.DESCRIPTOR.enum_types_by_name)
def test_an_enum_of_the_proto_has_the_members_of_the_solvers(name):
    kind = getattr(nextprobe_solver, name)
    assert issubclass(kind, Enum)
    # Only the test kit finds this fault, so no response holds it.
    sent = [
        member for member in kind if member is not nextprobe_solver.Fault.PEGS_IN_POSITION_ORDER
    ]
    assert sorted(map(from_enum, sent)) == getattr(pb, name).values()[1:]
    assert name == "Fault" or all(to_enum(kind, from_enum(member)) is member for member in kind)
