"""Requests that pass a limit, by the least and by the most that a message can hold."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from google.protobuf.wrappers_pb2 import BytesValue

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import Limits

_ROOM = Limits.max_message_bytes - 200
_ROW = {"probe": {"text": "0011"}, "feedback": {"text": "1,1"}}
_MASTERMIND = pb.Notebook(game=pb.Game(name="mastermind"))
_ACCENTS = "a" + "\u0301" * 1000 + "\u0323" * 1000
"""Normalising it takes quadratic time."""


class Case(NamedTuple):
    name: str
    data: bytes
    field: str
    """What the refusal must name."""
    rpc: str = "SuggestProbe"


def just_past() -> Iterator[Case]:
    words = _words(Limits.max_words + 1)
    yield _rules("length 33", "length", length=33)
    yield _rules("alphabet size 256", "alphabet_size", alphabet_size=256)
    yield _rules("256 names", "alphabet", alphabet=words[:256])
    yield _notebook("257 rows", "rows", rows=[_ROW] * 257)
    yield _rules("200,001 secrets", "words", words={"secrets": words})
    yield _notebook("200,001 known words", "notebook", "wordle", known_words=words)
    yield _rules("a word of 17 letters", "secrets[0]", words={"secrets": ["a" * 17]})
    yield Case("101 suggestions", _suggest(limit=101), "limit")
    yield _batch("1,001 requests", _suggest(), 1_001, "requests")
    yield Case("16 MiB and a byte", bytes(Limits.max_message_bytes + 1), "")


def beside_many_words() -> Iterator[Case]:
    """The rest of each request is legal, and slow to read."""
    words = _words(Limits.max_words)
    long_last = [*words[1:], "a" * 17]
    rules = {"length": 16, "words": {"secrets": words}}
    yield _rules("the last secret too long", "secrets[199999]", words={"secrets": long_last})
    yield _rules("length 33", "length", length=33, words=rules["words"])
    yield Case("101 suggestions", _suggest("wordle", rules, limit=101), "limit")
    parts: dict[str, tuple[str, dict[str, Any]]] = {
        "257 rows": ("rows", {"rows": [_ROW] * 257}),
        "a probe of 33 symbols": ("probe", {"rows": [{"probe": {"symbols": [0] * 33}}]}),
        "33 marks": ("marks", {"rows": [{"feedback": {"marks": [1] * 33}}]}),
        "200,001 known words": ("notebook", {"known_words": [*words, "a"]}),
        "the last known word too long": ("known_words[199999]", {"known_words": long_last}),
    }
    for name, (field, part) in parts.items():
        yield _notebook(name, field, "wordle", rules, **part)


def long_texts() -> Iterator[Case]:
    text = "é " * (_ROOM // 3)
    yield _notebook("a game's name", "name", text)
    yield _rules("a symbol's name", "alphabet[0]", alphabet=[text])
    yield _notebook("a probe", "probe", rows=[_ROW | {"probe": {"text": text}}])
    yield _notebook("feedback", "feedback", rows=[_ROW | {"feedback": {"text": text}}])
    for name in "secrets", "extra_probes":
        yield _notebook(name, f"{name}[0]", "wordle", {"words": {name: [text]}})
    for name in "rejected_words", "known_words":
        yield _notebook(name, f"{name}[0]", "wordle", None, **{name: [text]})
    accented = [_ACCENTS] * (_ROOM // (len(_ACCENTS.encode()) + 3))
    yield _rules("words of 2,000 accents", "secrets[0]", words={"secrets": accented})
    listing = pb.ListCandidatesRequest(notebook=_MASTERMIND, page_token="A" * _ROOM)
    yield Case("a page token", listing.SerializeToString(), "page_token", "ListCandidates")


def long_lists() -> Iterator[Case]:
    """Of numbers, which protobuf packs."""
    yield _notebook("symbols", "probe", rows=[{"probe": {"symbols": [0] * _ROOM}}])
    yield _notebook("marks", "marks", rows=[_ROW | {"feedback": {"marks": [1] * _ROOM}}])
    yield _rules("weights", "weights", words={"secrets": ["0011"], "weights": [1] * (_ROOM // 8)})


def empty_items() -> Iterator[Case]:
    """Each takes two bytes to send, and protobuf allocates for each before any can be counted."""
    texts = [""] * (_ROOM // 2)
    yield _rules("names", "alphabet", alphabet=texts)
    yield _rules("secrets", "words", words={"secrets": texts})
    yield _notebook("known words", "notebook", "wordle", known_words=texts)
    yield Case("rows", _empty_rows(len(texts)), "rows")
    yield _batch("requests", b"", len(texts), "requests")
    yield _batch("rows in 1,000 requests", _empty_rows(len(texts) // 1_000 - 20), 1_000, "rows")


def _words(count: int) -> list[str]:
    letters = bytes(ord("a") + byte % 26 for byte in range(256))
    text = random.Random(0).randbytes(16 * count).translate(letters).decode()
    return [text[start : start + 16] for start in range(0, len(text), 16)]


def _suggest(game: str = "mastermind", rules: Any = None, limit: int = 0, **parts: Any) -> bytes:
    notebook = pb.Notebook(game=pb.Game(name=game, rules=rules), **parts)
    return pb.SuggestProbeRequest(notebook=notebook, limit=limit).SerializeToString()


def _notebook(
    name: str, field: str, game: str = "mastermind", rules: Any = None, **parts: Any
) -> Case:
    return Case(name, _suggest(game, rules, **parts), field)


def _rules(name: str, field: str, **rules: Any) -> Case:
    return _notebook(name, field, "", rules)


def _empty_rows(count: int) -> bytes:
    row = pb.Notebook(rows=[pb.Row()]).SerializeToString()
    return _as_first_field(_MASTERMIND.SerializeToString() + row * count)


def _batch(name: str, request: bytes, count: int, field: str) -> Case:
    return Case(name, _as_first_field(request) * count, field, "BatchSuggestProbes")


def _as_first_field(data: bytes) -> bytes:
    return BytesValue(value=data).SerializeToString() or b"\n\0"
