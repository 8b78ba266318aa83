import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from nextprobe import BadRequestError, Memory
from nextprobe.v1 import solver_pb2 as pb
from support.scripted import scripted

NOTHING = ((), ())
ENTRY = {"game": "wordle", "length": 5, "rejected_words": ["prose"], "known_words": ["trade"]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "memory.json"


@pytest.fixture(params=["in memory", "in a file"])
def memory(request, path):
    return Memory(path if request.param == "in a file" else None)


@pytest.fixture
def client(connect, server, memory):
    return connect(server.address, memory=memory)


@pytest.fixture
def candidates(client):
    return client.list_candidates


def texts(page):
    return {code.text for code in page.candidates}


def test_a_client_feeds_its_memory_and_sends_it(candidates, memory):
    candidates("Word_Guess", ["night=BGGGG"], rejected_words=[" LIGHT"], known_words=["qight"])
    assert memory.recall("word-guess") == (("light",), ("night", "qight"))
    assert texts(candidates("word-guess", ["eight=BGGGG"])) & {"LIGHT", "QIGHT"} == {"QIGHT"}


def test_advice_uses_the_memory_too(client):
    client.suggest_probe("word-guess", ["qzqzq=GGGGG"])
    (best,) = client.suggest_probe("word-guess", ["qzqza=GGGGB"]).suggestions
    assert best.probe.text == "QZQZQ"


def test_a_batch_gets_the_memory_and_feeds_it_with_what_was_answered(client, memory):
    memory.learn("word-guess", known_words=["qzqzq"])
    notebooks = [["qzqza=GGGGB"], ["night=BGGG"], ["eight=GGGGY"], ["right=GGGGG"]]
    advice, error, contradiction, _ = client.batch_suggest_probes("word-guess", notebooks)
    assert advice.suggestions[0].probe.text == "QZQZQ"
    assert isinstance(error, BadRequestError)
    assert contradiction.state == pb.NOTEBOOK_STATE_CONTRADICTORY
    assert memory.recall("word-guess") == ((), ("qzqza", "qzqzq", "right"))


def test_an_iterator_keeps_to_the_memory_that_it_began_with(client, memory):
    memory.learn("word-guess", rejected_words=["light"])
    codes = client.iter_candidates("word-guess", ["night=BGGGG"], page_size=1)
    next(codes)
    assert memory.recall("word-guess") == (("light",), ("night",))
    memory.learn("word-guess", rejected_words=["right"])
    assert {code.text for code in codes} & {"LIGHT", "RIGHT"} == {"RIGHT"}


def test_a_review_is_not_told_what_the_game_has_taught(connect, memory):
    memory.learn("wordle", known_words=["right"])
    sent, review = [], pb.ReviewNotebookResponse()
    with scripted(ReviewNotebook=lambda request, _: sent.append(request) or review) as address:
        connect(address, memory=memory).review_notebook("wordle", ["right=GGGGG"])
    assert [list(request.notebook.known_words) for request in sent] == [[]]


@pytest.mark.parametrize("probe", ["TRADE", "t r a d e", "[t,r,a,d,e]", [19, 17, 0, 3, 4]])
def test_a_probe_is_known_however_it_is_written(candidates, memory, probe):
    candidates("wordle", [(probe, "BBBBB")])
    assert memory.recall("wordle") == ((), ("trade",))


def test_games_and_lengths_never_mix(candidates, memory):
    candidates("wordle", rejected_words=["light"])
    candidates("wordle", ["toes=BBBB"], rules={"length": 4})
    assert "LIGHT" in texts(candidates("word-guess", ["night=BGGGG"]))
    assert memory.recall("wordle") == (("light",), ())
    assert memory.recall("wordle", 4) == ((), ("toes",))


def test_a_game_that_needs_no_guess_neither_gets_the_memory_nor_feeds_it(candidates, memory):
    memory.learn("wordle", rejected_words=["light"])
    page = candidates("wordle", ["night=BGGGG"], words=["light"], known_words=["eight"])
    assert texts(page) == {"LIGHT"}
    candidates("codebreaker", ["RGBY=1,1"])
    assert memory.recall("wordle") == (("light",), ())
    assert memory.recall("codebreaker", 4) == NOTHING


def test_newer_evidence_replaces_older(candidates, memory):
    memory.learn("wordle", rejected_words=["night", "light"], known_words=["right"])
    page = candidates("wordle", ["night=BGGGG"], rejected_words=["Right"], known_words=["Light"])
    assert (texts(page) & {"LIGHT", "RIGHT"}, len(page.warnings)) == ({"LIGHT"}, 1)
    assert memory.recall("wordle") == (("right",), ("light", "night"))


def test_a_word_given_as_rejected_stays_so_although_a_row_plays_it(candidates, memory):
    page = candidates("wordle", ["night=BGGGG"], rejected_words=["night"])
    assert "among the rejected words" in page.warnings[-1]
    assert memory.recall("wordle") == (("night",), ())


@pytest.mark.parametrize(
    ("row", "options", "field"),
    [
        ("night=BGGG", {}, "notebook.rows[0].feedback"),
        ("nigh=BGGGG", {}, "notebook.rows[0].probe"),
        ("night=BGGGG", {"known_words": ["light", "toe"]}, "notebook.known_words[1]"),
        ("night=BGGGG", {"known_words": ["right"]}, "notebook.known_words[0]"),
        ("night=BGGGG", {"known_words": "light"}, "notebook.known_words"),
        ("night=BGGGG", {"page_token": "x"}, "page_token"),
    ],
)
def test_nothing_is_kept_of_a_refused_call(candidates, memory, row, options, field):
    memory.learn("wordle", known_words=["about"])
    with pytest.raises(BadRequestError) as refusal:
        candidates("wordle", [row], rejected_words=["right"], **options)
    assert (refusal.value.field, memory.recall("wordle")) == (field, ((), ("about",)))


def test_what_the_first_page_teaches_does_not_spoil_its_token(candidates):
    notebook = {"rows": ["night=BGGGG"], "rejected_words": ["light"], "page_size": 2}
    first = candidates("word-guess", **notebook)
    second = candidates("word-guess", **notebook, page_token=first.next_page_token)
    assert len(texts(first) | texts(second)) == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ({"known_words": "trade"}, "not a list of words"),
        ({"known_words": ["trade", "niños"]}, "'niños' is not a word of the letters A to Z"),
        ({"known_words": ["maß"]}, "'maß' is not a word"),
        ({"known_words": ["trade"], "rejected_words": ["TRADE"]}, "among the rejected words"),
    ],
)
def test_learning_refuses_what_no_request_could_hold(memory, words, cause):
    with pytest.raises(BadRequestError, match=cause):
        memory.learn("wordle", **words)
    assert memory.recall("wordle") == NOTHING


def test_the_file_is_as_the_manual_shows_it(path):
    manual = (Path(__file__).parents[2] / "docs/words.md").read_text(encoding="utf-8")
    Memory(path).learn("word-guess", rejected_words=["prose"], known_words=["trade", "about"])
    assert json.loads(path.read_text()) == json.loads(re.search("```json(.*?)```", manual, re.S)[1])


def test_a_file_as_an_editor_saves_it(path):
    entry = ENTRY | {"game": "Wordle", "known_words": ["TRADE", " trade"]}
    text = json.dumps({"games": [entry], "format": 1}, indent="\t")
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert Memory(path).recall("wordle") == (("prose",), ("trade",))
    path.write_text("\n")
    assert Memory(path).recall("wordle") == NOTHING


def with_entry(**changes):
    return json.dumps({"format": 1, "games": [ENTRY | changes]}).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (with_entry()[:-9], "line 1 column"),
        (b"\xff\x00\x01", "is damaged"),
        (b"[" * 100_000, "is damaged"),
        (b'["trade"]', "is not an object"),
        (b'{"format": 2, "all": []}', "its format is 2"),
        (b'{"games": []}', "format is missing"),
        (b'{"format": 1, "games": [], "games": []}', "a key twice"),
        (with_entry(note="mine"), "'note' is none of the keys"),
        (with_entry(known_words="trade"), "known_words is missing, or is not a list"),
        (with_entry(known_words=["toe"]), "'toe' is not a word of 5 letters"),
        (with_entry(known_words=[None]), "None is not a word"),
        (with_entry(known_words=["prose"]), "'prose' is both known and rejected"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_by_name_and_never_overwritten(path, data, cause):
    opened_before = Memory(path)
    path.write_bytes(data)
    for attempt in lambda: Memory(path), lambda: opened_before.learn("wordle", known_words=["a"]):
        with pytest.raises(BadRequestError, match=rf"memory\.json: .*{cause}"):
            attempt()
    assert path.read_bytes() == data


def test_a_write_that_fails_leaves_the_file_whole(path, monkeypatch):
    def disk_is_full(_):
        raise OSError(28, "No space left on device")

    path.write_bytes(with_entry())
    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(BadRequestError, match=r"memory\.json: cannot be written: No space"):
        Memory(path).learn("wordle", known_words=["about"])
    assert path.read_bytes() == with_entry()
    assert {file.name for file in path.parent.iterdir()} <= {path.name, ".memory.json.lock"}


def test_writing_keeps_a_link_and_the_files_mode(path):
    path.touch(0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    Memory(link).learn("wordle", known_words=["trade"])
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert Memory(path).recall("wordle") == ((), ("trade",))


def test_processes_that_share_a_file_lose_no_word(path):
    script = """
import sys
from nextprobe import Memory

memory = Memory(sys.argv[1])
print(flush=True), input()
for letter in "abcdefghijklmnopqrstuvwxyz":
    memory.learn("wordle", known_words=[sys.argv[2] * 4 + letter])
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", script, path, x], **pipes) for x in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        os.write(writer.stdin.fileno(), b"\n")
    for writer in writers:
        writer.communicate()
    assert len(Memory(path).recall("wordle").known_words) == 52


def test_a_probe_is_not_kept_if_its_row_is_partial_or_may_be_wrong(candidates, memory):
    marks = [pb.MARK_UNKNOWN, *[pb.MARK_ABSENT] * 4]
    candidates("wordle", ["qzqzq=?????", ("zqzqz", pb.Feedback(marks=marks)), "fjord=BBBBB"])
    lies = {"lies": {"max_wrong_rows": 1}}
    candidates("wordle", ["xzxzx=BBBBB"], rules=lies, rejected_words=["prose"])
    assert memory.recall("wordle") == (("prose",), ("fjord",))


@pytest.mark.parametrize(
    "row",
    [
        {"meta": {"word": "other"}, "guess": "crane", "feedback": "BYBBG"},
        '{"meta":{"word":"other"},"guess":"crane","feedback":"BYBBG"}',
        {"guess": "crane", "feedback": "BYBBG", "note": "unknown word?"},
        '{"guess": "cr\\u0061ne", "feedback": "BYBBG"}',
        "Guess 1: crane bybbg",
        ":black_large_square::large_yellow_square:⬛⬛🟩 ||CRANE||",
    ],
)
def test_the_memory_learns_the_word_that_the_service_read(candidates, memory, row):
    candidates("wordle", [row])
    assert memory.recall("wordle") == ((), ("crane",))
