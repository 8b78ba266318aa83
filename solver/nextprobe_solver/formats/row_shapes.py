"""The shapes of a row in text: what may stand around it, and where its probe and feedback part.

These tables only propose halves. The game's notation decides which of them can be read.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.feedback.emoji import plain_emoji
from nextprobe_solver.feedback.marks import OPEN_DASH
from nextprobe_solver.feedback.sentences import is_sentence
from nextprobe_solver.formats.notation import attempt, read_code_text
from nextprobe_solver.model.game import Game

Halves = tuple[str, str]
"""These are the texts of a probe and of its feedback."""

ARROW = re.compile(r"-{1,2}>|=>|[=→⇒\uff1d]")
SEPARATOR = re.compile(rf"(?:{ARROW.pattern}|[\s,;:|\uff0c\uff1a\u2014])+")
SQUARE = re.compile("[■□◻◼⬛⬜🟥-🟫❓]")
PROBE_LABEL = r"(?:your |my )?(?:guess(?:es)?|words?|probes?|code)\s*[:=]"
ANNOUNCEMENT = re.compile(r"(?:(?:you|player \d) )?(?:submitted|guessed)\b:?", re.I)
FEEDBACK_LABEL = re.compile(
    r"\b(?:your )?(?:feedback|result|response|marks|pattern|hint|clue)(?: \d{1,3})?\s*[:=]", re.I
)
SPEAKER = r"\[(?:game|player \d)\]\s*"

# A dash is also the mark for absent, which is the likelier meaning before a lone letter.
_DASH = re.compile(r"[-\u2013]\s+(?=\S\S|\d|an? [a-z]{3})", re.I)
_NUMBER = re.compile(
    r'[|\s"]*(?:(row|guess|probe|turn|try|attempt|clue|hint)\s*)?(#)?(\d{1,3})'
    r'(?:([.)])|"?[\s,;:|])[\s,;:|]*',
    re.I,
)
_KEYCAP = "\u20e3"
_DECORATIONS = "||", "**", "`", ">!", "!<", _KEYCAP, *"\u200b\u200e\u200f\u2060\ufeff"

_LEFT = r"(?:(?: words?| candidates?)? (?:left|remaining)| words?)"
_TRIMMINGS = [
    # Each may stand in a row, and its first group is no part of it.
    re.compile(pattern, re.I)
    for pattern in [
        rf"^([-*•]\s+(?=\w\w|\d)|{SPEAKER})",
        rf"^({PROBE_LABEL}|{ANNOUNCEMENT.pattern})",
        r"\](\.)(?:\s|$)",
        rf"({FEEDBACK_LABEL.pattern})",
    ]
]
_COUNTS_AFTER_MARKS = [
    # A shared result may say how many words each row left.
    re.compile(pattern, re.I)
    for pattern in [
        rf"\s(\(\d[\d,]{{0,9}}(?:{_LEFT})?\)|(?:- )?\d[\d,]{{0,9}}{_LEFT})$",
        rf"^(?=\D*?(?:{SQUARE.pattern}|\b[bgyx]{{3}}))\D*?\s((?:[-\u2013] )?\d[\d,]*+)$",
    ]
]

_NAME = r"((?<!\w)\w++|[^\w\s])"
_SIGN = f"[✓✔✅✗✘❌{SQUARE.pattern[1:]}"
_MARK_BESIDE_SYMBOL = [
    re.compile(pattern, re.I)
    for pattern in [
        rf"{_NAME} ?[(\[] ?([^\s()\[\]]++) ?[)\]]",  # S(x)
        rf"{_NAME} ?[:=] ?([^\s,;|:=]++)(?![:=])",  # S:green
        rf"(?!{_SIGN}){_NAME} ?({_SIGN})",  # S🟩
        r"(?<!\w)(\w)(?: ?- ?| )([a-z_]{3,})",  # S green
    ]
]
_BESIDE_SENTENCE = [
    re.compile(r"(?P<probe>\d[\d ]*+)[-\u2013]\s*+(?P<sentence>[^\W\d].*)"),  # 682-one is…
    re.compile(r"(?P<sentence>[^\W\d]+ .*)(?::| [-\u2013]) *+(?P<probe>\d[\d ]++)"),  # one is…: 682
]
_FROM_FIRST_SQUARE = re.compile(f"{SQUARE.pattern}.*", re.DOTALL)
_TO_LAST_SQUARE = re.compile(
    rf"(?=[\s|/?-]*{SQUARE.pattern}).*{SQUARE.pattern}(?:\?|\s*/\s*-)*", re.DOTALL
)
_THREE_COUNTS = re.compile(r"\W*[\d?]+(?:[^\w?]+[\d?]+){2}\W*")


def undecorated(game: Game, text: str) -> str:
    """Drop a chat's spoiler marks, emphasis and invisible characters, unless they are symbols."""
    symbols = set("".join(game.rules.alphabet))
    for decoration in _DECORATIONS:
        if decoration[0] not in symbols:
            text = text.replace(decoration, " " if decoration.isascii() else "")
    return (text if "\ufe0f" in symbols else plain_emoji(text)).strip()


def forms_of(game: Game, line: str, in_file: bool) -> list[tuple[int | None, str]]:
    """List a line as it is, and without any row number, labels and count. Each has that number.

    A bare number could be a probe's extra symbol, so it counts only in a file, whose numbering can
    be checked.
    """
    forms: list[tuple[int | None, str]] = [(None, line)]
    if found := _NUMBER.match(line):
        word, sign, number, stop = found.groups()
        if in_file or word or sign or stop or "".join(game.rules.alphabet).isalpha():
            forms.append((int(number), line[found.end() :]))
    trimmed = [(number, _trimmed(game, text)) for number, text in forms]
    return list(dict.fromkeys(forms + trimmed))


def splits(game: Game, line: str) -> Iterator[Halves]:
    """List the ways to part a line into a probe and its feedback, the likeliest first."""
    if halves := _marks_beside_symbols(game, line):
        return iter([halves])  # Any other split would take some of the marks for symbols.
    return (halves for shape in _SHAPES for halves in shape(game, line) if all(halves))


def _trimmed(game: Game, line: str) -> str:
    symbols = set("".join(game.rules.alphabet).upper())
    has_marks = bool(game.rules.feedback_description.marks)
    for pattern in _TRIMMINGS + (_COUNTS_AFTER_MARKS if has_marks else []):
        if (found := pattern.search(line)) and not set(found[1].strip().upper()) <= symbols:
            line = f"{line[: found.start(1)]} {line[found.end(1) :]}".strip()
    return line


def _marks_beside_symbols(game: Game, line: str) -> Halves | None:
    """Part `S(x) L(✓) …`, before which the probe may stand whole."""
    if game.rules.length == 1 or not game.rules.feedback_description.marks:
        return None
    for pattern in _MARK_BESIDE_SYMBOL:
        head, *rest = pattern.split(line)
        gaps = "".join(rest[2::3])
        if len(rest) != 3 * game.rules.length or gaps.strip(" \t\r\n,;|."):
            continue
        probe = " ".join(rest[0::3])
        marks = " ".join(rest[1::3])
        if game.rules.feedback_rule.gives_hints and set(marks.lower()) <= set("x-? "):
            marks = marks.replace("-", OPEN_DASH)
        head = head.rstrip(" \t\r\n,;:|=->→⇒\u2013\u2014")
        if not head:
            return probe, marks
        whole = attempt(read_code_text, game, head)
        spelled = attempt(read_code_text, game, probe)
        if whole and spelled and whole != spelled:
            both = f"{game.text(whole)}, but marks the symbols of {game.text(spelled)}"
            raise InputError(f"{show(line)} plays {both}; correct either one")
        if whole:
            return probe, marks
    return None


def _at_squares(game: Game, line: str) -> Iterator[Halves]:
    if found := _TO_LAST_SQUARE.match(line):
        gap = SEPARATOR.match(line, found.end())
        yield _after_dash(line[(gap or found).end() :]), found[0]
    elif (found := _FROM_FIRST_SQUARE.search(line)) and line[found.start() - 1].isalnum():
        yield line[: found.start()], found[0]


def _at_separators(game: Game, line: str) -> Iterator[Halves]:
    for gap in islice(SEPARATOR.finditer(line), _most_gaps(game)):
        probe = line[: gap.start()]
        feedback = line[gap.end() :]
        if game.rules.boards == 1:
            feedback = _after_dash(feedback)
        # In a run of numbers, a third count is more likely a symbol too many, or a row number.
        is_run = re.search(r"\d[\s,;|]{1,9}\d+$", probe[-50:]) and not gap[0].strip(" \t,;|")
        if not (is_run and _THREE_COUNTS.fullmatch(feedback[:50])):
            yield probe, feedback.rstrip("| ")


def _at_sentence(game: Game, line: str) -> Iterator[Halves]:
    for pattern in _BESIDE_SENTENCE:
        if (found := pattern.fullmatch(line)) and is_sentence(found["sentence"]):
            yield found["probe"], found["sentence"]


def _at_equals(game: Game, line: str) -> Iterator[Halves]:
    """Part at the last `=`, before which the characters may be symbols; or at any, if a mark is."""
    probe, _, feedback = line.rpartition("=")
    yield probe, feedback
    if any("=" in each.text for each in game.rules.feedback_description.marks):
        for sign in islice(re.finditer("=", line), _most_gaps(game)):
            yield line[: sign.start()], line[sign.end() :]


_SHAPES: list[Callable[[Game, str], Iterator[Halves]]] = [
    _at_squares,
    _at_separators,
    _at_sentence,
    _at_equals,
]


def _most_gaps(game: Game) -> int:
    """A probe has no more gaps than its symbols and the words of the game's action."""
    return game.rules.length + len(SEPARATOR.findall(game.action_template)) + 2


def _after_dash(text: str) -> str:
    return text[dash.end() :] if (dash := _DASH.match(text)) else text
