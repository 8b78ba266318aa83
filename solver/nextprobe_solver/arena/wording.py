"""Tells a player a game's rules and rows in words."""

import re
from collections.abc import Iterator, Sequence

from nextprobe_solver.arena.referee import Observation
from nextprobe_solver.base.errors import counted
from nextprobe_solver.formats.row_text import SOLVED
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Lies, ProbeRule

_PROBE_RULES = {
    ProbeRule.REUSE_HINTS: "A probe must keep each G in its place, and use each Y.",
    ProbeRule.CONSISTENT: "A probe must agree with every earlier row, as if it were the secret.",
}


def briefing(game: Game) -> Iterator[str]:
    """Give all the rules in sentences, apart from the words of a list and the points."""
    rules = game.rules
    symbols = f"{counted(rules.length, 'symbol')} out of {' '.join(rules.alphabet)}"
    secret = f"{game.secret_noun or ('a listed word' if rules.words else 'a code')} of {symbols}"
    if rules.guesses_words:
        secret = f"an English word of {rules.length} letters"
    if rules.distinct_secret_symbols:
        secret += ", all different"
    elif not rules.words:
        secret += ", which may repeat"
    limit = f" in {counted(rules.max_probes, 'probe')}" if rules.max_probes else ""
    if rules.boards == 1:
        yield f"Find and play the secret{limit}. It is {secret}."
    else:
        yield f"Find and play {rules.boards} secrets{limit}. Each is {secret}."
        yield "Two secrets may be the same."
    yield f"A probe is answered with {rules.feedback_description.summary}."
    if rules.boards > 1:
        yield f"Each secret gives its own answer, or {SOLVED} once it is found, with / between."
    on_secret = [each.text for each in rules.secret_constraints]
    on_probe = [each.text for each in rules.probe_constraints]
    yield from describe_secrets_and_lies(on_secret, rules.lies or Lies())
    if rules.words:
        yield f"A probe must be {game.secret_noun or 'a word'} that the game knows."
    if rules.distinct_probe_symbols:
        yield "A probe's symbols must all differ."
    if rules.probe_rule in _PROBE_RULES:
        yield _PROBE_RULES[rules.probe_rule]
    yield from describe_probes(on_probe)
    yield from explain_positions(on_secret + on_probe, "code")
    if game.random_first_probe:
        yield "The game plays the first probe itself."


def feedback_text(seen: Observation, index: int) -> str:
    """Write one row's feedback on every board, in the notation that a notebook reads."""
    boards = seen.boards or (seen.rows,)
    return "/".join(str(rows[index].feedback) if index < len(rows) else SOLVED for rows in boards)


def describe_secrets_and_lies(constraints: Sequence[str], lies: Lies) -> Iterator[str]:
    """Give the sentences about the secret's constraints and the game's lies, if it has any."""
    if constraints:
        yield f"The secret meets: {'; '.join(constraints)}."
    if most := lies.max_wrong_rows:
        yield f"Up to {counted(most, 'row')} may have false feedback."
    if count := lies.marks_per_row:
        yield f"Each row that does not win has exactly {counted(count, 'false mark')}."


def describe_probes(constraints: Sequence[str]) -> Iterator[str]:
    """Give the sentence about the probes' constraints, if there are any."""
    if constraints:
        yield f"A probe must meet: {'; '.join(constraints)}."


def explain_positions(constraints: Sequence[str], noun: str) -> Iterator[str]:
    """Say what p1 and p2 mean, if some constraint names a position."""
    if re.search(r"\bp\d", " ".join(constraints), re.IGNORECASE):
        yield f"The {noun}'s positions are p1, p2 and so on, from the left."
