"""What a notebook does that its game's rules forbid, whatever the feedback."""

from collections.abc import Iterator

from nextprobe_solver.game.errors import counted
from nextprobe_solver.game.legality import is_listed, probe_objection
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.game.rules import Code
from nextprobe_solver.stop import Stop

_ROWS_AT_ONCE = 8


def row_breaches(notebook: Notebook, stop: Stop) -> Iterator[str]:
    """A sentence for each. Of the rows that follow the game's end, only the first is named."""
    rows, limit = notebook.rows, notebook.rules.max_probes
    winner = next((number for number, row in enumerate(rows[:-1], 1) if row.wins), None)
    if winner:
        yield f"Row {winner + 1} follows the win in row {winner}."
    if limit and len(rows) > limit:
        yield f"Row {limit + 1} passes the limit of {counted(limit, 'probe')}."
    for block in stop.blocks(len(rows), _ROWS_AT_ONCE):
        for index, row in enumerate(rows[block], block.start):
            if objection := probe_objection(notebook.game, rows[:index], row.probe):
                yield f"Row {index + 1} breaks the rules: {objection}."


def secret_breach(notebook: Notebook, secret: Code) -> str | None:
    """A guessed dictionary forbids no secret, as the game may know more than the guess does."""
    rules, text = notebook.rules, notebook.game.text(secret)
    if notebook.rejected is not None and is_listed(notebook.rejected, secret):
        return f"The secret {text} is among the rejected words."
    repeated = [symbol for symbol in secret if secret.count(symbol) > 1]
    if rules.distinct_secret_symbols and repeated:
        name = rules.alphabet[repeated[0]]
        return f"The secret {text} repeats {name}, and a secret's symbols must all differ."
    if rules.words and not rules.words.is_guessed and not is_listed(rules.words.secrets, secret):
        return f"The secret {text} is not among the listed secrets."
    return None
