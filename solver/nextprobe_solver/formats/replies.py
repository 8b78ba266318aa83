"""Finds the probe in a language model's whole reply, in time proportional to its length.

Only the innermost enclosures of each kind count. Those never overlap, so no nesting and no
unclosed mark makes any text be read more than once for each kind.
"""

import heapq
import re
from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from string import whitespace

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.base.stop import check_abandoned
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.model.game import Game

_Span = tuple[int, int]

_BRACKETED = re.compile(r"\[([^\[\]]*+)\]")
_TAG = re.compile(r"<(/?)(?:guess|answer) ?>", re.IGNORECASE)
_BRACE = re.compile(r"\\boxed ?\{|[{}]")

_OPERATORS = {"\\times": "*", "\\cdot": "*", "\u00d7": "*", "\\div": "/", "\u00f7": "/"}
_MARKUP = re.compile(r"\\[a-zA-Z]+|```[a-z]*+\n|</?(?:b|i|u|em|strong|code)>|[\u00d7\u00f7]")
"""This matches LaTeX's commands, the start of a block of code, HTML's emphasis and operators."""
_DECORATION = "*_`~$\\{}#\u2018\u2019\u201c\u201d\u00ab\u00bb\u200b\ufeff"
"""Models put these around a probe or between its symbols. The notation skips other punctuation."""
_ENDINGS = ".!"
"""These may only follow a probe, so that decimals such as [1.5, 2.5] are never read as one."""

_NO_PROBE = "the reply has no probe in <guess> or <answer> tags, \\boxed{} or square brackets"
_REMEMBERED_TEXTS = 1024


@dataclass(frozen=True)
class Reply:
    """Marks a value as a whole reply, among others that are probes alone."""

    text: object


def read_reply(game: Game, reply: object) -> Code:
    """Read the last probe in tags, a box or square brackets, or else the whole reply as one.

    An enclosure that holds no probe, such as a citation, is passed over. One that holds an illegal
    probe is not, as a model could otherwise hedge by giving several.
    """
    if not isinstance(reply, str):
        raise InputError(f"the reply {show(reply)} is not text")

    @lru_cache(_REMEMBERED_TEXTS)
    def attempt(text: str) -> Code | str:
        try:
            return _read_decorated(game, text.strip())
        except InputError as error:
            return error.problem

    last_problem = ""
    for text in _enclosed_texts(reply):
        if isinstance(found := attempt(text), tuple):
            return found
        last_problem = last_problem or found
    if isinstance(found := attempt(reply), tuple):
        return found
    if last_problem:
        raise InputError(f"{_NO_PROBE}: {last_problem}")
    raise InputError(f"{_NO_PROBE}, and is not one itself: {found}")


def _read_decorated(game: Game, text: str) -> Code:
    """Read a probe that may have quotes, Markdown or LaTeX around it."""
    if len(text) > MAX_TYPED:
        raise InputError(f"{show(text)} is too long")
    # A game's own action or symbols may look like decoration, as * does in an equation, so each
    # form has less of it than the one before.
    plain = _without_decoration(game, text)
    bare = plain.lstrip(_DECORATION + whitespace).rstrip(_DECORATION + whitespace + _ENDINGS)
    *earlier, last = dict.fromkeys([text, plain, bare])
    for form in earlier:
        with suppress(InputError):
            return read_code(game, form)
    return read_code(game, last)


def _without_decoration(game: Game, text: str) -> str:
    """Put spaces for markup, and for the decoration that is in no symbol's name."""
    text = _MARKUP.sub(lambda markup: _OPERATORS.get(markup[0], " "), text)
    return text.translate(_blanks(game.rules.alphabet))


@lru_cache(maxsize=64)
def _blanks(alphabet: tuple[str, ...]) -> dict[int, str]:
    return dict.fromkeys(map(ord, set(_DECORATION) - set("".join(alphabet))), " ")


def _enclosed_texts(reply: str) -> Iterator[str]:
    """Give the text of each enclosure, starting with the one that closes last."""
    bounds = array("q")
    bracketed = (found.span(1) for found in _BRACKETED.finditer(reply))
    for span in heapq.merge(bracketed, _tagged(reply), _boxed(reply), key=itemgetter(1)):
        check_abandoned()
        bounds.extend(span)
    while bounds:
        check_abandoned()
        end = bounds.pop()
        yield reply[bounds.pop() : end]


def _tagged(reply: str) -> Iterator[_Span]:
    start = None
    for tag in _TAG.finditer(reply):
        check_abandoned()
        if not tag[1]:
            start = tag.end()
        elif start is not None:
            yield start, tag.start()
            start = None


def _boxed(reply: str) -> Iterator[_Span]:
    start = 0
    depth = 0
    for brace in _BRACE.finditer(reply):
        check_abandoned()
        if len(brace[0]) > 1:
            start = brace.end()
            depth = 1
        elif depth:
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                yield start, brace.start()
