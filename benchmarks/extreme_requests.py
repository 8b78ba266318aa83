"""Draws valid requests, for every RPC, that stand at one or more of the default limits."""

import string
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from random import Random
from typing import Any

from google.protobuf.message import Message

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_solver import FeedbackKind, Limits, compute_feedback
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.limits import MAX_GRADED
from nextprobe_solver.formats.constraints import MAX_CHARACTERS, MAX_CONSTRAINTS
from nextprobe_solver.formats.rules import MAX_BOARDS
from nextprobe_solver.questions.puzzles import MAX_PUZZLES

_LIMITS = Limits()
_SYMBOLS = _LIMITS.max_alphabet_size
_SIZES = [(32, _SYMBOLS), (32, 2), (22, 2), (11, 4), (8, 6), (5, 21), (3, 161)]
_SIZES += [(3, 101), (2, _SYMBOLS), (1, _SYMBOLS), (5, 8)]
"""These lengths and alphabet sizes are the largest of all, of a table, and of a search."""
_WORD_LENGTHS = [5, 8, _LIMITS.max_word_length]
_SYLLABLES = "".join(chr(ord("가") + symbol) for symbol in range(_SYMBOLS))
_TERMS = "p{0}*p{1}*{2}", "p{0}*{2}%{1}", "(p{0}<p{1}+{2})"
_LARGE_BYTES = _LIMITS.max_message_bytes * 9 // 10


@dataclass(frozen=True)
class Shape:
    """A shape gives the sizes of a notebook. With `words`, the codes are a weighted list."""

    length: int
    alphabet_size: int
    feedback: str = "counts"
    words: int = 0
    boards: int = 1
    rows: int = 0
    false_rows: int = 0
    """So many rows have the feedback of another secret, whether or not the rules allow it."""
    max_wrong_rows: int = 0
    marks_per_row: int = 0
    unknown_marks: bool = False
    probe_rule: str = "any"
    secret_constraints: int = 0
    probe_constraints: int = 0
    known_constraints: int = 0
    is_guessed: bool = False
    """The game guesses its dictionary, and the words are the notebook's known words."""

    @property
    def letters(self) -> str:
        return string.ascii_lowercase if self.is_guessed else _SYLLABLES

    @property
    def word_list(self) -> pb.WordList:
        return _word_list(self.length, self.words, self.letters)

    def __str__(self) -> str:
        values = ((field, getattr(self, field.name)) for field in fields(self)[2:])
        others = [f"{field.name} {value}" for field, value in values if value != field.default]
        return ", ".join([f"{self.length} by {self.alphabet_size}", *others])


def draw_shape(rng: Random) -> Shape:
    def often(chance: float, *values: int) -> int:
        return rng.choice(values) if rng.random() < chance else 0

    words = often(0.25, _LIMITS.max_words)
    length, size = (rng.choice(_WORD_LENGTHS), _SYMBOLS) if words else rng.choice(_SIZES)
    is_guessed = bool(words) and length == _WORD_LENGTHS[0] and rng.random() < 0.5
    feedback = rng.choice(["counts", "counts", "marks", "marks", "in-place-only", "total"])
    has_marks = feedback == "marks"
    rows = rng.choice([0, 1, 2, 8, _LIMITS.max_rows, _LIMITS.max_rows])
    boards = often(0.35, 2, MAX_BOARDS, MAX_BOARDS) or 1
    marks_per_row = often(0.3, 1, (length + 1) // 2) if has_marks else 0
    max_wrong_rows = 0 if marks_per_row else often(0.3, 1, 3)
    probe_rule = "any"
    if boards == 1 and not marks_per_row and not max_wrong_rows and rng.random() < 0.4:
        probe_rule = rng.choice(["consistent", "reuse-hints"]) if has_marks else "consistent"
    return Shape(
        length,
        len(string.ascii_lowercase) if is_guessed else size,
        feedback,
        words,
        boards,
        rows,
        min(often(0.3, 1, 8), rows),
        max_wrong_rows,
        marks_per_row,
        has_marks and rng.random() < 0.3,
        probe_rule,
        secret_constraints=often(0.2, 8, 32, MAX_CONSTRAINTS),
        probe_constraints=often(0.2, 8, 32, MAX_CONSTRAINTS),
        known_constraints=often(0.2, 8, 32, MAX_CONSTRAINTS),
        is_guessed=is_guessed,
    )


class Drawer:
    """A drawer makes requests of one shape. Each method that is named for an RPC makes its own."""

    def __init__(self, shape: Shape, rng: Random) -> None:
        self._shape = shape
        self._rng = rng
        self._secrets = [self._code() for _ in range(shape.boards)]

    def request(self, method: str) -> Message:
        make: Callable[[], Message] = getattr(self, method)
        return make()

    def list_games(self) -> Message:
        return pb.ListGamesRequest()

    def compute_feedback(self) -> Message:
        return pb.ComputeFeedbackRequest(
            game=self._game(), secret=self._probe(), probe=self._probe()
        )

    def list_candidates(self) -> Message:
        return pb.ListCandidatesRequest(
            notebook=self._notebook(),
            page_size=_LIMITS.max_page_size,
            engine=self._engine(),
            board=self._shape.boards,
            order=self._rng.choice(pb.Order.values()),
        )

    def suggest_probe(self) -> pb.SuggestProbeRequest:
        is_plain = self._shape.boards == 1 and not self._shape.marks_per_row
        return pb.SuggestProbeRequest(
            notebook=self._notebook(),
            strategy=self._rng.choice(pb.Strategy.values())
            if is_plain
            else pb.STRATEGY_UNSPECIFIED,
            limit=self._rng.choice([1, _LIMITS.max_suggestions]),
            engine=self._engine(),
            effort=self._effort(),
            include_parts=self._rng.random() < 0.5,
        )

    def check_notebook(self) -> Message:
        if self._rng.random() < 0.7:
            return pb.CheckNotebookRequest(notebook=self._notebook())
        return pb.CheckNotebookRequest(notebook=self._notebook(), secret=self._probe(), board=1)

    def deduce_facts(self) -> Message:
        return pb.DeduceFactsRequest(notebook=self._notebook(), explain=True, board=1)

    def export_model(self) -> Message:
        return pb.ExportModelRequest(notebook=self._notebook(), board=1)

    def review_notebook(self) -> Message:
        return pb.ReviewNotebookRequest(notebook=self._notebook(), effort=self._effort())

    def batch_suggest_probes(self) -> Message:
        first = self.suggest_probe()
        batch = pb.BatchSuggestProbesRequest(requests=[first] * self._copies(first))
        for index, request in enumerate(batch.requests):
            request.notebook.game.rules.max_probes = _variant(index)
        return batch

    def generate_puzzles(self) -> Message:
        game = self._game()
        game.rules.boards = 1
        count = min(MAX_PUZZLES, _LARGE_BYTES // game.ByteSize())
        return pb.GeneratePuzzlesRequest(game=game, count=count, seed=self._rng.randrange(1000))

    def grade_probes(self) -> Message:
        probes = [self._probe() for _ in range(MAX_GRADED)]
        first = pb.Position(notebook=self._notebook(), probes=probes)
        copies = self._rng.choice([1, self._copies(first)])
        batch = pb.GradeProbesRequest(positions=[first] * copies, effort=self._effort())
        for index, position in enumerate(batch.positions):
            position.notebook.game.rules.max_probes = _variant(index)
        return batch

    def read_notebook(self) -> Message:
        notebook = self._notebook()
        if self._rng.random() < 0.5:
            return pb.ReadNotebookRequest(notebook=notebook)
        notes = ("#" + " a note" * 140 + "\n") * 4_999
        return pb.ReadNotebookRequest(notebook=notebook, text=notes)

    def play_game(self) -> Message:
        probes = [self._probe() for _ in range(self._shape.rows)]
        return pb.PlayGameRequest(game=self._game(), probes=probes, seed=self._rng.randrange(1000))

    def _game(self) -> pb.Game:
        shape = self._shape
        rules = pb.Rules(
            feedback_kind=_constant("feedback_kind", shape.feedback),
            probe_rule=_constant("probe_rule", shape.probe_rule),
            boards=shape.boards,
            lies=pb.Lies(max_wrong_rows=shape.max_wrong_rows, marks_per_row=shape.marks_per_row),
            secret_constraints=self._constraints(shape.secret_constraints),
            probe_constraints=self._constraints(shape.probe_constraints),
        )
        if shape.is_guessed:
            rules.max_probes = 0
            return pb.Game(name="wordle", rules=rules)
        if shape.words:
            rules.words.CopyFrom(shape.word_list)
            # A new weight makes it a list that the server has not read before.
            rules.words.weights[0] = 1 + self._rng.random()
        else:
            rules.length = shape.length
            rules.alphabet_size = shape.alphabet_size
        return pb.Game(rules=rules)

    def _notebook(self) -> pb.Notebook:
        shape = self._shape
        known = self._constraints(shape.known_constraints)
        notebook = pb.Notebook(game=self._game(), constraints=known)
        if shape.is_guessed:
            notebook.known_words.extend(shape.word_list.secrets)
        false_rows = self._rng.sample(range(shape.rows), shape.false_rows)
        for index in range(shape.rows):
            secrets = (
                [self._code() for _ in self._secrets] if index in false_rows else self._secrets
            )
            probe = self._code()
            while probe in secrets:
                probe = self._code()
            shown = [self._feedback(secret, probe) for secret in secrets]
            if shape.boards > 1:
                notebook.rows.add(probe=pb.Code(symbols=probe), board_feedbacks=shown)
            else:
                notebook.rows.add(probe=pb.Code(symbols=probe), feedback=shown[0])
        return notebook

    def _feedback(self, secret: Code, probe: Code) -> pb.Feedback:
        shape = self._shape
        text = str(compute_feedback(FeedbackKind(shape.feedback), secret, probe))
        if shape.feedback != "marks":
            return pb.Feedback(text=text)
        marks = list(text)
        for position in self._rng.sample(range(shape.length), shape.marks_per_row):
            marks[position] = self._rng.choice("GYB".replace(marks[position], ""))
        if shape.unknown_marks:
            marks[self._rng.randrange(shape.length)] = "?"
        return pb.Feedback(text="".join(marks), won=False)

    def _constraints(self, count: int) -> list[str]:
        """Draw constraints of the greatest length. Few codes break one, so all must be tried."""
        constraints = []
        term = self._rng.choice(_TERMS)
        for _ in range(count):
            text = f"0) % 99991 != {self._rng.randrange(1, 99991)}"
            while len(text) < MAX_CHARACTERS - 15:
                first, second = self._rng.choices(range(1, self._shape.length + 1), k=2)
                text = f"{term.format(first, second, self._rng.randrange(2, 99))}+{text}"
            constraints.append(f"({text}")
        return constraints

    def _code(self) -> Code:
        shape = self._shape
        if not shape.words:
            return tuple(self._rng.choices(range(shape.alphabet_size), k=shape.length))
        word = shape.word_list.secrets[self._rng.randrange(shape.words)]
        return tuple(map(shape.letters.index, word))

    def _probe(self) -> pb.Code:
        return pb.Code(symbols=self._code())

    def _effort(self) -> pb.Effort.ValueType:
        return self._rng.choice(pb.Effort.values()[1:])

    def _engine(self) -> pb.Engine.ValueType:
        return pb.ENGINE_CP_SAT if self._rng.random() < 0.25 else pb.ENGINE_UNSPECIFIED

    def _copies(self, item: Message) -> int:
        return min(_LIMITS.max_batch_size, _LARGE_BYTES // item.ByteSize())


def _variant(index: int) -> int:
    """Give a limit on probes, by which a batch's items differ, so that no cache answers them."""
    return _LIMITS.max_rows + index if index else 0


def _constant(enum: str, name: str) -> Any:
    return getattr(pb, f"{enum}_{name}".upper().replace("-", "_"))


@cache
def _word_list(length: int, count: int, letters: str) -> pb.WordList:
    rng = Random(length)
    weights = dict[str, float]()
    while len(weights) < count:
        weights["".join(rng.choices(letters, k=length))] = 1 + rng.random()
    return pb.WordList(secrets=weights, weights=weights.values())
