"""Run as a program, this calls tiny kernels in fresh forks, as a user who is not root.

Each line of input is JSON with the options of `start`, and each fork answers with a line.
"""

import json
import logging
import os
import resource
import signal
import sys
from typing import NamedTuple

import numba
import numpy as np

from nextprobe_solver.base import compiler, kernel_cache
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import deferred, entry, inline, kernel
from nextprobe_solver.base.jit import linking, pipeline

NOBODY = 65534


class Scale(NamedTuple):
    factor: int


class Numbers(NamedTuple):
    scale: Scale
    values: Array


@inline
def scaled(numbers: Numbers, index):
    return numbers.values[index] * numbers.scale.factor


@kernel
def total_from(numbers: Numbers, index):
    if index == len(numbers.values):
        return 0
    return scaled(numbers, index) + total_from(numbers, index + 1)


@deferred
def negated(numbers: Numbers) -> int:
    return -total_from(numbers, 0)


@entry
def total(numbers: Numbers, negates):
    return negated(numbers) if negates else total_from(numbers, 0)


@entry
def first(values):
    return values[0] + len(values)


def interrupted(name):
    """Press Ctrl-C while a kernel is assembled, and name what the call raises.

    The signal arrives in a finaliser, where Python would swallow an exception.
    """
    finalize = linking.Library.finalize

    class Interrupter:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    def interrupting(library):
        if library.name == name:
            linking.Library.finalize = finalize
            Interrupter()
        finalize(library)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    linking.Library.finalize = interrupting
    try:
        total(Numbers(Scale(7), np.arange(4)), True)
    except BaseException as error:
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
        return type(error).__name__
    return None


def start(
    cache,
    negates=False,
    most_bytes=None,
    processor=None,
    version=None,
    completes=False,
    umask=0o022,
    interrupts=None,
):
    os.umask(umask)
    os.environ["NUMBA_CACHE_DIR"] = cache
    if os.getuid() == 0:
        os.setuid(NOBODY)
    if most_bytes:
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
    numba.config.CPU_NAME = processor
    numba.__version__ = version or numba.__version__
    pipeline.target.cache_clear()
    said = []
    kernel_cache._said.clear()
    kernel_cache._used.clear()
    kernel_cache.log.setLevel(logging.INFO)
    kernel_cache.log.addFilter(lambda record: said.append(record.levelname))
    raised = interrupts and interrupted(interrupts)
    answer = total(Numbers(Scale(7), np.arange(4)), negates)
    if completes:
        compiler.complete_cache()
    return {
        "answer": answer,
        "said": said,
        "raised": raised,
        "has_deferred": any("negated" in symbol for symbol in linking.LOADED),
        "is_complete": compiler.cache_is_complete(),
    }


if __name__ == "__main__":
    first(np.arange(4))  # This imports all that compiling needs, while root can still read it.
    for line in sys.stdin:
        options = json.loads(line)
        children = options.pop("processes", 1)
        for _ in range(children):
            if os.fork() == 0:
                try:
                    os.write(1, json.dumps(start(**options)).encode() + b"\n")
                except BaseException as error:
                    os.write(1, json.dumps({"error": repr(error)}).encode() + b"\n")
                os._exit(0)
        for _ in range(children):
            if status := os.wait()[1]:
                print(json.dumps({"status": status}), flush=True)
