import grpc
import numpy as np
import pytest

from nextprobe import BadRequestError, requests
from nextprobe.v1 import solver_pb2 as pb

GAME = pb.Game(name="mastermind")
TYPED = pb.Row(probe=pb.Code(symbols=[0, 0, 1, 2]), feedback=pb.Feedback(in_place=0, elsewhere=1))
PAIR = pb.Row(probe=TYPED.probe, feedback=pb.Feedback(text="0,1"))


def written(probe, feedback):
    return pb.Row(probe=pb.Code(text=probe), feedback=pb.Feedback(text=feedback))


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("0012=1,1", pb.Row(text="0012=1,1")),
        ({"guess": "é", "marks": np.array([2, 0])}, pb.Row(text='{"guess": "é", "marks": [2, 0]}')),
        (("0012", "1,1"), written("0012", "1,1")),
        ((["red", "blue"], ["correct", "absent"]), written("red blue", "correct absent")),
        (([0, 0, 1, 2], (0, 1)), PAIR),
        ([(0, 0, 1, 2), [0, 1]], PAIR),
        ((np.array([0, 0, 1, 2], np.uint8), np.array([0, 1])), PAIR),
        ((TYPED.probe, TYPED.feedback), TYPED),
        (TYPED, TYPED),
        (("12", 0), pb.Row(probe=pb.Code(text="12"), feedback=pb.Feedback(text="0"))),
    ],
)
def test_forms_of_a_row(row, expected):
    assert list(requests.suggest_probe(GAME, iter([row])).notebook.rows) == [expected]


@pytest.mark.parametrize(
    "name", ["most-parts", "most_parts", "Most-Parts", "STRATEGY_MOST_PARTS", 5]
)
def test_forms_of_an_enum_value(name):
    assert requests.suggest_probe(GAME, strategy=name).strategy == pb.STRATEGY_MOST_PARTS


def test_rules_keep_zero_and_false_apart_from_unset():
    rules = {
        "length": None,
        "max_probes": 0,
        "distinct_secret_symbols": False,
        "feedback_kind": "in-place-only",
        "scoring": {},
    }
    assert requests.game("codebreaker", rules=rules).rules == pb.Rules(
        max_probes=0,
        distinct_secret_symbols=False,
        feedback_kind=pb.FEEDBACK_KIND_IN_PLACE_ONLY,
        scoring=pb.Scoring(),
    )


def test_a_game_is_a_name_or_a_message_that_the_options_override():
    game = requests.game("mothfolio", round=1, rules={"alphabet": ["a", "b"]})
    options = {"round": 2, "rules": {"alphabet": ["c", "d"]}}
    assert requests.deduce_facts(game, **options) == requests.deduce_facts("mothfolio", **options)
    assert game.round == 1


def test_every_field_of_a_notebook_is_an_option():
    options = set(requests.NotebookOptions.__annotations__)
    options -= set(requests.GameOptions.__annotations__)
    assert {"game", "rows", *options} == set(pb.Notebook.DESCRIPTOR.fields_by_name)


def test_words_are_the_secrets_and_leave_the_extra_probes():
    rules = {"words": {"secrets": ["old"], "extra_probes": ["too"]}}
    game = requests.game("wordle", rules=rules, words=("one", "two"))
    assert game.rules.words == pb.WordList(secrets=["one", "two"], extra_probes=["too"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"round": 2**31}, "game.round: 2147483648 is not a whole number of at most 32 bits"),
        ({"round": "5"}, "game.round: '5' is not a whole number"),
        ({"round": True}, "game.round: True is not a whole number"),
        ({"name": "\udc80"}, r"game.name: '\udc80' is not Unicode text"),
        ({"rules": [4, 6]}, "game.rules: [4, 6] is not a mapping"),
        ({"rules": {"pegs": 4}}, "game.rules: 'pegs' is not a field; the fields of Rules are"),
        ({"rules": {"alphabet": "RGBY"}}, "game.rules.alphabet: 'RGBY' is not a list"),
        ({"rules": {"distinct_probe_symbols": "no"}}, "game.rules.distinct_probe_symbols: 'no'"),
        ({"rules": {"probe_rule": "hard"}}, "game.rules.probe_rule: 'hard' is not one of any, re"),
        ({"words": "words.txt"}, "game.rules.words.secrets: 'words.txt' is not a list"),
        ({"words": ["one", 2]}, "game.rules.words.secrets[1]: 2 is not Unicode text"),
        ({"words": []}, "game.rules.words.secrets: [] is not a list of at least one word"),
    ],
)
def test_a_game_of_the_wrong_shape_is_refused(arguments, message):
    with pytest.raises(BadRequestError) as refusal:
        requests.game(**arguments)
    assert str(refusal.value).startswith(message)
    assert refusal.value.field == message.split(":")[0]
    assert refusal.value.code is grpc.StatusCode.INVALID_ARGUMENT


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("0012=1,1", "notebook.rows: '0012=1,1' is not a list"),
        (["0012=1,1", 3345], "notebook.rows[1] (row 2): 3345 is not PROBE=FEEDBACK"),
        ([{"guess": 1j}], "notebook.rows[0] (row 1): {'guess': 1j} is not PROBE=FEEDBACK"),
        ([(1234, "1,1")], "notebook.rows[0].probe.symbols (row 1): 1234 is not a list"),
        ([([0, 1.5], "1,1")], "notebook.rows[0].probe.symbols[1] (row 1): 1.5 is not a whole"),
    ],
)
def test_rows_of_the_wrong_shape_are_refused(rows, message):
    with pytest.raises(BadRequestError) as refusal:
        requests.list_candidates(GAME, rows)
    assert str(refusal.value).startswith(message)
