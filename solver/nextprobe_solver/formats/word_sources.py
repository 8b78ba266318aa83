"""Reads the words in JSON, or in a JavaScript, TypeScript or Python module, which is never run."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.formats.word_entries import Entries, line_error, weight_error

_MAX_DEPTH = 100
"""Brackets may nest this deep."""
_MAX_BRACKETS = 100_000
"""A file may have this many pairs of brackets."""
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
# A string or comment that is not closed still matches, so that no text is scanned twice.
_TOKEN = re.compile(
    r"""(?P<comment> (?:\#|//)[^\n]*+ | /\*.*?(?:\*/|\Z) )
    | (?P<string> (?P<long>"{3}|'{3}|`) (?:\\.|(?!(?P=long)).)*+ (?P=long)?
        | "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'? )
    | [\w$]++ | \S""",
    re.DOTALL | re.VERBOSE,
)
_SUBSCRIPTED = re.compile(r"[\w$)\]]")


@dataclass
class _Brackets:
    """This is a pair of brackets that is being read. It is a list if an item is a string."""

    opener: str
    line: int
    may_be_list: bool
    entries: Entries = field(default_factory=Entries)
    has_comma: bool = False
    stray: tuple[int, str] | None = None
    """This is the first token that is neither an item in quotes nor a comma."""

    def take(self, line: int, token: str, is_string: bool, starts_item: bool) -> None:
        if token == ",":
            self.has_comma = True
        elif token == ":" and self.opener != "[":
            self.may_be_list = False
        elif is_string and starts_item and self.may_be_list:
            self.entries.add(line, token)
        else:
            self.stray = self.stray or (line, token)

    @property
    def is_list(self) -> bool:
        is_sequence = self.has_comma or self.opener != "("
        return self.may_be_list and is_sequence and bool(self.entries.words)


def read_list_literal(text: str) -> Entries:
    """Read the one list, tuple or set of strings in the text."""
    lists = _lists(text)
    if (found := next(lists, None)) is None:
        raise InputError('holds no words in a list of strings, such as ["about", "above"]')
    if other := next(lists, None):
        raise line_error(
            other.line,
            f"a second list starts here, after the one on line {found.line}, so it is ambiguous "
            "which holds the words; keep one list in the file",
        )
    if found.stray:
        line, token = found.stray
        raise line_error(line, f"{show(token)} is not a word in quotes with commas around it")
    entries = Entries()
    for line, token in zip(found.entries.lines, found.entries.words, strict=True):
        if word := _unquoted(line, token).strip():
            entries.add(line, word)
    return entries


def read_weight_object(text: str) -> Entries:
    """Read a JSON object from word to weight."""
    try:
        pairs = json.loads(text, object_pairs_hook=tuple, parse_int=float)
    except json.JSONDecodeError as error:
        raise line_error(error.lineno, f"not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError("nests too deeply; give each word a number as its weight") from None
    # The json module keeps no positions, but up to the first bad weight every string is a word.
    lines = (line for line, found in _tokens(text) if found["string"])
    entries = Entries()
    for (word, weight), line in zip(pairs, lines, strict=False):
        if not isinstance(weight, float) or not 0 <= weight < math.inf:
            raise weight_error(line, dict(weight) if isinstance(weight, tuple) else weight)
        if word.strip():
            entries.add(line, word.strip())
            entries.weights.append(weight)
    return entries


def _tokens(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    line = 1
    place = 0
    for found in _TOKEN.finditer(text):
        if found.lastgroup != "comment":
            start = found.start()
            line = line + text.count("\n", place, start)
            place = start
            yield line, found


def _lists(text: str) -> Iterator[_Brackets]:
    stack = list[_Brackets]()
    opened = 0
    last = ""
    before_last = ""
    for line, found in _tokens(text):
        token = found[0]
        if stack and token == _CLOSERS[stack[-1].opener]:
            if (closed := stack.pop()).is_list:
                yield closed
        elif stack:
            starts_item = last in (",", stack[-1].opener)
            stack[-1].take(line, token, found.lastgroup == "string", starts_item)
        if token in _CLOSERS:
            if len(stack) == _MAX_DEPTH:
                raise line_error(line, f"brackets nest more than {_MAX_DEPTH} deep")
            if (opened := opened + 1) > _MAX_BRACKETS:
                raise line_error(line, f"there are more than {_MAX_BRACKETS:,} pairs of brackets")
            # A subscript, a call or a block is no list of words, and neither is `__all__`.
            follows_name = _SUBSCRIPTED.fullmatch(text[found.start() - 1 : found.start()])
            is_literal = not follows_name if token == "[" else last in ("=", "(")
            stack.append(_Brackets(token, line, is_literal and before_last != "__all__"))
        before_last = last
        last = token
    if stack:
        unclosed = stack[-1]
        cause = "; a quote may be missing" if unclosed.entries.words else ""
        raise line_error(unclosed.line, f"the bracket {unclosed.opener} is never closed{cause}")


def _unquoted(line: int, token: str) -> str:
    if len(token) < 2 or token[0] != token[-1]:
        raise line_error(line, f"{show(token)} has no closing quote")
    body = token[1:-1]
    if "\\" not in body:
        return body
    try:
        word: str = json.loads('"' + body.replace("\\x", "\\u00").replace("\\'", "'") + '"')
    except ValueError:
        raise line_error(line, f"{show(token)} holds an escape that is not read") from None
    return word
