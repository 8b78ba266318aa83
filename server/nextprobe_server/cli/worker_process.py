"""Runs calls in a child process that ends with its parent. As a program, this is the child.

`ProcessPoolExecutor` would leave its workers waiting once Ctrl-C had ended the command, and then
warn of leaked semaphores.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, cast


class WorkerProcess(ThreadPoolExecutor):
    """Runs one call at a time. If the child dies, that call fails, and the next starts another."""

    def __init__(self) -> None:
        super().__init__(1)
        self._child: subprocess.Popen[bytes] | None = None

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if self._child is None or self._child.returncode is not None:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the parent alone.
            )
        return super().submit(_call, self._child, (fn, args, kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._child:
            self._child.kill()
        super().shutdown(wait, cancel_futures=cancel_futures)
        if self._child:
            _bury(self._child)


def _call(child: subprocess.Popen[bytes], call: object) -> object:
    try:
        _send(call, cast(IO[bytes], child.stdin))
        value, error = pickle.load(cast(IO[bytes], child.stdout))
    except (OSError, EOFError, pickle.UnpicklingError):
        _bury(child)
        raise BrokenExecutor(f"its process ended with status {child.returncode}") from None
    if error:
        raise error
    return value


def _bury(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.wait()
    for pipe in filter(None, (child.stdin, child.stdout)):
        with suppress(OSError):
            pipe.close()


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _answer_calls(calls: SimpleQueue[Any], answers: IO[bytes]) -> None:
    try:
        while True:
            function, args, kwargs = calls.get()
            try:
                outcome: tuple[object, object] = function(*args, **kwargs), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                outcome = None, error
            _send(outcome, answers)
    finally:
        os._exit(1)


def _main() -> None:
    """Work in a thread, so that the end of the input ends the process even during a call."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Nothing that a library prints may get among the answers.
    calls = SimpleQueue[Any]()
    threading.Thread(target=_answer_calls, args=(calls, answers), daemon=True).start()
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


if __name__ == "__main__":
    _main()
