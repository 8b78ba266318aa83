"""Tiny notebooks with side clues, unknown feedback and wrong rows, and brute force on them."""

import itertools
import json
import random
from functools import cache, lru_cache
from typing import NamedTuple

from nextprobe_solver import InputError, Notebook, compute_feedback
from support.naive_search import NaiveSearch, reuses_hints
from support.random_constraints import holds, random_constraint
from support.random_feedback import NaiveFeedback
from support.varied_games import CATALOG, varied_rules

_ALPHABETS = ["RGBYO", ["7", "-2", "10", "3", "1"]]


class Noted(NamedTuple):
    """A row as it was written down, with `?` for any count or mark."""

    probe: tuple
    shown: tuple
    won: bool


@cache
def shown_by(kind, secret, probe):
    if isinstance(kind, NaiveFeedback):
        return kind.shown(secret, probe)
    text = str(compute_feedback(kind, secret, probe)).split(",")
    return tuple(text[0] if kind == "marks" else (part for part in text if part.isdigit()))


def game_of(fields):
    """Give the game with these rules. Each row of a drawn game asks for it again."""
    return _game_from_json(json.dumps(fields))


@lru_cache(maxsize=16)
def _game_from_json(text):
    return CATALOG.game(rules=json.loads(text))


class Knowledge:
    """Indices count through the rows, the constraints and any possible secrets, from 0."""

    def __init__(self, fields, rows=(), constraints=(), possible=None):
        self.possible = possible
        self.fields, self.rows, self.constraints = fields, list(rows), list(constraints)
        self.game = game_of(fields)
        self.kind, self.alphabet = fields["feedback_kind"], self.game.rules.alphabet
        self.marks = "BYG" if self.kind == "marks" else ()
        self.tells_win = self.kind not in ("total", "custom")
        if self.kind == "custom":
            self.kind = NaiveFeedback.of(fields["custom_feedback"], self.alphabet)
            self.marks = self.kind.names if self.kind.are_marks else ()
        self.most_wrong = fields.get("lies", {}).get("max_wrong_rows", 0)
        self.secrets, self.probes = self._codes("secret"), self._codes("probe")
        self.everything = range(len(self.rows) + len(self.constraints) + bool(possible))
        self.meets = cache(lambda text, code: holds(text, self.alphabet, code))

    def __repr__(self):
        return f"Knowledge({self.fields}, {self.rows}, {self.constraints}, {self.possible})"

    @classmethod
    def of(cls, fields, notebook):
        has_marks = notebook.rules.feedback_description.marks
        rows = [
            Noted(probe, tuple(str(given).split(",")[0]) if has_marks else _counts(given), False)
            for probe, given in notebook.rows
        ]
        return cls(fields, rows)

    @property
    def notebook(self) -> Notebook:
        glue = "" if self.marks else ","
        must_say = self.most_wrong or not self.tells_win
        rows = [
            (probe, glue.join(shown) + (",won" if won else ",not-won" if must_say else ""))
            for probe, shown, won in self.rows
        ]
        return CATALOG.notebook(self.game, rows, **self.side_clues)

    @property
    def side_clues(self):
        return {"constraints": self.constraints, "possible_secrets": self.possible}

    def with_rows(self, rows):
        return type(self)(self.fields, rows, self.constraints, self.possible)

    def with_fields(self, fields):
        return type(self)(fields, self.rows, self.constraints, self.possible)

    def perhaps_listing(self, secrets, share=0.3):
        """Perhaps add possible secrets: these, and other codes, which the rules may forbid."""
        rng = random.Random(repr(self))
        if rng.random() >= share:
            return self
        every = itertools.product(range(len(self.alphabet)), repeat=self.fields["length"])
        kept = rng.choice([0.2, 0.5, 0.8])
        possible = [*secrets, *(code for code in every if rng.random() < kept)]
        rng.shuffle(possible)
        return type(self)(self.fields, self.rows, self.constraints, possible or None)

    def is_right(self, row, code):
        actual = shown_by(self.kind, code, row.probe)
        return all(own in (true, "?") for own, true in zip(row.shown, actual, strict=True))

    def fits(self, code, used=None):
        used, count = self.everything if used is None else used, len(self.rows)
        rows = [self.rows[index] for index in used if index < count]
        return (
            all((code == row.probe) == row.won for row in rows)
            and sum(not self.is_right(row, code) for row in rows) <= self.most_wrong
            and all(self._passes_side_clue(i - count, code) for i in used if i >= count)
        )

    def _passes_side_clue(self, index, code):
        if index == len(self.constraints):
            return code in self.possible
        return self.meets(self.constraints[index], code)

    def candidates(self, used=None):
        return [code for code in self.secrets if self.fits(code, used)]

    def indices(self, rows, constraints, has_list=False):
        numbered = [n - 1 for n in rows] + [len(self.rows) + n - 1 for n in constraints]
        return [*numbered, self.everything[-1]] if has_list else numbered

    def naive_search(self):
        """Its probes are those that advice may give."""
        naive = NaiveSearch(self.notebook)
        naive.candidates = tuple(self.candidates())
        naive.total = sum(naive.weight[secret] for secret in naive.candidates)
        naive.left = self.notebook.probes_left or len(naive.candidates) + 1
        naive.probes = tuple(self.legal_probes())
        return naive

    def legal_probes(self):
        """Give those that the rules allow and no row has played."""
        rule = self.fields.get("probe_rule", "any")
        probes = [p for p in self.probes if all(p != row.probe for row in self.rows)]
        if rule == "consistent":
            return [probe for probe in probes if self.fits(probe, range(len(self.rows)))]
        if rule == "reuse-hints":
            return [p for p in probes if all(reuses_hints(p, r.probe, r.shown) for r in self.rows)]
        return probes

    @property
    def unconstrained_secrets(self):
        return Knowledge(self.fields | {"secret_constraints": []}).secrets

    def _codes(self, role):
        fields, length = self.fields, self.fields["length"]
        codes = itertools.product(range(len(self.alphabet)), repeat=length)
        if words := fields.get("words"):
            listed = words["secrets"] + words["extra_probes"] * (role == "probe")
            codes = sorted({tuple(map(int, word)) for word in listed})
        return [
            code
            for code in codes
            if not fields.get(f"distinct_{role}_symbols") or len(set(code)) == length
            if all(
                holds(text, self.alphabet, code) for text in fields.get(f"{role}_constraints", ())
            )
        ]


def _counts(feedback):
    return tuple(part for part in str(feedback).split(",") if part.isdigit())


def random_game(rng, lies=None, boards=()):
    """Give a game with no rows. It has secrets and probes, though they need not be the same."""
    while True:
        fields = varied_rules(rng, None)
        if boards and "words" not in fields:
            fields["length"], fields["alphabet_size"] = rng.choice(boards)
        alphabet = "01234"[: fields["alphabet_size"]]
        if "words" not in fields and rng.random() < 0.4:
            alphabet = fields["alphabet"] = [*rng.choice(_ALPHABETS)[: fields.pop("alphabet_size")]]
        for role in "secret", "probe":
            if rng.random() < 0.3:
                own = [random_constraint(rng, fields["length"], alphabet)]
                shared = fields.get("secret_constraints", own)
                fields[f"{role}_constraints"] = rng.choice([own, shared])
        if wrong := rng.choice([0, 0, 0, 0, 1, 1, 2]) if lies is None else lies:
            fields |= {"lies": {"max_wrong_rows": wrong}, "probe_rule": "any"}
        try:
            known = Knowledge(fields)
        except InputError as error:
            if "constraints[" in error.field:
                raise
            continue
        if len(known.secrets) > 1 and known.probes:
            return known


def random_knowledge(rng, most_rows=3, is_true=True, lies=None, boards=()):
    """If it `is_true`, some secret fits and the game goes on. Otherwise anything may be false."""
    game = random_game(rng, lies, boards)
    secret, rows, constraints = rng.choice(game.secrets), [], []
    wrong_left = game.most_wrong if is_true else most_rows
    for _ in range(rng.randint(0, most_rows)):
        probe = rng.choice(game.probes)
        source = rng.choice(game.secrets + game.probes) if rng.random() < 0.4 else secret
        if not wrong_left or (probe in (source, secret) and not game.most_wrong):
            source = secret
        wrong_left -= source != secret
        doubt = rng.choice([0, 0, 0.4])
        shown = tuple(
            "?" if rng.random() < doubt else x for x in shown_by(game.kind, source, probe)
        )
        if probe != secret:
            rows.append(Noted(probe, shown, False))
        elif not is_true:
            rows.append(Noted(probe, shown, True))
            break
    for _ in range(rng.choice([0, 1, 1, 2, 3])):
        text = random_constraint(rng, len(secret), game.alphabet)
        is_kept = holds(text, game.alphabet, secret) or (not is_true and rng.random() < 0.4)
        constraints.append(text if is_kept else f"not ({text})")
    left = rng.choice([0, 0, 1, 2, 3])
    known = Knowledge(game.fields | {"max_probes": left and len(rows) + left}, rows, constraints)
    return known.perhaps_listing([secret] if is_true else [])
