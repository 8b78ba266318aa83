"""Finds the rows among the lines of a notebook file, which may have a header, titles and comments.

A line under a header is read as a record, and any other as text: a row, or a part of one.
"""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import NamedTuple

from nextprobe_solver.base.errors import InputError, Reason, show
from nextprobe_solver.base.stop import check_abandoned
from nextprobe_solver.feedback.sentences import is_sentence
from nextprobe_solver.formats.notation import attempt, read_code_text
from nextprobe_solver.formats.row_parts import BAND_WIDTH, Part, joined_rows
from nextprobe_solver.formats.row_shapes import (
    ANNOUNCEMENT,
    FEEDBACK_LABEL,
    PROBE_LABEL,
    SEPARATOR,
    SPEAKER,
    forms_of,
)
from nextprobe_solver.formats.row_text import (
    GivenRow,
    Line,
    has_feedback,
    has_probe,
    is_likely_probe,
    longest_row,
    mark_characters,
    read_feedbacks,
    read_line,
    read_lone_feedback,
    read_plain_row,
    read_probes,
    resembles_row,
    squares_in,
)
from nextprobe_solver.formats.row_values import (
    NAMES,
    parse_row,
    read_incomplete_row,
    read_record,
    read_row,
    role_in,
    role_of,
    tells_win,
)
from nextprobe_solver.model.game import Game

_MOST_TITLE_LINES = 10
_MOST_HEADERS = 32
MOST_LINES = 5_000
_LONGEST_WITH_COMMENT = 100_000
_NOT_BLANK = re.compile(r"^[ \t,;]*+.+", re.MULTILINE)
_SCORE_SIGN = (
    r"\d\ufe0f?\u20e3|[🔟🕐-🕧🟥]"
    r"|:(?:one|two|three|four|five|six|seven|eight|nine|keycap_ten|clock\d+|(?:large_)?red_square):"
)
_ASIDES = [
    # In a game of at least so many boards, such a line may stand anywhere. It is passed over, with
    # a warning if it is named here.
    (boards, name, re.compile(pattern, re.I))
    for boards, name, pattern in [
        (1, "a link", r"https?://\S+|[\w.-]+\.(?:com|org|net|io)(?:/\S*)?"),
        (2, "a score", rf"(?:(?:{_SCORE_SIGN}) ?){{1,4}}|score: \d+"),
        (1, "a question", r"(?:what|which|can you)[a-z'\u2019 ]* (?:code|combination|lock|it) ?\?"),
        (1, "", rf"(?:{SPEAKER})?(?:{PROBE_LABEL}|{FEEDBACK_LABEL.pattern})"),
        (1, "", rf"(?:{SPEAKER})?you have \d+ (?:guess(?:es)?|turns?|tries) (?:left|remaining)\.?"),
    ]
]
_COUNT_AFTER_WORD = re.compile(r"\s(?:[-\u2013] )?\d[\d,]*+$")
# A line such as `#1 0012=1,1` is a numbered row, and `#N/A,0012,1,1` a spreadsheet's row.
_COMMENTS = {
    "#": re.compile(
        r"^#(?!\d{1,3}[.):]?\s|(?:[A-Z/0]{3,5}[!?]|N/A)?[,;\t]).*|(?<=\s)#(?!\d|\s*\|).*"
    ),
    "/": re.compile(r"(?:^|(?<=\s))//.*"),
}
_FILLER = re.compile(r'[-\s,;:|"=+_]*|sep=.|```\w*')


class _Header(NamedTuple):
    """A header has the role of each column, which is "" for a column that is ignored."""

    delimiter: str
    roles: list[str]

    def end_of_record(self, text: str, start: int) -> int:
        """Find where a record ends, which is on a later line if a cell in quotes has a break."""
        mark = re.escape(self.delimiter)
        cell = rf'(?> *"(?:[^"]++|"")*+" *?(?={mark}|$)|[^{mark}\n]*+)'
        record = re.compile(rf"{cell}(?:{mark}{cell})*+", re.MULTILINE)
        found = record.match(text, start, start + _LONGEST_WITH_COMMENT + 1)
        return found.end() if found else start


def item_rows(
    game: Game,
    item: object,
    warn: Callable[[str], None],
    may_be_alone: bool,
    takes_grid: bool = False,
) -> list[GivenRow]:
    """Read an item of a list of rows. Text of several lines, or of several probes, gives more."""
    if type(item) is str and (row := read_plain_row(game, item)):
        return [row]
    try:
        if takes_grid:
            return [read_incomplete_row(game, item)]
        return [read_row(game, item, may_be_alone=may_be_alone)]
    except InputError:
        if not isinstance(item, str) or len(item) > longest_row(game.rules.boards):
            raise
        is_text = re.search("[\r\n]", item.strip()) and attempt(parse_row, game, item) is None
        if is_text and (rows := list(text_rows(game, item, warn, may_be_alone, takes_grid))):
            return rows
        if may_be_alone and (probes := read_probes(game, item)):
            return [each.row for each in probes]
        raise


def text_rows(
    game: Game, text: str, warn: Callable[[str], None], may_be_alone: bool, takes_grid: bool = False
) -> Iterator[GivenRow]:
    """Read the rows. `may_be_alone` allows lone probes, and `takes_grid` lone coloured squares."""
    return joined_rows(game, _Reader(game, warn, may_be_alone, takes_grid).parts(text))


class _Reader:
    """Reads a text's lines in turn, since what a line is depends on those above it."""

    def __init__(
        self, game: Game, warn: Callable[[str], None], may_be_alone: bool, takes_grid: bool
    ) -> None:
        self._game = game
        self._warn = warn
        self._may_be_alone = may_be_alone
        self._takes_grid = takes_grid
        self._header: _Header | None = None
        self._headers = 0
        self._titles = 0
        self._last: Part | None = None
        self._last_probe: Line | None = None
        self._is_announced = False
        """Whether the last line was such as `You submitted [crane]`, which the next may repeat."""
        self._has_pairs = False
        """Whether feedback has stood below its probe."""
        self._has_grid = False
        """Whether squares have stood without their word."""

    def parts(self, text: str) -> Iterator[Part]:
        for number, line in self._lines(text):
            check_abandoned()
            try:
                parts = self._read(number, line)
            except InputError as error:
                raise self._on_line(number, error) from None
            self._last = parts[-1] if parts else self._last
            yield from parts
        if self._titles and not (self._last or self._header):
            raise InputError("has no line that is a row of this game; write each as PROBE=FEEDBACK")

    def _on_line(self, number: int, error: InputError) -> InputError:
        is_first = not (self._last or self._header or error.reason is Reason.SHARED_GRID)
        hint = "; if the line is a title, start it with #" if is_first else ""
        return InputError(f"line {number}: {error.problem}{hint}")

    def _lines(self, text: str) -> Iterator[tuple[int, str]]:
        """Number the lines, and drop empty ones and comments. A game's own symbols are kept."""
        symbols = set("".join(self._game.rules.alphabet))
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        number = 1
        start = 0
        end = 0
        count = 0
        while found := _NOT_BLANK.search(text, end):
            if (count := count + 1) > MOST_LINES:
                raise InputError(f"has more than {MOST_LINES:,} lines, which is the limit")
            number = number + text.count("\n", start, found.start())
            start, end = found.span()
            if self._header and found[0].count('"') % 2:
                end = max(end, self._header.end_of_record(text, start))
            line = text[start:end].strip(" \ufeff").replace("\n", " ")
            if len(line) > (longest := _LONGEST_WITH_COMMENT):
                raise InputError(f"line {number} is longer than {longest:,} characters")
            for mark, comment in _COMMENTS.items():
                if mark in line and mark not in symbols and not line.startswith("{"):
                    line = comment.sub("", line)
            if not _FILLER.fullmatch(line) or self._may_hold_row(line):
                yield number, line

    def _may_hold_row(self, filler: str) -> bool:
        """Say whether a line of punctuation may be a row, or the marks below a probe."""
        if self._awaits_feedback and attempt(read_feedbacks, self._game.rules, filler):
            is_sure = " " in filler.strip() or set(filler) <= mark_characters(self._game)
            return is_sure or not self._may_be_alone or self._has_pairs
        return _may_hold_probe(self._game, filler)

    @property
    def _awaits_feedback(self) -> bool:
        return self._last is not None and not self._last.row.feedbacks

    def _read(self, number: int, line: str) -> list[Part]:
        game = self._game
        if len(line) > (longest := longest_row(game.rules.boards) // 2):
            raise InputError(f"{show(line)} is longer than {longest:,} characters")
        for boards, name, pattern in _ASIDES:
            if boards <= game.rules.boards and pattern.fullmatch(line.strip()):
                return self._pass_over(number, line, name)
        if not line.startswith("{") and (header := _header(game, line)):
            self._header = header
            self._headers += 1
            if self._headers > _MOST_HEADERS:
                raise InputError(f"there are more than {_MOST_HEADERS} headers; keep one")
            return []
        may_be_title = not (self._last or self._header) and self._titles < _MOST_TITLE_LINES
        if may_be_title and not resembles_row(game, line):
            self._titles += 1
            return self._pass_over(number, line, "a title")
        readings, fault = self._readings(line)
        is_repeat = self._is_announced and self._last and readings[0].row == self._last.row
        self._is_announced = not readings[0].row.feedbacks and bool(ANNOUNCEMENT.search(line))
        if is_repeat:
            return []
        if readings[0].row.probe:
            _check_numbering(self._last_probe, readings[0])
            self._last_probe = readings[0]
        return [Part(number, each.row, fault and self._on_line(number, fault)) for each in readings]

    def _pass_over(self, number: int, line: str, name: str) -> list[Part]:
        if name:
            self._warn(f"line {number}, {show(line)}, is taken for {name}")
        return []

    def _readings(self, line: str) -> tuple[list[Line], InputError | None]:
        """Read a row, some probes or feedback. Also give the error if those may not stand alone."""
        game = self._narrowed(line)
        if self._awaits_feedback and (row := self._feedback_below(game, line)):
            self._has_pairs = True
            return self._lone_feedback(row, line, InputError(f"{show(line)} has no probe"))
        try:
            reading = _read(self._header, game, line, self._may_be_alone)
        except InputError as error:
            return self._part_of_row(game, line, error)
        if not (self._last or reading.row.feedbacks) and role_of(line) == "probe":
            problem = f"{show(line)} can be a header or a probe; number the rows"
            return [reading], InputError(problem)
        return [reading], None

    def _part_of_row(
        self, game: Game, line: str, error: InputError
    ) -> tuple[list[Line], InputError | None]:
        """Do as `_readings` does for a line that is no row, for the reason in `error`."""
        probes = [] if self._header else read_probes(game, line, in_file=True)
        if self._has_grid and not probes:
            probes = read_probes(game, _COUNT_AFTER_WORD.sub("", line), in_file=True)
        if probes and is_likely_probe(game, probes[0].row.probe):
            return probes, None if self._may_be_alone else error
        if row := read_lone_feedback(game, line):
            self._has_grid |= bool(squares_in(game, line))
            return self._lone_feedback(row, line, error)
        if probes:
            return probes, error
        is_below_probe = self._awaits_feedback and not has_probe(game, line, bool)
        if is_below_probe and (is_sentence(line) or not self._may_be_alone):
            _, feedback = forms_of(game, line, in_file=False)[-1]
            read_feedbacks(game.rules, feedback)  # Its error is the better one.
        raise error

    def _lone_feedback(
        self, row: GivenRow, line: str, error: InputError
    ) -> tuple[list[Line], InputError | None]:
        may_be_alone = self._takes_grid and squares_in(self._game, line)
        return [Line(None, row)], None if may_be_alone else error

    def _feedback_below(self, game: Game, line: str) -> GivenRow | None:
        """Read the feedback for the probe above, unless the line is more likely a probe too."""
        if self._header or not self._last:
            return None
        if not (row := read_lone_feedback(game, line)):
            # Marks that stand beside their letters spell the probe again.
            probe = self._last.row.probe
            is_spelled = not line.upper().startswith(game.text(probe))
            whole = is_spelled and attempt(read_row, game, line)
            return GivenRow((), whole.feedbacks) if whole and whole.probe == probe else None
        if self._has_pairs or not self._may_be_alone or FEEDBACK_LABEL.match(line):
            return row
        probes = read_probes(game, line, in_file=True)
        return None if probes and is_likely_probe(game, probes[0].row.probe) else row

    def _narrowed(self, line: str) -> Game:
        """Give the game, or for a line of a shared grid's band the game of its boards alone."""
        rules = self._game.rules
        has_bands = rules.boards > BAND_WIDTH and not rules.boards % BAND_WIDTH
        is_short = has_bands and squares_in(self._game, line) == BAND_WIDTH * rules.length
        if not is_short or attempt(read_line, self._game, line):
            return self._game
        return replace(self._game, rules=replace(rules, boards=BAND_WIDTH))


def _may_hold_probe(game: Game, filler: str) -> bool:
    """Say whether a line of punctuation may be a row. In Nerdle, a table's rule is none."""
    symbols = set("".join(game.rules.alphabet))
    if not any(char in symbols and not char.isalnum() for char in set(filler)):
        return False
    return game.rules.words is None or has_probe(game, filler, game.rules.probe_space.__contains__)


def _header(game: Game, line: str) -> _Header | None:
    delimiter = next((mark for mark in "\t;,|" if mark in line), " ")
    if delimiter == " ":
        line = re.sub(r"(?i)\bin place\b", "inplace", SEPARATOR.sub(" ", line))
    names = _cells(line, delimiter)
    unused = {"total"} if game.rules.feedback_rule.tells_win else set()
    unused |= {"won"} if tells_win(game.rules) else set()
    roles = [role if (role := role_in(game.rules, name)) not in unused else "" for name in names]
    values = [role for role in roles if role not in ("", "number")]
    counts = set(_count_roles(game))
    has_counts = {"in_place", "elsewhere"} <= set(values) or len(counts & set(values)) > 1
    if not (has_counts or ("probe" in values and len(values) > 1)):
        return None
    # Black and white are also colours and marks, and "guess" is a word, so a row may have them.
    is_row = (
        roles.count("in_place") > 1
        or any(re.search(r"(?<![^\W\d_])\d", name) for name in names)
        or attempt(read_code_text, game, line)
        or ("probe" not in values and has_probe(game, line, bool))
        or has_feedback(game, line)
    )
    return None if is_row else _Header(delimiter, roles)


def _read(header: _Header | None, game: Game, line: str, may_be_alone: bool) -> Line:
    """Read a line by its header's columns or, if they are in the usual order, as any other text."""
    if header is None:
        if (value := parse_row(game, line)) is not None:
            return Line(None, read_row(game, value, may_be_alone=may_be_alone))
        return read_line(game, line, in_file=True, may_be_alone=may_be_alone)
    # Spreadsheets write a count as 1.0.
    cells = [re.sub(r"^(\d+)\.0+$", r"\1", cell) for cell in _cells(line, header.delimiter)]
    roles = list(filter(None, header.roles))
    fits = "probe" in roles and len(cells) <= len(header.roles)
    try:
        if fits:
            record = list(zip(header.roles, cells, strict=False))
            return Line(None, read_record(game, record, may_be_alone=may_be_alone))
        columns = "one column for the probe, and one value in each column"
        raise InputError(f"{show(line)} does not follow its header, whose order needs {columns}")
    except InputError:
        if roles != sorted(roles, key=_usual_order(game).index):
            raise
        # The probe or its feedback may contain the delimiter. Columns that fit explain best.
        with suppress(InputError) if fits else nullcontext():
            return Line(None, read_line(game, line, in_file=True).row)
        raise


def _usual_order(game: Game) -> list[str]:
    return [*(role for role in NAMES if role != "won"), *_count_roles(game), "won"]


def _count_roles(game: Game) -> list[str]:
    return [role_in(game.rules, each.name) for each in game.rules.feedback_description.counts]


def _check_numbering(last: Line | None, reading: Line) -> None:
    """Check the row numbers, so that a probe's extra symbol is not mistaken for one."""
    number = reading.number
    if last is None:
        if number is not None and number > 1:
            raise InputError(f"the first row starts with {number}, which is not its number")
    elif (number is None) != (last.number is None):
        raise InputError(
            "only one of this row and the last starts with a number; number all or none"
        )
    elif number is not None and last.number is not None and number <= last.number:
        raise InputError(f"row {number} follows row {last.number}; put the oldest first")


def _cells(line: str, delimiter: str) -> list[str]:
    reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in next(reader)]
