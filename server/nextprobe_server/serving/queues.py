"""Queues searches by load, shares one among identical requests, and stops them at deadlines."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from google.protobuf.message import Message

from nextprobe.errors import NextprobeError
from nextprobe_server.errors import busy, cancelled, stopping, too_late
from nextprobe_server.jobs import Job, Load
from nextprobe_server.serving.ledger import Ledger
from nextprobe_solver import Stop
from nextprobe_solver.base.stop import AbandonedError, abandoning_at, check_abandoned

_RETRY_SECONDS = {Load.BRIEF: 1, Load.SHORT: 1, Load.LONG: 3, Load.PROOF: 10}
_SHORT_WORKERS = 2
"""The short queue has this many times the workers of the others."""
_SHORT_PLACES = 4
"""It has this many times their places."""
_MOST_SHARERS = 64
"""At most this many calls may wait for searches that other calls began."""
_SKEW_SECONDS = 0.05
"""A client's own deadline passes about this long before the server's does."""
_MARGIN_SHARE = 0.2
"""A search stops this share of its time early, so that its answer arrives."""
_MOST_MARGIN_SECONDS = 0.5
"""It stops at most this much early."""
_SECONDS_TO_RUN_HERE = 1.0
"""A caller with less time runs no job itself, as it must be free to stop a kernel."""
_WATCH_SECONDS = 0.02
"""A process looks this often for a worker that another has freed."""


class Caller:
    """A caller stands for one call that waits for its answer, for at most `seconds` if given.

    Times are those of `time.monotonic`. Any thread may call `leave`, `hurry` and `wake`.
    """

    def __init__(
        self,
        front: str,
        peer: str = "",
        seconds: float | None = None,
        most_margin: float = _MOST_MARGIN_SECONDS,
    ) -> None:
        self.front = front
        self.peer = peer
        self.arrived_at = time.monotonic()
        self.deadline = self.hurry_at = math.inf
        if seconds is not None and seconds < threading.TIMEOUT_MAX:
            self.deadline = self.arrived_at + seconds
            self.hurry_at = self.deadline - min(seconds * _MARGIN_SHARE, most_margin)
        self.has_left = self.is_dismissed = False
        self.stop: Stop | None = None
        """This ends a search that runs in the caller's own thread."""
        self._changed = threading.Condition()

    @property
    def is_hurried(self) -> bool:
        """This is true once the deadline is so near that the best answer so far must do."""
        return time.monotonic() >= self.hurry_at

    def why_unanswered(self) -> NextprobeError:
        """Gives the error for a call that has ended before its answer came."""
        if self.is_dismissed:
            return stopping()
        return too_late() if time.monotonic() >= self.deadline - _SKEW_SECONDS else cancelled()

    def leave(self) -> None:
        """Records that the client has cancelled the call or disconnected."""
        self.has_left = True
        self._interrupt()

    def hurry(self) -> None:
        """Brings the deadline forward to a moment from now, because the server is stopping."""
        self.is_dismissed = True
        self.hurry_at = min(self.hurry_at, time.monotonic())
        self.deadline = min(self.deadline, self.hurry_at + 2 * _MOST_MARGIN_SECONDS)
        self._interrupt()

    def _interrupt(self) -> None:
        if self.stop:
            self.stop.set()
        self.wake()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def wait(self, is_done: Callable[[], bool], until: Callable[[], float]) -> None:
        """Blocks until the work is done, the caller has left, or the time is `until()`."""
        with self._changed:
            while not (is_done() or self.has_left) and (left := until() - time.monotonic()) > 0:
                self._changed.wait(min(left, threading.TIMEOUT_MAX))


class _CallersStop(Stop):
    """This stop is set, for those who poll it, once the caller has left or it is `until()`."""

    def __init__(self, caller: Caller, until: Callable[[], float]) -> None:
        super().__init__()
        self._caller = caller
        self._until = until

    @property
    def is_set(self) -> bool:
        return self._caller.has_left or time.monotonic() >= self._until()


@contextmanager
def while_awaited(caller: Caller) -> Iterator[None]:
    """Abandons this thread's work in the block once the caller no longer waits for it."""
    try:
        with abandoning_at(_CallersStop(caller, lambda: caller.deadline)):
            check_abandoned()
            yield
    except AbandonedError:
        raise caller.why_unanswered() from None


@dataclass(eq=False)
class _Search:
    job: Job[Message]
    queue: "Queue"
    key: Hashable
    stop: Stop = field(default_factory=Stop)
    abandonment: Stop = field(default_factory=Stop)
    answer: Future[bytes] = field(default_factory=Future)
    callers: set[Caller] = field(default_factory=set)
    arrival: int = field(default_factory=time.monotonic_ns)


class Queue:
    """A queue holds at most `places` searches in all the processes, whether they wait or run.

    Long searches and proofs have `workers` in all the processes, and start in their order of
    arrival. The others are bound by the GIL, so each process has that many workers for them.
    """

    def __init__(self, load: Load, workers: int, places: int, ledger: Ledger) -> None:
        self.load = load
        self.workers = workers
        self.places = places
        self.shares_workers = ledger.is_shared and load in (Load.LONG, Load.PROOF)
        self.calls = 0
        self.searches = ledger.tally(f"{load} searches")
        self.running = ledger.tally(f"{load} running")
        self.waiting = ledger.tally(f"{load} waiting")
        self._first_arrival = ledger.tally(f"{load} first arrival")
        self._line: deque[_Search] = deque()

    def __contains__(self, search: _Search) -> bool:
        """Says whether the search still waits."""
        return search in self._line

    def add(self, search: _Search) -> None:
        self._line.append(search)
        self._publish()

    def remove(self, search: _Search) -> None:
        self._line.remove(search)
        self._publish()

    def take_worker(self) -> bool:
        """Counts one more worker as running, if one is idle."""
        if self.shares_workers:
            return self.running.try_to_add(1, self.workers)
        is_idle = self.running.own < self.workers
        self.running.own += is_idle
        return is_idle

    def take_next(self) -> _Search | None:
        """Gives the first search that waits here, if it is its turn and there is a worker."""
        if not (self._line and self._is_first() and self.take_worker()):
            return None
        search = self._line[0]
        self.remove(search)
        return search

    def _is_first(self) -> bool:
        arrivals = self._first_arrival
        return not self.shares_workers or arrivals.own == min(filter(None, arrivals.parts))

    def _publish(self) -> None:
        self.waiting.own = len(self._line)
        self._first_arrival.own = self._line[0].arrival if self._line else 0


class Queues:
    """In each of the long and the proof queue, `workers` searches run and `size` wait."""

    def __init__(self, workers: int, size: int, ledger: Ledger) -> None:
        self.by_load = {load: Queue(load, workers, workers + size, ledger) for load in Load}
        short = self.by_load[Load.SHORT]
        short.workers *= _SHORT_WORKERS
        short.places *= _SHORT_PLACES
        self.by_load[Load.BRIEF].workers *= 2
        self.by_load[Load.BRIEF].places *= 2
        self._shared: dict[Hashable, _Search] = {}
        self._lock = threading.Lock()
        self._is_closed = False
        all_workers = sum(queue.workers for queue in self.by_load.values())
        self._threads = ThreadPoolExecutor(all_workers, thread_name_prefix="nextprobe-search")
        if ledger.is_shared:
            threading.Thread(target=self._watch, name="nextprobe-queues", daemon=True).start()

    @property
    def places(self) -> int:
        """This many calls can wait. The brief queue adds none, as its calls come from others."""
        held = (queue.places for load, queue in self.by_load.items() if load is not Load.BRIEF)
        return sum(held) + _MOST_SHARERS

    def answer(self, job: Job[Message], load: Load, key: Hashable, caller: Caller) -> bytes:
        """Returns the job's serialized response. Jobs with one key must have one response.

        Near its deadline a caller stops its search, and takes the best so far. If the search has
        not begun, or others still wait for it, the caller gets a brief one of its own.
        """
        has_time = caller.hurry_at - time.monotonic() > _SECONDS_TO_RUN_HERE
        if job.is_tiny and load is Load.SHORT and has_time and self._take_worker():
            return self._run_here(job, caller)
        search = self._join(job, load, key, caller)
        try:
            caller.wait(search.answer.done, lambda: caller.hurry_at)
            if search.answer.done() or caller.has_left or self._stop_if_alone(search):
                return _outcome(search, caller)
        finally:
            self._leave(search, caller)
        search = self._join(job, Load.BRIEF, object(), caller)
        try:
            if search.queue.searches.own > search.queue.workers // 2:
                search.stop.set()  # Only a few have time to search; the rest answer at once.
            started = time.monotonic()
            caller.wait(search.answer.done, lambda: (started + caller.deadline) / 2)
            search.stop.set()
            return _outcome(search, caller)
        finally:
            self._leave(search, caller)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        self._threads.shutdown(wait=False)

    def _take_worker(self) -> bool:
        """Count the calling thread as a worker of the short queue, if one is idle."""
        queue = self.by_load[Load.SHORT]
        with self._lock:
            return not self._is_closed and queue.take_worker()

    def _run_here(self, job: Job[Message], caller: Caller) -> bytes:
        """Run a job in the caller's thread, which saves two switches of thread and cold caches."""
        caller.stop = _CallersStop(caller, lambda: caller.hurry_at)
        try:
            with while_awaited(caller):
                response = job.run(caller.stop)
        finally:
            self._free_worker(self.by_load[Load.SHORT])
        if caller.has_left:
            raise caller.why_unanswered()
        return response.SerializeToString()

    def _free_worker(self, queue: Queue) -> None:
        with self._lock:
            queue.running.own -= 1
            self._start_next(queue)

    def _join(self, job: Job[Message], load: Load, key: Hashable, caller: Caller) -> _Search:
        with self._lock:
            if self._is_closed:
                raise stopping()
            queue = self.by_load[load]
            if key in self._shared:
                sharers = sum(each.calls - each.searches.own for each in self.by_load.values())
                if sharers >= _MOST_SHARERS:
                    raise busy("too many calls wait for the same searches", _RETRY_SECONDS[load])
            elif not queue.searches.try_to_add(1, queue.places):
                raise busy(f"its queue of {load} searches is full", _RETRY_SECONDS[load])
            else:
                self._shared[key] = _Search(job, queue, key)
                queue.add(self._shared[key])
            search = self._shared[key]
            search.callers.add(caller)
            queue.calls += 1
            self._start_next(queue)
        search.answer.add_done_callback(lambda _: caller.wake())
        return search

    def _leave(self, search: _Search, caller: Caller) -> None:
        with self._lock:
            search.callers.remove(caller)
            search.queue.calls -= 1
            if not search.callers:
                search.queue.searches.own -= 1
                search.abandonment.set()
                self._end(search)
                if search in search.queue:
                    search.queue.remove(search)

    def _stop_if_alone(self, search: _Search) -> bool:
        with self._lock:
            is_alone = len(search.callers) == 1 and search not in search.queue
            if is_alone:
                self._end(search)
            return is_alone

    def _end(self, search: _Search) -> None:
        """Stops the search and unlists it, so that no later call shares an answer cut short."""
        if self._shared.get(search.key) is search:
            del self._shared[search.key]
        search.stop.set()

    def _start_next(self, queue: Queue) -> None:
        while not self._is_closed and (search := queue.take_next()):
            self._threads.submit(self._run, search)

    def _watch(self) -> None:
        """Starts searches as the workers of other processes come free, of which nothing tells."""
        while not self._is_closed:
            time.sleep(_WATCH_SECONDS)
            with self._lock:
                for queue in self.by_load.values():
                    self._start_next(queue)

    def _run(self, search: _Search) -> None:
        try:
            with abandoning_at(search.abandonment):
                search.answer.set_result(search.job.run(search.stop).SerializeToString())
        except Exception as error:
            search.answer.set_exception(error)
        finally:
            self._free_worker(search.queue)


def _outcome(search: _Search, caller: Caller) -> bytes:
    caller.wait(search.answer.done, lambda: caller.deadline)
    if search.answer.done():
        return search.answer.result()
    raise caller.why_unanswered()
