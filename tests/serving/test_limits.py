"""The limits on a request: that each can be set, and that it is checked before other reading."""

from contextlib import contextmanager
from itertools import islice, product

import pytest
from grpc import StatusCode

from nextprobe import NextprobeError
from nextprobe.connection import Connection
from nextprobe.v1 import solver_pb2 as pb
from support.programs import SCRIPTS, address_once_serving, started

ROW = {"probe": {"text": "0011"}, "feedback": {"text": "1,1"}}
LOWERED = {
    "length": 6,
    "alphabet-size": 27,
    "rows": 2,
    "words": 3,
    "word-length": 4,
    "suggestions": 2,
    "batch-size": 2,
    "page-size": 7,
    "message-bytes": 300,
}
RAISED = {
    "words": 200_001,
    "suggestions": 101,
    "batch-size": 1_001,
    "page-size": 10_001,
    "message-bytes": 2**24 + 100,
}


@contextmanager
def serving(limits, *options):
    flags = [f"--max-{name}={value}" for name, value in limits.items()]
    command = SCRIPTS / "nextprobe", "serve", "--port=0", "--no-call-log", *flags, *options
    with started(*command) as process, Connection(address_once_serving(process)) as connection:
        yield connection


@pytest.fixture(scope="module")
def lowered(server, tmp_path_factory):
    """Its game file is larger than any request may be."""
    games = tmp_path_factory.mktemp("games")
    (games / "coins.toml").write_text(
        f"format = 1\n{'#' * 400}\n[rules]\nlength = 2\nalphabet_size = 2"
    )
    with serving(LOWERED, f"--games={games}") as connection:
        yield connection


def suggest(name="mastermind", rules=None, limit=0, **parts):
    notebook = {"game": {"name": name, "rules": rules}, **parts}
    return pb.SuggestProbeRequest(notebook=notebook, limit=limit, effort=pb.EFFORT_QUICK)


def words(count, length=4):
    return list(map("".join, islice(product("abcdefghijklmnopqrstuvwxyz", repeat=length), count)))


def listed(count, length=4):
    return suggest("", {"words": {"secrets": words(count, length)}})


def batch(count):
    return pb.BatchSuggestProbesRequest(requests=[suggest("chess")] * count)


def refusal(call, request):
    with pytest.raises(NextprobeError) as raised:
        call(request)
    return raised.value


SIZED = {
    "length": (6, lambda n: suggest(rules={"length": n, "alphabet_size": 2})),
    "alphabet_size": (27, lambda n: suggest(rules={"length": 1, "alphabet_size": n})),
    "alphabet": (27, lambda n: suggest(rules={"length": 1, "alphabet": words(n)})),
    "rows": (2, lambda n: suggest(rows=[ROW] * n)),
    "words": (3, listed),
    "secrets[0]": (4, lambda n: listed(1, n)),
    "rules.length": (4, lambda n: suggest("word-guess", {"length": n})),
    "notebook": (3, lambda n: suggest("word-guess", {"length": 4}, known_words=words(n))),
    "limit": (2, lambda n: suggest(limit=n)),
}


@pytest.mark.parametrize("field", SIZED)
def test_a_lowered_limit_can_be_reached_but_not_passed(lowered, field):
    most, request = SIZED[field]
    assert lowered.suggest_probe(request(most)).suggestions
    error = refusal(lowered.suggest_probe, request(most + 1))
    assert error.code is StatusCode.INVALID_ARGUMENT
    assert error.field.endswith(field)
    assert f" {most}" in error.message


def test_the_limits_on_batches_pages_and_messages_can_be_lowered(lowered):
    assert len(lowered.batch_suggest_probes(batch(2)).results) == 2
    assert "at most 2;" in refusal(lowered.batch_suggest_probes, batch(3)).message
    page = lowered.list_candidates(pb.ListCandidatesRequest(notebook=suggest().notebook))
    assert len(page.candidates) == 7
    error = refusal(lowered.suggest_probe, suggest("a" * 300))
    assert (error.code, "300" in error.message) == (StatusCode.RESOURCE_EXHAUSTED, True)


def test_limits_can_be_raised(server):
    with serving(RAISED) as raised:
        request = pb.ListCandidatesRequest(notebook=listed(200_001).notebook, page_size=10**6)
        page = raised.list_candidates(request)
        assert (len(page.candidates), page.candidate_count.value) == (10_001, 200_001)
        assert "200,001 in" in refusal(raised.suggest_probe, listed(200_002)).message
        many = suggest(
            rules={"words": {"secrets": words(101)}, "alphabet": words(26, 1)}, limit=101
        )
        many.strategy = pb.STRATEGY_KNUTH
        assert len(raised.suggest_probe(many).suggestions) == 101
        assert len(raised.batch_suggest_probes(batch(1_001)).results) == 1_001
        assert refusal(raised.suggest_probe, suggest("a" * 2**24)).field == "notebook.game.name"


@pytest.mark.parametrize(
    ("parts", "field"),
    [
        ({"rows": [{}] * 257}, "notebook.rows"),
        ({"rows": [{}, {"probe": {"symbols": [0] * 33}}]}, "notebook.rows[1].probe"),
        ({"rows": [{"probe": {"text": "a" * 2049}}]}, "notebook.rows[0].probe"),
        ({"rows": [{"feedback": {"marks": [1] * 33}}]}, "notebook.rows[0].feedback.marks"),
        ({"rows": [{"feedback": {"text": "G" * 2049}}]}, "notebook.rows[0].feedback"),
        ({"known_words": [""] * 200_001}, "notebook"),
        ({"rejected_words": ["a"], "known_words": ["a", "a" * 17]}, "notebook.known_words[1]"),
    ],
)
def test_a_limit_is_checked_before_the_word_list_is_spelled(connection, parts, field):
    request = suggest("wordle", {"words": {"secrets": ["tr4de"]}}, **parts)
    assert refusal(connection.suggest_probe, request).field == field


def test_a_word_is_measured_without_its_spaces_and_with_its_accents_composed(connection):
    request = suggest("", {"words": {"secrets": [" " * 20 + "e\u0301" * 16]}})
    assert connection.suggest_probe(request).suggestions[0].probe.text == "É" * 16
