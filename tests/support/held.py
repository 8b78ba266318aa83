"""A solver whose advice waits for the test, so that queues can be tested with no timing."""

import threading
import time

from nextprobe_solver import Solver
from nextprobe_solver.answers import Advice, Count, Engine, NotebookState, Status

PATIENCE = 30


class HeldSolver(Solver):
    """A search for more than one suggestion goes on until it is stopped or released."""

    def __init__(self, catalog=None):
        super().__init__(catalog)
        self.started, self.stopped, self.released = [], [], threading.Event()

    def warm_up(self):
        pass

    def suggest_probe(self, notebook, *, stop, limit, **_):
        self.started.append(limit)
        eventually(lambda: limit == 1 or stop.is_set or self.released.is_set())
        if stop.is_set:
            self.stopped.append(limit)
        status = Status(NotebookState.OPEN, f"Asked for {limit}.", cut_short=stop.is_set)
        return Advice(status, (), Count(0), False, Engine.TABLE)


def eventually(holds):
    end = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < end
        time.sleep(0.002)
