"""How long it takes to explain a notebook with one or two false rows, in process on one core.

A time covers the whole check: the candidates, the conflict, the repairs and the faults.
"""

import random
import statistics
from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import expect, on_cores, timed
from benchmarks.options import Options
from benchmarks.report import Figure, duration
from nextprobe_solver import Check, Game, Notebook, Row, Rules, Solver, compute_feedback
from nextprobe_solver.base.codes import Code

_SEED_GAMES = {"mothfolio": 5, "codebreaker": None, "codebreaker-hard": None, "word-guess": None}
"""Each with its round."""


def run(options: Options) -> Iterator[Figure]:
    solver = Solver(threads=1)
    solver.warm_up()
    catalog = solver.catalog
    with on_cores(1):
        for name, round in _SEED_GAMES.items():
            yield from _explain(solver, name, catalog.game(name, round), range(3, 7), 100)
        large = catalog.game(rules={"length": 12, "alphabet_size": 12})
        yield from _explain(solver, "12 by 12", large, range(8, 21), 21)


def _explain(
    solver: Solver, title: str, game: Game, lengths: range, count: int
) -> Iterator[Figure]:
    """A notebook whose false rows happen to hold together has nothing to explain: it is skipped."""
    rng = random.Random(0)
    times = list[float]()
    finished = 0
    while len(times) <= count:
        notebook, false = _false_notebook(game, rng.choice(lengths), rng.randint(1, 2), rng)
        seconds, answer = timed(partial(solver.check_notebook, notebook))
        if answer.conflict_rows:
            _verify(answer, false)
            finished += bool(times) and answer.status.warnings == notebook.warnings
            times.append(seconds)
    del times[0]  # It paid for the imports.
    work = f"Explaining {lengths[0]} to {lengths[-1]} rows of {title}"
    result = f"{finished} of {count} finished within the budgets"
    yield Figure(f"{work}: median", duration(statistics.median(times)), result)
    yield Figure(f"{work}: worst", duration(max(times)))


def _verify(answer: Check, truths: dict[int, Row]) -> None:
    """A conflict holds a false row, and the truth is among the repairs of a lone one."""
    expect("a false row in the conflict", bool(truths.keys() & answer.conflict_rows), True)
    if len(truths) == 1 and not any("repair" in warning for warning in answer.status.warnings):
        [(number, truth)] = truths.items()
        repairs = {repair.row: repair.feedbacks for repair in answer.repairs}
        expect("the truth among the repairs", truth.feedback in repairs.get(number, ()), True)


def _false_notebook(
    game: Game, length: int, false_rows: int, rng: random.Random
) -> tuple[Notebook, dict[int, Row]]:
    """With the truth of each false row, by its number. Its feedback is another secret's."""
    rules = game.rules
    secret = _draw(rules, rng)
    kind = rules.feedback_kind
    probes = [_draw(rules, rng) for _ in range(length)]
    rows = [Row(probe, compute_feedback(kind, secret, probe)) for probe in probes]
    truths = {index + 1: rows[index] for index in rng.sample(range(length), false_rows)}
    for number, truth in truths.items():
        while rows[number - 1] == truth:
            feedback = compute_feedback(kind, _draw(rules, rng), truth.probe)
            rows[number - 1] = Row(truth.probe, feedback)
    return Notebook(game, tuple(rows)), truths


def _draw(rules: Rules, rng: random.Random) -> Code:
    if rules.words:
        return tuple(rules.words.secrets[rng.randrange(len(rules.words.secrets))].tolist())
    draw = rng.sample if rules.distinct_secret_symbols else rng.choices
    return tuple(draw(range(rules.alphabet_size), k=rules.length))
