"""Requests just inside the limits: their time, their memory, and how soon they heed a stop.

Each run is a process of its own, forked from a warm one, so that no cache holds any of its work.
Times are CPU times, and memory is what the run adds to the process.
"""

import gc
import multiprocessing
import random
import re
import string
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measuring import expect
from benchmarks.options import Options
from benchmarks.report import Figure, duration, megabytes
from nextprobe_solver import (
    Catalog,
    Effort,
    Engine,
    Notebook,
    Row,
    Rules,
    Solver,
    Stop,
    Strategy,
    compute_feedback,
)
from nextprobe_solver.base.codes import Code

Call = Callable[..., object]
"""It takes a solver, a notebook and `stop`."""


@dataclass(frozen=True)
class Position:
    """Random probes against one secret. With no alphabet size, the game has a list of words."""

    length: int
    alphabet_size: int = 0
    rows: int = 0
    lies: int = 0
    repeats: int = 1
    words: int = 0
    rules: dict[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        listed = f"{self.words:,} words of {self.length}"
        board = listed if self.words else f"{self.length} by {self.alphabet_size}"
        rules = [f"{name} {value}" for name, value in self.rules.items()]
        rows = f"{self.rows * self.repeats} rows" + (" alike" if self.repeats > 1 else "")
        return ", ".join([board, *rules, rows + (f" ({self.lies} false)" if self.lies else "")])

    def notebook(self) -> Notebook:
        rng = random.Random(0)
        game = Catalog().game(rules={**self._board(rng), **self.rules})
        secret, other = _draw(game.rules, rng), _draw(game.rules, rng)
        false, rows = rng.sample(range(self.rows), self.lies), list[Row]()
        while len(rows) < self.rows:
            probe, hidden = _draw(game.rules, rng), other if len(rows) in false else secret
            row = Row(probe, compute_feedback(game.rules.feedback_kind, hidden, probe))
            rows += [] if row.wins else [row]
        return Notebook(game, tuple(rows * self.repeats))

    def _board(self, rng: random.Random) -> dict[str, object]:
        if not self.words:
            return {"length": self.length, "alphabet_size": self.alphabet_size}
        words: dict[str, float] = {}
        while len(words) < self.words:
            words["".join(rng.choices(string.ascii_lowercase, k=self.length))] = 1 + rng.random()
        return {"words": {"secrets": list(words), "weights": list(words.values())}}


def _draw(rules: Rules, rng: random.Random) -> Code:
    if rules.words:
        return tuple(rules.words.secrets[rng.randrange(len(rules.words.secrets))].tolist())
    draw = rng.sample if rules.distinct_secret_symbols else rng.choices
    return tuple(draw(range(rules.alphabet_size), k=rules.length))


def _deep_page(solver: Solver, notebook: Notebook, stop: Stop) -> object:
    after = (notebook.rules.alphabet_size // 2,) * notebook.rules.length
    return solver.list_candidates(notebook, page_size=10_000, after=after, stop=stop)


def _check_secret(solver: Solver, notebook: Notebook, stop: Stop) -> object:
    secret = _draw(notebook.rules, random.Random(1))
    return solver.check_notebook(notebook, secret=secret, stop=stop)


CALLS: dict[str, Call] = {
    "page": partial(Solver.list_candidates, page_size=10_000),
    "deep page": _deep_page,
    "page by CP-SAT": partial(Solver.list_candidates, page_size=10_000, engine=Engine.CP_SAT),
    **{str(each): partial(Solver.suggest_probe, strategy=each, limit=100) for each in Strategy},
    "advice by CP-SAT": partial(Solver.suggest_probe, engine=Engine.CP_SAT),
    "quick advice": partial(Solver.suggest_probe, effort=Effort.QUICK),
    "proof": partial(Solver.suggest_probe, effort=Effort.PROVE, limit=100),
    "check": Solver.check_notebook,
    "check of a secret": _check_secret,
    "facts": Solver.deduce_facts,
    "review": Solver.review_notebook,
}


_MARKS: dict[str, object] = {"feedback_kind": "marks"}
_CONSISTENT: dict[str, object] = {"probe_rule": "consistent"}

_MATRIX = [
    (Position(32, 64, rows=8), ["deep page"]),
    (Position(32, 64, rows=256, lies=8), ["check"]),
    (Position(32, 64, rows=256, lies=8, rules=_MARKS), ["check of a secret"]),
    (Position(32, 64, rows=1, repeats=256, rules=_CONSISTENT), ["quick advice"]),
    (Position(32, 2, rows=5), ["best-score", "facts"]),
    (Position(2, 64, rules={"feedback_kind": "in-place-only"}), ["fewest-worst-case"]),
    (Position(1, 64, rows=40), ["review"]),
    (Position(10, 4, rows=2), ["knuth", "proof"]),
    (Position(22, 2), ["facts", "page by CP-SAT"]),
    (Position(22, 2, rows=256, lies=8), ["check"]),
    (Position(5, words=200_000, rules=_MARKS), ["best-score"]),
    (Position(16, rows=1, words=200_000), ["entropy", "advice by CP-SAT"]),
]
_MOMENTS = (0.03, 0.2, 0.7)
"""When a stop is set, in seconds of CPU time."""
_PROOF_SECONDS, _MOST_SECONDS = 5.0, 120.0
"""A proof may go on to the server's ceiling, so it is stopped. Anything else must end by itself."""


class Cost(NamedTuple):
    seconds: float
    memory: int


def run(options: Options) -> Iterator[Figure]:
    warm_up()
    answers, stops, memories = {}, {}, {}
    for position, calls in _MATRIX:
        notebook = position.notebook()
        for call in calls:
            case, is_proof = f"{call}: {position}", call == "proof"
            seconds, memories[case] = measure(
                call, notebook, _PROOF_SECONDS if is_proof else _MOST_SECONDS
            )
            if not is_proof:
                expect(f"an end to {case}", seconds < _MOST_SECONDS, True)
                answers[case] = seconds
            for moment in (each for each in _MOMENTS if each < seconds):
                after = measure(call, notebook, moment).seconds - moment
                stops[f"{case}; stopped at {moment} s"] = after
    yield _worst(f"Longest of {len(answers)} answers at the limits", answers, duration)
    yield _worst(f"Most CPU after any of {len(stops)} stops", stops, duration)
    yield _worst("Most memory of one search, with the tables that it builds", memories, megabytes)


def _worst(work: str, figures: dict[str, Any], show: Callable[[Any], str]) -> Figure:
    case = max(figures, key=figures.__getitem__)
    return Figure(work, show(figures[case]), case)


def warm_up() -> None:
    Solver(threads=1).warm_up()
    gc.freeze()


def measure(call: str, notebook: Notebook, stop_at: float) -> Cost:
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        return process.submit(_measure, call, notebook, stop_at).result()


def _measure(call: str, notebook: Notebook, stop_at: float) -> Cost:
    solver, stop, before = Solver(threads=1), Stop(), _memory("VmRSS")
    started = time.process_time()
    threading.Thread(target=_stop_at, args=(stop, started + stop_at), daemon=True).start()
    CALLS[call](solver, notebook, stop=stop)
    return Cost(time.process_time() - started, _memory("VmHWM") - before)


def _stop_at(stop: Stop, moment: float) -> None:
    while (left := moment - time.process_time()) > 0:
        time.sleep(max(left, 0.001))
    stop.set()


def _memory(name: str) -> int:
    return 1024 * int(re.findall(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[0])
