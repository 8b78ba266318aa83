"""Deals the records of `nextprobe grade` to workers, and puts their answers back in order."""

import threading
import zlib
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import NamedTuple

from grpc import StatusCode

from nextprobe import UnavailableError
from nextprobe_server.cli.grade_records import Line, early_rows_of
from nextprobe_server.cli.grader import Answer
from nextprobe_solver.advice.books.jobs import Runner

_FEW_RECORDS = 8
"""Workers are started once more than so many records wait."""
_JOB_RECORDS = 16
_JOB_BYTES = 1 << 16
_WINDOW_RECORDS = 4_096
_WINDOW_BYTES = 1 << 22
"""Reading waits while so many records, or so many bytes of them, have no line in the output."""
_HEAD_START_SECONDS = 0.05
"""The reader has this long to show whether there are more than a few records."""
_WATCH_SECONDS = 1
_ATTEMPTS = 3

Work = Callable[[Sequence[Line]], list[Answer]]


class Workers(NamedTuple):
    open: Callable[[], AbstractContextManager[Sequence[Runner]]]
    work: Work


def answers_in_order(
    lines: Iterator[Line], here: Work | None, workers: Workers | None
) -> Generator[tuple[Line, Answer], None, None]:
    """Answer each line without waiting for the next: `here`, until the workers are worth it."""
    window = _Window(lines)
    waiting = deque[Line]()
    while here and not window.is_finished():
        waiting += window.take()
        if workers and len(waiting) > _FEW_RECORDS:
            break
        job = _next_job(waiting)
        if not job:
            window.wait()
            continue
        for line, answer in zip(job, here(job), strict=True):
            yield line, answer
            window.release(line)
    if workers and not window.is_finished():
        with workers.open() as runners:
            yield from _Dealer(runners, workers.work, window).run(waiting)


class _Window:
    """Reads ahead in a thread, by a bounded amount, so that a quiet pipe holds no answer back."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._room = threading.Condition()
        self._news = threading.Event()
        self._unseen = list[Line]()
        self._records = 0
        self._bytes = 0
        self._has_ended = False
        self._error: Exception | None = None
        reader = threading.Thread(target=self._read, args=(lines,), daemon=True)
        reader.start()
        reader.join(_HEAD_START_SECONDS)

    def take(self) -> list[Line]:
        """Give the lines that have been read since the last call."""
        with self._room:
            lines = self._unseen
            self._unseen = []
        return lines

    def release(self, line: Line) -> None:
        with self._room:
            self._records -= 1
            self._bytes -= len(line.data)
            self._room.notify()

    def is_finished(self) -> bool:
        """Say whether every line has been released. A failure to read is raised only then."""
        is_finished = self._has_ended and not self._records
        if is_finished and self._error:
            raise self._error
        return is_finished

    def wake(self, *_: object) -> None:
        self._news.set()

    def wait(self) -> None:
        """Wait a while for a line, the end of the input or a call of `wake`."""
        self._news.wait(_WATCH_SECONDS)
        self._news.clear()

    def _read(self, lines: Iterator[Line]) -> None:
        try:
            for line in lines:
                with self._room:
                    self._unseen.append(line)
                    self._records += 1
                    self._bytes += len(line.data)
                    self.wake()
                    self._room.wait_for(self._has_room)
        except Exception as error:
            self._error = error
        self._has_ended = True
        self.wake()

    def _has_room(self) -> bool:
        return self._records < _WINDOW_RECORDS and self._bytes < _WINDOW_BYTES


class _Dealer:
    """Gives the records of one early position to one runner, whose caches then serve them all.

    Any runner takes the later positions, which seldom recur. Only when those run out does it take
    the early ones of the runner that has the most, since it must then search them again.
    """

    def __init__(self, runners: Sequence[Runner], work: Work, window: _Window) -> None:
        self._runners = runners
        self._work = work
        self._window = window
        self._queues = [deque[Line]() for _ in runners]
        self._unowned = deque[Line]()
        self._retries = deque[Line]()
        self._losses = Counter[int]()
        self._running: dict[Future[list[Answer]], tuple[int, list[Line]]] = {}
        self._outcomes: dict[int, Answer | Exception] = {}

    def run(self, first: Sequence[Line]) -> Iterator[tuple[Line, Answer]]:
        """A failure is raised in its record's turn, so that all the lines before it are kept."""
        order = deque(first)
        self._enqueue(first)
        while not self._window.is_finished():
            lines = self._window.take()
            order += lines
            self._enqueue(lines)
            for future in [each for each in self._running if each.done()]:
                self._collect(future)
            self._deal()
            while order and order[0].number in self._outcomes:
                line = order.popleft()
                outcome = self._outcomes.pop(line.number)
                del self._losses[line.number]
                if isinstance(outcome, Exception):
                    raise outcome
                yield line, outcome
                self._window.release(line)
            if not self._window.is_finished():
                self._window.wait()

    def _enqueue(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if rows := early_rows_of(line):
                self._queues[zlib.crc32(rows) % len(self._queues)].append(line)
            else:
                self._unowned.append(line)

    def _deal(self) -> None:
        busy = Counter(index for index, _ in self._running.values())
        for index, runner in enumerate(self._runners):
            runner.watch()
            for _ in range(runner.width() - busy[index]):
                queue = self._queues[index] or self._unowned or max(self._queues, key=len)
                job = [self._retries.popleft()] if self._retries else _next_job(queue)
                if job:
                    future = runner.executor.submit(self._work, job)
                    self._running[future] = index, job
                    future.add_done_callback(self._window.wake)

    def _collect(self, future: Future[list[Answer]]) -> None:
        """Keep a job's outcome. If its worker was lost, each record is tried again by itself."""
        index, job = self._running.pop(future)
        numbers = [line.number for line in job]
        try:
            self._outcomes.update(zip(numbers, future.result(), strict=True))
        except self._runners[index].lost as error:
            self._losses.update(numbers)
            for line in job:
                if self._losses[line.number] < _ATTEMPTS:
                    self._retries.append(line)
                else:
                    self._outcomes[line.number] = _deadly(line, error)
        except Exception as error:
            self._outcomes.update(dict.fromkeys(numbers, error))


def _next_job(queue: deque[Line]) -> list[Line]:
    """Take some records off a queue, and fewer as it empties, so that the workers end together."""
    job = list[Line]()
    size = 0
    for _ in range(min(-(-len(queue) // _FEW_RECORDS), _JOB_RECORDS)):
        size += len(queue[0].data)
        if job and size > _JOB_BYTES:
            break
        job.append(queue.popleft())
    return job


def _deadly(line: Line, error: Exception) -> UnavailableError:
    problem = (
        f"a worker was lost on each of {_ATTEMPTS} attempts at line {line.number:,} ({error}). "
        "The lines before it are written; give the workers more memory or change that record, "
        "and go on with --resume"
    )
    return UnavailableError(StatusCode.UNAVAILABLE, problem)
