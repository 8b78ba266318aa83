"""A notebook's state in plain words."""

from nextprobe_solver.answers import Count, NotebookState, Precision
from nextprobe_solver.game.errors import counted
from nextprobe_solver.game.notebook import Notebook
from nextprobe_solver.stop import Stop


def state_message(notebook: Notebook, state: NotebookState, count: Count, stop: Stop) -> str:
    played = counted(len(notebook.rows), "probe")
    match state:
        case NotebookState.CONTRADICTORY:
            from nextprobe_solver.explain.conflicts import conflict_message

            return conflict_message(notebook, stop)
        case NotebookState.SOLVED:
            secret = notebook.game.text(notebook.rows[-1].probe)
            return f"Solved in {played}: the secret is {secret}."
        case NotebookState.UNDECIDED:
            return f"{stop.cause} before a candidate was found or shown not to exist."
        case NotebookState.OUT_OF_PROBES:
            return f"The limit of {played} is used up, with {_candidates(count)} left."
        case NotebookState.NOT_IN_WORD_LIST:
            return "Some string of letters fits every row, but no listed secret does."
        case NotebookState.OPEN:
            left = notebook.probes_left
            probes = "" if left is None else f" and {counted(left, 'probe')}"
            return f"{_candidates(count).capitalize()}{probes} left."


def _candidates(count: Count) -> str:
    if count.precision is Precision.ESTIMATE:
        return f"about {count.value:{',.0f' if count.value < 1e9 else '.3g'}} candidates"
    at_least = "at least " if count.precision is Precision.AT_LEAST else ""
    return at_least + counted(int(count.value), "candidate")
