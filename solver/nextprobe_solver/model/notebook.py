"""A game with its rows so far, and which probes may follow them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from nextprobe_solver.base.codes import Array, Code, Codes, is_listed
from nextprobe_solver.base.errors import InputError, within
from nextprobe_solver.base.stop import Stop, check_abandoned
from nextprobe_solver.base.values import read_number
from nextprobe_solver.feedback.rule import Condition
from nextprobe_solver.feedback.value import Mark, is_partial
from nextprobe_solver.model.clues import (
    AllBut,
    Clue,
    LinearClue,
    Row,
    feedback_clues,
    fitting,
    outcome_clue,
    probe_clues,
    row_clues,
)
from nextprobe_solver.model.constraints import Constraint
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.possible_secrets import PossibleSecrets
from nextprobe_solver.model.rules import ProbeRule, Rules


class Legality(NamedTuple):
    """The ruling on a probe. `legal` is None where a guessed dictionary cannot tell.

    `problem` says why it is not True.
    """

    legal: bool | None
    problem: str = ""


@dataclass(frozen=True)
class Notebook:
    """A game and its rows, which are well formed but need not be true.

    `warnings` holds the game's and the rows'.
    """

    game: Game
    rows: tuple[Row, ...] = ()
    warnings: tuple[str, ...] = ()
    rejected: Codes | None = field(default=None, compare=False, repr=False)
    """The rejected words are in order. The game's word list is already without them."""
    assumes_win: bool = False
    """Whether the last row was taken to win, though it did not say so and its feedback cannot."""
    constraints: tuple[Constraint, ...] = ()
    """The player knows these of the secret."""
    boards: tuple["Notebook", ...] = ()
    """In a game of several boards, each has a notebook of one board here, which ends at its win.

    The feedback of the whole game's rows then says only whether they won it.
    """
    possible_secrets: PossibleSecrets | None = None
    """If this is set, the secret is one of these."""

    def __hash__(self) -> int:
        """Hash only what tends to differ, since every cached answer hashes its notebook."""
        return hash(
            (self.game.rules, self.rows, self.constraints, self.boards, self.possible_secrets)
        )

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def clues(self) -> list[Clue]:
        """All that is known of the secret, with a clue for each row, and then the side clues.

        Where rows may be wrong, a row's own clue says only whether it won, and one more clue at
        the end holds the feedback of them all.
        """
        if not self.most_wrong:
            return [*row_clues(self.rules, self.rows), *self.side_clues]
        doubtful = [AllBut(tuple(feedback_clues(self.rules, self.rows)), self.most_wrong)]
        return [*map(outcome_clue, self.rows), *self.side_clues, *doubtful[: len(self.rows)]]

    @property
    def side_clues(self) -> tuple[Clue, ...]:
        """What is known besides the rows: each constraint, and then any possible secrets."""
        if self.possible_secrets:
            return *self.constraints, self.possible_secrets
        return self.constraints

    @property
    def clue_count(self) -> int:
        """The number of rows and side clues. An index of a clue counts through them in turn."""
        return len(self.rows) + len(self.side_clues)

    @property
    def most_wrong(self) -> int:
        """How many of these rows may be wrong."""
        return min(self.rules.most_wrong_rows, len(self.rows))

    @property
    def has_plain_rows(self) -> bool:
        """Whether every row is whole and true, so that playing a probe again would tell nothing."""
        return not self.rules.lies and self.has_whole_rows

    @property
    def has_whole_rows(self) -> bool:
        """Whether no row has a `?`."""
        return not any(is_partial(row.feedback) for row in self.rows)

    @property
    def tells_best_in_place(self) -> bool:
        """Whether every row gives a true count in place, so that `best_in_place` is certain."""
        is_hidden = any(
            "in_place" in given.unknown or Mark.UNKNOWN in given.marks for _, given in self.rows
        )
        return not is_hidden and not self.rules.lies

    @property
    def is_won(self) -> bool:
        return bool(self.rows) and self.rows[-1].wins

    @property
    def best_in_place(self) -> int:
        """The highest count in place that a row shows, apart from a lie that looks like a win."""
        length = self.rules.length
        counts = (r.feedback.in_place for r in self.rows if r.wins or r.feedback.in_place < length)
        return max(counts, default=0)

    @property
    def probes_left(self) -> int | None:
        """The number of probes that are left, or None where the game has no limit."""
        return max(self.rules.max_probes - len(self.rows), 0) if self.rules.max_probes else None

    @property
    def each_board(self) -> tuple["Notebook", ...]:
        """The notebook of each board. In a game of one board, that is this notebook."""
        return self.boards or (self,)

    def board(self, number: int | None) -> "Notebook":
        """Give one board's notebook, by its number from 1. A game of one board needs no number."""
        boards = self.each_board
        if number is None and self.boards:
            raise InputError(f"missing; say which of the {len(boards)} boards is meant", "board")
        with within("board"):
            return boards[read_number(1 if number is None else number, 1, len(boards)) - 1]

    def first(self, count: int) -> "Notebook":
        """Give the notebook as it was after so many rows."""
        boards = tuple(board.first(count) for board in self.boards)
        return replace(self.with_rows(self.rows[:count]), boards=boards)

    def with_rows(self, rows: Iterable[Row]) -> "Notebook":
        return replace(self, rows=tuple(rows), assumes_win=False)

    def only(self, indices: Sequence[int]) -> "Notebook":
        """Keep the clues that have these indices."""
        rows, constraints = self.numbers_of(indices)
        return replace(
            self.with_rows(self.rows[number - 1] for number in rows),
            constraints=tuple(self.constraints[number - 1] for number in constraints),
            possible_secrets=self.possible_secrets if self.has_list_among(indices) else None,
        )

    def numbers_of(self, indices: Sequence[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Turn such indices into the numbers of rows and those of constraints, each from 1."""
        count = len(self.rows)
        rows = tuple(index + 1 for index in indices if index < count)
        numbers = (index - count + 1 for index in indices)
        return rows, tuple(number for number in numbers if 0 < number <= len(self.constraints))

    def has_list_among(self, indices: Sequence[int]) -> bool:
        """Say whether one of such indices is that of the possible secrets."""
        return self.possible_secrets is not None and self.clue_count - 1 in indices

    def after(self, probe: Code, secret: Code) -> "Notebook":
        """Add the row that the secret would give."""
        return self.with_rows([*self.rows, Row(probe, self.rules.feedback(secret, probe))])

    def fits(self, code: Code) -> bool:
        """Say whether the code passes every clue, though the rules may not allow it as a secret."""
        return all(clue.admits(code) for clue in self.clues)

    def has_candidate(self, code: Code) -> bool:
        return code in self.rules.secret_space and self.fits(code)

    def spare_rows(self, candidates: Codes, stop: Stop | None = None) -> Array:
        """Count how many more rows may be wrong if each of the packed candidates is the secret.

        After a stop, the later rows are taken to be right.
        """
        most = self.rules.most_wrong_rows
        spare = np.full(len(candidates), most, np.int16)
        clues = feedback_clues(self.rules, self.rows) if most else []
        for clue in stop.until_set(clues) if stop else clues:
            spare -= 1
            spare[fitting([clue], candidates)] += 1
        return spare

    def rejects(self, code: Code) -> bool:
        return self.rejected is not None and is_listed(self.rejected, code)

    def legalities(self, probes: Sequence[Code]) -> Iterator[Legality]:
        """Say of each probe whether the game would take it after these rows.

        Under long constraints, many take little longer than one.
        """
        return map(self._legality, probes, _objections(self.game, self.rows, probes))

    def row_legalities(self) -> Iterator[Legality]:
        """Say of each row's probe whether the game would take it after the rows before it."""
        probes = (row.probe for row in self.rows)
        return map(self._legality, probes, row_objections(self.game, self.rows))

    def legality(self, probe: Code) -> Legality:
        return next(self.legalities([probe]))

    def advisable(self, probes: Sequence[Code]) -> list[Code]:
        """Keep the probes that may be suggested or called best: legal ones that repeat no row."""
        played = dict(self.rows)
        fresh = [probe for probe in probes if probe not in played]
        if self.rules.takes_any_probe:
            return fresh
        pairs = zip(fresh, self.legalities(fresh), strict=True)
        return [probe for probe, (legal, _) in pairs if legal]

    def may_advise(self, probe: Code) -> bool:
        return bool(self.advisable([probe]))

    def _legality(self, probe: Code, objection: str | None) -> Legality:
        if self.rejects(probe):
            return Legality(False, f"{self.game.text(probe)} is among the rejected words")
        if objection:
            return Legality(False, objection)
        if self.rules.words and not is_listed(self.rules.words.probes, probe):
            return Legality(None, f"{self.game.text(probe)} is not in the lexicon")
        return Legality(True)


def probe_objection(game: Game, rows: Iterable[Row], probe: Code) -> str | None:
    """Say why the rules forbid the probe after these rows, or give None if they allow it.

    A guessed dictionary forbids no word, as the game may know more than the guess does.
    """
    return next(_objections(game, rows, [probe]))


def row_objections(game: Game, rows: Sequence[Row]) -> Iterator[str | None]:
    """Give the objection to each row's probe, after the rows before it."""
    if game.rules.takes_any_probe:
        yield from [None] * len(rows)
        return
    rules = game.rules.binding
    probes = [row.probe for row in rows]
    demands = _demands(rules, rows[:-1])
    for index, broken in enumerate(rules.probe_space.objections(probes, rules.alphabet, "probe")):
        so_far = [(clue, number) for clue, number in demands if number <= index]
        yield _objection(game, so_far, probes[index], broken)


def _objections(game: Game, rows: Iterable[Row], probes: Sequence[Code]) -> Iterator[str | None]:
    """Give the objection to each of some probes, after all the rows."""
    rules = game.rules.binding
    demands = _demands(rules, rows)
    broken_rules = rules.probe_space.objections(probes, rules.alphabet, "probe")
    for probe, broken in zip(probes, broken_rules, strict=True):
        yield _objection(game, demands, probe, broken)


def _demands(rules: Rules, rows: Iterable[Row]) -> list[tuple[Clue, int]]:
    """Give each clue that the probe rule demands, with the number of the first row to show it."""
    firsts: dict[Clue, int] = {}
    for number, row in enumerate(rows if rules.probe_rule is not ProbeRule.ANY else (), 1):
        for clue in probe_clues(rules, [row]):
            firsts.setdefault(clue, number)
    return list(firsts.items())


def _objection(
    game: Game, demands: Iterable[tuple[Clue, int]], probe: Code, broken: str | None
) -> str | None:
    """Say why the rules forbid a probe. `broken` is any objection of the rules on symbols."""
    check_abandoned()
    rules = game.rules
    if broken:
        return f"{game.text(probe)} {broken}"
    if rules.words and not rules.guesses_words and not is_listed(rules.words.probes, probe):
        return f"{game.text(probe)} is not in the word list"
    for clue, number in demands:
        if clue.admits(probe):
            continue
        match clue:
            case LinearClue([Condition(copies=[(symbol, k)])]):
                times = f" {k + 1} times" if k > 0 else ""
                demand = f"use {rules.alphabet[symbol]}{times}"
            case LinearClue([Condition(holds=[(position, symbol)])]):
                demand = f"keep {rules.alphabet[symbol]} in position {position + 1}"
            case _:
                return f"{game.text(probe)} does not agree with row {number}, as every probe must"
        return f"{game.text(probe)} must {demand}, as row {number} showed"
    return None
