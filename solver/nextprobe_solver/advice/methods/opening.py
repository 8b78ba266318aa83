"""Gives the opening that was recorded for a built-in game with a guessed dictionary."""

from nextprobe_solver.advice.method import Method, Offer, Task


class RecordedOpening(Method):
    """The record is what the later methods answer to this very request, so it only saves time."""

    is_instant = True

    def applies(self, task: Task) -> bool:
        notebook = task.position.notebook
        return task.is_usual and task.books.opening(notebook, task.budget) is not None

    def choose(self, task: Task) -> Offer:
        choice = task.books.opening(task.position.notebook, task.budget)
        return Offer([choice] if choice else [])
