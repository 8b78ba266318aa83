"""Converts an MCP tool's flat arguments to a request, and a request's errors back to their terms.

An argument takes its type from the field of the same name, at any depth of the request. The SDK's
typed tools are not used, because they ignore unknown arguments and accept `true` for a number.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from google.protobuf.message import Message

from nextprobe import NextprobeError, requests
from nextprobe.rpcs import Rpc
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.serving.web.json_requests import (
    SCALARS,
    is_not,
    read_items,
    read_row_text,
    read_text,
    shown,
)
from nextprobe_server.serving.web.tool_answers import short_name
from nextprobe_solver import InputError, Limits
from nextprobe_solver.base.errors import within
from nextprobe_solver.formats.constraints import MAX_CONSTRAINTS

# A tool offers each of these arguments for which its request has a field.
_DESCRIPTIONS = {
    "game": "mothfolio, codebreaker, codebreaker-hard, word-guess, or another name from "
    "list_games. Custom rules override its own; with no name, they define the game.",
    "rows": 'Every turn on this secret so far, oldest first, as PROBE=FEEDBACK: "0012=1,2", '
    '"RGBY=1,2" or "trade=BYBBG", or as pasted. ? is a count or mark that is not known.',
    "round": "Mothfolio's signal number, from 1.",
    "constraints": 'What else is known of the secret: "p1 != R", "sum == 11 or distinct < 3", '
    '"count(R, G) >= 2". p1 is position 1; operators are as in Python.',
    "rejected_words": "Words that the game refused.",
    "known_words": "Words that the game took or revealed before.",
    "words": "Every word that the secret can be, if you have the game's list.",
    "words_text": "A word file's contents, in place of words.",
    "extra_probes": "Words that may be played but are never the secret.",
    "weights": "How likely each of words is, if not all alike.",
    "length": "Custom rule: positions in a code.",
    "alphabet_size": "Custom rule: the number of symbols, named from 0.",
    "alphabet": "Custom rule: the symbols' names.",
    "feedback_kind": "Custom rule: feedback is like 1,2 or 1 or GYBBG. Under total, an anagram "
    "of the secret is 5,not-won.",
    "distinct_secret_symbols": "Custom rule: a secret has no symbol twice.",
    "distinct_probe_symbols": "Custom rule: a probe has no symbol twice.",
    "probe_rule": "Custom rule: reuse-hints is Wordle's hard mode.",
    "max_probes": "Custom rule: probes allowed; 0 for no limit.",
    "secret_constraints": 'Custom rule: what every secret meets, such as "p1 != 0".',
    "probe_constraints": "Custom rule: what every probe must meet.",
    "max_wrong_rows": "Custom rule: so many rows may have false feedback.",
    "marks_per_row": "Custom rule: false marks in each row.",
    "boards": "Custom rule: secrets played at once.",
    "ignore_accents": "Custom rule: accented letters count as plain.",
    "same_symbols": "Custom rule: groups of letters that count as one.",
    "last_probe_points": "Custom scoring: a win on the last probe.",
    "points_per_spare_probe": "Custom scoring: each probe left unused.",
    "loss_points_per_in_place": "Custom scoring: each symbol in place in a loss.",
    "limit": "How many suggestions, best first; 1 by default.",
    "strategy": "best-score by default.",
    "effort": "normal by default; prove can take minutes.",
    "order": "likeliest also gives chances.",
    "page_size": "100 by default.",
    "page_token": "The last answer's next_page_token.",
    "board": "Which board of several, from 1.",
    "secret": "The secret, if the game has revealed it.",
    "explain": "Also give a solution, step by step.",
    "count": "How many puzzles; 1 by default.",
    "seed": "Another seed gives other puzzles.",
    "min_difficulty": "The least difficulty.",
    "max_difficulty": "The most difficulty; no limit by default.",
}
_RENAMED = {"name": "game", "rules": "game", "secrets": "words", "text": "words_text"}
_TEXT = "string", read_text
"""An enum, a code or a row is given as text, which `nextprobe.requests` reads."""
_NESTING = re.compile(r"^(notebook\.)?(game\.(rules\.(scoring\.|words\.|lies\.)?)?)?")
_GROUPS = {"rules": "Rules", "scoring": "Scoring", "lies": "Lies", "words": "WordList"}
_PATH = re.compile(r"(?<!\w)(['\"]).*?\1|\b(?:(?:notebook|game|rules|scoring|lies|words)\.)+(\w+)")
"""This finds the path of a field in a message, or else a quotation, which must stay as it is."""
_PHRASES = {
    "and the secrets": "and the words",
    "for each secret": "for each word",
    "in secrets and": "in words and",
    "a list of secrets": "a list of words",
    "secrets and weights": "words and weights",
    "or give rules": "or give length and alphabet_size",
}


def input_schema(rpc: Rpc) -> dict[str, Any]:
    properties = {}
    for name, field in _arguments_of(rpc.request.DESCRIPTOR).items():
        schema: dict[str, Any] = {"type": SCALARS.get(field.type, _TEXT)[0]}
        if enum := field.enum_type:
            schema["enum"] = [short_name(enum, value.number) for value in enum.values][1:]
        if field.is_repeated:
            schema = {"type": "array", "items": schema}
        properties[name] = schema | {"description": _DESCRIPTIONS[name]}
    return {"type": "object", "properties": properties, "additionalProperties": False}


@refusing_bad_input()
def to_request(rpc: Rpc, given: Mapping[str, Any], limits: Limits) -> Message:
    """Builds the request. A null or empty argument is skipped, as agents send those for unset."""
    fields = _arguments_of(rpc.request.DESCRIPTOR)
    for name in given:
        if name not in fields:
            known = f"the arguments are {', '.join(fields)}" if fields else "this tool has none"
            raise InputError(f"{shown(name)} is not an argument; {known}")
    if not fields:
        return rpc.request()
    _check_lengths(given, limits)
    by_message: dict[str, dict[str, Any]] = defaultdict(dict)
    for name, value in given.items():
        if value not in (None, "", []):
            field = fields[name]
            with within(name):
                by_message[field.containing_type.name][field.name] = _read(field, value)
    game, rules, words = by_message["Game"], by_message["Rules"], by_message["WordList"]
    if not ("name" in game or rules or words.keys() & {"secrets", "text"}):
        advice = "give a name from list_games, or custom rules such as length and alphabet_size"
        raise InputError(f"missing; {advice}", "game")
    parts = {"scoring": by_message["Scoring"], "lies": by_message["Lies"], "words": words}
    rules |= {name: part for name, part in parts.items() if part}
    options = by_message["Notebook"] | by_message[rpc.request.DESCRIPTOR.name]
    build = getattr(requests, rpc.method)
    request: Message = build(requests.game(**game, rules=rules or None), **options)
    return request


def in_flat_terms(error: NextprobeError, given: Mapping[str, Any]) -> str:
    """Rewords an error to name an argument, not a path such as `notebook.game.rules.length`."""
    if not error.field:
        return _without_paths(error.message)
    argument, _, part = _NESTING.sub("", error.field).partition(".")
    argument = re.sub(r"^\w+", lambda found: _argument_for(found[0], given), argument)
    board = re.match(r"board_feedbacks\[(\d+)]", part)
    part = re.sub(r"^(board_feedbacks|feedback).*", "feedback", part)
    part = f"board {int(board[1]) + 1}" if board else part if part in ("probe", "feedback") else ""
    aside, _, problem = error.message.removeprefix(error.field).partition(": ")
    problem = re.sub(r"^on board \d+, ", "", problem)
    for phrase, flat in _PHRASES.items():
        problem = problem.replace(phrase, flat)
    return f"{argument}{aside}{f', its {part}' if part else ''}: {_without_paths(problem)}"


def _without_paths(text: str) -> str:
    """Puts an argument's name for each path, such as `lies.max_wrong_rows`, in a message."""
    return _PATH.sub(lambda found: found[0] if found[1] else _RENAMED.get(found[2], found[2]), text)


def _argument_for(field: str, given: Mapping[str, Any]) -> str:
    """An error about a whole group of fields is laid to the first of them that was given."""
    members = _leaves(getattr(pb, _GROUPS[field]).DESCRIPTOR) if field in _GROUPS else ()
    names = (_RENAMED.get(each.name, each.name) for each in members)
    own = (name for name in names if given.get(name) not in (None, "", []))
    return next(own, _RENAMED.get(field, field))


@cache
def _arguments_of(request: Any) -> dict[str, Any]:
    """Maps each argument of the tool that sends this kind of request to its field's descriptor."""
    fields = {_RENAMED.get(each.name, each.name): each for each in _leaves(request)}
    return {name: fields[name] for name in _DESCRIPTIONS if name in fields}


def _leaves(message: Any) -> Iterator[Any]:
    for field in message.fields:
        is_nested = field.message_type and field.message_type.name not in ("Code", "Row")
        yield from _leaves(field.message_type) if is_nested else [field]


def _check_lengths(given: Mapping[str, Any], limits: Limits) -> None:
    for names, most in [
        (["rows"], limits.max_rows),
        (["constraints"], MAX_CONSTRAINTS),
        (["secret_constraints"], MAX_CONSTRAINTS),
        (["probe_constraints"], MAX_CONSTRAINTS),
        (["alphabet"], limits.max_alphabet_size),
        (["same_symbols"], limits.max_alphabet_size),
        (["words", "extra_probes"], limits.max_words),
        (["weights"], limits.max_words),
        (["rejected_words", "known_words"], limits.max_words),
    ]:
        lists = {name: given[name] for name in names if isinstance(given.get(name), list)}
        if (count := sum(map(len, lists.values()))) > most:
            first, *others = lists
            together = "".join(f" with {other}" for other in others)
            raise InputError(f"there are {count:,}{together}; the limit is {most:,}", first)


def _read(field: Any, value: object) -> object:
    kind, read = SCALARS.get(field.type, _TEXT)
    if not field.is_repeated:
        return read(value)
    if not isinstance(value, list):
        raise is_not(value, f"a list of {kind}s, in square brackets")
    return read_items(read_row_text if field.name == "rows" else read, value)
