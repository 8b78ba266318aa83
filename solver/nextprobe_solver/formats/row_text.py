"""Reads a row from one line of text, as people type or paste it.

Commas and spaces also occur inside probes and feedback, so the line is split at each separator in
turn, and the game's notation decides. A line must have exactly one reading.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, Reason, counted, on_board, show, within
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.base.values import read_list, read_text
from nextprobe_solver.feedback.sentences import is_like_clue, is_sentence
from nextprobe_solver.feedback.value import Feedback
from nextprobe_solver.formats.notation import (
    attempt,
    code_of_names,
    naming_sister,
    read_code_text,
    read_feedback,
)
from nextprobe_solver.formats.row_shapes import (
    ARROW,
    SQUARE,
    forms_of,
    splits,
    undecorated,
)
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Rules

SOLVED = "-"
"""In text, this stands for the feedback of a board that an earlier row solved."""

BETWEEN_BOARDS = "/|;+,"

_SCORE = r"\W{0,2}(?:[\dX]{1,2}&)?[\dX]{1,2}/(?P<most>\d+)\W*"
_SHARED_TITLES = [
    re.compile(rf"[^\W\d]\D{{0,40}}\d{{0,3}} #?\d[\d,. ]{{0,8}} {_SCORE}"),  # Wordle 900 4/6
    re.compile(r"\W*(?:[a-z]+ ){1,2}[a-z]+dle #?\d[\d,.]*\W*", re.I),  # Daily Quordle 1234
]
_LIKE_FEEDBACK = re.compile(rf"{ARROW.pattern}|{SQUARE.pattern}|_square:|\b[bgyx]{{3,}}\b", re.I)
_BETWEEN_PROBES = re.compile(r"(?:\s[-\u2013](?=\s)|->|[\s,;|→])+")


class GivenRow(NamedTuple):
    """A row has a feedback for each board, or None for one that is solved.

    A lone probe has () for its feedbacks, and lone feedback has () for its probe.
    """

    probe: Code
    feedbacks: tuple[Feedback | None, ...] = ()

    def text(self, game: Game) -> str:
        """Write it so that it reads the same, with a sentence in its own words."""
        said = (each.sentence if each and each.won is None else "" for each in self.feedbacks)
        texts = zip(said, self.feedback_text.split("/"), strict=False)
        feedback = "/".join(sentence or counts for sentence, counts in texts)
        return f"{game.text(self.probe)}={feedback}" if feedback else game.text(self.probe)

    @property
    def feedback_text(self) -> str:
        return "/".join(SOLVED if each is None else str(each) for each in self.feedbacks)


class Line(NamedTuple):
    number: int | None
    row: GivenRow


def read_plain_row(game: Game, text: str) -> GivenRow | None:
    """Read the commonest shape, `0012=1,1`, in a few calls. Give None for any other."""
    probe, _, feedback = text.rpartition("=")
    if game.rules.boards > 1 or not (code := code_of_names(game, probe)):
        return None
    try:
        return GivenRow(code, (read_one_feedback(game.rules, feedback),))
    except InputError:
        return None


def read_line(game: Game, text: str, *, in_file: bool = False, may_be_alone: bool = False) -> Line:
    """Read a row and any number before it. `may_be_alone` allows a probe with no feedback."""
    read = partial(_read_line, in_file=in_file, may_be_alone=may_be_alone)
    try:
        return read(game, text)
    except InputError as error:
        sisters = () if error.reason else game.sisters  # Half a row fits none of them.
        raise naming_sister(error, sisters, read, text) from None


def _read_line(game: Game, text: str, in_file: bool, may_be_alone: bool) -> Line:
    probe, equals, feedback = read_text(text, longest_row(game.rules.boards)).rpartition("=")
    if equals and (row := attempt(_read_halves, game, probe, feedback)):
        return Line(None, row)
    forms = forms_of(game, undecorated(game, text), in_file)
    readings: dict[GivenRow, int | None] = {}
    for number, rest in forms:
        for halves in splits(game, rest):
            if row := attempt(_read_halves, game, *halves):
                readings.setdefault(row, number)
    if len(readings) > 1:
        meanings = " or ".join(row.text(game) for row in readings)
        raise InputError(f"{show(text)} can mean {meanings}; write the one that is meant")
    for row, number in readings.items():
        return Line(number, row)
    if len(probes := read_probes(game, text, in_file)) != 1:
        raise _fault(game, text, [rest for _, rest in forms], may_be_alone)
    if may_be_alone:
        return probes[0]
    raise InputError(
        f"{show(text)} is not a row, as it has no feedback; write it as PROBE=FEEDBACK",
        reason=Reason.NOT_A_ROW,
    )


def read_probes(game: Game, text: str, in_file: bool = False) -> list[Line]:
    """Read a line that is one probe or several, with no feedback. Give none for any other."""
    line = undecorated(game, text)
    forms = forms_of(game, line, in_file)
    for number, rest in forms:
        code = attempt(read_code_text, game, rest)
        # In `guess: bybbz`, what looks like a label is more likely the probe.
        if code and (rest == line or number is not None or is_likely_probe(game, code)):
            return [Line(number, GivenRow(code))]
    for _, rest in forms:
        codes = []
        for word in filter(None, _BETWEEN_PROBES.split(rest)):
            if not (code := attempt(read_code_text, game, word)) or not is_likely_probe(game, code):
                break
            codes.append(code)
        else:
            if len(codes) > 1:
                return [Line(None, GivenRow(code)) for code in codes]
    return []


def is_likely_probe(game: Game, code: Code) -> bool:
    """Say whether a code is more likely a probe than mistyped marks."""
    if game.rules.words:
        return code in game.rules.probe_space or _has_own_symbols(game, code)
    return not game.dictionary or _has_own_symbols(game, code)


def _has_own_symbols(game: Game, code: Code) -> bool:
    """Say whether more than one of a code's symbols, which could be a slip, is no usual mark."""
    marks = set("BGYX012-") | mark_characters(game)
    return sum(char not in marks for char in game.text(code)) > 1


def mark_characters(game: Game) -> set[str]:
    """Give the characters in which the game itself writes its marks, as capitals."""
    return set("".join(each.text for each in game.rules.feedback_description.marks).upper())


def read_lone_feedback(game: Game, text: str) -> GivenRow | None:
    """Read a line that is feedback with no probe. Give None for any other."""
    for number, rest in forms_of(game, undecorated(game, text), in_file=False):
        may_be_count = number is not None and not SQUARE.search(rest)
        if not may_be_count and (feedbacks := attempt(read_feedbacks, game.rules, rest)):
            return GivenRow((), feedbacks)
    return None


def squares_in(game: Game, text: str) -> int:
    return len(SQUARE.findall(undecorated(game, text)))


def longest_row(boards: int) -> int:
    return MAX_TYPED * (boards + 1)


def resembles_row(game: Game, text: str) -> bool:
    """Say whether a line may be a row, even a mistyped one, and so must not pass for a title."""
    line = undecorated(game, text)
    if _is_shared_title(game, line):
        return attempt(read_line, game, line) is not None
    if _LIKE_FEEDBACK.search(line) or line.startswith("{"):
        return True
    if is_like_clue(line):
        return True
    return any(
        attempt(read_code_text, game, probe) or attempt(read_feedbacks, game.rules, feedback)
        for _, rest in forms_of(game, line, True)
        for probe, feedback in [(rest, rest), *splits(game, rest)]
    )


def has_probe(game: Game, text: str, is_wanted: Callable[[Code], bool]) -> bool:
    """Say whether a line starts with a probe that is wanted."""
    codes = (attempt(read_code_text, game, probe) for probe, _ in splits(game, text))
    return any(code and is_wanted(code) for code in codes)


def has_feedback(game: Game, text: str) -> bool:
    """Say whether a line ends with feedback."""
    parted = (halves for _, rest in forms_of(game, text, True) for halves in splits(game, rest))
    return any(attempt(read_feedbacks, game.rules, feedback) for _, feedback in parted)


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
    may_be_marks = rules.words and "in_place" in rules.feedback_rule.fields and type(value) is str
    if may_be_marks and re.sub(r"\W", "", value).lower() == "b" * rules.length:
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
        code = read_code_text(game, probe.strip())
    return GivenRow(code, read_feedbacks(game.rules, feedback.strip()))


def _is_shared_title(game: Game, line: str) -> bool:
    """Recognise a line such as `Wordle 900 4/6`, whose score could pass for feedback."""
    most = game.rules.max_probes
    found = filter(None, (title.fullmatch(line[:100]) for title in _SHARED_TITLES))
    return any(int(each.groupdict().get("most", most)) >= most for each in found)


def _fault(game: Game, text: str, rests: list[str], may_be_alone: bool) -> InputError:
    """Say why a line has no reading. If one half can be read, the fault is in the other."""
    probe, equals, feedback = text.rpartition("=")
    if _is_shared_title(game, rests[0]):
        return InputError(f"{show(text)} is the title of a shared result, not a row; leave it out")
    parted = [halves for rest in reversed(rests) for halves in splits(game, rest)]
    with_probe = [halves for halves in parted if attempt(read_code_text, game, halves[0])]
    if SQUARE.search(rests[-1]) and attempt(read_feedbacks, game.rules, rests[-1]):
        cure = "a shared grid has no words, so write each row's own beside its squares"
        return InputError(
            f"{show(text)} is feedback with no probe; {cure}", reason=Reason.SHARED_GRID
        )
    if not with_probe and attempt(read_feedbacks, game.rules, rests[0]):
        return InputError(
            f"{show(text)} is feedback with no probe; write it as PROBE=FEEDBACK",
            reason=Reason.NOT_A_ROW,
        )
    is_plain = equals and "=" not in game.rules.alphabet and len(rests) == 1 and "=>" not in text
    suspects = [
        *([(probe, feedback)] if is_plain else []),
        *(x for x in with_probe if is_sentence(x[1])),  # Its last words alone may be feedback.
        *(x for x in parted if x[0].isdigit() and is_sentence(x[1])),
        *(x for x in parted if x in with_probe or attempt(read_feedbacks, game.rules, x[1])),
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
