"""Advice by searching the rest of the game."""

from nextprobe_solver.advice.choice import Choice
from nextprobe_solver.advice.costs import best_score
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.widening import Widening
from nextprobe_solver.advice.workspace import Workshop
from nextprobe_solver.answers import Basis, Outlook
from nextprobe_solver.stop import Stop


def choose_by_search(
    problem: Problem, limit: int, budget: int, threads: int, stop: Stop
) -> list[Choice]:
    """The best probe gets a budget of its own, so that asking for runners-up cannot weaken it."""
    costs = best_score(problem)
    search = Widening(Workshop(problem, costs, stop), budget, threads)

    def outlook_of(probe: int, is_complete: bool) -> Outlook | None:
        is_proven = is_complete and problem.has_every_probe and costs.is_faithful
        plan, basis = search.plan(probe), Basis.OPTIMAL if is_proven else Basis.ACHIEVABLE
        return plan.outlook(problem, basis) if plan else None

    is_proven = search.run(1)
    [best] = search.best(1)
    best_outlook = outlook_of(best, is_proven)
    if limit == 1:
        return [Choice(problem.probe(best), best_outlook)]
    are_proven = search.run(limit)
    choices: list[Choice] = []
    for probe in search.best(limit):
        if len(choices) < limit:
            outlook = best_outlook if probe == best and is_proven else outlook_of(probe, are_proven)
            choices += [
                Choice(problem.probe(twin), outlook) for twin in search.twins(probe)[:limit]
            ]
    return choices[:limit]
