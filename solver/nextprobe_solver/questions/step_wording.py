"""Writes the sentence of one step of a solution. Positions and indices count from 0 here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.errors import counted
from nextprobe_solver.feedback.rule import in_place_is, shared_is
from nextprobe_solver.model.answers import Cell
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions.wording import joined

_MOST_QUOTED = 6


def reason_for(notebook: Notebook, used: Sequence[int], cells: list[Cell], left: Array) -> str:
    """Say what the step goes by and what follows. `left` has the cells from before the step."""
    after = left.copy()
    after[tuple(zip(*cells, strict=True))] = False
    premise = _premise(notebook, used)
    sentence = f"{premise}, so {'; '.join(_conclusions(notebook, left, after))}."
    if not left.all():
        sentence = f"given the steps before, {sentence}"
    return sentence[0].upper() + sentence[1:]


def _premise(notebook: Notebook, used: Sequence[int]) -> str:
    rules = notebook.rules
    if not used:
        reasons = {
            "the secret is a listed word": rules.words,
            "the secret repeats no symbol": rules.secret_space.is_distinct and not rules.words,
            "the secret must meet the game's constraints": rules.secret_constraints,
        }
        return " and ".join(text for text, applies in reasons.items() if applies)
    if len(used) == 1 and (meaning := _meaning(notebook, used[0])):
        return f"{_quoted(notebook, used[0])} {meaning}"
    names = [_quoted(notebook, index) for index in used[:_MOST_QUOTED]]
    names += [f"{len(used) - _MOST_QUOTED} more"] * (len(used) > _MOST_QUOTED)
    if notebook.most_wrong and used[0] < len(notebook.rows):
        wrong = counted(notebook.most_wrong, "wrong row")
        return f"the secret must fit {joined(names, 'and')} with at most {wrong}"
    together = " at once" if len(used) > 1 else ""
    return f"the secret must fit {joined(names, 'and')}{together}"


def _quoted(notebook: Notebook, index: int) -> str:
    if index >= len(notebook.rows):
        index -= len(notebook.rows)
        return f"constraint {index + 1} ({notebook.constraints[index]})"
    probe, feedback = notebook.rows[index]
    return f"row {index + 1} ({notebook.game.text(probe)}={feedback})"


def _meaning(notebook: Notebook, index: int) -> str | None:
    """Say in words what a row tells, if it is one of those that a person reads at a glance."""
    if index >= len(notebook.rows):
        return None
    probe, feedback = row = notebook.rows[index]
    if row.wins:
        return "won the game"
    conditions = [] if notebook.most_wrong else [*notebook.rules.feedback_rule.encode(*row)]
    if shared_is(0, probe) in conditions:
        return "shares no symbol with the secret"
    if in_place_is(0, probe) in conditions:
        elsewhere = f" and {feedback.elsewhere} elsewhere" if feedback.elsewhere else ""
        return f"has no symbol in place{elsewhere}"
    return None


def _conclusions(notebook: Notebook, before: Array, after: Array) -> Iterator[str]:
    """Put the cells that went as briefly as can be: absent symbols, settled positions, the rest."""
    names = np.array(notebook.rules.alphabet, object)
    gone = before & ~after
    absent = ~after.any(axis=0) & (gone.sum(axis=0) > 1)
    if absent.any():
        yield f"the secret has no {joined(names[absent], 'or')}"
    claims = defaultdict(list)
    for position, (own, lost) in enumerate(zip(after, gone & ~absent, strict=True)):
        if gone[position].any() and (own.sum() == 1 or own.sum() < lost.sum()):
            claims["must", joined(names[own], "or")].append(str(position + 1))
        elif lost.any():
            claims["cannot", joined(names[lost], "or")].append(str(position + 1))
    for (verb, symbols), numbers in claims.items():
        yield f"position{'s' * (len(numbers) > 1)} {joined(numbers, 'and')} {verb} be {symbols}"
