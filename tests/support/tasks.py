"""Builds the task that the methods of advice are given."""

from nextprobe_solver import Effort, Stop, Strategy
from nextprobe_solver.advice.books.files import BookIndex
from nextprobe_solver.advice.budget import budget_for
from nextprobe_solver.advice.method import Task
from nextprobe_solver.advice.params import DEFAULT_PARAMS
from nextprobe_solver.engines.params import DEFAULT_ENGINE_PARAMS
from support.varied_games import CATALOG


def usual_budget(notebook, effort=Effort.NORMAL):
    return budget_for(notebook, effort, CATALOG.limits, DEFAULT_PARAMS.budget)


def task_for(position, limit=1, effort=Effort.NORMAL):
    budget = usual_budget(position.notebook, effort)
    books = BookIndex(CATALOG)
    return Task(
        position,
        Strategy.BEST_SCORE,
        limit,
        budget,
        DEFAULT_PARAMS,
        books,
        1,
        Stop(),
        DEFAULT_ENGINE_PARAMS,
    )
