"""Searches each built-in game's opening with no book, as a request at the normal effort would."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from nextprobe_solver import Catalog, Effort, Game, Notebook, Stop, Strategy
from nextprobe_solver.advice.books.book import Book, verify
from nextprobe_solver.advice.books.files import SUFFIX, BookIndex, write_book
from nextprobe_solver.advice.books.openings import write_openings
from nextprobe_solver.advice.budget import budget_for
from nextprobe_solver.advice.params import DEFAULT_PARAMS
from nextprobe_solver.advice.problem import make_problem
from nextprobe_solver.advice.search.broadening import Broadening
from nextprobe_solver.advice.search.costs import best_score
from nextprobe_solver.advice.search.workspace import Workspace
from nextprobe_solver.advice.value import Choice
from nextprobe_solver.base.machine import usable_cores
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.questions.advice import Request, suggest_probe
from nextprobe_solver.questions.cache import AnswerCache
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.params import Params
from nextprobe_solver.questions.survey import Survey

_FOLDER = Path(__file__).parents[1] / "nextprobe_seeds" / "books"
_CATALOG = Catalog()


def proven_book(game: Game) -> Book | None:
    """Give the strategy that a complete search finds, if the game is small enough for one."""
    notebook = Notebook(game)
    rules = game.rules
    budget = budget_for(notebook, Effort.NORMAL, _CATALOG.limits, DEFAULT_PARAMS.budget)
    if rules.secret_count * rules.probe_space.size > budget.provable_pairs:
        return None
    pool = choose_engine(rules, Stop()).candidates([])
    problem = make_problem(notebook, pool, budget.max_probes, DEFAULT_PARAMS)
    costs = best_score(problem)
    search = Broadening(Workspace(problem, costs, Stop()), budget.search, usable_cores())
    is_proven = problem.has_every_probe and costs.is_faithful and not costs.is_rounded
    if not (is_proven and search.run(1) and (plan := search.plan(search.best(1)[0], True))):
        raise SystemExit(f"The opening of {game.name} was not proven.")
    parents, feedbacks = (plan.nodes[name].astype(np.int64) for name in ("parent", "feedback"))
    return Book(rules, parents, feedbacks, problem.probes[plan.nodes["probe"]], is_proven=True)


def searched_opening(game: Game) -> Choice:
    """Give the opening that the methods choose when they have no record of it."""
    notebook = _CATALOG.notebook(game)
    books = BookIndex(_CATALOG, has_built_in=False)
    context = Context(
        AnswerCache(1 << 26), books, _CATALOG.limits, usable_cores(), Stop(), Params()
    )
    request = Request(Strategy.BEST_SCORE, context.budget_for(notebook, Effort.NORMAL))
    _, decision = suggest_probe(Survey(context, notebook), request)
    if decision.warnings:
        raise SystemExit(f"A record cannot hold the warnings of {game.name}: {decision.warnings}")
    return decision.choices[0]


def stages() -> Iterator[tuple[str, int | None]]:
    """Give each game with no round, and with the first round of each of its earlier stages."""
    for name in (game.name for game in _CATALOG.games()):
        yield name, None
        round = 1
        last = None
        while (game := _CATALOG.game(name, round, words_optional=True)).round_hint:
            if game.rules != last:
                yield name, round
            round = round + 1
            last = game.rules


def main() -> None:
    openings = {}
    for name, round in stages():
        game = _CATALOG.game(name, round)
        file_name = f"{name}{f'.{round}' if round else ''}{SUFFIX}"
        if game.dictionary:
            openings[name] = searched_opening(game)
            print(f"{name}: opens with {game.text(openings[name].probe)}, by an estimate")
        elif book := proven_book(game):
            total = verify(book).total_probes
            write_book(_FOLDER / file_name, book, game=name, round=round, width=0)
            print(f"{file_name}: {total:,} probes, proven")
    write_openings(_FOLDER, openings)


if __name__ == "__main__":
    main()
