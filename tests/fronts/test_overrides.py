"""An override changes only what it names, in every built-in game and through every front."""

import json

import pytest
from google.protobuf.json_format import MessageToDict

from nextprobe import BadRequestError, requests
from nextprobe.rpcs import RPCS
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, notebook_options
from nextprobe_server.cli.grade_records import to_position
from nextprobe_server.cli.program import run
from nextprobe_server.conversion import to_game
from nextprobe_server.responses import explicit_rules
from nextprobe_server.serving.web.json_requests import read_request
from nextprobe_server.serving.web.tool_arguments import to_request
from nextprobe_solver import Catalog, InputError, Lies, Limits
from support.fronts import FRONTS

CATALOG = Catalog()
GAMES = [game.name for game in CATALOG.games()]
FIBBLE_ROW = ["trade=BYBBG"]

# Each change has its rules, its options and its arguments for a tool.
CHANGES = [
    ({"length": 4}, "--length=4", {}),
    ({"alphabet_size": 7}, "--alphabet-size=7", {}),
    ({"alphabet": list("ABCDEFG")}, "--alphabet=ABCDEFG", {}),
    ({"feedback_kind": "marks"}, "--feedback-kind=marks", {}),
    (
        {"custom_feedback": {"counts": [{"name": "n", "when": "probe>secret"}]}},
        "--custom-count=n:probe>secret",
        {},
    ),
    ({"distinct_secret_symbols": True}, "--distinct-secret-symbols", {}),
    (
        {"distinct_secret_symbols": False},
        "--no-distinct-secret-symbols",
        {"turn_off": ["distinct_secret_symbols"]},
    ),
    ({"distinct_probe_symbols": True}, "--distinct-probe-symbols", {}),
    (
        {"distinct_probe_symbols": False},
        "--no-distinct-probe-symbols",
        {"turn_off": ["distinct_probe_symbols"]},
    ),
    ({"probe_rule": "consistent"}, "--probe-rule=consistent", {}),
    ({"max_probes": 3}, "--max-probes=3", {}),
    ({"max_probes": 0}, "--max-probes=0", {"turn_off": ["max_probes"]}),
    (
        {"scoring": {"last_probe_points": 5, "points_per_spare_probe": 1}},
        "--scoring=5,1",
        {"last_probe_points": 5, "points_per_spare_probe": 1},
    ),
    ({"scoring": {}}, "--scoring=0,0", {"turn_off": ["scoring"]}),
    ({"secret_constraints": ["p1 != p2"]}, "--secret-constraint=p1 != p2", {}),
    ({"probe_constraints": ["p1 != p2"]}, "--probe-constraint=p1 != p2", {}),
    ({"lies": {"max_wrong_rows": 0}}, "--max-wrong-rows=0", {"turn_off": ["max_wrong_rows"]}),
    ({"lies": {"max_wrong_rows": 1}}, "--max-wrong-rows=1", {"max_wrong_rows": 1}),
    ({"lies": {"marks_per_row": 0}}, "--false-marks=0", {"turn_off": ["marks_per_row"]}),
    ({"lies": {"marks_per_row": 2}}, "--false-marks=2", {"marks_per_row": 2}),
    ({"boards": 3}, "--boards=3", {}),
    ({"ignore_accents": True}, "--ignore-accents", {}),
    ({"same_symbols": ["AÄ"]}, "--same-symbols=AÄ", {}),
]
DEFAULTS = {
    "alphabet": [],
    "feedback_kind": "FEEDBACK_KIND_UNSPECIFIED",
    "probe_rule": "PROBE_RULE_UNSPECIFIED",
    "words": {"secrets": [], "extra_probes": [], "weights": [], "text": ""},
    "secret_constraints": [],
    "probe_constraints": [],
    "lies": {},
    "same_symbols": [],
    "scoring": None,
}


def flat_rules(game):
    """Maps each rule to its value, with each kind of lie apart."""
    rules = MessageToDict(explicit_rules(game), preserving_proto_field_name=True)
    return rules.pop("lies") | rules


def resolved(message):
    try:
        return flat_rules(to_game(CATALOG, message, words_optional=True))
    except InputError as error:
        return error.field


class Read(BaseException):
    """Ends a command once it has read its game."""


def from_command(monkeypatch, *line):
    def stop(*arguments):
        raise Read(game_options.requested_game(*arguments))

    monkeypatch.setattr(notebook_options, "requested_game", stop)
    with pytest.raises(Read) as read:
        run(["candidates", *line])
    return read.value.args[0]


def test_the_changes_cover_every_rule():
    named = {name for rules, _, _ in CHANGES for name in rules}
    assert named | {"words"} == set(pb.Rules.DESCRIPTOR.fields_by_name)


def game_of(record, default):
    """Give the game that a record of `grade` is graded in."""
    position, _ = to_position(record, default)
    return position.notebook.game if position.notebook.HasField("game") else default


@pytest.mark.parametrize(("rules", "option", "arguments"), CHANGES, ids=[x[1] for x in CHANGES])
def test_a_change_leaves_every_other_rule_of_every_game(rules, option, arguments, monkeypatch):
    named = set(rules.get("lies", rules))
    if named & {"alphabet", "alphabet_size"}:
        named = {"alphabet", "alphabet_size"}
    if named & {"feedback_kind", "custom_feedback"}:
        named = {"feedback_kind", "custom_feedback"}
    if rules == {"max_probes": 0}:
        named.add("scoring")  # Points count from the last probe.
    from_option = from_command(monkeypatch, "mastermind", option).rules
    accepted = 0
    for name in GAMES:
        message = requests.game(name, rules=rules)
        body = json.dumps({"game": MessageToDict(message)}).encode()
        tool = to_request(RPCS["GeneratePuzzles"], {"game": name} | (arguments or rules), Limits())
        record = {"game": name, "rules": rules, "rows": [], "probes": []}
        messages = [
            pb.Game.FromString(message.SerializeToString()),
            read_request("GeneratePuzzles", body, Limits()).game,
            pb.Game(name=name, rules=from_option),
            tool.game,
            game_of(record, pb.Game()),
        ]
        try:
            changed = flat_rules(CATALOG.game(name, rules=rules, words_optional=True))
        except InputError as error:
            changed = error.field
        else:
            accepted += 1
            own = flat_rules(CATALOG.game(name, words_optional=True))
            assert {key for key in own | changed if own.get(key) != changed.get(key)} <= named, name
            assert rules.get("lies", {}).items() <= changed.items()
        assert [resolved(each) for each in messages] == [changed] * len(messages), name
    assert accepted


@pytest.mark.parametrize("name", GAMES)
def test_defaults_leave_a_game_as_it_is(name):
    record = {"game": name, "round": 0, "rules": DEFAULTS, "rows": [], "probes": []}
    message = game_of(record, pb.Game())
    assert to_game(CATALOG, message) == CATALOG.game(name)
    nothing = dict.fromkeys(pb.Rules.DESCRIPTOR.fields_by_name)
    for rules in nothing, {"lies": {}, "words": {}, "alphabet": [], "secret_constraints": []}:
        assert CATALOG.game(name, 0, rules) == CATALOG.game(name)


def test_a_records_defaults_leave_the_options_as_they_are():
    rules = {name: value for change, _, _ in CHANGES for name, value in change.items()}
    options = requests.game("mothfolio", round=2, rules=rules, words=["abcd"])
    record = {"game": "", "round": 0, "rules": DEFAULTS, "rows": [], "probes": []}
    assert game_of(record, options) == options
    record["rules"] = {"lies": {"max_wrong_rows": 0}}
    assert game_of(record, options).rules.lies.marks_per_row == 2


def test_an_option_leaves_the_other_rules_of_a_notebook_file(tmp_path, monkeypatch):
    rules = {"length": 3, "alphabet": list("XYZW"), "lies": {"marks_per_row": 1}}
    file = tmp_path / "game.json"
    file.write_text(json.dumps({"rules": rules, "rows": []}))
    options = f"--notebook={file}", "--max-wrong-rows=0", "--alphabet-size=3"
    changed = from_command(monkeypatch, *options).rules
    assert (changed.length, changed.alphabet, changed.lies.marks_per_row) == (3, list("XYZ"), 1)


def test_fibble_keeps_its_lie_through_grpc(client):
    def count(**lies):
        page = client.list_candidates("fibble", FIBBLE_ROW, rules={"lies": lies})
        return page.candidate_count.value

    def truthful(marks):
        return client.list_candidates("wordle", [f"trade={marks}"]).candidate_count.value

    shown = "BYBBG"
    truths = {shown[:at] + mark + shown[at + 1 :] for at in range(5) for mark in "GYB"} - {shown}
    assert count(max_wrong_rows=0) == count() == sum(map(truthful, truths))
    assert count(marks_per_row=0) == truthful(shown)
    assert count(marks_per_row=0, max_wrong_rows=1) > count()


@pytest.mark.parametrize("front", FRONTS)
def test_fibble_keeps_its_lie_or_names_both_fields(fronts, front):
    def ask(**lies):
        return fronts.candidates(front, "fibble", {"lies": lies}, FIBBLE_ROW)

    assert (
        ask(max_wrong_rows=0).candidates
        == fronts.candidates("library", "fibble", rows=FIBBLE_ROW).candidates
    )
    error = ask(max_wrong_rows=1).error
    names = [("max_wrong_rows", "marks_per_row"), ("--max-wrong-rows", "--false-marks")]
    assert any(first in error and second in error for first, second in names)


def test_a_stage_states_all_of_its_lies(tmp_path):
    (tmp_path / "liar.toml").write_text(
        'format = 1\n[rules]\nlength = 2\nalphabet_size = 3\nfeedback_kind = "marks"\n'
        "lies = { marks_per_row = 1 }\n"
        "[[stages]]\nlast_round = 1\nrules = { lies = { max_wrong_rows = 1 } }\n"
        "[[stages]]\nlast_round = 2\nrules = { length = 3 }\n"
    )
    catalog = Catalog(tmp_path)
    assert catalog.game("liar", 1).rules.lies == Lies(max_wrong_rows=1)
    assert catalog.game("liar", 1, {"lies": {"marks_per_row": 0}}).rules.most_wrong_rows == 1
    assert catalog.game("liar", 2).rules.lies == Lies(marks_per_row=1)


@pytest.mark.parametrize("words", [{"secrets": []}, {"secrets": (), "extra_probes": ["crane"]}])
@pytest.mark.parametrize("name", ["wordle", "nerdle", "mastermind", ""])
def test_an_empty_list_of_secrets_is_refused(name, words):
    problem = r"rules\.words\.secrets: \[\] is not a list of at least one word"
    with pytest.raises(InputError, match=problem):
        CATALOG.game(name, rules={"words": words})
    with pytest.raises(BadRequestError, match=problem):
        requests.game(name, rules={"words": words})
