"""Says how many probes a position is expected to take, and how lucky a row was."""

import math

from nextprobe_solver.advice.budget import Budget
from nextprobe_solver.model.answers import NotebookState, Precision, Strategy
from nextprobe_solver.questions.advice import Request, suggest_probe
from nextprobe_solver.questions.survey import Survey


def expected_probes(survey: Survey, budget: Budget) -> float | None:
    """Give the further probes that the best play found expects, which is 0 once the game is over.

    Where advice has no figures, each board takes one probe to win, and the others all tell as much
    as the advised one.
    """
    notebook = survey.notebook
    if survey.status.state in (NotebookState.SOLVED, NotebookState.OUT_OF_PROBES):
        return 0
    if not survey.goes_on:
        return None
    advice, _ = suggest_probe(survey, Request(Strategy.BEST_SCORE, budget))
    if not advice.suggestions:
        return None
    best = advice.suggestions[0]
    if best.outlook:
        return best.outlook.expected_probes
    boards = survey.position.boards
    counts = [board.count for board in boards]
    if best.entropy_bits is None or any(
        c.precision is Precision.AT_LEAST or not c.value for c in counts
    ):
        return None
    bits = sum(math.log2(count.value) for count in counts)
    probes = len(boards) + bits / max(best.entropy_bits, 1)
    return min(probes, notebook.probes_left or math.inf)


def luck_of(before: float | None, regret: float, after: float | None) -> float | None:
    """Give a row's luck, from the probes expected before it and after it, and its regret.

    The played probe expects the best one's probes plus its regret, and at least itself.
    """
    if before is None or after is None:
        return None
    return round(max(before + regret - 1, 0) - after, 14)
