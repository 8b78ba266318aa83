"""Tiny games of several boards or of false marks, and brute force over all their secrets."""

import itertools
import math
from collections import defaultdict
from fractions import Fraction
from functools import cache

from nextprobe_solver import InputError
from support.knowledge import Knowledge, Noted, game_of, shown_by
from support.varied_games import CATALOG, varied_rules, with_marks


@cache
def lies_about(marks, count, names="BYG"):
    every = itertools.product(names, repeat=len(marks))
    return [lie for lie in every if sum(a != b for a, b in zip(lie, marks, strict=True)) == count]


class Board(Knowledge):
    """One board's rows, whose marks may be false."""

    @property
    def false_marks(self):
        return self.fields.get("lies", {}).get("marks_per_row", 0)

    @property
    def is_won(self):
        return bool(self.rows) and self.rows[-1].won

    @property
    def notebook(self):
        return Boards([self]).notebook

    def may_show(self, secret, probe):
        """Give the equally likely feedbacks."""
        true = shown_by(self.kind, secret, probe)
        is_lie = self.false_marks and secret != probe
        return lies_about(true, self.false_marks, self.marks) if is_lie else [true]

    def ways(self, row, code):
        return sum(
            all(own in (mark, "?") for own, mark in zip(row.shown, shown, strict=True))
            for shown in self.may_show(code, row.probe)
        )

    def is_right(self, row, code):
        return self.ways(row, code) > 0

    def chances(self):
        words, prior = self.fields.get("words", {}), defaultdict(lambda: 1)
        for word, weight in zip(words.get("secrets", ()), words.get("weights", ()), strict=False):
            prior[tuple(map(int, word))] = weight
        rows = self.rows if self.false_marks else ()
        weights = {
            code: Fraction(prior[code]) * math.prod(self.ways(row, code) for row in rows)
            for code in self.candidates()
        }
        total = sum(weights.values())
        return {code: weight / total for code, weight in weights.items()}

    def answer(self, rng, secret, probe, doubt=0):
        """Add a row. While the secret has a wrong row to spare, it may be another code's."""
        has_spare = sum(not self.is_right(row, secret) for row in self.rows) < self.most_wrong
        is_wrong = has_spare and secret != probe and rng.random() < 0.4
        shown = rng.choice(self.may_show(rng.choice(self.probes) if is_wrong else secret, probe))
        won = secret == probe
        shown = tuple("?" if not won and rng.random() < doubt else x for x in shown)
        return self.with_rows([*self.rows, Noted(probe, shown, won)])


class Boards:
    def __init__(self, boards):
        self.boards, self.first = boards, boards[0]
        self.open = [board for board in boards if not board.is_won]
        self.played = [row.probe for row in max((board.rows for board in boards), key=len)]
        self.probes = [probe for probe in self.first.legal_probes() if probe not in self.played]

    def __repr__(self):
        return f"Boards({self.boards})"

    @property
    def notebook(self):
        game = game_of(self.first.fields | {"boards": len(self.boards)})
        rows = [
            (probe, "/".join(self._text(board, index) for board in self.boards))
            for index, probe in enumerate(self.played)
        ]
        return CATALOG.notebook(game, rows, **self.first.side_clues)

    def before(self, index):
        return Boards([board.with_rows(board.rows[:index]) for board in self.boards])

    def after(self, rng, secrets, probe, doubt=0):
        pairs = zip(self.boards, secrets, strict=True)
        return Boards([b if b.is_won else b.answer(rng, s, probe, doubt) for b, s in pairs])

    def _text(self, board, index):
        if index >= len(board.rows):
            return "-"
        _, shown, won = board.rows[index]
        must_say = "lies" in board.fields or not board.tells_win
        glue = "" if board.marks else ","
        return glue.join(shown) + ((",won" if won else ",not-won") if must_say else "")


def random_board(rng, false_marks=False, plays_all=True):
    """Give a board with no rows, under rules that several boards or false marks can take."""
    while True:
        fields = varied_rules(rng, None) | {"probe_rule": "any"}
        if "scoring" in fields:
            fields["scoring"] |= {"loss_points_per_in_place": 0}
        if false_marks:
            count = min(rng.choice([1, 1, 1, 2, 3]), fields["length"])
            fields = with_marks(rng, fields) | {"lies": {"marks_per_row": count}}
        try:
            board = Board(fields)
        except InputError:
            continue
        if len(board.secrets) > 1 and (not plays_all or {*board.secrets} <= {*board.probes}):
            return board


def random_boards(rng, count, most_rows=2, doubt=0, is_true=True, **options):
    """Give a game that goes on, and its secrets. Unless it `is_true`, a row may be another's."""
    while True:
        board = random_board(rng, **options)
        secrets = rng.choices(board.secrets, k=count)
        known = Boards([board.perhaps_listing(secrets, 0.2)] * count)
        for _ in range(rng.randint(0, most_rows)):
            if known.open and known.probes:
                sources = [
                    s if is_true or rng.random() < 0.6 else rng.choice(board.probes)
                    for s in secrets
                ]
                known = known.after(rng, sources, rng.choice(known.probes), doubt)
        if known.open and known.probes:
            left = rng.choice([0, 0, 1, 2, 3, 3, 4, 5])
            fields = board.fields | {"max_probes": left and len(known.played) + left}
            return Boards([each.with_fields(fields) for each in known.boards]), secrets
