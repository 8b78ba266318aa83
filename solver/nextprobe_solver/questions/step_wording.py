"""Writes the sentence of a step that a search found. Positions and indices count from 0 here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from nextprobe_solver.base.codes import Array, as_code
from nextprobe_solver.base.errors import counted
from nextprobe_solver.feedback.rule import in_place_is, shared_is
from nextprobe_solver.model.answers import Cell, Step
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions.wording import POSSIBLE_SECRETS, joined

_MOST_QUOTED = 6


def numbered_step(notebook: Notebook, used: Sequence[int], cells: list[Cell], reason: str) -> Step:
    """Make a step, in which rows, constraints and positions count from 1."""
    rows, constraints = notebook.numbers_of(used)
    ruled_out = tuple(Cell(position + 1, symbol) for position, symbol in cells)
    return Step(rows, constraints, ruled_out, reason, notebook.has_list_among(used))


def reason_for(notebook: Notebook, used: Sequence[int], cells: list[Cell], left: Array) -> str:
    """Say what the step goes by and what follows. `left` has the cells from before the step."""
    after = left.copy()
    after[tuple(zip(*cells, strict=True))] = False
    grounds = _rules_on_secrets(notebook) if used else []
    grounds += [] if left.all() else ["the steps before"]
    given = f", given {joined(grounds, 'and')}," if grounds else ""
    conclusions = "; ".join(_conclusions(notebook, left, after))
    sentence = f"{_premise(notebook, used)}, so{given} {conclusions}."
    return sentence[0].upper() + sentence[1:]


def _rules_on_secrets(notebook: Notebook) -> list[str]:
    """Name the rules without which a conclusion might seem not to follow."""
    rules = notebook.rules
    has_rules = rules.secret_space.is_distinct or rules.secret_constraints
    return ["the game's rules"] if has_rules else []


def _premise(notebook: Notebook, used: Sequence[int]) -> str:
    """Say what the step goes by: its rows and constraints or, with none, the game's rules."""
    rules = notebook.rules
    if not used:
        reasons = {
            "the secret repeats no symbol": rules.secret_space.is_distinct,
            "the secret must meet the game's constraints": rules.secret_constraints,
        }
        return " and ".join(text for text, applies in reasons.items() if applies)
    if len(used) == 1 and (meaning := _meaning(notebook, used[0])):
        return f"{_quoted(notebook, used[0])} {meaning}"
    names = [_quoted(notebook, index) for index in used[:_MOST_QUOTED]]
    if len(used) > _MOST_QUOTED:
        names.append(f"{len(used) - _MOST_QUOTED} more")
    rows = sum(index < len(notebook.rows) for index in used)
    if 0 < rows <= min(notebook.most_wrong, _MOST_QUOTED):
        # All of these rows may be wrong, so they tell only that their probes are not the secret.
        rest = f" and the secret must fit {joined(names[rows:], 'and')}" if names[rows:] else ""
        return f"{joined(names[:rows], 'and')} did not win{rest}"
    if notebook.most_wrong and rows:
        wrong = counted(notebook.most_wrong, "wrong row")
        return f"the secret must fit {joined(names, 'and')} with at most {wrong}"
    together = " at once" if len(used) > 1 else ""
    return f"the secret must fit {joined(names, 'and')}{together}"


def _quoted(notebook: Notebook, index: int) -> str:
    """Name a row or a constraint by its number, with its text."""
    if notebook.has_list_among([index]):
        return POSSIBLE_SECRETS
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
    conditions = [] if notebook.rules.lies else [*notebook.rules.feedback_rule.encode(*row)]
    if shared_is(0, probe) in conditions:
        return "shares no symbol with the secret"
    if in_place_is(0, probe) in conditions:
        elsewhere = f" and {feedback.elsewhere} out of place" if feedback.elsewhere else ""
        return f"has no symbol in place{elsewhere}"
    return None


def _conclusions(notebook: Notebook, before: Array, after: Array) -> Iterator[str]:
    """Put the cells that went as briefly as can be: absent symbols, settled positions, the rest."""
    names = np.array(notebook.rules.alphabet, object)
    if (after.sum(axis=1) == 1).all():
        yield f"the secret is {notebook.game.text(as_code(after.argmax(axis=1)))}"
        return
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
        noun = "positions" if len(numbers) > 1 else "position"
        yield f"{noun} {joined(numbers, 'and')} {verb} be {symbols}"
