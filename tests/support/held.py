"""A solver and a clock that wait for the test, so that queues can be tested with no timing."""

import threading
import time
from contextlib import contextmanager

from nextprobe_server.service import Service
from nextprobe_server.serving import Server, Settings
from nextprobe_server.serving.queues import Caller
from nextprobe_solver import Advice, Count, Engine, NotebookState, Solver, Status, Suggestion

PATIENCE = 30
DISTANT = 600
"""The seconds to a deadline that only a held clock reaches."""


class HeldSolver(Solver):
    """A search for more than one suggestion goes on until it is stopped or released."""

    def __init__(self, catalog=None):
        super().__init__(catalog)
        self.started, self.stops, self.released = [], [], threading.Event()

    def warm_up(self):
        pass

    def suggest_probe(self, notebook, *, stop, limit, **_):
        self.stops.append(stop)
        self.started.append(limit)
        eventually(lambda: limit == 1 or stop.is_set or self.released.is_set())
        status = Status(NotebookState.OPEN, f"Asked for {limit}.", cut_short=stop.is_set)
        suggestion = Suggestion((0,) * notebook.rules.length, True, None, None, None, "Held.")
        return Advice(status, (suggestion,), Count(1), False, Engine.TABLE)


@contextmanager
def light_server(**settings):
    with Server(Service(HeldSolver()), Settings(**settings)) as server:
        yield server


class HeldClock:
    """The time by which a server's calls reckon their deadlines. Only the test moves it."""

    def __init__(self, monkeypatch):
        self._now, self._waits, wait = time.monotonic(), {}, Caller.wait

        def noted_wait(caller, is_done, until):
            self._waits[caller] = until
            try:
                wait(caller, is_done, until)
            finally:
                del self._waits[caller]

        monkeypatch.setattr(Caller, "wait", noted_wait)
        monkeypatch.setattr("nextprobe_server.serving.queues.time", self)

    def monotonic(self):
        return self._now

    def run_until(self, is_done):
        """Jumps to each moment that a call waits for, but never to its deadline."""

        def jump():
            for caller, until in self._waits.copy().items():
                if self._now < (moment := until()) < caller.deadline:
                    self._now = moment
                caller.wake()
            return is_done()

        eventually(jump)


def eventually(holds):
    end = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < end
        time.sleep(0.002)
