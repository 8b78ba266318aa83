"""Reads a row from one line of text, as people type or paste it.

Commas and spaces also occur inside probes and feedback, so the line is split at each separator in
turn, and the game's notation decides. A line must have exactly one reading.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, Reason, counted, on_board, show, within
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.base.values import read_list, read_text
from nextprobe_solver.feedback.emoji import plain_emoji
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.formats.notation import read_code, read_feedback
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules

SOLVED = "-"
"""In text, this stands for the feedback of a board that an earlier row solved."""

BETWEEN_BOARDS = "/|;+,"

_ARROW = re.compile(r"-{1,2}>|=>|[=→⇒\uff1d]")
SEPARATOR = re.compile(rf"(?:{_ARROW.pattern}|[\s,;:|\uff0c\uff1a])+")
# A dash is also the mark for absent, which is the likelier meaning before a lone letter.
_DASH = re.compile(r"[-\u2013\u2014]\s+(?=\S\S|\d)")
_NUMBER = re.compile(
    r'[|\s"]*(?:(row|guess|probe|turn|try)\s*)?(#)?(\d{1,3})(?:([.)])|"?[\s,;:|])[\s,;:|]*', re.I
)
_SQUARE = "[■□◻◼⬛⬜🟥-🟫❓]"
_FROM_FIRST_SQUARE = re.compile(f"{_SQUARE}.*", re.DOTALL)
_TO_LAST_SQUARE = re.compile(rf"(?=[\s|/?-]*{_SQUARE}).*{_SQUARE}(?:\?|\s*/\s*-)*", re.DOTALL)
_SHARED_TITLE = re.compile(r"[^\W\d]\D{0,40}\d{0,3} #?\d[\d,. ]{0,8} \W{0,2}[\dX]{1,2}/(\d+)\W*")
_LIKE_FEEDBACK = re.compile(rf"{_ARROW.pattern}|{_SQUARE}|_square:|\b[bgyx]{{3,}}\b", re.I)
_THREE_COUNTS = re.compile(r"\W*[\d?]+(?:[^\w?]+[\d?]+){2}\W*")
_DECORATIONS = "||", "**", "`", "\u200b", "\u200e", "\u200f", "\u2060", "\ufeff"


class GivenRow(NamedTuple):
    """A row has a feedback for each board, or None for one that is solved.

    A lone probe has () for its feedbacks, and lone feedback has () for its probe.
    """

    probe: Code
    feedbacks: tuple[Feedback | None, ...] = ()

    def text(self, game: Game) -> str:
        probe = game.text(self.probe)
        return f"{probe}={self.feedback_text}" if self.feedbacks else probe

    @property
    def feedback_text(self) -> str:
        return "/".join(SOLVED if each is None else str(each) for each in self.feedbacks)


class Line(NamedTuple):
    number: int | None
    row: GivenRow


def read_line(game: Game, text: str, *, in_file: bool = False, may_be_alone: bool = False) -> Line:
    """Read a row and any number before it. `may_be_alone` allows a probe with no feedback.

    A bare number could be a probe's extra symbol, so it counts only in a file, whose numbering can
    be checked.
    """
    probe, equals, feedback = read_text(text, longest_row(game.rules.boards)).rpartition("=")
    if equals and (row := _attempt(_read_halves, game, probe, feedback)):
        return Line(None, row)
    starts = _starts(game, _undecorated(game, text), in_file)
    readings: dict[GivenRow, int | None] = {}
    for number, rest in starts:
        for halves in _splits(game, rest):
            if row := _attempt(_read_halves, game, *halves):
                readings.setdefault(row, number)
    if len(readings) > 1:
        meanings = " or ".join(row.text(game) for row in readings)
        raise InputError(f"{show(text)} can mean {meanings}; write the one that is meant")
    for row, number in readings.items():
        return Line(number, row)
    for number, rest in starts:
        if code := _attempt(read_code, game, rest):
            if may_be_alone:
                return Line(number, GivenRow(code))
            raise InputError(
                f"{show(text)} is not a row, as it has no feedback; write it as PROBE=FEEDBACK",
                reason=Reason.NOT_A_ROW,
            )
    raise _fault(game, text, [rest for _, rest in starts], may_be_alone)


def read_grid_line(game: Game, text: str) -> GivenRow | None:
    """Read a line of a shared grid, which has squares and no probe. Give None for any other."""
    line = _undecorated(game, text)
    feedbacks = re.search(_SQUARE, line) and _attempt(read_feedbacks, game.rules, line)
    return GivenRow((), feedbacks) if feedbacks else None


def longest_row(boards: int) -> int:
    return MAX_TYPED * (boards + 1)


def resembles_row(game: Game, text: str) -> bool:
    """Say whether a line may be a row, even a mistyped one, and so must not pass for a title."""
    line = _undecorated(game, text)
    if _is_shared_title(game, line):
        return _attempt(read_line, game, line) is not None
    if _LIKE_FEEDBACK.search(line) or line.startswith("{"):
        return True
    return any(
        _attempt(read_code, game, probe) or _attempt(read_feedbacks, game.rules, feedback)
        for _, rest in _starts(game, line, True)
        for probe, feedback in [(rest, rest), *_splits(game, rest)]
    )


def has_probe(game: Game, text: str, is_wanted: Callable[[Code], bool]) -> bool:
    """Say whether a line starts with a probe that is wanted."""
    codes = (_attempt(read_code, game, probe) for probe, _ in _splits(game, text))
    return any(code and is_wanted(code) for code in codes)


def has_feedback(game: Game, text: str) -> bool:
    """Say whether a line ends with feedback."""
    return any(_attempt(read_feedbacks, game.rules, each) for _, each in _splits(game, text))


def read_feedbacks(
    rules: Rules, value: Any, read: Callable[[Rules, Any], Feedback | None] | None = None
) -> tuple[Feedback | None, ...]:
    """Give the feedback of each board. `read` reads one board's, if it may be more than text."""
    read = read or read_one_feedback
    if rules.boards == 1:
        with within("feedback"):
            return (read(rules, value),)
    with within("board_feedbacks"):
        pieces = _split_boards(rules.boards, value)
    feedbacks = []
    for board, piece in enumerate(pieces):
        with on_board(board):
            feedbacks.append(None if piece is None else read(rules, piece))
    return tuple(feedbacks)


def read_one_feedback(rules: Rules, value: Any) -> Feedback:
    """In a word game that counts, a B for each letter may be pegs, or marks typed out of habit."""
    feedback = read_feedback(rules, value)
    is_all_b = isinstance(value, str) and re.sub(r"\W", "", value).lower() == "b" * rules.length
    if is_all_b and rules.words and "in_place" in rules.feedback_rule.fields:
        raise InputError(
            f"{show(value)} can mean that every letter is in place, or that none is in the word; "
            f"write {rules.feedback_rule.form(rules.length)}"
        )
    return feedback


def _split_boards(boards: int, value: object) -> list[Any]:
    """Give each board's feedback from a list or from text, with None for a board that is solved."""
    if isinstance(value, str):
        text = read_text(value, MAX_TYPED * boards).strip()
        separator = next((each for each in BETWEEN_BOARDS if each in text), None)
        # The words of `5,not-won` belong to the feedback before them.
        pieces = re.split(r",(?!\s*(?:not[ _-]?)?won)", text) if separator == "," else None
        value = pieces or text.split(separator)
    items = [value] if isinstance(value, Feedback) else read_list(value, "feedbacks, nor text")
    if len(items) != boards:
        raise InputError(
            f"the game has {boards} boards, but this row has {counted(len(items), 'feedback')}; "
            f"give one for each, in text separated by /, with {SOLVED} for a board that is solved"
        )
    return [None if isinstance(x, str) and x.strip() in ("", SOLVED) else x for x in items]


def _read_halves(game: Game, probe: str, feedback: str) -> GivenRow:
    with within("probe"):
        code = read_code(game, probe.strip())
    return GivenRow(code, read_feedbacks(game.rules, feedback.strip()))


def _undecorated(game: Game, text: str) -> str:
    """Drop a chat's spoiler bars, emphasis and invisible characters, unless they are symbols."""
    symbols = set("".join(game.rules.alphabet))
    for decoration in _DECORATIONS:
        if decoration[0] not in symbols:
            text = text.replace(decoration, " " if decoration.isascii() else "")
    return (text if "\ufe0f" in symbols else plain_emoji(text)).strip()


def _starts(game: Game, line: str, in_file: bool) -> list[tuple[int | None, str]]:
    """List the line as it is and, if it may start with a row number, that number and the rest."""
    if found := _NUMBER.match(line):
        word, sign, number, stop = found.groups()
        if in_file or word or sign or stop or "".join(game.rules.alphabet).isalpha():
            return [(None, line), (int(number), line[found.end() :])]
    return [(None, line)]


def _splits(game: Game, line: str) -> Iterator[tuple[str, str]]:
    """List the ways to part a line into a probe and its feedback, the likeliest first."""
    if found := _TO_LAST_SQUARE.match(line):
        if probe := _after_separator(line[found.end() :]):
            yield probe, found[0]
    elif (found := _FROM_FIRST_SQUARE.search(line)) and line[found.start() - 1].isalnum():
        yield line[: found.start()], found[0]
    # A probe has no more gaps than its symbols and the words of the game's action.
    most = game.rules.length + len(SEPARATOR.findall(game.action_template)) + 2
    for gap in islice(SEPARATOR.finditer(line), most):
        probe = line[: gap.start()]
        feedback = line[gap.end() :]
        if game.rules.boards == 1 and (dash := _DASH.match(feedback)):
            feedback = feedback[dash.end() :]
        # In a run of numbers, a third count is more likely a symbol too many, or a row number.
        is_run = re.search(r"\d[\s,;|]{1,9}\d+$", probe[-50:]) and not gap[0].strip(" \t,;|")
        if probe and feedback and not (is_run and _THREE_COUNTS.fullmatch(feedback[:50])):
            yield probe, feedback.rstrip("| ")
    probe, _, feedback = line.rpartition("=")  # The characters before it may be symbols.
    if probe and feedback:
        yield probe, feedback
    if any("=" in each.text for each in game.rules.feedback_description.marks):
        for sign in islice(re.finditer("=", line), most):
            yield line[: sign.start()], line[sign.end() :]


def _after_separator(text: str) -> str:
    gap = SEPARATOR.match(text)
    rest = text[gap.end() :] if gap else text
    return rest[dash.end() :] if (dash := _DASH.match(rest)) else rest


def _is_shared_title(game: Game, line: str) -> bool:
    """Recognise a line such as `Wordle 900 4/6`, whose score could pass for feedback."""
    found = _SHARED_TITLE.fullmatch(line[:100])
    return bool(found and int(found[1]) >= game.rules.max_probes)


def _fault(game: Game, text: str, rests: list[str], may_be_alone: bool) -> InputError:
    """Say why a line has no reading. If one half can be read, the fault is in the other."""
    probe, equals, feedback = text.rpartition("=")
    if _is_shared_title(game, rests[0]):
        return InputError(f"{show(text)} is the title of a shared result, not a row; leave it out")
    splits = [halves for rest in reversed(rests) for halves in _splits(game, rest)]
    with_probe = [halves for halves in splits if _attempt(read_code, game, halves[0])]
    if re.search(_SQUARE, rests[-1]) and _attempt(read_feedbacks, game.rules, rests[-1]):
        cure = "a shared grid has no words, so write each row's own beside its squares"
        return InputError(
            f"{show(text)} is feedback with no probe; {cure}", reason=Reason.SHARED_GRID
        )
    if not with_probe and _attempt(read_feedbacks, game.rules, rests[0]):
        return InputError(
            f"{show(text)} is feedback with no probe; write it as PROBE=FEEDBACK",
            reason=Reason.NOT_A_ROW,
        )
    is_plain = equals and "=" not in game.rules.alphabet and len(rests) == 1 and "=>" not in text
    suspects = [
        *([(probe, feedback)] if is_plain else []),
        *(x for x in splits if x in with_probe or _attempt(read_feedbacks, game.rules, x[1])),
        *([(rests[-1], "")] if may_be_alone else [(probe, feedback)] if equals else []),
    ]
    for halves in suspects:
        try:
            _read_halves(game, *halves)
        except InputError as error:
            return error
    return InputError(
        f"{show(text)} is not a row; write it as PROBE=FEEDBACK", reason=Reason.NOT_A_ROW
    )


def _attempt(read: Callable[..., Any], *arguments: object) -> Any:
    """Give what is read, or None if it is refused."""
    try:
        return read(*arguments)
    except InputError:
        return None
