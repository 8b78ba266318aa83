"""Which codes can be the secret and which may be played: the specification of the fast paths."""

import itertools
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from nextprobe_solver.game.feedback import Mark, compute_feedback
from nextprobe_solver.game.game import Game
from nextprobe_solver.game.notebook import Notebook, Row
from nextprobe_solver.game.rules import Code, Codes, ProbeRule, Rules


class Legality(NamedTuple):
    """`legal` is None where a guessed dictionary cannot tell. `problem` says why it is not True."""

    legal: bool | None
    problem: str = ""


def legality(notebook: Notebook, probe: Code) -> Legality:
    """Say whether the game would take the probe after the notebook's rows."""
    game, words = notebook.game, notebook.rules.words
    if notebook.rejected is not None and is_listed(notebook.rejected, probe):
        return Legality(False, f"{game.text(probe)} is among the rejected words")
    if objection := probe_objection(game, notebook.rows, probe):
        return Legality(False, objection)
    if words and not is_listed(words.probes, probe):
        return Legality(None, f"{game.text(probe)} is not in the lexicon")
    return Legality(True)


def may_advise(notebook: Notebook, probe: Code) -> bool:
    """Say whether the probe may be suggested or called best: it is legal, and repeats no row."""
    return legality(notebook, probe).legal is True and probe not in dict(notebook.rows)


def fits(rules: Rules, rows: Iterable[Row], secret: Code) -> bool:
    """Whether the code would give every row's feedback. A candidate also passes `is_secret`."""
    kind = rules.feedback_kind
    return all(compute_feedback(kind, secret, probe) == feedback for probe, feedback in rows)


def is_secret(rules: Rules, code: Code) -> bool:
    """Whether the rules let the game hide the code."""
    if rules.distinct_secret_symbols and _repeats(code):
        return False
    return rules.words is None or is_listed(rules.words.secrets, code)


def all_secrets(rules: Rules) -> list[Code]:
    if rules.words:
        return list(map(tuple, rules.words.secrets.tolist()))
    symbols = range(rules.alphabet_size)
    if rules.distinct_secret_symbols:
        return list(itertools.permutations(symbols, rules.length))
    return list(itertools.product(symbols, repeat=rules.length))


def probe_objection(game: Game, rows: Iterable[Row], probe: Code) -> str | None:
    """Why the rules forbid the probe after these rows, or None where they allow it.

    A guessed dictionary forbids no word, as the game may know more than the guess does.
    """
    rules = game.rules
    if rules.distinct_probe_symbols and (repeats := _repeats(probe)):
        name = rules.alphabet[repeats[0]]
        return f"{game.text(probe)} repeats {name}, and a probe's symbols must all differ"
    if rules.words and not rules.words.is_guessed and not is_listed(rules.words.probes, probe):
        return f"{game.text(probe)} is not in the word list"
    if rules.probe_rule is ProbeRule.ANY:
        return None
    for number, row in enumerate(rows, 1):
        if rules.probe_rule is ProbeRule.REUSE_HINTS:
            if hint := _unused_hint(rules, row, probe):
                return f"{game.text(probe)} must {hint}, as row {number} showed"
        elif not fits(rules, [row], probe):
            return f"{game.text(probe)} does not agree with row {number}, as every probe must"
    return None


def _unused_hint(rules: Rules, row: Row, probe: Code) -> str | None:
    """Correct symbols stay in place and shown ones are used as often; absent ones may return."""
    marked = list(zip(row.probe, row.feedback.marks, strict=True))
    for position, (symbol, mark) in enumerate(marked):
        if mark == Mark.CORRECT and probe[position] != symbol:
            return f"keep {rules.alphabet[symbol]} in position {position + 1}"
    shown = Counter(symbol for symbol, mark in marked if mark != Mark.ABSENT)
    for symbol, count in shown.items():
        if probe.count(symbol) < count:
            return f"use {rules.alphabet[symbol]}" + (f" {count} times" if count > 1 else "")
    return None


def _repeats(code: Code) -> list[int]:
    return [symbol for symbol, count in Counter(code).items() if count > 1]


def is_listed(words: Codes, code: Code) -> bool:
    """Whether the code is among some sorted words."""
    index = bisect_left(words, code, key=lambda word: tuple(word.tolist()))
    return index < len(words) and tuple(words[index].tolist()) == code
